"""A pasted list or a spreadsheet, as the cards that each of its lines names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from companion.boxes import list_columns
from companion.boxes import list_words as words
from companion.boxes.included import known_city
from companion.boxes.list_cells import Row, filled, names_a_city, read_rows, rejoined
from companion.boxes.list_words import Column, Said
from companion.errors import Phrase
from companion.typed_files import plain

NO_COLOUR = ("", "na", "unknown", "tbd")


class Line(NamedTuple):
    number: int
    name: str
    copies: int | None = None
    # A colour, or "special", or "free".
    sort: str | None = None
    position: tuple[float, float] | None = None
    problem: Phrase | None = None


def read_lines(content: bytes, file: object, notes: list[Phrase]) -> list[Line]:
    rows = read_rows(content, file, notes)
    if (at := list_columns.heading_row(rows)) is None:
        return list(_unheaded(_in_the_deck(_without_titles(rows, notes), notes)))
    notes += [skipped(number, " ".join(filled(it))) for number, it in rows[:at]]
    lines = []
    for table in list_columns.tables(rows[at:]):
        columns = list_columns.columns(table, notes)
        headed = None
        for row in _in_the_deck(table[1:], notes):
            if len(cells := filled(row[1])) == 1 and not words.said(cells[0]).name:
                headed = words.said(cells[0]).sort
                continue
            line = _under_headings(row, columns)
            lines.append(line._replace(sort=line.sort or _unless_known(line, headed)))
            is_card = line.name and not (line.problem or words.column(line.name))
            if is_card and line.copies is None and "copies" in columns:
                notes.append(Phrase("“{name}” has no number, so it is one card.", name=line.name))
    return lines


def skipped(number: int, text: str) -> Phrase:
    return Phrase("Line {line} was skipped: “{text}”.", line=number, text=text[:60])


def _without_titles(rows: list[Row], notes: list[Phrase]) -> list[Row]:
    """A new city may stand first too, so a title must look like one, or unlike the rest."""
    counted = sum(any(words.said(it).copies for it in cells) for _, cells in rows)
    for at, (number, cells) in enumerate(rows[:-1]):
        text, said = " ".join(filled(cells)), words.said(filled(cells)[0])
        if any(names_a_city(it) or words.said(it).sort for it in cells) or not said.name:
            return rows[at:]
        if words.is_like_a_title(text) and not re.search(r"(?i)[x×*] ?\d|\d ?[x×*]", text):
            notes.append(skipped(number, text))
            continue
        stands_out = counted > len(rows) / 2 or rows[1][0] > number + 1 or text.count(" ") > 1
        if at or not stands_out or any(words.said(it).copies for it in cells):
            return rows[at:]
        notes.append(
            Phrase(
                "Line {line} was taken for a title: “{text}”. If it is a card, give its colour.",
                line=number,
                text=text[:60],
            )
        )
    return rows[-1:]


def _in_the_deck(rows: list[Row], notes: list[Phrase]) -> Iterator[Row]:
    """Less each section's heading, and all that stands under one such as "Destroyed"."""
    away = False
    for number, cells in rows:
        text, *others = dict.fromkeys(filled(cells))
        is_heading = not others and not names_a_city(text)
        if is_heading and words.leaves_the_deck(text):
            away = True
            notes.append(Phrase("The cards under “{text}” were left out.", text=text.strip(":")))
        elif is_heading and not words.sort_of(text) and (text[-1] == ":" or _heads_a_pile(text)):
            away = False
            notes.append(skipped(number, text))
        elif not away:
            yield number, cells


def _heads_a_pile(text: str) -> bool:
    return plain(text) in words.PILES


def _unless_known(line: Line, sort: str | None) -> str | None:
    return None if known_city(line.name) else sort


def _under_headings(row: Row, columns: dict[Column, int]) -> Line:
    number, cells = row
    cell = {column: cells[at] if at < len(cells) else "" for column, at in columns.items()}
    given, typed = cell.get("copies", ""), cell.get("colour", "")
    typed = "" if plain(typed) in NO_COLOUR else typed
    name, copies, sort = words.said(cell["name"], may_count=not given)
    # A name is whole where its colour has a column.
    if sort and (typed or not name):
        name, sort = cell["name"], None
    kind = words.sort_of(cell.get("kind", ""))
    sort = words.sort_of(typed) or typed or kind or sort
    if sort == "special" and (kind == "free" or plain(cell.get("counts", "")) in words.NO):
        sort = "free"
    line = Line(number, name, words.count(given) if given else copies, sort)
    if given and line.copies is None:
        return line._replace(problem=Phrase("“{text}” is not a number of cards", text=given))
    if typed and not words.sort_of(typed) and re.fullmatch(r"[a-z]{1,2}|\d+", plain(typed)):
        return line._replace(problem=Phrase("“{text}” is no colour. Write it out", text=typed))
    place = [cell.get(it, "").replace(",", ".") for it in ("latitude", "longitude")]
    if not all(re.fullmatch(r"-?\d{1,3}(\.\d+)?", it) for it in place):
        return line
    return line._replace(position=(float(place[0]), float(place[1])))


def _unheaded(rows: Iterator[Row]) -> Iterator[Line]:
    """Each cell shows what it is. A row of colours alone heads the rows below it."""
    headed: dict[int, str | None] = {}
    for number, cells in rows:
        cells = rejoined(cells)
        has_count = any(words.count(it) is not None for it in cells)
        parts = {at: words.said(it, may_count=not has_count) for at, it in enumerate(cells) if it}
        if all(it.sort and not it.name and it.copies is None for it in parts.values()):
            headed = {at: it.sort for at, it in parts.items()}
            continue
        for at, line in _cards(number, parts):
            yield line._replace(sort=line.sort or _unless_known(line, headed.get(at)))


def _cards(number: int, parts: dict[int, Said]) -> Iterator[tuple[int, Line]]:
    """A count or a colour goes with the name before it; or after it, if the row begins with one."""
    named = [at for at, it in parts.items() if it.name]
    if not named:
        yield 0, Line(number, "", next((it.copies for it in parts.values()), None))
        return
    lines = {at: Line(number, *parts[at]) for at in named}
    leads = named[0] != min(parts)
    for at, part in parts.items():
        if part.name:
            continue
        later, earlier = [it for it in named if it > at], [it for it in named if it < at]
        line = lines[own := later[0] if later and leads else earlier[-1]]
        if part.copies is not None and line.copies is not None:
            line = line._replace(
                problem=Phrase("it has two numbers. Name the columns in a first row")
            )
        copies = line.copies if part.copies is None else part.copies
        lines[own] = line._replace(copies=copies, sort=part.sort or line.sort)
    yield from lines.items()
