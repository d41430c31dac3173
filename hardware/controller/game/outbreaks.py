"""Telling the companion what it did not ask: which city was full, or that the cubes ran out."""

from collections.abc import Sequence
from functools import partial

from companion import narration, text
from companion.narration import Suspect
from companion.rules.commands import CountOutbreak, Outbreak, SetOutcome
from hardware.controller.core import Context, Go, ListMode, Mode, Option, Response, offers, pick
from hardware.controller.scenes import cards
from hardware.screens import Screen, title_naming


def pressed(context: Context, screen: Screen, *, recalled: bool = False) -> Response:
    """What the Outbreak key does on this screen."""
    key = narration.keys(context.snapshot.narration, context.state).outbreak
    if screen.kind == "counted":
        again = [it for it in context.snapshot.latest.commands if isinstance(it, CountOutbreak)]
        return context.play(again[0] if again else Outbreak())
    offered = any(it.key == "outbreak" and it != context.menu_hint() for it in screen.hints)
    if offered and screen.kind == "step" and "outbreak" in context.state.box.wording:
        return context.play(Outbreak())
    named = screen.city is not None and cards.breaks_out(context, screen.city)
    if key.suspects and offered:
        if recalled and named:
            return context.play(Outbreak(screen.city, card=screen.city))
        return context.play(key.command) if key.command else _which(context, key.suspects, screen)
    return context.play(Outbreak(screen.city)) if named else Go.MENU


def late_outbreak(context: Context) -> Option | None:
    """For one that is noticed after its card has left the screen."""
    state, words = context.state, context.words
    if suspects := narration.keys(context.snapshot.narration, state).outbreak.suspects:
        return Option("outbreak", words.say("An outbreak…"), partial(_which, context, suspects))
    if not state.tracks_cubes and (counts := offers.rows(context, "cards", "count-outbreak")):
        return counts[0]
    # A neighbour that was told to gain a cube may turn out to be full.
    spread = state.asks and state.card and state.card.outbreaks
    if not (cities := narration.outbreak_cities(state) if spread else ()):
        return None
    which = words.say("Which breaks out?")
    choose = partial(pick, context, which, cities, lambda city: context.play(Outbreak(city)))
    return Option("outbreak", words.say("Another outbreak"), choose)


def ran_out(context: Context) -> Option | None:
    if not narration.may_have_run_out(context.state):
        return None
    words, lose = context.words, partial(context.play, SetOutcome("cubes"))
    return Option("ran-out", words.say("We ran out"), lose, words.say("of cubes"))


def _which(context: Context, suspects: Sequence[Suspect], behind: Screen | None = None) -> Mode:
    """The line under the list says which cube the chosen city had no room for."""
    words, fifth = context.words, context.state.table.fifth and context.state.table.fifth.colour
    options = [
        Option(
            f"{it.city} {it.card}" + f" {it.colour}" * (it.colour == fifth),
            context.city(it.city),
            partial(context.play, it.command),
            _detail(context, it, suspects),
            note=title_naming(text.suspect_label(words, context.state, it, context.city).detail),
        )
        for it in suspects
    ]
    in_a_chain = behind is not None and behind.kind == "chain"
    title = words.say("Which was full too?") if in_a_chain else words.say("Which was full?")
    return ListMode(context, "suspects", title, options)


def _detail(context: Context, suspect: Suspect, suspects: Sequence[Suspect]) -> str:
    """A city that two cards offered the same colour is told apart by the card."""
    if sum((it.city, it.colour) == (suspect.city, suspect.colour) for it in suspects) == 1:
        return context.colour(suspect.colour)
    own = suspect.city == suspect.card
    return context.words.say("own card") if own else f"({context.city(suspect.card)})"
