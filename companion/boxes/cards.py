"""A box file's cities, links and infection cards."""

import unicodedata
from collections import Counter
from collections.abc import Collection
from typing import Any

from companion.boxes.names import CardNames, make_id
from companion.boxes.spellings import colour_called
from companion.errors import Phrase
from companion.rules import Box, City
from companion.rules.flow.hands import EPIDEMIC, HIDDEN
from companion.rules.model.box import LONGEST_NAME, MOST_CARDS, MOST_CITIES, MOST_COPIES
from companion.typed_files import Fields, plain
from companion.values import replace

MOST_LINKS = 20
ENTRY_KEYS = (
    "name", "names", "copies", "colour", "aliases", "population", "latitude", "longitude", "links",
    "discarded", "counts",
)  # fmt: skip


class Cards:
    """Starts from the box that is extended, and takes in one file's changes."""

    def __init__(self, base: Box, colours: Collection[str], most_links: int) -> None:
        self.cities = dict(base.cities)
        self.other_cards = dict(base.other_cards)
        self.discarded = Counter(base.discarded_cards)
        self.copies = Counter(base.infection_cards)
        self.free = set(base.free_cards)
        self.names = CardNames(base)
        self._most_links = most_links
        self._colours = colours
        self._reserved = {EPIDEMIC, HIDDEN, *base.events}

    def read(self, fields: Fields) -> None:
        cities, others = (fields.by_name(key, ENTRY_KEYS) for key in ("cities", "cards"))
        if len(cities.names()) > MOST_CITIES or len(others.names()) > MOST_CARDS:
            fields.fault("cities", Phrase("there are over {most}", most=MOST_CITIES))
            fields.raise_faults()
        tables = self._tables(cities, by_other_names=True)
        for card, (typed, table) in tables.items():
            self._read_city(card, typed, table)
        self._read_links({card: table for card, (_, table) in tables.items()})
        for _, table in tables.values():
            table.refuse_the_rest()
        for card, (typed, table) in self._tables(others, by_other_names=False).items():
            self._read_other(card, typed, table)
        self._read_copies(fields.by_name("copies"))
        for typed in fields.texts("remove_cities") or ():
            self._remove(self.names.find(typed, fields, "remove_cities") or "")
        if self.copies.total() > MOST_CARDS or len(self.cities) > MOST_CITIES:
            problem = Phrase(
                "the limits are {cities} cities and {cards} cards",
                cities=MOST_CITIES,
                cards=MOST_CARDS,
            )
            fields.fault("copies", problem)

    def _tables(self, section: Fields, *, by_other_names: bool) -> dict[str, tuple[str, Fields]]:
        """Each entry's heading and table, by the id of the card that it names or adds."""
        tables: dict[str, tuple[str, Fields]] = {}
        for typed in section.names():
            if not isinstance(entry := section.raw(typed), dict):
                section.table(typed)
                continue
            # With a colour, Toronto or Bombay is a city of its own.
            may_be_known = by_other_names and "colour" not in map(plain, entry)
            known = self.names.matches(typed) if may_be_known else self.names.own_matches(typed)
            card = self.names.find(typed, section, typed) if known else make_id(typed)
            if card in self._reserved:
                section.fault(typed, Phrase("a player card has this name. Choose another"))
            elif card in tables:
                section.fault(typed, Phrase("this is given twice"))
            elif card:
                tables[card] = typed, section.table(typed)
        return tables

    def _read_names(
        self, card: str, typed: str, table: Fields, old: dict[str, str]
    ) -> dict[str, str]:
        given = table.table("names")
        names = {
            language.strip().lower(): given.label(language) or "" for language in given.names()
        }
        if name := table.label("name"):
            # The old translations are of another name.
            names["en"], old = name, {}
        names = (
            {"en": unicodedata.normalize("NFC", typed.strip())}
            | old
            | {language: name for language, name in names.items() if name}
        )
        if any(len(name) > LONGEST_NAME or not plain(name) for name in names.values()):
            table.fault("name", Phrase("a name has 1 to {most} letters", most=LONGEST_NAME))
        self.names.add(card, names.values())
        copies = table.whole("copies", 0, MOST_COPIES)
        if copies is not None or (card not in self.cities and card not in self.other_cards):
            self.copies[card] = 1 if copies is None else copies
        return names

    def _read_city(self, card: str, typed: str, table: Fields) -> None:
        old = self.cities.get(card)
        if card in self.other_cards:
            table.fault("name", Phrase("this is given twice"))
        if old is None and table.raw("colour") is None:
            near = table.nearest(typed, (city.names["en"] for city in self.cities.values()))
            problem = Phrase("a new city needs a colour")
            if near:
                problem = Phrase("a new city needs a colour. Did you mean “{near}”?", near=near)
            table.fault("colour", problem)
        old = old or City(names={}, colour="")
        changes: dict[str, Any] = {
            "names": self._read_names(card, typed, table, old.names),
            "colour": self._colour(table),
            "aliases": table.texts("aliases"),
            "population": table.whole("population", 0, 10**10),
            "latitude": table.number("latitude", -90, 90),
            "longitude": table.number("longitude", -180, 180),
        }
        city = replace(old, **{key: value for key, value in changes.items() if value is not None})
        if (city.latitude is None) != (city.longitude is None):
            table.fault("latitude", Phrase("give both latitude and longitude, or neither"))
        self.cities[card] = city
        self.names.add(card, city.aliases)

    def _colour(self, table: Fields) -> str | None:
        if (typed := table.text("colour")) is None:
            return None
        by_plain = {plain(colour): colour for colour in self._colours}
        found = by_plain.get(plain(typed)) or by_plain.get(plain(make_id(typed)))
        if found or (found := colour_called(typed)) in self._colours:
            return found
        if not found and table.nearest(typed, self._colours, likeness=0.75):
            return table.choice("colour", self._colours)
        problem = Phrase(
            "“{name}” is not a colour of this box. Declare a new one under [cubes], as "
            "{name} = 24. A card that is not a city goes under [cards], with no colour.",
            name=" ".join(typed.split())[:LONGEST_NAME],
        )
        table.fault("colour", problem)
        return None

    def _read_links(self, tables: dict[str, Fields]) -> None:
        """A city's list replaces its old links. Naming a link at either end is enough."""
        given = {
            card: names
            for card, table in tables.items()
            if (names := table.texts("links")) is not None
        }
        links = {
            card: set() if card in given else set(city.links) - set(given)
            for card, city in self.cities.items()
        }
        for card, names in given.items():
            for typed in names[: self._most_links + 1]:
                other = self.names.find(typed, tables[card], "links")
                if other == card or other in self.other_cards:
                    tables[card].fault("links", Phrase("a link joins two different cities"))
                elif other:
                    links[card].add(other)
                    links[other].add(card)
            if len(names) > self._most_links:
                tables[card].fault("links", Phrase("there are over {most}", most=self._most_links))
        for card, linked in links.items():
            self.cities[card] = replace(self.cities[card], links=tuple(sorted(linked)))

    def _read_other(self, card: str, typed: str, table: Fields) -> None:
        if card in self.cities:
            table.fault("name", Phrase("this is a city"))
        self.other_cards[card] = self._read_names(
            card, typed, table, self.other_cards.get(card, {})
        )
        if (discarded := table.whole("discarded", 0, self.copies[card])) is not None:
            self.discarded[card] = discarded
        if (counts := table.flag("counts")) is not None:
            (self.free.discard if counts else self.free.add)(card)
        table.refuse_the_rest()

    def _read_copies(self, table: Fields) -> None:
        seen = set()
        for typed in table.names():
            card, copies = self.names.find(typed, table, typed), table.whole(typed, 0, MOST_COPIES)
            if card and card in seen:
                table.fault(typed, Phrase("this is given twice"))
            seen.add(card)
            if card and copies is not None:
                self.copies[card] = copies

    def _remove(self, card: str) -> None:
        del self.copies[card]
        self.other_cards.pop(card, None)
        self.free.discard(card)
        gone = self.cities.pop(card, None)
        for other in gone.links if gone else ():
            city = self.cities[other]
            links = tuple(link for link in city.links if link != card)
            self.cities[other] = replace(city, links=links)
