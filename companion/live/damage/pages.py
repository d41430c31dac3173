"""Rows read straight from a file's pages, since one bad page can hide many good ones from SQLite.

The layout is in sqlite.org/fileformat2.html.
"""

import struct
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, BinaryIO

from companion.live.damage.frames import committed_frames
from companion.storage.database import LARGEST_ROW, PAGE, log_of

FILE_HEADER = 100
TABLE_LEAF, INDEX_LEAF, INDEX_BRANCH = 13, 10, 2
MOST_IN_A_PAGE = PAGE - 35
LEAST_IN_A_PAGE = (PAGE - 12) * 32 // 255 - 23
WHOLE_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
MOST_COLUMNS = 20
Place = tuple[BinaryIO, int]


def carved(path: Path) -> Iterator[tuple[Any, ...]]:
    """Whatever looks like a row or an index's entry, the newest version first.

    No connection of this process may have the file open: closing it here would drop their locks.
    """
    with ExitStack() as files:
        places: list[tuple[int, Place]] = []
        if path.exists():
            file = files.enter_context(path.open("rb"))
            places = [(at // PAGE + 1, (file, at)) for at in range(0, path.stat().st_size, PAGE)]
        if frames := committed_frames(log_of(path))[::-1]:
            log = files.enter_context(log_of(path).open("rb"))
            good = [(it.page, (log, it.offset)) for it in frames if it.is_good]
            places = (
                good + places + [(it.page, (log, it.offset)) for it in frames if not it.is_good]
            )
        best = dict(reversed(places))
        for number, place in places:
            yield from _cells(_read(place), FILE_HEADER * (number == 1), best)


def _read(place: Place) -> bytes:
    file, offset = place
    file.seek(offset)
    return file.read(PAGE).ljust(PAGE, b"\0")


def _cells(page: bytes, start: int, pages: dict[int, Place]) -> Iterator[tuple[Any, ...]]:
    # The page's kind and its count of cells may be the very thing that is damaged.
    is_branch = page[start] == INDEX_BRANCH
    is_index = is_branch or page[start] == INDEX_LEAF
    pointer, lowest = start + (12 if is_branch else 8), PAGE
    count = int.from_bytes(page[start + 3 : start + 5])
    for at in range(pointer, min(pointer + 2 * count, PAGE) if is_index else PAGE, 2):
        if at >= lowest or not (cell := int.from_bytes(page[at : at + 2])):
            break
        with suppress(ValueError, LookupError, struct.error):
            size, body = _number(page, cell + 4 * is_branch)
            if is_index:
                yield _columns(page[body : body + size])
            else:
                rowid, body = _number(page, body)
                yield rowid, *_columns(_payload(page, body, size, pages))[1:]
            lowest = min(lowest, cell) if cell > at else lowest


def _payload(page: bytes, at: int, size: int, pages: dict[int, Place]) -> bytes:
    if size <= MOST_IN_A_PAGE:
        return page[at : at + size]
    if size > min(LARGEST_ROW, len(pages) * PAGE):
        raise ValueError
    here = LEAST_IN_A_PAGE + (size - LEAST_IN_A_PAGE) % (PAGE - 4)
    here = here if here <= MOST_IN_A_PAGE else LEAST_IN_A_PAGE
    payload, following = bytearray(page[at : at + here]), page[at + here : at + here + 4]
    while len(payload) < size:
        more = _read(pages[int.from_bytes(following)])
        following = more[:4]
        payload += more[4:]
    return bytes(payload[:size])


def _columns(record: bytes) -> tuple[Any, ...]:
    body, at = _number(record, 0)
    end = body
    values: list[Any] = []
    while at < end and len(values) < MOST_COLUMNS:
        kind, at = _number(record, at)
        size = (kind - 12) // 2 if kind >= 12 else WHOLE_BYTES.get(kind, 0)
        raw, body = record[body : body + size], body + size
        if kind >= 12:
            values.append(raw.decode(errors="replace") if kind % 2 else raw)
        else:
            values.append(int.from_bytes(raw, signed=True) if size else {8: 0, 9: 1}.get(kind))
    if body != len(record):
        raise ValueError
    return tuple(values)


def _number(content: bytes, at: int) -> tuple[int, int]:
    """With where it ends. None of ours needs the ninth byte."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | content[end] & 0x7F
        if content[end] < 0x80:
            return value, end + 1
    raise ValueError
