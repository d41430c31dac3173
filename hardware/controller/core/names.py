"""The players' own names, made fit for the panel's lines."""

from functools import cached_property
from typing import Literal

from companion import text
from companion.rules import Box
from companion.text import Words
from hardware.screens import distinct_names, short_name, unbroken
from hardware.screens.lettering import width

# In pixels: what a list leaves for a card's name, and a sentence for a colour's.
ROOM = {"city": 96, "colour": 38}


class NarrowWords(Words):
    """No name breaks across lines. A long one is abridged, yet differs from the box's others."""

    def __init__(self, words: Words, box: Box) -> None:
        super().__init__(words.language)
        self._whole, self._box = words, box

    def name(self, of: Literal["city", "colour", "player"], name: str) -> str:
        if of == "player":
            return unbroken(short_name(name))
        return unbroken(name if width(name) <= ROOM[of] else self._abridged.get((of, name), name))

    @cached_property
    def _abridged(self) -> dict[tuple[str, str], str]:
        box = self._box
        cities = (text.city_name(self._whole, box, it) for it in (*box.cities, *box.other_cards))
        return {
            (of, name): short
            for of, names in (("city", tuple(cities)), ("colour", box.colours))
            for name, short in zip(names, distinct_names(names, ROOM[of]), strict=True)
        }
