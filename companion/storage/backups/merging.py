"""Adds a backup's boxes and campaigns. What differs is kept twice, under names of their own."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import count

from companion.boxes import Shelf, box_to_toml
from companion.boxes.campaigns import Campaign, Played, changes
from companion.boxes.names import exact, make_id, own_id
from companion.boxes.shelf import MOST_BOXES
from companion.errors import Phrase
from companion.rules import Box
from companion.rules.model.box import LONGEST_NAME
from companion.storage.backups.comparing import Games, Match, continues, family
from companion.typed_files import BadFile
from companion.values import replace


class Merger:
    """Works within a transaction, and before any game here has been replaced."""

    def __init__(self, here: Games, theirs: Games, matches: Mapping[str, Match]) -> None:
        self._here, self._theirs, self._matches = here, theirs, matches
        self._store = here.store
        self.boxes = self.campaigns = 0
        # By the id of each of their boxes, that box as it is here.
        self._placed: dict[str, Box] = {}
        self._own_boxes: dict[str, Box] = {}
        # The old and the new name of each that differs from one here.
        self.renamed: list[tuple[str, str]] = []

    def add_boxes(self) -> None:
        shelf, offered = Shelf(self._store.folder / "boxes", self._store.boxes), self._theirs.store
        own_files, own = shelf.files(), own_boxes(shelf)
        self._own_boxes = own
        their_shelf = Shelf(None, offered.boxes)
        their_boxes, clashing, copied = own_boxes(their_shelf), [], []
        for box_id, file in their_shelf.files().items():
            box = their_boxes.get(box_id)
            if box is None:
                self._add_faulty(shelf, file.stem, file.read())
            elif twin := next((it for it in own.values() if _contents(it) == _contents(box)), None):
                self._placed[box_id] = twin
            elif box_id in own_files or any(
                exact(it.name) == exact(box.name) for it in own.values()
            ):
                clashing.append(box)
            else:
                self._store.boxes.write(file.name, file.read())
                self._placed[box_id] = box
                copied.append(box)
        for box in copied:
            # What it extends may be another box here.
            if shelf.boxes().get(box.id) != box:
                shelf.rewrite(box)
        for box in clashing:
            name = self._name_apart(box.name, own_boxes(shelf).values())
            self._placed[box.id] = shelf.add(box_to_toml(replace(box, name=name)).encode(), name)
        self.boxes += len(copied) + len(clashing)
        _check_count(len(own_files), len(shelf.files()))

    def box_here(self, box: Box, *, is_new: bool) -> Box:
        """One of their games' boxes, with the id and name by which New game is to find it here."""
        if placed := self._placed.get(box.id):
            return replace(box, id=placed.id, name=box.name if placed.id == box.id else placed.name)
        # Its box was deleted there, and another has that id here.
        if is_new and self._own_boxes.get(box.id, box.plain) != box.plain:
            return replace(box, id=own_id(box.name))
        return box

    def add_campaigns(self) -> None:
        here, theirs = self._here, self._theirs
        own = dict(self._store.campaigns())
        # Those that the backup has just as they are cannot also be the start of another.
        open_to_continue, waiting = dict(own), []
        for offered in theirs.store.campaigns().values():
            for name, kept in own.items():
                own[name] = with_notes(kept, offered)
            ahead = [it for it in own.values() if continues(it, here, offered, theirs)]
            waiting += [] if ahead else [offered]
            for same in (it for it in ahead if continues(offered, theirs, it, here)):
                open_to_continue.pop(same.box.id, None)
        noted = sum(campaign != self._store.campaigns()[name] for name, campaign in own.items())
        for offered in waiting:
            behind = [
                it for it in open_to_continue.values() if continues(offered, theirs, it, here)
            ]
            earlier = max(behind, key=lambda it: len(it.games) + len(it.past), default=None)
            if earlier:
                del open_to_continue[earlier.box.id]
            self._place(own, offered, earlier.box.id if earlier else _free_id(offered, own))
        self._part_from_earlier_games(own)
        _check_count(len(self._store.campaigns()), len(own))
        for campaign in own.values():
            self._store.keep_campaign(campaign)
        self.campaigns = len(waiting) or noted

    def _place(self, own: dict[str, Campaign], offered: Campaign, place: str) -> None:
        """A game that two campaigns share goes with the one that has it as it now stands."""
        earlier, games = own.pop(place, None), dict[str, Played]()
        for their_key, played in offered.games.items():
            match = self._matches.get(their_key, Match(their_key, "same"))
            rivals = [name for name, campaign in own.items() if campaign.has(match.key)]
            if match.adds_something and not played.elsewhere:
                for name in rivals:
                    left = replace(own[name].games[match.key], elsewhere=True)
                    own[name] = own[name].with_game(match.key, left)
            elif earlier and earlier.has(match.key):
                played = replace(played, elsewhere=False)
            elif rivals or match.how == "behind":
                played = replace(played, elsewhere=True)
            games[match.key] = played
        name = self._name_apart(offered.box.name, (it.box for it in own.values()), earlier)
        campaign = replace(offered, box=replace(offered.box, id=place, name=name), games=games)
        own[place] = with_notes(campaign, earlier, overriding=True) if earlier else campaign

    def _part_from_earlier_games(self, own: dict[str, Campaign]) -> None:
        """A game that was deleted here may come back as it was before it changed the deck."""
        store = self._theirs.store
        for their_key, (key, how) in self._matches.items():
            for name in (name for name in own if how == "new" and own[name].has(key)):
                game, played = store.game(self._theirs.ids[their_key]), own[name].games[key]
                if played.carried != changes(game.box, store.last_entry(game).state):
                    own[name] = own[name].with_game(key, replace(played, elsewhere=True))

    def _add_faulty(self, shelf: Shelf, stem: str, content: bytes) -> None:
        """A file that cannot be played is kept as it is, for its owner to see why."""
        files = shelf.files()
        with suppress(BadFile):
            if content in (file.read() for file in files.values()):
                return
        stems = (f"{stem[:30]}-{number}" if number > 1 else stem for number in count(1))
        free = next(it for it in stems if make_id(it) not in files)
        self._store.boxes.write(f"{free}.toml", content)
        self.boxes += 1

    def _name_apart(self, name: str, others: Iterable[Box], earlier: Campaign | None = None) -> str:
        used, stem = {exact(box.name) for box in others}, _stem(name)[: LONGEST_NAME - 6]
        names = (f"{stem} ({number})" if number > 1 else name for number in count(1))
        free = next(it for it in names if exact(it) not in used)
        self.renamed += [(name, free)] if free != name and not earlier else []
        return free


