"""Turns the names in a record, as people type them, into the ids that the engine knows."""

import re
from typing import Any, get_args

import msgspec

from companion.boxes import CardNames
from companion.errors import Phrase
from companion.rules import Box
from companion.rules.content import DRAWN, EVENTS, INFECTION_CARDS
from companion.rules.flow.hands import EPIDEMIC
from companion.rules.model import new_game
from companion.storage.migrations.asked_records import EarlierCommand
from companion.typed_files import BadFile, Fields, plain

_SHAPES = (
    *get_args(EarlierCommand),
    *(
        new_game.NewGame,
        new_game.Seat,
        new_game.Position,
        new_game.InfectionPosition,
        new_game.PlayerDeckPosition,
    ),
)
KEYS = {plain(key): key for shape in _SHAPES for key in (*shape.__struct_fields__, "type")}
HOLD_CARDS = (
    "card", "cards", "cards_drawn", "cities", "city", "discard", "groups", "hand", "links",
    "player_discard", "player_removed", "relocate", "removed", "stations", "stored",
)  # fmt: skip


class Tidier:
    def __init__(self, box: Box, report: Fields) -> None:
        self._report = report
        self._cards = CardNames(box, also=(*EVENTS, *DRAWN, *INFECTION_CARDS, EPIDEMIC))
        self._colours = {plain(colour): colour for colour in box.colours}
        self._place = ""

    def read(self, value: object, shape: Any, place: str) -> Any:
        self._place = place
        tidy = self._tidy(value, "")
        self._report.raise_faults()
        try:
            return msgspec.convert(tidy, shape)
        except msgspec.ValidationError as error:
            self._report.fault(place, Phrase("{reason}", reason=str(error)[:200]))
            raise BadFile(*self._report.faults) from None

    def _tidy(self, value: object, key: str) -> object:
        if isinstance(value, list):
            return [self._tidy(item, key) for item in value]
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
        tidy: dict[object, object] = {}
        for typed, value in table.items():
            name = self._tidy(typed, keys_are) if keys_are else KEYS.get(plain(typed), typed)
            if name in tidy:
                self._report.fault(f"{self._place}.{typed}", Phrase("this is given twice"))
            tidy[name] = self._tidy(value, str(name) if values_are is None else values_are)
        if tidy.get("type") == "new-card" and isinstance(card := tidy.get("id"), str):
            self._cards.add(card, [str(tidy.get("name"))])
        return tidy
