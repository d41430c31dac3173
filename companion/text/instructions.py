"""Scenes and prompts as whole instructions, for a screen with room."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, assert_never

from msgspec import Struct

from companion import rules
from companion.narration import UNDO_HEADING, Beat, CardPlace, Scene
from companion.rules import CITY_LIMIT, Prompt, State, effects
from companion.rules.content import LASTING
from companion.rules.flow.hands import is_epidemic
from companion.rules.model.steps import NameStrain, Pick, PickCube, PickDrawn, PickSeen
from companion.rules.offers.abilities import before_intensify
from companion.rules.offers.acting import dispute
from companion.text.announcing import coming_texts, take_text
from companion.text.beats import (
    beat_text,
    beat_texts,
    caveat_text,
    conditions_text,
    full_text,
    marker_text,
    redone_text,
    room_text,
    spreading,
    step_note,
    step_text,
)
from companion.text.conditions import on_condition, when_text
from companion.text.names import (
    city_list,
    city_name,
    colour_name,
    cubes_text,
    event_name,
    join,
    role_name,
    seat_name,
    source_name,
    worded,
)
from companion.text.own_words import counter_text, own_words, worded_parts
from companion.text.setting_up import setup_steps
from companion.text.story import outcome_text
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


def prompt_instruction(words: Words, state: State, *, epidemic_due: bool = False) -> Instruction:
    """What the game waits for, once every scene is done."""
    waiting = rules.prompt(state)
    seat = state.active if waiting.seat is None else waiting.seat
    name = seat_name(words, state, seat)
    cards, say = waiting.cards or 0, words.say
    pause = partial(_pause, words, state)
    match (
        "epidemic"
        if epidemic_due and waiting.type in ("turn", "intensify", "infect")
        else waiting.type
    ):
        case "over":
            title = outcome_text(words, state, state.outcome or "won")
            return Instruction(
                kind="ending", heading=say("Game over"), title=title, steps=_cause(words, state)
            )
        case "outbreak" | "supply":
            return _question(words, state, waiting)
        case "forecast":
            step = say("Put the top cards back in any order")
            if state.hides_hands and state.ordered_by is not None:
                step = say(
                    "{name} orders the top cards, on a phone",
                    name=seat_name(words, state, state.ordered_by),
                )
            return pause(say("Forecast"), step)
        case "setup":
            return pause(say("Set the table"), *setup_steps(words, state))
        case "take":
            step = words.plural("Name {n} player card", "Name {n} player cards", cards)
            return pause(name, step, *filter(None, [worded(words, state, dispute(state, seat))]))
        case "discard":
            step = words.plural(
                "Discard {n} card, or play an event", "Discard {n} cards, or play events", cards
            )
            return pause(name, step)
        case "epidemic":
            return pause(say("Epidemic"), bottom_card_text(words, state))
        case "drawn":
            return pause(source_name(words, waiting.about or ""), say("Draw resolves it"))
        case "bottom":
            title = source_name(words, waiting.about) if waiting.about else say("Bottom card")
            return pause(title, say("Turn the bottom infection card"))
        case "look":
            step = say("Name card {number} from the top", number=waiting.number)
            return pause(say("Look at the top cards"), step)
        case "choice":
            return pause(*choice_text(words, state))
        case "turn":
            return pause(name, _turn_step(words, state))
        case "intensify" | "infect":
            if skipping := rules.in_force(state).skipped_by:
                return pause(words.render(skipping.name), say("Nothing is infected"))
            left = state.step_size - state.step_drawn
            return pause(
                say("Infect"),
                words.plural("Draw {n} infection card", "Draw {n} infection cards", left),
            )
        case unworded:
            assert_never(unworded)


def bottom_card_text(words: Words, state: State) -> str:
    if state.table.infection_deck == "dealt":
        return words.say("Draw turns the bottom infection card")
    return words.say("Turn the bottom infection card")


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


def choice_text(words: Words, state: State) -> tuple[str, str]:
    """What the open choice is about, and its question."""
    step = state.next_step
    assert isinstance(step, Pick)
    match step:
        case NameStrain() if state.is_full:
            return words.say("The strain"), words.say("A tie: pick one at random")
        case NameStrain():
            return words.say("The strain"), words.say("Which has most cubes out?")
        case PickDrawn(cards):
            asks = words.say("Which comes first?") if cards[1:] else words.say("Now the other card")
            return words.say("Player cards"), asks
        case PickSeen():
            return words.say("Infection deck"), words.say("Discard which card?")
        case PickCube(source, _, cubes):
            return event_name(words, source), words.say("Which cube? {count} to go", count=cubes)
    assert_never(step)


def _pause(words: Words, state: State, title: str, *steps: str) -> Instruction:
    in_setup = state.phase == "setup"
    heading = words.say("New game") if in_setup else words.say("Turn {turn}", turn=state.turn)
    return Instruction(kind="pause", heading=heading, title=title, steps=steps)


def _turn_step(words: Words, state: State) -> str:
    if state.table.announces_draws and not state.is_full:
        return words.say("Act, then Draw says how many cards to take")
    if state.table.announces_draws and state.actions_left == 0:
        return words.say("Draw says how many cards to take")
    if not state.is_full:
        return words.say("Act, then take two player cards")
    if state.actions_left == 0:
        return words.say("Draw two player cards")
    return words.plural("{n} action left", "{n} actions left", state.actions_left)


def _question(words: Words, state: State, waiting: Prompt) -> Instruction:
    card, say = state.card, words.say
    assert card is not None and card.colour is not None
    city = city_name(words, state.box, waiting.city or card.city)
    colour, full = colour_name(words, card.colour), cubes_text(words, CITY_LIMIT, card.colour)
    if waiting.type == "supply":
        question = say("Did you run short of {colour} cubes?", colour=colour)
        if_yes, if_no = say("The game is lost"), say("Play on")
    elif waiting.epidemic:
        question = say("Any {colour} in {city} already?", colour=colour, city=city)
        if_yes, if_no = (
            say("Outbreak, and fill to {cubes}", cubes=full),
            say("Fill to {cubes}", cubes=full),
        )
    elif (offered := card.questions[0].offered) > 1:
        least = cubes_text(words, CITY_LIMIT + 1 - offered, card.colour)
        question = say("{cubes} or more in {city}?", cubes=least, city=city)
        if_yes = say("Outbreak, and fill to {cubes}", cubes=full)
        if_no = say("Add {cubes}", cubes=cubes_text(words, offered, card.colour))
    else:
        question = say("Already {cubes} in {city}?", cubes=full, city=city)
        if_yes, if_no = say("Outbreak"), say("Add {cubes}", cubes=cubes_text(words, 1, card.colour))
        if_no = on_condition(words, state, if_no, card.questions[0].when, card.colour)
    return Instruction(
        kind="question",
        heading=card_heading(words, CardPlace.of_card(card)),
        title=city,
        city=waiting.city or card.city,
        colour=card.colour,
        caveat=conditions_text(words, rules.caveats(state, card.colour) if waiting.city else ()),
        question=question,
        if_yes=if_yes,
        if_no=if_no,
    )


def brief_question(words: Words, state: State, colour: str) -> tuple[str, str]:
    """Under its city's name: the open question, and what a no means. `colour` may be cut short."""
    assert state.card is not None
    say, question = words.say, state.card.questions[0]
    caveat = conditions_text(words, rules.caveats(state, state.card.colour or ""))
    least = cubes_text(words, CITY_LIMIT + 1 - question.offered, colour)
    if question.epidemic:
        ask = say("Any {colour}? Outbreak.", colour=colour_name(words, colour))
        otherwise = say("Either way, fill to {count}", count=CITY_LIMIT)
    elif question.cubes > 1:
        ask = say("{cubes} or more? Outbreak.", cubes=least)
        otherwise = say("Else add {count}", count=question.cubes)
        if not caveat:
            otherwise = say("If so, fill it. Else add {count}", count=question.cubes)
    else:
        ask = say("Already {cubes}? Outbreak.", cubes=least)
        is_long = caveat or question.when
        otherwise = say("Else add {count}", count=1) if is_long else say("Otherwise add 1")
        otherwise = on_condition(words, state, otherwise, question.when, colour)
    if caveat:
        otherwise = say("{instruction}, {caveat}", instruction=otherwise, caveat=caveat)
    return ask, otherwise


def _cause(words: Words, state: State) -> tuple[str, ...]:
    when = words.say("Turn {turn}", turn=state.turn)
    if state.lost_to is None:
        return (when,)
    city = city_name(words, state.box, state.lost_to)
    return (words.say("The card was {city}", city=city), when)
