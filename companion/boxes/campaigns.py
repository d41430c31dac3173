"""A campaign: a deck that carries from game to game.

It says which of each game's changes its deck holds already, so carrying a game twice adds
nothing, and an undo or an earlier game taken up again changes only the difference.
"""

import secrets
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from companion.boxes.names import make_id
from companion.rules import Box, State
from companion.rules.model.box import MOST_CARDS, MOST_COPIES, Newcomer
from companion.rules.setup.calendar import PRACTICE, GameDate
from companion.values import replace

LONGEST_NOTE = 80


class Changes(Struct, frozen=True, omit_defaults=True):
    """What a game has done to the deck that it began with."""

    copies: dict[str, int] = {}
    newcomers: tuple[Newcomer, ...] = ()


class Played(Struct, frozen=True, omit_defaults=True):
    carried: Changes = Changes()
    note: str = ""
    # The game's newcomers that the deck had already, from the editor, with their copies there.
    twins: dict[str, int] = {}
    # The campaign split in two, and the game went with the other. Here it changes nothing more.
    elsewhere: bool = False
    # A random mark for each change that was carried. It speaks for the game where its log is not.
    marks: tuple[str, ...] = ()
    # In a Legacy campaign. The players have `overruled` it if another date was due.
    date: GameDate | None = None
    overruled: bool = False
    won: bool | None = None

    @property
    def is_practice(self) -> bool:
        return self.date is not None and self.date.month == PRACTICE

    def leads_to(self, later: "Played") -> bool:
        if (self.carried, self.won) == (later.carried, later.won):
            return True
        if self.elsewhere or (self.carried != Changes() and not self.marks):
            return False
        return len(self.marks) < len(later.marks) and later.marks[: len(self.marks)] == self.marks


class Campaign(Struct, frozen=True):
    box: Box
    # By each game's key, oldest first.
    games: dict[str, Played] = {}
    # A random mark for each edit, by which a later copy is told from one that went its own way.
    past: tuple[str, ...] = ()

    @property
    def due(self) -> GameDate | None:
        """The next game's date. None if it has no calendar, or its games never gave their month."""
        if not self.box.is_legacy:
            return None
        for played in (it for it in reversed(self.games.values()) if not it.is_practice):
            if played.date is None:
                return None
            if played.won is not None:
                return played.date.after(won=played.won)
            if played.overruled:
                return played.date
        return GameDate()

    def joined_by(self, game_key: str, date: GameDate | None) -> "Campaign":
        return self.with_game(game_key, Played(date=date, overruled=date not in (None, self.due)))

    def has(self, game_key: str) -> bool:
        return game_key in self.games and not self.games[game_key].elsewhere

    def with_game(self, game_key: str, played: Played) -> "Campaign":
        return replace(self, games=self.games | {game_key: played})

    def without_game(self, game_key: str) -> "Campaign":
        """The deck keeps the game's changes so far, and follows it no further."""
        return self.with_game(game_key, replace(self.games[game_key], elsewhere=True))

    def edited(self, box: Box) -> "Campaign":
        return replace(self, box=box, past=(*self.past, _mark()))

    def carrying(self, game_key: str, began: Box, state: State) -> "Campaign":
        """With the changes of one of its games, which `began` with that box, as they now stand."""
        played, now = self.games[game_key], changes(began, state)
        won = state.outcome == "won" if state.outcome and played.date else None
        if played.is_practice or (played.carried, played.won) == (now, won):
            return self
        came = {it.id for it in now.newcomers} - {it.id for it in played.carried.newcomers}
        known = came & {*self.box.cities, *self.box.other_cards}
        twins = played.twins | {it: self.box.infection_cards.count(it) for it in known}
        box = _changed(self.box, _beyond(twins, played.carried), _beyond(twins, now))
        twins = {it.id: twins[it.id] for it in now.newcomers if it.id in twins}
        games = self.games
        if played.won is None and won is not None:
            # A start that was given up for this game no longer says where the campaign stands.
            later = list(games)[list(games).index(game_key) + 1 :]
            games = games | {key: replace(games[key], overruled=False) for key in later}
        played = replace(played, carried=now, won=won, twins=twins, marks=(*played.marks, _mark()))
        return replace(self, box=box, games=games).with_game(game_key, played)


def changes(began: Box, state: State) -> Changes:
    copies = Counter(state.infection.cards)
    copies.subtract(began.infection_cards)
    own = {card: n for card, n in copies.items() if n and not began.is_challenge_card(card)}
    return Changes(own, state.newcomers)


def deck_now(state: State) -> Box:
    """The game's box with the cards that it has now, for a next game."""
    box = replace(state.box, infection_cards=state.infection.cards).plain
    return _with_player_cards(_with_cards(box, Counter(box.infection_cards)), state.newcomers, ())


def box_again(began: Box, state: State) -> Box:
    """For a next game, where the box that this one began with has gone."""
    if not began.campaign:
        return began.plain
    # Another campaign may have the id by now.
    return replace(deck_now(state), id=make_id(began.id))


def _mark() -> str:
    return secrets.token_hex(4)


def _beyond(twins: dict[str, int], it: Changes) -> Changes:
    """A city that was added in both places is one city, with the copies that the game has."""
    same = {card.id: twins[card.id] for card in it.newcomers if card.id in twins}
    copies = it.copies | {card: it.copies.get(card, 0) - had for card, had in same.items()}
    return Changes(copies, tuple(card for card in it.newcomers if card.id not in same))


def _changed(box: Box, before: Changes, now: Changes) -> Box:
    known = {*box.cities, *box.other_cards}
    left = [it for it in before.newcomers if it not in now.newcomers and it.id in known]
    box = _without(box, {it.id for it in left})
    known -= {it.id for it in left}
    came = [it for it in now.newcomers if it not in before.newcomers and it.id not in known]
    copies = Counter(box.infection_cards)
    copies.update(now.copies)
    copies.subtract({card: n for card, n in before.copies.items() if card in known})
    return _with_player_cards(_with_cards(box.joined_by(came), copies), came, left)


def _with_cards(box: Box, copies: Counter[str]) -> Box:
    """A card that the players have since taken out of the box stays out."""
    kept = Counter({it: min(copies[it], MOST_COPIES) for it in (*box.cities, *box.other_cards)})
    discarded = tuple(sorted((Counter(box.discarded_cards) & kept).elements()))
    return replace(box, infection_cards=tuple(sorted(kept.elements())), discarded_cards=discarded)


def _with_player_cards(box: Box, came: Sequence[Newcomer], left: Sequence[Newcomer]) -> Box:
    more = sum(it.player_cards for it in came) - sum(it.player_cards for it in left)
    more = min(more, MOST_CARDS - box.player_cards)
    city_cards = None if box.city_cards is None else max(box.city_cards + more, 0)
    return replace(box, player_cards=box.player_cards + more, city_cards=city_cards)


def _without(box: Box, cards: set[str]) -> Box:
    cities = {
        card: replace(city, links=tuple(it for it in city.links if it not in cards))
        for card, city in box.cities.items()
        if card not in cards
    }
    emptied = {it.colour for it in box.cities.values()} - {it.colour for it in cities.values()}
    return replace(
        box,
        cities=cities,
        cubes={colour: count for colour, count in box.cubes.items() if colour not in emptied},
        other_cards={card: it for card, it in box.other_cards.items() if card not in cards},
        free_cards=tuple(it for it in box.free_cards if it not in cards),
        infection_cards=tuple(it for it in box.infection_cards if it not in cards),
    )
