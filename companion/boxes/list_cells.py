"""A pasted list or a spreadsheet as rows of cells, with a card's count beside its name."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise, zip_longest

from companion.boxes import list_words as words
from companion.boxes.included import known_city
from companion.errors import Phrase
from companion.typed_files import BadFile, decode_text, plain

SEPARATORS = "\t;|,"
MOST_LINES = 2000
LONGEST_CELL = 200
MOST_CELLS = 10_000
# Rows times columns, counting empty cells.
LARGEST_AREA = 100_000
# Fewer rising numbers than this may well be copies.
SURELY_NUMBERED = 4
# A line's number, and its cells.
Row = tuple[int, list[str]]
_FIRST_NUMBER = re.compile(r"(?i)#?(\d+)(?:$|[.)]$| ?[-–—:] ?| (?![x×*] ))(.*)")


def read_rows(content: bytes, file: object, notes: list[Phrase]) -> list[Row]:
    text = unicodedata.normalize("NFKC", decode_text(content, file)).replace("、", ",")
    text = re.sub(r"(?m)^([^|\n]+) (\|+) *$", lambda it: f"{it[1]} x{len(it[2])}", text)
    rows = [it for row in _split(text, file) for it in _without_prefix(row)]
    return _paired(_unnumbered(_upright(rows), notes))


def filled(cells: list[str]) -> list[str]:
    return [it for it in cells if it]


def names_a_city(cell: str) -> bool:
    return bool(known_city(words.said(cell).name))


def _split(text: str, file: object) -> list[Row]:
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
    area = len(rows) * max((len(cells) for _, cells in rows), default=0)
    filled_cells = sum(len(filled(cells)) for _, cells in rows)
    if len(rows) > MOST_LINES or filled_cells > MOST_CELLS or area > LARGEST_AREA:
        raise too_long
    return rows


def _without_prefix(row: Row) -> Iterator[Row]:
    """ "Blue: London, Paris" is a heading and a row."""
    number, cells = row
    heading, _, rest = cells[0].partition(":")
    if words.said(rest).name and (words.sort_of(heading) or words.leaves_the_deck(heading)):
        yield number, [heading] * len(cells)
        cells = [rest.strip(), *cells[1:]]
    yield number, cells


def _upright(rows: list[Row]) -> list[Row]:
    """Turns a table whose cities run along a row, with their counts or colours below."""
    named = [at for at, (_, cells) in enumerate(rows) if any(map(names_a_city, cells))]
    if len(named) != 1 or sum(map(names_a_city, rows[named[0]][1])) < 2:
        return rows
    at, number = named[0], rows[named[0]][0]
    table = [cells for _, cells in rows[at:]]
    below = [it for cells in table[1:] for it in filled(cells[1:])]
    if not below or len(table) > len(words.HEADINGS) or any(words.said(it).name for it in below):
        return rows
    return [*rows[:at], *((number, list(it)) for it in zip_longest(*table, fillvalue=""))]


def _unnumbered(rows: list[Row], notes: list[Phrase]) -> list[Row]:
    """Without first numbers that only count the rows."""
    firsts = [next(at for at, it in enumerate(cells) if it) for _, cells in rows if any(cells)]
    rows = [it for it in rows if any(it[1])]
    found = {
        at: match
        for at, (_, cells) in enumerate(rows)
        if (match := _FIRST_NUMBER.fullmatch(cells[firsts[at]]))
    }
    numbers = [int(it[1]) for it in found.values()]
    if len(numbers) < 2 or any(b != a + 1 for a, b in pairwise(numbers)):
        return rows
    top = min(found)
    heading = "".join(rows[top - 1][1][firsts[top] :][:1]) if top else ""
    is_count = words.column(heading) == "copies"
    rests = {at: [it[2], *rows[at][1][firsts[at] + 1 :]] for at, it in found.items()}
    counted = all(any(words.said(it).copies for it in cells) for cells in rests.values())
    if (is_count and not words.is_weak(heading)) or not (
        len(numbers) >= SURELY_NUMBERED or (numbers[0] == 1 and (is_count or counted))
    ):
        return rows
    taken = Phrase(
        "{first} to {last} were taken to number the lines. For copies write “Lagos x2”.",
        first=numbers[0],
        last=numbers[-1],
    )
    notes += [taken] * (not counted)
    if is_count:
        rests[top - 1] = ["", *rows[top - 1][1][firsts[top] + 1 :]]
    return [
        (number, [*cells[: len(cells) - len(rests[at])], *rests[at]] if at in rests else cells)
        for at, (number, cells) in enumerate(rows)
    ]


def _paired(rows: list[Row]) -> list[Row]:
    """Some pages paste each cell of a table on a line of its own."""
    if any(len(filled(cells)) != 1 for _, cells in rows):
        return rows
    is_count = [words.count(filled(cells)[0]) is not None for _, cells in rows]
    if not any(is_count):
        return rows
    step = -1 if is_count[-1] else 1
    joined = {at: filled(cells) for at, (_, cells) in enumerate(rows)}
    for at in (at for at, it in enumerate(is_count) if it):
        if at + step in joined and not is_count[at + step]:
            joined[at + step] += joined.pop(at)
    return [(rows[at][0], cells) for at, cells in joined.items()]


def rejoined(cells: list[str]) -> list[str]:
    """A comma splits "Washington, D.C."."""
    for at, (first, second) in enumerate(pairwise(cells)):
        if first and plain(second).startswith("dc"):
            return [*cells[:at], f"{first} {second}", *cells[at + 2 :]]
    return cells
