"""The error for a file that cannot be used, and warnings about one that can."""

from collections.abc import Callable

from companion.errors import CompanionError, Phrase

# A reader calls it with each warning about a file that it still accepts.
Warn = Callable[[Phrase], None]


class BadFile(CompanionError):
    pass
