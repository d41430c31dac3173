"""A list as a box, where nobody is there to answer a question."""

from companion.boxes.drafts import box_from_deck, deck_of
from companion.boxes.included import empty_box
from companion.boxes.lists.questions import on_line
from companion.boxes.lists.reader import Reader, near_city
from companion.errors import Phrase
from companion.rules import Box
from companion.rules.model.box import LONGEST_NAME
from companion.typed_files import BadFile, Warn
from companion.typed_files.fields import MOST_FAULTS
from companion.values import replace

HOW_TO_ANSWER = Phrase(
    "Answer on the phone page, with Upload a file. Or keep only the deck in the file, on one "
    "sheet, with headings from City, Copies, Colour, Lat and Lon."
)


def box_from_list(content: bytes, file: object, name: str, note: Warn) -> Box:
    """With the second edition's tracks."""
    read = Reader(content, file, {})
    unknown = (
        Phrase(
            "{file}: {problem}", file=file, problem=on_line(line, _unknown(read.cards[card].name))
        )
        for card, line in list(read.unsure.items())[:MOST_FAULTS]
    )
    if faults := [*read.faults(), *unknown]:
        has_choices = any(it.choices for it in read.questions.asked.values())
        raise BadFile(*faults[:MOST_FAULTS], *[HOW_TO_ANSWER] * has_choices)
    cards, notes = tuple(read.cards.values()), read.notes
    deck = replace(deck_of(empty_box(), "en"), name=name[:LONGEST_NAME].strip(), cards=cards)
    counting = sum(it.copies for it in cards if it.counts)
    if 0 < counting < len(deck.setup_draw):
        deck = replace(deck, setup_draw=deck.setup_draw[-counting:])
        notes.append(Phrase("The deck is so small that set-up draws only {count}.", count=counting))
    box = box_from_deck(deck, empty_box(), "en", file)
    for it in notes:
        note(it)
    return box


def _unknown(name: str) -> Phrase:
    if near := near_city(name):
        return Phrase(
            "“{name}” is unknown. Did you mean “{near}”? A new city needs a colour, "
            "as “{name}, blue”.",
            name=name,
            near=near,
        )
    return Phrase(
        "“{name}” is not a known city. Give its colour, as “{name}, blue”. For a card that is "
        "not a city write “{name}, special”.",
        name=name,
    )
