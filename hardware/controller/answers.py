"""Answering the open question, with the next card thrown in where that saves a press."""

from companion import rules
from companion.rules.commands import Answer, Draw
from companion.rules.offers import no_goes_on
from hardware.controller.mode import Context
from hardware.controller.requests import Play


def answer(context: Context, *, yes: bool, cubes: int | None = None) -> Play:
    """A no that leaves nothing to place also draws. A real card is named afterwards."""
    reply = Answer(yes, cubes)
    # A city's count is given before its cube is placed, so that cube is told first.
    settled = cubes is None or rules.prompt(context.state).type == "supply"
    if not yes and settled and not context.real_deck and no_goes_on(context.state):
        return context.play(reply, Draw())
    return context.play(reply)
