"""A box as the deck editor has it. What the editor does not show stays as it was."""

from collections import Counter
from typing import Annotated, Any, get_args

from msgspec import Meta, Struct

from companion.boxes.colours import is_mistyped
from companion.boxes.included import empty_box, known_cities, known_city
from companion.boxes.names import make_id
from companion.boxes.reading import TOP_KEYS, read_box
from companion.boxes.writing import box_to_table
from companion.errors import Phrase
from companion.rules import Box
from companion.rules.model.box import MOST_CARDS, Worded, in_language
from companion.typed_files import BadFile, Fields, plain

SUPPLY = 24
LABELS = {
    "name": Phrase("Name of the box"),
    "cities": Phrase("Infection cards"),
    "copies": Phrase("Infection cards"),
    "cubes": Phrase("Colour"),
    "rate_track": Phrase("Rate track"),
    "setup_draw": Phrase("Cubes for each set-up card"),
    "outbreak_limit": Phrase("The outbreak that loses"),
    "player_cards": Phrase("Player cards, with 5 events"),
    "city_cards": Phrase("City cards in the player deck"),
    "epidemics": Phrase("Epidemics"),
    "up_to_city_cards": Phrase("Each for up to so many city cards"),
    "wording": Phrase("Its own words"),
}


class DeckCard(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    # Empty for a new one. It stays through a change of name, and links name it.
    id: str = ""
    name: str
    # None for a special card.
    colour: str | None = None
    copies: int = 1
    counts: bool = True
    discarded: int = 0
    links: tuple[str, ...] = ()
    latitude: float | None = None
    longitude: float | None = None


class Deck(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str
    campaign: bool
    cards: Annotated[tuple[DeckCard, ...], Meta(max_length=MOST_CARDS)]
    rate_track: tuple[int, ...]
    setup_draw: tuple[int, ...]
    outbreak_limit: int
    last_cure_wins: bool
    epidemics: tuple[int, ...]
    # With 5 events, or the box's own.
    player_cards: int
    city_cards: int | None
    up_to_city_cards: tuple[int, ...]
    wording: dict[Worded, str]


SHARED_FIELDS = tuple(it for it in Deck.__struct_fields__ if it not in ("cards", "wording"))


def deck_of(box: Box, language: str) -> Deck:
    copies, discarded = Counter(box.infection_cards), Counter(box.discarded_cards)
    cities = (
        DeckCard(
            id=card,
            name=in_language(language, it.names),
            colour=it.colour,
            copies=copies[card],
            links=it.links,
        )
        for card, it in box.cities.items()
    )
    others = (
        DeckCard(
            id=card,
            name=in_language(language, names),
            copies=copies[card],
            counts=card not in box.free_cards,
            discarded=discarded[card],
        )
        for card, names in box.other_cards.items()
    )
    wording = {what: in_language(language, box.wording.get(what, {})) for what in get_args(Worded)}
    same = {key: getattr(box, key) for key in SHARED_FIELDS}
    return Deck(**same, cards=(*cities, *others), wording=wording)


def box_from_deck(deck: Deck, base: Box, language: str, file: object) -> Box:
    """Raises BadFile, as the same box in a file would."""
    table = box_to_table(base)
    old: dict[str, dict[str, Any]] = table["cities"] | table["cards"]
    del table["id"], table["start"]
    table |= {key: getattr(deck, key) for key in SHARED_FIELDS}
    table |= {"cities": {}, "cards": {}, "copies": {}, "cubes": _cubes(deck, base)}
    table["spare_colours"] = list(table["cubes"])
    table["wording"] = {
        what: _reworded(base.wording.get(what, {}), text, language)
        for what, text in deck.wording.items()
    }
    report, seen = Fields({}, file), set[str]()
    ids = [it.id or known_city(it.name) or make_id(it.name) for it in deck.cards]
    cities = {card for card, it in zip(ids, deck.cards, strict=True) if it.colour}
    for card, it in zip(ids, deck.cards, strict=True):
        if not seen.isdisjoint(keys := {f"id {plain(card)}", plain(it.name)}):
            report.fault(it.name, Phrase("this is given twice"))
        seen |= keys
        entry = _entry(it, old.get(card), language, cities)
        table["cities" if it.colour else "cards"][card] = entry
    report.raise_faults()
    if base.start in cities:
        table["start"] = base.start
    if not deck.name.strip():
        report.fault("name", Phrase("a value is missing"))
    try:
        return read_box(Fields(table, file, faults=report.faults), "", lambda _: empty_box())
    except BadFile as faults:
        names = {card: it.name for card, it in zip(ids, deck.cards, strict=True)}
        raise BadFile(*(_relabelled(it, names) for it in faults.causes)) from None


def _relabelled(fault: str | Phrase, names: dict[str, str]) -> str | Phrase:
    """The fault with the editor's label, or the card's name, in place of a file's key."""
    if isinstance(fault, str) or "place" not in fault.values:
        return fault
    key, card, *_ = *str(fault.values["place"]).split("."), ""
    if key == "cities" and not card and not names:
        return Phrase("The deck has no city yet.")
    what = names.get(card) or LABELS.get(key, key)
    return Phrase("{what}: {steps}", what=what, steps=fault.values["problem"])


def _entry(
    card: DeckCard, old: dict[str, Any] | None, language: str, cities: set[str]
) -> dict[str, Any]:
    known = known_cities().get(known_city(card.name) or "") if card.colour else None
    entry = dict(old or {})
    if old is None or card.name != in_language(language, old["names"]):
        # The other names were of another city.
        entry.pop("aliases", None)
        entry["names"] = dict(known.names) if known else {"en": card.name}
        if known:
            entry |= {"latitude": known.latitude, "longitude": known.longitude}
            entry |= {"population": known.population, "aliases": known.aliases}
        if known and old and plain(card.name) not in map(plain, known.names.values()):
            entry["names"][language] = card.name
    if card.colour is None:
        discarded = min(card.discarded, card.copies)
        return {
            "names": entry["names"],
            "copies": card.copies,
            "counts": card.counts,
            "discarded": discarded,
        }
    if card.latitude is not None:
        entry |= {"latitude": card.latitude, "longitude": card.longitude}
    entry |= {"colour": card.colour, "copies": card.copies}
    entry["links"] = [it for it in card.links if it in cities]
    return {key: it for key, it in entry.items() if key not in ("discarded", "counts")}


def _cubes(deck: Deck, base: Box) -> dict[str, int]:
    """The supply by colour. A colour that lost its last city is dropped, as no cure needs it."""
    used = [it.colour for it in deck.cards if it.colour]
    were_used = {it.colour for it in base.cities.values()}
    unused = (it for it in base.colours if were_used and it not in were_used)
    spare = [it for it in unused if not (is_mistyped(it) or plain(it) in map(plain, TOP_KEYS))]
    kept = (it for it in (*base.colours, *used) if it in used or it in spare)
    return {it: base.cubes.get(it, SUPPLY) for it in kept}


def _reworded(old: dict[str, str], text: str, language: str) -> dict[str, str]:
    """A changed text drops its translations, which would be out of date."""
    return old if text == in_language(language, old) else {language: text}
