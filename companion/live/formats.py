"""Stored plays carry the oldest format that can hold them, for older releases to read.

Format 2 adds games with no questions, `check-board`, `set-questions`, an `outbreak` that names its
card or colour, the `cubes` of a `set-cure`, `set-in-force`, `role-action` and any event beyond the
base game's.
"""

from collections.abc import Iterable
from typing import Any

import msgspec

from companion.rules import Command, NewGame
from companion.rules.commands import (
    CheckBoard,
    Event,
    Outbreak,
    RoleAction,
    SetCure,
    SetInForce,
    SetQuestions,
)
from companion.rules.content import base

FIRST_FORMAT = 1
NEWEST_FORMAT = 2


def format_of(commands: Iterable[Command], *, questions: bool = True) -> int:
    return FIRST_FORMAT if questions and not any(map(_is_newer, commands)) else 2


def stored_choices(new_game: NewGame) -> dict[str, Any]:
    """Format 1 refuses a field that it does not know, even one at its default."""
    fields: dict[str, Any] = msgspec.to_builtins(new_game)
    if new_game.questions:
        del fields["questions"]
    return fields


def _is_newer(command: Command) -> bool:
    match command:
        case SetCure():
            return bool(command.cubes)
        case Outbreak():
            return command.colour is not None or command.card is not None
        case Event():
            return command.definition not in base.EVENTS
    return isinstance(command, CheckBoard | SetQuestions | SetInForce | RoleAction)
