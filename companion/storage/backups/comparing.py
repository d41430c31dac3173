"""Whether a game or a campaign in one database is the same as one in another, or continues it."""

from itertools import count
from typing import Literal, NamedTuple

from companion.boxes.campaigns import Campaign
from companion.storage.store import Store


class Plays(NamedTuple):
    """All that was done in a game, whatever its revisions."""

    hashes: list[int]
    damaged: bool

    def are_part_of(self, other: "Plays") -> bool:
        """Its beginning; or for a damaged game, with holes anywhere."""
        if self.damaged:
            rest = iter(other.hashes)
            return all(play in rest for play in self.hashes)
        return other.hashes[: len(self.hashes)] == self.hashes


class Games:
    """A database's games by key. Each log is read once."""

    def __init__(self, store: Store) -> None:
        self.store, self.ids = store, store.keys()
        self.families: dict[str, list[str]] = {}
        for key in self.ids:
            self.families.setdefault(family(key), []).append(key)
        self._plays: dict[str, Plays] = {}

    def plays(self, key: str) -> Plays:
        if key not in self._plays:
            game = self.store.game(self.ids[key])
            # Taking a game up again does nothing to it.
            done = (row for row in self.store.rows_of(game) if row.kind != "resume")
            hashes = [hash((row.kind, row.at, row.commands)) for row in done]
            self._plays[key] = Plays(hashes, game.damaged)
        return self._plays[key]


class Match(NamedTuple):
    # The key that it has here, or is to have.
    key: str
    # A "split" game went on differently in the two places.
    how: Literal["new", "same", "behind", "further", "split"]

    @property
    def adds_something(self) -> bool:
        return self.how not in ("same", "behind")


def family(key: str) -> str:
    """What all copies of a game have in common."""
    return key.partition("-")[0]


def match_games(here: Games, theirs: Games) -> dict[str, Match]:
    """By the key of each of their games, how it stands to the games here."""
    matches: dict[str, Match] = {}
    taken = set[str]()
    for key in theirs.ids:
        matches[key] = match = _match(here, theirs, key, taken)
        taken |= {match.key} if match.adds_something else set()
    return matches


def continues(later: Campaign, its_games: Games, earlier: Campaign, their_games: Games) -> bool:
    """Whether `later` has every edit and every play that `earlier` has."""
    by_family = {family(key): key for key in later.games}
    if not {*earlier.past} <= {*later.past, *by_family}:
        return False
    for key, played in earlier.games.items():
        if (twin := by_family.get(family(key))) is None:
            return False
        if (
            earlier.has(key)
            and key in their_games.ids
            and later.has(twin)
            and twin in its_games.ids
        ):
            is_kept = their_games.plays(key).are_part_of(its_games.plays(twin))
        else:
            # With a log gone, only what it did to the deck can be compared.
            is_kept = played.leads_to(later.games[twin])
        if not is_kept:
            return False
    return True


def _match(here: Games, theirs: Games, key: str, taken: set[str]) -> Match:
    kin = here.families.get(family(key), [])
    for own in kin:
        plays, own_plays = theirs.plays(key), here.plays(own)
        is_same = plays.hashes == own_plays.hashes
        # A whole copy replaces a damaged one.
        is_better = is_same and own_plays.damaged and not plays.damaged
        if plays.are_part_of(own_plays) and not is_better:
            return Match(own, "same" if is_same else "behind")
    for own in kin:
        if own not in taken and here.plays(own).are_part_of(theirs.plays(key)):
            return Match(own, "further")
    keys = (f"{family(key)}-{number}" if number > 1 else key for number in count(1))
    free = next(it for it in keys if it not in here.ids and it not in taken)
    return Match(free, "split" if kin else "new")
