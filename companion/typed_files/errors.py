"""A file that cannot be used, and what may still be said of one that can."""

from collections.abc import Callable

from companion.errors import CompanionError, Phrase

# Given to a reader, it hears of each slip that an earlier release let pass, which is then no fault.
Warn = Callable[[Phrase], None]


class BadFile(CompanionError):
    pass
