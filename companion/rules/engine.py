"""The one entry point to the rules: a state and a command in, a new state out."""

from typing import NamedTuple, get_args

from companion.rules import commands

# Importing them fills HANDLERS.
from companion.rules.actions import curing, events, in_a_city, movement  # noqa: F401
from companion.rules.commands import Command
from companion.rules.corrections import counters, decks, newcomers, pieces  # noqa: F401
from companion.rules.effects import Corrected, Effect, Placed
from companion.rules.flow import admission, infection, turn
from companion.rules.flow.draft import HANDLERS, Draft
from companion.rules.model.card import Placement
from companion.rules.model.refusal import Refusal
from companion.rules.model.state import State
from companion.values import replace

if _unhandled := {*get_args(Command)} - {*HANDLERS, commands.Undo, commands.Redo}:
    raise NotImplementedError(f"Nothing @handles {_unhandled}")


class Result(NamedTuple):
    state: State
    effects: tuple[Effect, ...]


def apply(state: State, command: Command) -> Result:
    """The state after a command, and its effects. Raises Refusal if it is not accepted."""
    draft = Draft(state)
    try:
        _carry_out(draft, command)
    except Refusal:
        if command.force or not draft.contradictions:
            raise
    if draft.contradictions and not command.force:
        raise Refusal.listing(draft.contradictions)
    placed = [
        Placement(it.city, it.colour, it.cubes, it.when)
        for it in draft.effects
        if isinstance(it, Placed)
    ]
    if placed or state.place:
        draft.state = replace(draft.state, place=infection.merged(placed))
    return Result(draft.state, tuple(draft.effects))


def accepts(state: State, command: Command) -> bool:
    try:
        apply(state, command)
    except Refusal:
        return False
    return True


def _carry_out(draft: Draft, command: Command) -> None:
    state = draft.state
    if isinstance(command, commands.Undo | commands.Redo):
        raise Refusal("nothing-to-undo" if type(command) is commands.Undo else "nothing-to-redo")
    handler, levels = HANDLERS[type(command)]
    if state.table.tracking not in levels:
        raise Refusal("box-sees-that" if state.is_full else "not-tracked")
    if not isinstance(command, commands.Correction):
        admission.admit(draft, command)
    elif not isinstance(command, commands.DrawBottom):
        draft.tell(Corrected(command))
    if state.is_full and isinstance(command, commands.Action | commands.Cure):
        in_a_city.spend_actions(draft, command)
    handler(draft, command)
    if state.just_cured and not isinstance(command, commands.Cure | commands.Correction):
        draft.state = replace(draft.state, just_cured=None)
    turn.move_on(draft)
