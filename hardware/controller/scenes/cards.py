"""The screens of one infection card: its city, and its question."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from companion import narration, rules, text, values
from companion.narration import Beat, CardPlace, Scene
from companion.rules import CITY_LIMIT, effects
from companion.text.own_words import worded_parts
from hardware.controller.core import Context, spread_message
from hardware.screens import (
    CubeList,
    Cubes,
    Message,
    Question,
    Rows,
    Screen,
    Spotlight,
    fits,
    title_naming,
)

# The first cards say how to reach the menu while Outbreak has a city to act on.
TURNS_TO_LEARN = 3


def card_screen(context: Context, scene: Scene) -> Screen:
    assert scene.city is not None
    words, state, beat = context.words, context.state, scene.beats[0]
    lead, small = _what_to_do(context, scene, beat)
    own = int(beat.when is not None)
    small = (*small[:own], *_second_colour(context, scene), *small[own:])
    screen = replace(
        frame(context, scene.card, scene.colour),
        city=scene.city,
        place=placed(scene, scene.beats),
        caveats=caveats(scene.beats),
    )
    if scene.kind == "no-outbreak":
        screen = replace(screen, kind="no-outbreak")
    if scene.seen:
        lead, small = "", (words.say("Shown before: {what}", what=lead), *small)
        screen = replace(screen, kind="shown-before")
    if breaks_out(context, scene.city):
        outbreak = context.outbreak_hint(scene.beats)
        count = context.stick_hint(words.say("Count")) if state.tracks_cubes else ()
        if not screen.corner and state.turn <= TURNS_TO_LEARN:
            label = context.board.labels["menu"]
            screen = replace(screen, corner=words.say("Menu: hold {key}", key=label))
        screen = replace(screen, hints=(context.next_hint(), outbreak, context.undo_hint(), *count))
    pictured = beat.cubes if lead and beat.about is None else 0
    body = Spotlight(
        context.whole_name(scene.city), lead, pictured, small, (), context.city(scene.city)
    )
    if warning := text.room_text(words, scene.beats):
        warned = replace(screen, body=replace(body, text=(*small, warning)))
        if fits(warned):
            return hinted(context, warned, scene)
        if_so = words.say("If it had any") if beat.do == "fill" else words.say("If full")
        hints = (context.next_hint(), context.hint("outbreak", if_so), context.undo_hint())
        screen = replace(screen, hints=hints)
    return hinted(context, replace(screen, body=body), scene)


def whole(context: Context, screen: Screen) -> list[Screen]:
    """A card with more small print than fits under its name becomes a sentence."""
    body, words = screen.body, context.words
    if not isinstance(body, Spotlight) or fits(screen):
        return [screen]
    steps = text.join(words, filter(None, (body.lead, *body.text)))
    sentence = words.say("{what}: {steps}", what=body.brief or body.name, steps=steps)
    return spread_message(replace(screen, body=Message(text=(sentence,), small=True)))


def hinted(context: Context, screen: Screen, scene: Scene) -> Screen:
    """With the scene's first hint, if there is room: no hint is worth a press."""
    state, body = context.state, screen.body
    assert isinstance(body, Spotlight | CubeList | Rows | Message)
    for hint in narration.hints(context.snapshot.narration, state, scene):
        if line := text.brief_hint(context.words, state, hint):
            taught = replace(screen, body=replace(body, text=(*body.text, line)))
            return taught if fits(taught) else screen
    return screen


def breaks_out(context: Context, city: str) -> bool:
    """Whether the Outbreak key acts on this city's screen, rather than opening the menu."""
    return city in narration.outbreak_cities(context.state)


def placed(scene: Scene, beats: Sequence[Beat]) -> tuple[Cubes, ...]:
    """The cubes that a screen calls new. A plain no's were told by its question."""
    added = (it for it in beats if it.do == "add" or it.may_overflow)
    new = (it for it in added if not scene.seen and (it.about is None or it.total))
    return tuple(Cubes(it.city or "", it.colour or "", it.cubes) for it in new)


def caveats(beats: Sequence[Beat]) -> tuple[str, ...]:
    held = {it for beat in beats for it in beat.conditions}
    return tuple(it for it in get_args(rules.Caveat) if it in held)


