"""A deck that has run out."""

from functools import partial

from companion import rules
from companion.rules.commands import Draw, Epidemic, Reshuffle
from hardware.controller.mode import Context, Mode
from hardware.controller.widgets import ListMode, Option


def reshuffle_first(context: Context, command: Draw | Epidemic) -> Mode | None:
    """The offer to reshuffle, if this command needs a card and the deck has none."""
    words, state = context.words, context.state
    exhausted = not state.infection.groups and state.phase != "intensify"
    if not (exhausted and rules.card_wanted(state, command) and context.accepts(Reshuffle())):
        return None
    options = [
        Option("reshuffle", words.say("Reshuffle"), partial(context.play, Reshuffle())),
        Option("raise", words.say("Reshuffle, raise rate"), partial(context.play, Reshuffle(True))),
    ]
    note = words.say("The discards become the deck")
    return ListMode(context, "reshuffle", words.say("No infection cards left"), options, note)
