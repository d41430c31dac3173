"""Answering the open question, with the next card thrown in where that saves a press."""

from companion import rules
from companion.rules.commands import Answer, Draw
from hardware.controller.mode import Context
from hardware.controller.requests import Play


def answer(context: Context, *, yes: bool, cubes: int | None = None) -> Play:
    """A no that leaves nothing to place also draws. A real deck's card is named afterwards."""
    reply = Answer(yes, cubes)
    if not yes and not context.real_deck and rules.accepts(context.state, reply):
        after = rules.apply(context.state, reply).state
        if rules.step_goes_on(after) and after.infection.groups:
            return context.play(reply, Draw())
    return context.play(reply)
