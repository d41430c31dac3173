"""A deck as people keep it, a list or a spreadsheet, as cards and then as a box."""

from typing import NamedTuple

from companion.boxes.drafts import DeckCard, box_from_deck, deck_of
from companion.boxes.included import empty_box, known_cities, known_city
from companion.boxes.list_rows import Line, read_lines, skipped
from companion.boxes.list_words import TOTALS, column
from companion.boxes.names import make_id
from companion.boxes.spellings import COLOUR_NAMES
from companion.errors import Phrase
from companion.rules import Box
from companion.rules.model.box import LONGEST_NAME, MOST_CITIES, MOST_COPIES
from companion.typed_files import BadFile, Fields, Warn, plain
from companion.typed_files.fields import MOST_FAULTS
from companion.values import replace


class Unsure(NamedTuple):
    """A name that is no known city, and has no colour."""

    line: int
    near: str | None


class Understood(NamedTuple):
    cards: list[DeckCard]
    # By id.
    unsure: dict[str, Unsure]
    notes: list[Phrase]
    # The ids of those whose colour the list itself gives.
    coloured: set[str]


def understand(content: bytes, file: object) -> Understood:
    """Raises BadFile for lines that make no sense. A name that comes again adds its copies."""
    notes: list[Phrase] = []
    faults: list[Phrase] = []
    cards: dict[str, DeckCard] = {}
    unsure: dict[str, Unsure] = {}
    coloured: set[str] = set()
    for line in read_lines(content, file, notes):
        key = plain(known_city(line.name) or line.name)
        if _is_no_card(line):
            notes.append(skipped(line.number, f"{line.name} {line.copies or ''}".strip()))
            continue
        card = _card(line, cards.get(key))
        if problem := line.problem or _problem(line, card, cards.get(key)):
            faults.append(_fault(file, line.number, problem))
        if card.colour is None and line.sort is None and key not in cards:
            unsure[card.id] = Unsure(line.number, _near(line.name))
        elif line.sort:
            unsure.pop(card.id, None)
            coloured.add(card.id)
        cards[key] = card
        if len(faults) >= MOST_FAULTS or len(cards) > MOST_CITIES:
            raise BadFile(*faults or [Phrase("{file} is too long for a deck.", file=file)])
    if not cards:
        faults.append(
            Phrase("{file} names no city. Put one on each line, as “Lagos x2”.", file=file)
        )
    if faults:
        raise BadFile(*faults)
    own = {it.colour for it in cards.values() if it.colour} - COLOUR_NAMES.keys()
    notes += [Phrase("“{name}” was taken for a disease of its own.", name=it) for it in sorted(own)]
    return Understood(list(cards.values()), unsure, notes, coloured)


def box_from_list(content: bytes, file: object, name: str, note: Warn) -> Box:
    """With the second edition's tracks."""
    cards, unsure, notes, _ = understand(content, file)
    names = {it.id: it.name for it in cards}
    if faults := [_fault(file, it.line, _unknown(names[card], it)) for card, it in unsure.items()]:
        raise BadFile(*faults[:MOST_FAULTS])
    deck = replace(deck_of(empty_box(), "en"), name=name[:LONGEST_NAME].strip(), cards=tuple(cards))
    counting = sum(it.copies for it in cards if it.counts)
    if 0 < counting < len(deck.setup_draw):
        deck = replace(deck, setup_draw=deck.setup_draw[-counting:])
        notes.append(Phrase("The deck is so small that set-up draws only {count}.", count=counting))
    box = box_from_deck(deck, empty_box(), "en", file)
    for it in notes:
        note(it)
    return box


def _is_no_card(line: Line) -> bool:
    if known_city(line.name):
        return False
    is_heading = line.copies is None and not line.sort and column(line.name)
    return bool(is_heading or plain(line.name) in TOTALS or not line.name)


def _card(line: Line, earlier: DeckCard | None) -> DeckCard:
    known = known_city(line.name)
    if earlier is None and known:
        city = known_cities()[known]
        earlier = DeckCard(id=known, name=city.names["en"], colour=city.colour, copies=0)
    card = earlier or DeckCard(id=make_id(line.name), name=line.name, copies=0)
    card = replace(card, copies=card.copies + (1 if line.copies is None else line.copies))
    if line.position:
        card = replace(card, latitude=line.position[0], longitude=line.position[1])
    if line.sort in ("special", "free"):
        return replace(card, colour=None, counts=line.sort != "free")
    return replace(card, colour=make_id(line.sort)) if line.sort else card


def _problem(line: Line, card: DeckCard, earlier: DeckCard | None) -> Phrase | None:
    if card.copies > MOST_COPIES:
        return Phrase("a card has at most {most} copies", most=MOST_COPIES)
    if not plain(line.name) or len(line.name) > LONGEST_NAME:
        return Phrase("a name has 1 to {most} letters", most=LONGEST_NAME)
    if earlier and earlier.colour and earlier.colour != card.colour:
        return Phrase("“{name}” has two colours", name=line.name)
    is_new = card.colour is not None and card.colour not in COLOUR_NAMES
    if is_new and (near := Fields.nearest(card.colour or "", COLOUR_NAMES, likeness=0.75)):
        return Phrase("“{name}” is unknown. Did you mean “{near}”?", name=line.sort, near=near)
    return None


def _near(name: str) -> str | None:
    names = (it for city in known_cities().values() for it in city.names.values())
    return Fields.nearest(name, names, likeness=0.78)


def _unknown(name: str, it: Unsure) -> Phrase:
    if it.near:
        return Phrase(
            "“{name}” is unknown. Did you mean “{near}”? A new city needs a colour, "
            "as “{name}, blue”.",
            name=name,
            near=it.near,
        )
    return Phrase(
        "“{name}” is not a known city. Give its colour, as “{name}, blue”. For a card that is "
        "not a city write “{name}, special”.",
        name=name,
    )


def _fault(file: object, line: int, problem: Phrase) -> Phrase:
    return Phrase("{file}: line {number}: {problem}", file=file, number=line, problem=problem)
