"""Marking a cure, and an eradication."""

from functools import partial

from companion.rules.commands import Cure, Eradicate
from hardware.controller.mode import Context
from hardware.controller.widgets import ListMode, Option


def cures(context: Context) -> list[Option]:
    """A row of the menu each, since a list of colours would cost two more presses."""
    if context.state.is_full:
        return []  # It is an action, and spends cards.
    return [
        Option(
            f"cure {colour}",
            context.words.say("Cure {colour}", colour=context.colour(colour)),
            partial(context.play, Cure(colour)),
        )
        for colour in context.state.box.colours
        if context.accepts(Cure(colour))
    ]


def eradicate(context: Context) -> Option | None:
    name = context.words.say("Eradicated")
    options = [
        Option(colour, context.colour(colour), partial(context.play, Eradicate(colour)))
        for colour in context.state.box.colours
        if context.accepts(Eradicate(colour))
    ]
    choose = partial(ListMode, context, "eradicate", name, options)
    return Option("eradicate", name, choose) if options else None
