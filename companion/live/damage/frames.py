"""SQLite's write-ahead log, read by hand. SQLite itself stops at a bad frame and says nothing.

The layout is in sqlite.org/fileformat2.html.
"""

import struct
from pathlib import Path
from typing import NamedTuple

from companion.storage.database import PAGE

LOG_HEADER = 32
FRAME_HEADER = 24
Sums = tuple[int, int]


class Frame(NamedTuple):
    page: int
    # Of the page's content, in the log.
    offset: int
    is_good: bool


def committed_frames(log: Path) -> list[Frame]:
    """Oldest first, up to the last that ends a transaction."""
    frames: list[Frame] = []
    committed = 0
    if not log.exists():
        return frames
    with log.open("rb") as file:
        if len(header := file.read(LOG_HEADER)) < LOG_HEADER:
            return frames
        order = ">" if header[3] & 1 else "<"
        salts, sums = struct.unpack(">2I", header[16:24]), struct.unpack(">2I", header[24:])
        is_readable = _summed(header[:24], (0, 0), order) == sums
        while len(frame := file.read(FRAME_HEADER + PAGE)) == FRAME_HEADER + PAGE:
            page, ends, *numbers = struct.unpack_from(">6I", frame)
            # Both salts differ in what an earlier round left behind, and damage changes one.
            same = [a == b for a, b in zip(numbers, salts, strict=False)]
            if any(same):
                summed = _summed(frame[:8] + frame[FRAME_HEADER:], sums, order)
                is_good = is_readable and all(same) and summed == tuple(numbers[2:])
                frames.append(Frame(page, file.tell() - PAGE, is_good))
                committed = len(frames) if ends else committed
            sums = numbers[2], numbers[3]
    return frames[:committed]


def _summed(content: bytes, sums: Sums, order: str) -> Sums:
    first, second = sums
    for one, other in struct.iter_unpack(f"{order}2I", content):
        first = (first + one + second) & 0xFFFFFFFF
        second = (second + other + first) & 0xFFFFFFFF
    return first, second
