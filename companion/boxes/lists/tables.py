"""A table: its row of headings, what each column holds, and the card in each row."""

import csv
import re
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from companion.boxes.included import known_city
from companion.boxes.lists import words
from companion.boxes.lists.questions import Questions, Unclear
from companion.boxes.lists.words import Entry
from companion.errors import Phrase

LONGEST_TITLE = 20
USES = {
    "name": Phrase("The names"),
    "copies": Phrase("The copies"),
    "colour": Phrase("The colours"),
    "latitude": Phrase("Latitude"),
    "longitude": Phrase("Longitude"),
    "nothing": Phrase("Leave it out"),
}
# The filled cells, by their column.
Cells = dict[int, str]


class Headings(NamedTuple):
    line: int
    separator: str
    cells: Cells


def filled(cells: list[str]) -> Cells:
    return {at: " ".join(it.split()) for at, it in enumerate(cells) if it.strip()}


def split(line: str, separator: str) -> Cells:
    return filled(next(csv.reader([line], delimiter=separator, skipinitialspace=True), []))


def find_headings(lines: dict[int, str]) -> Headings | None:
    """The row with the most known headings, above the first card."""
    found = []
    for number, line in list(lines.items())[:LONGEST_TITLE]:
        given = words.parts(line[: words.LONGEST_LINE])
        is_card = given[1:] and (any(map(words.sort_of, given)) or re.search(r"\b[x×] ?\d", line))
        if is_card or any(map(known_city, given)):
            break
        for separator in words.SEPARATORS:
            cells = split(line, separator)
            known = sum(words.column(it) is not None for it in cells.values())
            if known and len(cells) > 1 and not any(map(words.count, cells.values())):
                found.append((known, number, Headings(number, separator, cells)))
    return max(found, key=lambda it: it[:2])[2] if found else None


def find_columns(headings: Cells, rows: list[Cells], questions: Questions) -> dict[str, int] | None:
    """Where each use is, or None while a question is open."""
    known = {at: use for at, it in headings.items() if (use := words.column(it))}
    doubled = {use for use, times in Counter(known.values()).items() if times > 1}
    columns = {use: at for at, use in known.items() if use not in doubled}
    samples = {at: cell for cells in reversed(rows) for at, cell in cells.items()}
    # With one known heading, the row may yet be a card, so none of it passes unseen.
    unknown = {*samples, *(headings if len(known) < 2 else ())} - {*columns.values()}
    free = dict(USES)
    for at in sorted(unknown):
        problem = Phrase(
            "column {number}: what does “{heading}” hold?",
            number=at + 1,
            heading=(headings.get(at) or samples[at])[:60],
        )
        use = questions.choose(f"column {at + 1}", problem, dict(free))
        if use and use != "nothing":
            columns[use] = at
            del free[use]
    return None if questions.open() else columns


def entry(cells: Cells, columns: dict[str, int]) -> Entry:
    cell = {use: cells.get(at, "") for use, at in columns.items()}
    if not cell.get("name"):
        raise Unclear(Phrase("it names no card"))
    if "copies" not in cell:
        card = words.entry(words.parts(cell["name"][: words.LONGEST_LINE]))
    elif (copies := words.count(cell["copies"][:60])) is not None:
        card = Entry(words.checked_name(cell["name"]), copies)
    elif cell["copies"]:
        raise Unclear(Phrase("“{text}” is not a number of cards", text=cell["copies"][:60]))
    else:
        raise Unclear(Phrase("“{name}” has no number of cards", name=cell["name"][:60]))
    if colour := cell.get("colour"):
        if (sort := words.sort_of(colour)) is None or card.sort not in (None, sort):
            raise Unclear(Phrase("“{text}” is no colour that fits", text=colour[:60]))
        card = card._replace(sort=sort)
    if (cell.get("latitude") or cell.get("longitude")) and not words.is_total(card.name):
        position = _degrees(cell.get("latitude", ""), 90), _degrees(cell.get("longitude", ""), 180)
        card = card._replace(position=position)
    return card


def _degrees(text: str, most: int) -> float:
    with suppress(ValueError):
        if abs(degrees := float(text.replace(",", ".").replace("−", "-"))) <= most:
            return degrees
    raise Unclear(
        Phrase("“{text}” is no position. Give both as degrees, such as -33.9", text=text[:60])
    )