def _what_to_do(context: Context, scene: Scene, beat: Beat) -> tuple[str, tuple[str, ...]]:
    """In the larger type, and in the smaller."""
    words, state = context.words, context.state
    match beat.about:
        case effects.Worded():
            first, rest = worded_parts(words, state.box, beat.about)
            return first, (rest,) if rest else ()
        case _ if scene.card and scene.card.is_free:
            return words.say("Do what it says"), (words.say("It does not count"),)
        case effects.Spared(_, colour):
            why = words.say("{colour} is eradicated", colour=context.colour(colour))
            return words.say("No cube"), (why,)
        case effects.BottomDrawn() if scene.colour:
            return words.say("No cube"), (words.say("Bottom card, to the discards"),)
        case effects.Blocked(_, _, seat):
            role = text.role_name(words, state.players[seat].role or "")
            return words.say("No cube: blocked"), (role,)
    plain = tuple(it for it in beat.conditions if it != beat.when)
    said = text.beat_text(
        words, state, scene, context.abridged(values.replace(beat, conditions=plain))
    )
    small = small_print(context, scene.beats)
    if when := text.when_text(words, state, beat.when, beat.colour or ""):
        small = (when, *small)
    if beat.about and beat.do == "add" and beat.total is None:
        return words.say("No outbreak"), (text.join(words, (said, *small)),)
    return said, small


def _second_colour(context: Context, scene: Scene) -> list[str]:
    words, state = context.words, context.state
    return [
        text.on_condition(words, state, text.step_text(words, state, it), it.when, it.colour or "")
        for it in map(context.abridged, scene.beats[1:])
        if it.moves_cubes
    ]


def small_print(context: Context, beats: Sequence[Beat]) -> tuple[str, ...]:
    words = context.words
    return tuple(filter(None, (text.caveat_text(words, beats), text.redone_text(words, beats))))


def frame(context: Context, card: CardPlace | None, colour: str | None) -> Screen:
    """What all of a card's screens share."""
    words, state = context.words, context.state
    kind = card.kind if card else "infect"
    cured = colour is not None and state.cures[colour] == "cured"
    corner = f"✓ {text.cure_status(words, 'cured')}" if cured else ""
    return Screen(
        kind=kind if kind == "setup" or kind == "epidemic" else "card",
        body=Message(),
        title=title_naming(text.card_heading(words, card)) if card else "",
        corner=words.say("Rate {rate}", rate=state.rate) if kind == "epidemic" else corner,
        alert=kind == "epidemic",
        hints=(context.next_hint(), context.menu_hint(), context.undo_hint()),
    )


def question(context: Context) -> Screen:
    words, state = context.words, context.state
    card, waiting = state.card, rules.prompt(state)
    assert card is not None and card.colour is not None
    colour, count = card.colour, context.stick_hint(words.say("Count"))
    screen = replace(frame(context, CardPlace.of_card(card), colour), alert=True)
    if waiting.city is None:
        ask = words.say(
            "Did you need more {colour} cubes than were left?", colour=context.colour(colour)
        )
        return replace(
            screen,
            kind="supply",
            body=Message(text=(ask,)),
            hints=(*context.answer_hints(words.say("Yes, lost")), *count, context.undo_hint()),
            question=Question("supply", colour),
        )
    unless = rules.caveats(state, colour)
    # A shielded city neither breaks out nor gains a cube, so the answer is no.
    no = words.say("No, or shielded") if "shielded" in unless else ""
    screen = replace(
        screen,
        kind="question",
        body=Spotlight(
            context.whole_name(waiting.city),
            text=text.brief_question(words, state, context.short_colour(colour)),
            brief=context.city(waiting.city),
        ),
        hints=(*context.answer_hints(no=no), *count, context.undo_hint()),
        city=waiting.city,
        question=Question("outbreak", colour, waiting.city, bool(waiting.epidemic)),
        caveats=unless,
    )
    return whole(context, screen)[0]


def together(
    context: Context, first: Screen, beats: Sequence[Beat], asking: Screen
) -> Screen | None:
    """A card's or an outbreak's cubes on the supply's question, if they fit there."""
    assert asking.question is not None
    words, colour = context.words, asking.question.colour
    placing = first.kind in ("card", "epidemic", "chain") and not text.redone_text(words, beats)
    if asking.question.about != "supply" or not placing:
        return None
    assert isinstance(first.body, Spotlight | CubeList | Message)
    short = words.say("Too few {colour} to do that?", colour=context.colour(colour))
    body = replace(first.body, text=(*first.body.text, short))
    corner = asking.corner if first.city else first.corner
    both = replace(asking, place=first.place, caveats=first.caveats or asking.caveats)
    both = replace(both, title=first.title, corner=corner, city=first.city, body=body)
    return both if fits(both) else None


def filling(context: Context, beat: Beat) -> str:
    return context.words.say(
        "Fill {city} to {count}", city=context.city(beat.city or ""), count=CITY_LIMIT
    )
