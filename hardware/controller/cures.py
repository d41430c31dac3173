"""Marking a cure, and eradication at the cure or later."""

from collections.abc import Callable
from functools import partial

from companion import rules
from companion.rules.commands import Cure, Eradicate
from companion.rules.offers import may_be_left
from hardware.controller.mode import Context, Step
from hardware.controller.widgets import ListMode, Option, YesNo
from hardware.screens import Kind, Message, Screen


def cure(context: Context) -> Option | None:
    if context.state.is_full:
        return None  # It is an action, and spends cards.
    name = context.words.say("Cure found")
    return _by_colour(context, "cure", name, Cure, partial(_any_left, context))


def eradicate(context: Context) -> Option | None:
    name = context.words.say("Eradicated")
    return _by_colour(context, "eradicate", name, Eradicate, lambda it: context.play(Eradicate(it)))


def _by_colour(
    context: Context,
    id_: Kind,
    name: str,
    command: type[Cure | Eradicate],
    choose: Callable[[str], Step],
) -> Option | None:
    options = [
        Option(colour, context.colour(colour), partial(choose, colour))
        for colour in context.state.box.colours
        if rules.accepts(context.state, command(colour))
    ]
    return Option(id_, name, lambda: ListMode(context, id_, name, options)) if options else None


def _any_left(context: Context, colour: str) -> Step:
    words, cured = context.words, Cure(colour)
    if not may_be_left(context.state, colour):
        # The cure wins the game, or the box already knows that none are left.
        return context.play(cured)
    name = context.colour(colour)
    lines = (
        words.say("Any {colour} on the board?", colour=name),
        words.say("If none, it is eradicated"),
    )
    body = Message(words.say("Any left?"), lines, "flask")
    screen = Screen("any-left", body, words.say("Cured {colour}", colour=name), alert=True)
    return YesNo(context, screen, context.play(cured), context.play(cured, Eradicate(colour)))
