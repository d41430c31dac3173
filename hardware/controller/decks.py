"""What `decks` tracking shows in place of questions, and a deck that has run out."""

from dataclasses import replace
from functools import partial

from companion import rules
from companion.rules import CITY_LIMIT, Card, Placement, effects
from companion.rules.commands import Draw, Epidemic, Outbreak, Reshuffle
from hardware.controller.mode import Context, Mode
from hardware.controller.widgets import ListMode, Option
from hardware.screens import Message, Screen, Spotlight, fits


def may_break_out(context: Context, card: Card, city: str) -> bool:
    """Whether the Outbreak key acts on this card's screen, rather than opening the menu."""
    placed = card.kind != "setup" and bool(card.place or card.reply)
    tracked = context.state.tracks_cubes and card.kind != "bottom"
    return (placed or tracked) and context.accepts(Outbreak(city))


def warned(context: Context, screen: Screen, body: Spotlight, placement: Placement) -> Screen:
    """The box cannot tell whether the city is full, so the card says what to do if it is."""
    say = context.words.say
    warning, if_so = say("If full, press Outbreak"), say("If full")
    if placement.cubes == CITY_LIMIT:
        cubes = context.cubes(CITY_LIMIT, placement.colour)
        body = replace(body, lead=say("Fill to {cubes}", cubes=cubes))
        warning, if_so = say("Had any? Press Outbreak"), say("If it had any")
    whole = replace(screen, body=replace(body, text=(*body.text, warning)))
    if fits(whole):
        return whole
    hints = (context.next_hint(), context.hint("outbreak", if_so), context.undo_hint())
    return replace(screen, body=body, hints=hints)


def just_counted(context: Context) -> bool:
    return any(isinstance(it, effects.OutbreakCounted) for it in context.snapshot.latest.effects)


def counted(context: Context, *, placed: bool) -> Screen:
    words, state = context.words, context.state
    spread = words.say("Shown before") if placed else words.say("Add 1 to each linked city")
    lines = (spread, words.say("Each full one: press again"))
    return Screen(
        "counted",
        Message(words.say("Outbreak {number}", number=state.outbreaks), lines),
        words.say("Outbreaks"),
        f"{state.outbreaks}/{state.box.outbreak_limit}",
        (context.next_hint(), context.hint("outbreak", words.say("Again")), context.undo_hint()),
        alert=True,
    )


def count_outbreak(context: Context) -> Option | None:
    """For one that is noticed after its card has left the screen."""
    state = context.state
    if state.tracks_cubes or state.phase == "setup" or not context.accepts(Outbreak()):
        return None
    name = context.words.say("Count an outbreak")
    return Option("count-outbreak", name, partial(context.play, Outbreak()))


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
