"""A spreadsheet's row of headings, and what each column below it holds."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from companion.boxes import list_words as words
from companion.boxes.list_cells import Row, filled, names_a_city
from companion.boxes.list_words import Column
from companion.errors import Phrase
from companion.rules.model.box import MOST_COPIES
from companion.typed_files import plain

HEADING_WITHIN = 10


def heading_row(rows: list[Row]) -> int | None:
    """A title such as "Cities" may stand above it."""
    for at, (_, cells) in enumerate(rows[:HEADING_WITHIN]):
        if any(map(names_a_city, cells)):
            break
        if _named(cells) and not any(_named(it) for _, it in rows[at + 1 : at + 2]):
            return at
    return None


def tables(rows: list[Row]) -> Iterator[list[Row]]:
    """Each of those that stand side by side, with its headings first."""
    headings = [plain(it) for it in rows[0][1]]
    name = _named(rows[0][1])["name"]
    before = name - min(at for at, it in enumerate(rows[0][1]) if it or at == name)
    again = (at for at, it in enumerate(headings) if at > name and it and it == headings[name])
    for start, end in pairwise([0, *(at - before for at in again), None]):
        table = [(number, cells[start:end]) for number, cells in rows]
        yield [table[0], *(it for it in table[1:] if any(it[1]))]


def columns(table: list[Row], notes: list[Phrase]) -> dict[Column, int]:
    """A heading that is not known may still show by its cells what it is."""
    headings = table[0][1]
    found = _named(headings) or {"name": 0}
    cards = [cells for _, cells in table[1:] if _is_card(cells)]

    def only(holds: Callable[[str], object]) -> int | None:
        fitting = [
            at
            for at, heading in enumerate(headings)
            if at not in found.values()
            and not words.is_of_players(heading)
            and (cells := filled(["".join(card[at : at + 1]) for card in cards]))
            and all(map(holds, cells))
        ]
        return fitting[0] if len(fitting) == 1 else None

    if "copies" not in found and (at := only(_is_copies)) is not None:
        found["copies"] = at
        notes.append(Phrase("The column “{name}” was taken for the copies.", name=headings[at]))
    if "colour" not in found and (at := only(words.sort_of)) is not None:
        found["colour"] = at
    if unused := [it for at, it in enumerate(headings) if it and at not in found.values()]:
        notes.append(Phrase("These columns were not used: {names}.", names=", ".join(unused)))
    return found


def _is_card(cells: list[str]) -> bool:
    return not any(plain(it) in words.TOTALS for it in cells)


def _is_copies(cell: str) -> bool:
    return (count := words.count(cell)) is not None and count <= MOST_COPIES


def _named(cells: list[str]) -> dict[Column, int]:
    """Empty unless it is a row of headings."""
    found: dict[Column, int] = {}
    for at in sorted(range(len(cells)), key=lambda at: words.is_weak(cells[at])):
        if column := words.column(cells[at]):
            found.setdefault(column, at)
    unknown = [at for at in range(len(cells)) if at not in found.values()]
    if found and unknown and not any(map(words.count, cells)):
        found.setdefault("name", unknown[0])
    return found if "name" in found and len(cells) > 1 else {}
