"""Finding a card by any of its names, and making ids."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from companion.boxes.spellings import city_called
from companion.errors import Phrase
from companion.rules import Box
from companion.typed_files import Fields, plain
from companion.typed_files.fields import LONGEST_QUOTE

LONGEST_ID = 40


def make_id(name: str) -> str:
    """Plain letters and hyphens, safe in a URL and as a file's name."""
    decomposed = unicodedata.normalize("NFKD", name)
    letters = "".join(letter for letter in decomposed if not unicodedata.combining(letter))
    slug = "-".join(re.findall("[a-z0-9]+", letters.casefold()))[:LONGEST_ID].strip("-")
    if slug and all(letter.isascii() or not letter.isalnum() for letter in letters):
        return slug
    # Other scripts leave too little to tell two names apart.
    return f"{slug[:30] or 'x'}-{hashlib.sha256(plain(name).encode()).hexdigest()[:6]}"


def own_id(name: str) -> str:
    """An id with a hash of the name, for when another name has the usual one."""
    digest = hashlib.sha256(exact(name).encode()).hexdigest()[:6]
    return f"{make_id(name)[: LONGEST_ID - 7].strip('-')}-{digest}"


def exact(name: str) -> str:
    """A box's name without its case and spacing. Boxes with the same one are the same box."""
    return " ".join(re.split(r"[\s_-]+", unicodedata.normalize("NFKC", name).casefold())).strip()


class CardNames:
    """Finds cards by name, ignoring case, accents and spaces. An id wins over a name."""

    def __init__(self, box: Box, also: Iterable[str] = ()) -> None:
        self._ids = {plain(card): card for card in also}
        self._by_name: dict[str, set[str]] = defaultdict(set)
        self._spellings = dict(self._ids)
        for card, city in box.cities.items():
            self.add(card, (*city.names.values(), *city.aliases))
        for card, names in box.other_cards.items():
            self.add(card, names.values())

    def add(self, card: str, names: Iterable[str]) -> None:
        self._ids[plain(card)] = card
        for name in (card, *names):
            self._by_name[plain(name)].add(card)
            self._spellings[plain(name)] = name

    def matches(self, typed: str) -> list[str]:
        other = city_called(typed)
        return self.own_matches(typed) or ([other] if other and other in self._ids.values() else [])

    def own_matches(self, typed: str) -> list[str]:
        """The ids of the cards that the box itself gives this name."""
        key = plain(typed)
        return [self._ids[key]] if key in self._ids else sorted(self._by_name.get(key, ()))

    def find(self, typed: str, report: Fields, key: str) -> str | None:
        found = self.matches(typed)
        if len(found) > 1:
            problem = Phrase("“{name}” could be any of: {ids}", name=typed, ids=", ".join(found))
            report.fault(key, problem)
        elif not found and (near := report.nearest(typed, self._spellings.values(), 0.7)):
            report.unknown(key, typed, [near])
        elif not found:
            name = " ".join(typed.split())[:LONGEST_QUOTE]
            report.fault(key, Phrase("“{name}” is unknown: this box has no such card.", name=name))
        return found[0] if len(found) == 1 else None
