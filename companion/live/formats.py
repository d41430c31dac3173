"""A record carries the oldest format that can hold it, for older releases to read.

Format 2 adds games with no questions, dealt epidemics, expansions, a fifth player, a seventh
epidemic or a chosen number of events; every command, field and event that those brought;
`check-board`; the `cubes` of a `set-cure`; `new-card`; and a box of format 2.
"""

from collections.abc import Iterable
from typing import Any

import msgspec

from companion.boxes.writing import box_format
from companion.rules import Box, Command, NewGame
from companion.rules.commands import (
    CheckBoard,
    Choose,
    CountOutbreak,
    Event,
    Look,
    NewCard,
    NoneLeft,
    Outbreak,
    ReturnSample,
    RoleAction,
    SetCure,
    SetInForce,
    SetQuestions,
    SetStrain,
)
from companion.rules.content import base

FIRST_FORMAT = 1
NEWEST_FORMAT = 2


# What format 1 does not know, of a new game, of its position and of their seats.
NEWER_CHOICES = {
    "questions": True, "expansions": (), "challenges": (), "events": None,
    "strain": None, "in_force": (), "cards_drawn": (), "samples": (),
    "epidemic_cards": "real", "deal": None,
}  # fmt: skip
NEWER_COMMANDS = (
    CheckBoard | SetQuestions | SetInForce | RoleAction
    | Choose | CountOutbreak | Look | NewCard | NoneLeft | ReturnSample | SetStrain
)  # fmt: skip


def format_of_game(new_game: NewGame, box: Box, commands: Iterable[Command] = ()) -> int:
    choices = stored_choices(new_game)
    chosen = any(name in part for part in _parts(choices) for name in NEWER_CHOICES)
    seats = len(new_game.position.players if new_game.position else ()) or new_game.player_count
    chosen = chosen or seats not in box.hands or new_game.epidemics not in box.epidemics
    chosen = chosen or box_format(box) > FIRST_FORMAT
    return 2 if chosen or _has_newer_cards(box) or any(map(_is_newer, commands)) else FIRST_FORMAT


def stored_choices(new_game: NewGame) -> dict[str, Any]:
    """Format 1 refuses a field that it does not know, even one at its default."""
    fields: dict[str, Any] = msgspec.to_builtins(new_game)
    for part in _parts(fields):
        for name, default in NEWER_CHOICES.items():
            if name in part and part[name] == default:
                del part[name]
    return fields


def _parts(choices: dict[str, Any]) -> list[dict[str, Any]]:
    """The game, its position, and the seats of both."""
    tables = [choices, *filter(None, [choices["position"]])]
    seats = (it["players"] for it in tables if not isinstance(it["players"], int))
    return [*tables, *(seat for some in seats for seat in some)]


def _has_newer_cards(box: Box) -> bool:
    return not {*box.events, *box.roles} <= {
        *(it.id for it in base.EVENTS),
        *(it.id for it in base.ROLES),
    }


def _is_newer(command: Command) -> bool:
    match command:
        case SetCure():
            return bool(command.cubes)
        case Outbreak():
            return command.colour is not None or command.card is not None
        case Event():
            return command.definition not in base.EVENTS
    return isinstance(command, NEWER_COMMANDS)