def own_boxes(shelf: Shelf) -> dict[str, Box]:
    """The owner's boxes that can be played, by id."""
    boxes = shelf.boxes().items()
    return {key: box for key, box in boxes if isinstance(box, Box) and not shelf.is_shipped(key)}


def _contents(box: Box) -> Box:
    return replace(box, id="", name=_stem(box.name)[: LONGEST_NAME - 6])


def _stem(name: str) -> str:
    return re.sub(r" \(\d+\)$", "", name)


def with_notes(campaign: Campaign, other: Campaign, *, overriding: bool = False) -> Campaign:
    """With the other's notes on the games that both have, where it has none of its own."""
    notes = {family(key): played.note for key, played in other.games.items() if played.note}
    for key, played in campaign.games.items():
        if family(key) in notes and (overriding or not played.note):
            campaign = campaign.with_game(key, replace(played, note=notes[family(key)]))
    return campaign


def _free_id(offered: Campaign, own: Mapping[str, Campaign]) -> str:
    ids = (f"campaign_{number}" for number in count(int(offered.box.id.partition("_")[2])))
    return next(it for it in ids if it not in own)


def _check_count(before: int, after: int) -> None:
    if after > max(before, MOST_BOXES):
        raise BadFile(
            Phrase("That would make over {most} boxes or campaigns. Delete some.", most=MOST_BOXES)
        )
