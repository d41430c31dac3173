"""Stored plays carry the oldest format that can hold them, for older releases to read.

Format 2 adds the `cubes` of a `set-cure`.
"""

from collections.abc import Iterable

from companion.rules import Command
from companion.rules.commands import SetCure

FIRST_FORMAT = 1
NEWEST_FORMAT = 2


def format_of(commands: Iterable[Command]) -> int:
    return 2 if any(isinstance(it, SetCure) and it.cubes for it in commands) else FIRST_FORMAT
