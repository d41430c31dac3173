"""Scenes as whole instructions, which every screen lays out in its own way."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from companion import rules
from companion.narration import UNDO_HEADING, Beat, CardPlace, Scene
from companion.rules import State, effects
from companion.rules.content import LASTING
from companion.rules.flow.hands import events_before_intensify, is_epidemic
from companion.text.announcing import coming_texts, take_text
from companion.text.beats import (
    beat_text,
    beat_texts,
    cured_text,
    marker_text,
    small_print,
    spreading,
    step_note,
    step_text,
)
from companion.text.conditions import when_text
from companion.text.names import (
    city_list,
    city_name,
    colour_name,
    cubes_text,
    event_name,
    join,
    percent,
    role_name,
    saying,
    seat_name,
    source_name,
)
from companion.text.own_words import own_words, worded_parts
from companion.text.words import Words
from companion.values import replace

InstructionKind = Literal[
    "setup", "card", "step", "epidemic", "outbreak", "shuffle", "turn", "pause", "quiet", "list",
    "undo", "ending",
]  # fmt: skip
HARMLESS_TWICE = ("shuffle", "quiet", "mended", "spoiled")


class Listed(Struct, frozen=True):
    """One city of a step, or of an outbreak."""

    city: str
    colour: str | None
    name: str
    does: str
    # What it depends on, or the card that called for it.
    note: str = ""
    cubes: int = 0


class Instruction(Struct, frozen=True, kw_only=True):
    kind: InstructionKind
    # Where in the game this is, such as "Card 2 of 3".
    heading: str
    # Whose it is, or who is next.
    aside: str = ""
    # The city, or what stands in its place.
    title: str
    city: str | None = None
    colour: str | None = None
    # How many its card puts there.
    cubes: int = 0
    # Things to do, in order: a marker to move, then the steps, then a row for each city.
    marker: str = ""
    steps: tuple[str, ...] = ()
    listed: tuple[Listed, ...] = ()
    # The small print.
    notes: tuple[str, ...] = ()
    # It was on show before, and may have been done.
    repeated: bool = False


def scene_instruction(
    words: Words, state: State, scene: Scene, *, hands_over: bool = False
) -> Instruction:
    """A scene in words. With `hands_over` it ends its turn, and says who is next."""
    name = seat_name(words, state, state.active)
    told = Instruction(
        kind="list",
        heading=card_heading(words, scene.card) if scene.card else "",
        aside=words.say("Next: {name}", name=name) if hands_over else "",
        title=scene_title(words, state, scene),
        city=scene.city,
        colour=scene.colour,
        steps=tuple(beat_texts(words, state, scene, scene.beats)),
        notes=tuple(small_print(words, state, scene)),
        repeated=scene.seen and scene.kind not in HARMLESS_TWICE,
    )
    match scene.kind:
        case "card":
            return _card(words, state, scene, told)
        case "step":
            return _step(words, state, scene, told)
        case "outbreak":
            return _outbreak(words, state, scene, told)
        case "counted":
            return _counted(words, state, scene, told)
        case "shuffle":
            return _shuffle(words, state, scene, told)
        case "take":
            return _announcement(words, state, scene, told)
        case "quiet":
            return replace(told, kind="quiet")
        case "undo":
            named = scene.beats[0] == UNDO_HEADING
            heading, tasks = (told.steps[0], told.steps[1:]) if named else ("", told.steps)
            return replace(told, kind="undo", heading=heading, steps=tasks)
    return told


def epidemic_outlook(words: Words, state: State, *, brief: bool = False) -> str:
    """This turn's chance of an epidemic, or with the odds off the count of epidemics so far."""
    if state.table.assistance == "off":
        figure = f"{state.epidemics}/{state.epidemics_in_all}"
        whole = words.say(
            "Epidemics {count}/{of}", count=state.epidemics, of=state.epidemics_in_all
        )
    else:
        figure = percent(rules.epidemic_chance(state))
        whole = words.say("Epidemic {chance}", chance=figure)
    return words.say("Epid. {figure}", figure=figure) if brief else whole


def _card(words: Words, state: State, scene: Scene, told: Instruction) -> Instruction:
    if isinstance(worded := scene.beats[0].about, effects.Worded):
        first, rest = worded_parts(words, state.box, worded)
        told = replace(
            told, steps=(first, *told.steps[1:]), notes=(*[rest] * bool(rest), *told.notes)
        )
    kind, told = scene.card.kind if scene.card else None, replace(told, cubes=scene.beats[0].cubes)
    if kind == "epidemic":
        return replace(told, kind="epidemic", aside=seat_name(words, state, state.active))
    if told.aside and not (scene.card and scene.card.source):
        told = replace(told, heading=words.say("Last card"))
    return replace(told, kind="setup" if kind == "setup" else "card")


def _step(words: Words, state: State, scene: Scene, told: Instruction) -> Instruction:
    return replace(
        told,
        kind="step",
        heading=_step_heading(words, scene.beats),
        steps=(),
        listed=tuple(_listed(words, state, beat) for beat in scene.beats),
        notes=(*filter(None, [step_note(words, state, scene.beats)]), *told.notes),
        repeated=False,
    )


