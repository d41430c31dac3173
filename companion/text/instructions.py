"""Scenes as whole instructions, for a screen with room."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from companion.narration import UNDO_HEADING, Beat, CardPlace, Scene
from companion.rules import State, effects
from companion.rules.content import LASTING
from companion.rules.flow.hands import is_epidemic
from companion.rules.offers.abilities import before_intensify
from companion.text.announcing import coming_texts, take_text
from companion.text.beats import (
    beat_text,
    beat_texts,
    caveat_text,
    full_text,
    marker_text,
    redone_text,
    room_text,
    spreading,
    step_note,
    step_text,
)
from companion.text.conditions import when_text
from companion.text.names import (
    city_list,
    city_name,
    cubes_text,
    event_name,
    join,
    role_name,
    seat_name,
    source_name,
)
from companion.text.own_words import counter_text, own_words, worded_parts
from companion.text.words import Words
from companion.values import replace

InstructionKind = Literal[
    "setup",
    "card",
    "step",
    "epidemic",
    "outbreak",
    "question",
    "pause",
    "ending",
    "shuffle",
    "undo",
]
HARMLESS_TWICE = ("shuffle", "quiet", "mended")


class Listed(Struct, frozen=True):
    """One city of a step."""

    city: str
    colour: str | None
    name: str
    does: str
    # Such as "full?".
    hint: str = ""
    # What it depends on, or the card that called for it.
    note: str = ""


class Instruction(Struct, frozen=True, kw_only=True):
    kind: InstructionKind
    # Where in the game this is, such as "Card 2 of 3".
    heading: str
    # The city, or what stands in its place.
    title: str
    city: str | None = None
    colour: str | None = None
    # Things to do, in order.
    steps: tuple[str, ...] = ()
    caveat: str = ""
    # The steps were on show before, and may have been done.
    repeated: bool = False
    # Comes after the steps, since it is about the board once they are done.
    question: str = ""
    if_yes: str = ""
    if_no: str = ""
    # What to do instead of a step, where its city has no room.
    if_full: str = ""
    marker: str = ""
    # The same as `steps`, for a screen that sets them out in rows.
    listed: tuple[Listed, ...] = ()


def scene_instruction(words: Words, state: State, scene: Scene) -> Instruction:
    say = words.say
    listed = [it for it in scene.beats if it.do != "outbreak" or scene.kind == "counted"]
    steps = tuple(beat_texts(words, state, scene, listed))
    caveats = () if scene.kind == "undo" else (caveat_text, redone_text)
    told = Instruction(
        kind="pause",
        heading=card_heading(words, scene.card) if scene.card else "",
        title=scene_title(words, state, scene),
        city=scene.city,
        colour=scene.colour,
        steps=steps,
        if_full=room_text(words, scene.beats),
        caveat=join(words, filter(None, (it(words, scene.beats) for it in caveats))),
        repeated=scene.seen and scene.kind not in HARMLESS_TWICE,
    )
    match scene.kind:
        case "card" | "no-outbreak":
            own, beat = scene.card.kind if scene.card else None, scene.beats[0]
            if beat.do == "add" and beat.about and beat.total is None:
                told = replace(told, steps=(say("No outbreak"), *told.steps))
            if isinstance(beat.about, effects.Worded):
                first, rest = worded_parts(words, state.box, beat.about)
                told = replace(told, steps=(first, *steps[1:]), if_full=rest or told.if_full)
            return replace(told, kind=own if own == "setup" or own == "epidemic" else "card")
        case "step":
            rows = tuple(_listed(words, state, it) for it in scene.beats)
            heading = _step_heading(words, scene.beats)
            told = replace(told, if_full=step_note(words, state, scene.beats) or told.if_full)
            return replace(told, kind="step", heading=heading, listed=rows, repeated=False)
        case "outbreak":
            chain = say("Any of them full? Press Outbreak") if told.if_full else ""
            if chain and any(it.do == "add" and it.cubes > 1 for it in scene.beats):
                chain = say("No room? Fill it, press Outbreak")
            marker = marker_text(words, state, scene)
            return replace(told, kind="outbreak", if_full=chain, marker=marker)
        case "counted" if "outbreak" in state.box.wording:
            return replace(told, kind="outbreak", marker=marker_text(words, state, scene))
        case "counted":
            again = (
                say("Each full one: press again")
                if scene.chains
                else say("None of them breaks out")
            )
            marker = marker_text(words, state, scene)
            return replace(told, kind="outbreak", steps=(*steps, again), marker=marker)
        case "shuffle":
            missed = () if state.phase == "intensify" else (missed_event_text(words, state),)
            rate = say("The rate is {rate}", rate=state.rate)
            return replace(told, kind="shuffle", steps=(rate, *steps, *filter(None, missed)))
        case "notice":
            return replace(told, kind="card")
        case "take":
            return _announcement(words, state, scene, told)
        case "undo":
            named = scene.beats[0] == UNDO_HEADING
            heading, chores = (steps[0], steps[1:]) if named else ("", steps)
            return replace(told, kind="undo", heading=heading, steps=chores)
    return told


def _announcement(words: Words, state: State, scene: Scene, told: Instruction) -> Instruction:
    """What comes is the title, and the real cards are then the step."""
    draw = scene.beats[0].about
    assert isinstance(draw, effects.DrawAnnounced)
    told = replace(told, heading=seat_name(words, state, draw.seat))
    if draw.cards:
        kind: InstructionKind = "epidemic" if any(map(is_epidemic, draw.cards)) else "card"
        then = (words.say("And {card}", card=it) for it in coming_texts(words, draw)[1:])
        return replace(told, kind=kind, steps=(*then, take_text(words, draw)))
    if scene.seen:
        return replace(told, title=words.say("No epidemic"), steps=(told.title,))
    return replace(told, steps=(words.say("No epidemic"),))


def _listed(words: Words, state: State, beat: Beat) -> Listed:
    city = beat.city or ""
    source = source_name(words, beat.card.source) if beat.card and beat.card.source else ""
    note = join(
        words, filter(None, (source, when_text(words, state, beat.when, beat.colour or "")))
    )
    name, does = city_name(words, state.box, city), step_text(words, state, beat)
    colour = beat.colour or state.box.colour_of(city)
    return Listed(city, colour, name, does, full_text(words, state, beat), note)


def _step_heading(words: Words, beats: Sequence[Beat]) -> str:
    first, last = beats[0].card, beats[-1].card
    assert first is not None and last is not None
    if max(first.number, 1) == last.number:
        return card_heading(words, replace(last, source=None))
    place = {"first": max(first.number, 1), "last": last.number, "of": last.of}
    if first.kind == "setup":
        return words.say("Set-up {first}–{last} of {of}", **place)
    return words.say("Cards {first}–{last} of {of}", **place)


def scene_summary(words: Words, state: State, scene: Scene) -> str:
    """On one line, for a list of past instructions."""
    spread = [
        words.say(
            "{cubes} to {cities}",
            cubes=cubes_text(words, alike[0].cubes, scene.colour or ""),
            cities=city_list(words, state.box, (it.city for it in alike if it.city)),
        )
        for alike in spreading(scene)
    ]
    steps = spread or [
        beat_text(words, state, scene, it) for it in scene.beats if it.do != "outbreak"
    ]
    title, said = (
        scene_title(words, state, scene),
        words.say_as("between clauses", "; ").join(steps),
    )
    return words.say("{what}: {steps}", what=title, steps=said) if steps else title


def scene_title(words: Words, state: State, scene: Scene) -> str:
    city = city_name(words, state.box, scene.city) if scene.city else ""
    if scene.kind in ("outbreak", "counted"):
        return _outbreak_title(words, state, scene, city)
    if isinstance(skipped := scene.beats[0].about, effects.StepSkipped) and scene.kind == "quiet":
        return words.render(LASTING[skipped.by].name)
    if scene.kind == "step":
        return words.say("If not yet placed") if scene.seen else words.say("In this order")
    if isinstance(draw := scene.beats[0].about, effects.DrawAnnounced) and scene.kind == "take":
        return (*coming_texts(words, draw), take_text(words, draw))[0]
    if scene.kind == "notice":
        return _notice_title(words, scene)
    if scene.kind == "cleared" and (by := getattr(scene.beats[0].about, "by", None)):
        return role_name(words, event_name(words, by))
    return (
        city
        or {
            "shuffle": words.say("Intensify"),
            "cleared": words.say("Cured cubes come off"),
            "undo": words.say("Taken back"),
            "redo": words.say("Redone"),
            "mended": words.say("Mended"),
        }[scene.kind]
    )


def _notice_title(words: Words, scene: Scene) -> str:
    if scene.source:
        return source_name(words, scene.source)
    is_look = isinstance(scene.beats[0].about, effects.Looked)
    return words.say("On top, in this order") if is_look else words.say("Infection deck")


def _outbreak_title(words: Words, state: State, scene: Scene, city: str) -> str:
    broken = [beat for beat in scene.beats if beat.do == "outbreak"]
    if len(broken) > 1:
        cities = city_list(words, state.box, (it.city for it in broken if it.city))
        return words.say("Outbreaks in {cities}", cities=cities)
    about = broken[0].about if broken else None
    # A corrected count makes the number wrong.
    is_latest = isinstance(about, effects.BrokeOut | effects.OutbreakCounted) and (
        about.outbreaks == state.outbreaks
    )
    if own := own_words(words, state.box, "outbreak"):
        return counter_text(words, state.box, state.outbreaks) if is_latest else own
    if not city:
        return (
            words.say("Outbreak {number}", number=state.outbreaks)
            if is_latest
            else words.say("Outbreak")
        )
    if is_latest:
        return words.say("Outbreak {number} in {city}", number=state.outbreaks, city=city)
    return words.say("Outbreak in {city}", city=city)


def missed_event_text(words: Words, state: State) -> str:
    """For a shuffle that another play did, which ends the chance to remove a discard first."""
    missed = () if state.infection.removed else before_intensify(state)
    names = join(words, (words.render(it.name) for it in missed))
    return words.say("{event}? Undo first", event=names) if names else ""


def card_heading(words: Words, card: CardPlace) -> str:
    place = {"number": card.number, "of": card.of}
    if card.is_free:
        return words.say("Extra card")
    if card.source:
        name = source_name(words, card.source)
        return f"{name} {card.number}/{card.of}" if card.number and card.of > 1 else name
    return {
        "setup": words.say("Set-up {number} of {of}", **place),
        "infect": words.say("Card {number} of {of}", **place),
        "epidemic": words.say("Epidemic {number} of {of}", **place),
        "bottom": words.say("Bottom card"),
        "effect": "",
    }[card.kind]
