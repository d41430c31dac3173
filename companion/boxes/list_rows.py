"""A pasted list or a spreadsheet, as the cards that each of its lines names."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from companion.boxes import list_words as words
from companion.boxes.included import known_city
from companion.boxes.list_words import Column, Said
from companion.errors import Phrase
from companion.typed_files import BadFile, decode_text, plain

SEPARATORS = "\t;|,"
HEADING_WITHIN = 10
MOST_LINES = 2000
LONGEST_CELL = 200
MOST_CELLS = 10_000
Row = tuple[int, list[str]]


class Line(NamedTuple):
    number: int
    name: str
    copies: int | None = None
    # A colour, or "special", or "free".
    sort: str | None = None
    position: tuple[float, float] | None = None
    problem: Phrase | None = None
    # It stands first and alone, as a title does.
    may_be_title: bool = False


def read_lines(content: bytes, file: object, notes: list[Phrase]) -> list[Line]:
    text = decode_text(content, file, knows=lambda it: bool(known_city(it) or words.column(it)))
    rows = _rows(unicodedata.normalize("NFKC", text).replace("、", ","), file)
    for at, (_, cells) in enumerate(rows[:HEADING_WITHIN]):
        if any(known_city(words.said(it).name) for it in cells):
            break
        if columns := _columns(cells, is_last=at + 1 == len(rows) or not _columns(rows[at + 1][1])):
            notes += [skipped(number, " ".join(filter(None, it))) for number, it in rows[:at]]
            if unused := [it for at, it in enumerate(cells) if it and at not in columns.values()]:
                notes.append(
                    Phrase("These columns were not used: {names}.", names=", ".join(unused))
                )
            lines = [_under_headings(row, columns) for row in rows[at + 1 :]]
            blank = (it for it in lines if it.name and it.copies is None and "copies" in columns)
            notes += [
                Phrase("“{name}” has no number, so it is one card.", name=it.name) for it in blank
            ]
            return lines
    return list(_unheaded(rows))


def skipped(number: int, text: str) -> Phrase:
    return Phrase("Line {line} was skipped: “{text}”.", line=number, text=text[:60])


def _rows(text: str, file: object) -> list[Row]:
    text = re.sub(r"[\0-\10\13-\37\x7f\u200b\ufeff]", "", text)
    # Excel may name its separator first.
    named = re.match(r'"?sep=(.)"?\n', text)
    lines = ("\n" + text[named.end() :] if named else text).split("\n")
    lines = [
        "" if re.fullmatch(r"[-=|:+ ]*|\s*(#(?! of)[ #][^,;\t]*|//.*|```\w*)", it) else it
        for it in lines
    ]
    unquoted = [re.sub(r'"[^"]*"', "", it).strip(" ") for it in lines]
    separator = (
        named[1]
        if named
        else max(SEPARATORS, key=lambda it: sum(it in line.strip("\t") for line in unquoted))
    )
    too_long = BadFile(Phrase("{file} is too long for a deck.", file=file))
    reader = csv.reader(io.StringIO("\n".join(lines)), delimiter=separator, skipinitialspace=True)
    try:
        read = (
            (reader.line_num, [" ".join(it.split()).strip("“”")[:LONGEST_CELL] for it in cells])
            for cells in reader
        )
        rows = [(number, cells) for number, cells in read if any(cells)]
    except csv.Error:
        raise too_long from None
    if len(rows) > MOST_LINES or sum(len([*filter(None, it)]) for _, it in rows) > MOST_CELLS:
        raise too_long
    return rows


def _columns(cells: list[str], *, is_last: bool = True) -> dict[Column, int]:
    """Empty unless it is the row of headings. A title such as "Cities" may stand above that."""
    found: dict[Column, int] = {}
    for at in sorted(range(len(cells)), key=lambda at: plain(cells[at]) in words.WEAK_HEADINGS):
        if column := words.column(cells[at]):
            found.setdefault(column, at)
    unknown = [at for at, it in enumerate(cells) if at not in found.values()]
    if found and unknown and len(cells) > 1 and not any(map(words.count, cells)):
        found.setdefault("name", unknown[0])
    is_alone = len([*filter(None, cells)]) == 1 and len(cells) == 1
    return found if "name" in found and is_last and not is_alone else {}


def _under_headings(row: Row, columns: dict[Column, int]) -> Line:
    number, cells = row
    cell = {column: cells[at] if at < len(cells) else "" for column, at in columns.items()}
    given, typed = cell.get("copies", ""), cell.get("colour", "").strip("-–— ")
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
    place = [cell.get(it, "").replace(",", ".") for it in ("latitude", "longitude")]
    if not all(re.fullmatch(r"-?\d{1,3}(\.\d+)?", it) for it in place):
        return line
    return line._replace(position=(float(place[0]), float(place[1])))


def _unheaded(rows: list[Row]) -> Iterator[Line]:
    """Each cell shows what it is. A row of colours alone heads the rows below it."""
    headed: dict[int, str | None] = {}
    begun = False
    for number, cells in rows:
        cells = _rejoined(cells)
        has_count = any(words.count(it) is not None for it in cells)
        parts = {at: words.said(it, may_count=not has_count) for at, it in enumerate(cells) if it}
        if all(it.sort and not it.name and it.copies is None for it in parts.values()):
            headed = {at: it.sort for at, it in parts.items()}
            continue
        is_alone = len(parts) == 1 and not re.search(r"(?i)[x×*] ?\d|\d ?[x×*]", "".join(cells))
        for at, line in _cards(number, parts):
            sort = line.sort or (None if known_city(line.name) else headed.get(at))
            yield line._replace(sort=sort, may_be_title=is_alone and not begun)
            begun = begun or bool(sort or known_city(line.name))


def _rejoined(cells: list[str]) -> list[str]:
    """A comma splits "Washington, D.C."."""
    for at, (first, second) in enumerate(pairwise(cells)):
        if first and plain(second).startswith("dc"):
            return [*cells[:at], f"{first} {second}", *cells[at + 2 :]]
    return cells


def _cards(number: int, parts: dict[int, Said]) -> Iterator[tuple[int, Line]]:
    """A count or a colour goes with the name before it; or after it, if the row begins with one."""
    named = [at for at, it in parts.items() if it.name]
    if not named:
        yield 0, Line(number, "")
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