def _outbreak(words: Words, state: State, scene: Scene, told: Instruction) -> Instruction:
    """In `full` it is a whole chain, whose cubes lie around no one city."""
    say, added = saying(words, state), [beat for beat in scene.beats if beat.do == "add"]
    broken = [beat.city for beat in scene.beats if beat.do == "outbreak"]
    is_alike, steps = all(beat.cubes == 1 for beat in added), []
    if not scene.is_open and broken and scene.card and scene.card.kind == "epidemic":
        steps.append(say("{name} drew an epidemic", name=state.active))
    steps += [told.title] * (bool(broken) and not scene.is_open)
    steps += [beat_text(words, state, scene, it) for it in scene.beats if it.do in ("fill", "note")]
    if added:
        cubes = (
            cubes_text(words, 1, scene.colour or "")
            if is_alike
            else colour_name(words, scene.colour or "")
        )
        if not scene.is_open:
            steps.append(say("Add {cubes} to:", cubes=cubes))
        else:
            steps.append(say("Add {cubes} around {city}:", cubes=cubes, city=scene.city))
    rows = (
        Listed(
            it.city or "",
            it.colour,
            city_name(words, state.box, it.city or ""),
            f"+{it.cubes}" * (not is_alike),
            cubes=it.cubes,
        )
        for it in added
    )
    whens = (when_text(words, state, it.when, it.colour or "") for it in added if it.when)
    return replace(
        told,
        kind="outbreak",
        marker=marker_text(words, state, scene),
        steps=tuple(steps),
        listed=tuple(rows),
        notes=(*dict.fromkeys(whens), *told.notes, *_blocked(words, state, scene)),
    )


def _blocked(words: Words, state: State, scene: Scene) -> list[str]:
    blocked = [beat.about for beat in scene.beats if isinstance(beat.about, effects.Blocked)]
    say = saying(words, state)
    return [
        say(
            "{role} blocks {cities}",
            role=state.players[seat].role or "",
            cities=[it.city for it in blocked if it.seat == seat],
        )
        for seat in dict.fromkeys(it.seat for it in blocked)
    ]


def _counted(words: Words, state: State, scene: Scene, told: Instruction) -> Instruction:
    told = replace(told, kind="outbreak", marker=marker_text(words, state, scene))
    if "outbreak" in state.box.wording:
        return told
    say = words.say
    again = say("Each full one: press again") if scene.chains else say("None of them breaks out")
    return replace(told, steps=(*told.steps, again))


def _shuffle(words: Words, state: State, scene: Scene, told: Instruction) -> Instruction:
    moves_marker = scene.beats[0].do == "marker"
    marker = words.say("Shown before: {what}", what=told.steps[0]) if scene.seen else told.steps[0]
    missed = () if state.phase == "intensify" else (missed_event_text(words, state),)
    return replace(
        told,
        kind="shuffle",
        heading=words.say("Rate {rate}", rate=state.rate),
        marker=marker if moves_marker else "",
        steps=told.steps[moves_marker:],
        notes=tuple(filter(None, missed)),
    )


def _announcement(words: Words, state: State, scene: Scene, told: Instruction) -> Instruction:
    """What comes is the title, and the real cards are then the step."""
    draw = scene.beats[0].about
    assert isinstance(draw, effects.DrawAnnounced)
    told = replace(told, kind="pause", heading=seat_name(words, state, draw.seat))
    if draw.cards:
        kind: InstructionKind = "epidemic" if any(map(is_epidemic, draw.cards)) else "pause"
        then = (words.say("And {card}", card=it) for it in coming_texts(words, draw)[1:])
        return replace(told, kind=kind, steps=(*then, take_text(words, draw)))
    if scene.seen:
        return replace(told, title=words.say("No epidemic"), steps=(told.title,))
    return replace(told, steps=(words.say("No epidemic"),))


def _listed(words: Words, state: State, beat: Beat) -> Listed:
    city = beat.city or ""
    source = source_name(words, beat.card.source) if beat.card and beat.card.source else ""
    when = when_text(words, state, beat.when, beat.colour or "")
    note = join(words, filter(None, (source, when, cured_text(words, beat))))
    name, does = city_name(words, state.box, city), step_text(words, state, beat)
    colour = beat.colour or state.box.colour_of(city)
    return Listed(city, colour, name, does, note, beat.cubes)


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
    """A scene on one line, for a list of past instructions."""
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
            "spoiled": words.say("Cards were shown"),
        }[scene.kind]
    )


def _notice_title(words: Words, scene: Scene) -> str:
    if scene.source:
        return source_name(words, scene.source)
    if isinstance(reminded := scene.beats[0].about, effects.Reminded):
        return words.render(LASTING[reminded.effect].name)
    if isinstance(scene.beats[0].about, effects.Reshuffled):
        return words.say("No infection cards left")
    is_look = isinstance(scene.beats[0].about, effects.Looked)
    return words.say("On top, in this order") if is_look else words.say("Infection deck")


def _outbreak_title(words: Words, state: State, scene: Scene, city: str) -> str:
    broken = [beat for beat in scene.beats if beat.do == "outbreak"]
    if len(broken) > 1:
        cities = city_list(words, state.box, (it.city for it in broken if it.city))
        return words.say("Outbreaks in {cities}", cities=cities)
    if own := own_words(words, state.box, "outbreak"):
        return own
    return words.say("Outbreak in {city}", city=city) if city else words.say("Outbreak")


def missed_event_text(words: Words, state: State) -> str:
    """Says to undo for an event that had to come before the shuffle; empty if there is none."""
    missed = () if state.infection.removed else events_before_intensify(state)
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
