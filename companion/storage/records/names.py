"""Turns the names in a record, as people type them, into the ids that the engine knows."""

import re
from typing import Any, NoReturn, get_args

import msgspec

from companion.boxes import CardNames
from companion.errors import Phrase
from companion.rules import Box, Command
from companion.rules.commands import NewCard
from companion.rules.content import DRAWN, EVENTS, INFECTION_CARDS
from companion.rules.flow.hands import EPIDEMIC
from companion.rules.model import new_game
from companion.rules.model.box import MOST_CARDS
from companion.typed_files import BadFile, Fields, plain

_SHAPES = (
    *get_args(Command),
    new_game.NewGame,
    new_game.Seat,
    new_game.Position,
    new_game.InfectionPosition,
    new_game.PlayerDeckPosition,
)
KEYS = {plain(key): key for shape in _SHAPES for key in shape.__struct_fields__}
HOLD_CARDS = (
    "card", "cards", "cards_drawn", "cities", "city", "discard", "groups", "hand", "links",
    "player_discard", "player_removed", "relocate", "removed", "stations", "stored",
)  # fmt: skip


class Normaliser:
    def __init__(self, box: Box, report: Fields) -> None:
        self._report = report
        self._cards = CardNames(box, also=(*EVENTS, *DRAWN, *INFECTION_CARDS, EPIDEMIC))
        self._colours = {plain(colour): colour for colour in box.colours}
        self._place = ""

    def convert(self, value: object, shape: Any, place: str) -> Any:
        """Returns the value as that type, or raises BadFile with its faults."""
        self._place = place
        normal = self._normalise(value, "")
        self._report.raise_faults()
        try:
            converted = msgspec.convert(normal, shape)
        except msgspec.ValidationError as error:
            self._refuse(Phrase("{reason}", reason=str(error)[:200]))
        if isinstance(converted, NewCard):
            self._cards.add(converted.id, [converted.name])
        return converted

    def _refuse(self, problem: Phrase) -> NoReturn:
        raise BadFile(self._report.placed(self._place, problem)) from None

    def _normalise(self, value: object, key: str) -> object:
        # No list of a game is longer than its deck.
        if isinstance(value, list | dict) and len(value) > MOST_CARDS:
            self._refuse(Phrase("there are over {most}", most=MOST_CARDS))
        if isinstance(value, list):
            return [self._normalise(item, key) for item in value]
        if isinstance(value, dict):
            return self._table(value, key)
        if not isinstance(value, str) or key in ("name", "names", "box"):
            return value
        if key in HOLD_CARDS:
            return self._cards.find(value, self._report, self._place)
        if key == "colour":
            return self._colours.get(plain(value), value)
        return re.sub(r"[\s_-]+", "-", value.strip().lower())

    def _table(self, table: dict[str, object], key: str) -> dict[object, object]:
        # A position's cubes and cures have cities and colours for keys.
        keys_are, values_are = {
            "cubes": ("city", "counts"),
            "counts": ("colour", ""),
            "cures": ("colour", ""),
            "names": ("language", "names"),
        }.get(key, (None, None))
        normal: dict[object, object] = {}
        for typed, value in table.items():
            field = KEYS.get(plain(typed), plain(typed))
            name = self._normalise(typed, keys_are) if keys_are else field
            if name in normal:
                self._report.fault(f"{self._place}.{typed}", Phrase("this is given twice"))
            normal[name] = self._normalise(value, field if values_are is None else values_are)
        return normal
