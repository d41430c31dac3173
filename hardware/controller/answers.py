"""Answering the open question, with the next card thrown in where that saves a press."""

from companion.rules.commands import Answer, Draw
from companion.rules.offers import no_goes_on
from hardware.controller.mode import Context
from hardware.controller.requests import Play


def answer(context: Context, *, yes: bool, cubes: int | None = None) -> Play:
    """A no that leaves nothing to place also draws. A real deck's card is named afterwards."""
    reply = Answer(yes, cubes)
    if not yes and not context.real_deck and no_goes_on(context.state, cubes):
        return context.play(reply, Draw())
    return context.play(reply)
