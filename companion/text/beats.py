"""Each beat as a sentence."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby

from companion.narration import Beat, Scene
from companion.rules import CITY_LIMIT, State, effects
from companion.rules.content import DRAWN
from companion.text.conditions import on_condition
from companion.text.names import city_name, colour_name, cubes_text, join, saying
from companion.text.own_words import own_words, worded_text
from companion.text.story import effect_text
from companion.text.taking_back import take_back_text
from companion.text.words import Words


def beat_text(words: Words, state: State, scene: Scene | None, beat: Beat) -> str:
    """One beat's sentence, without the conditions that `small_print` says for the whole scene."""
    if scene and scene.kind == "undo":
        return take_back_text(words, state, scene, beat)
    if scene and scene.kind == "step" and beat.city:
        what = on_condition(
            words, state, step_text(words, state, beat), beat.when, beat.colour or ""
        )
        return words.say("{what}: {steps}", what=city_name(words, state.box, beat.city), steps=what)
    if beat.when == "if-any" and scene and scene.kind == "card":
        return words.say("Has {colour}? Add 1 more", colour=colour_name(words, beat.colour or ""))
    if beat.moves_cubes:
        return on_condition(
            words, state, _cubes(words, state, scene, beat), beat.when, beat.colour or ""
        )
    say, city = saying(words, state), beat.city
    match beat.do, beat.about:
        case "marker", None:
            return _rate_marker(words, state)
        case "shuffle", _:
            return _shuffle(words, state, scene)
        case "outbreak", effects.OutbreakCounted() if "outbreak" in state.box.wording:
            return words.say("One more? Press again")
        case "outbreak", effects.OutbreakCounted(spill=spill) if spill > 1:
            return say("Add {count} to each linked city, or 1 in a chain", count=spill)
        case "outbreak", effects.OutbreakCounted():
            return words.say("Add 1 to each linked city")
        case "outbreak", _:
            return say("Outbreak in {city}", city=city)
        case "spare", effects.Blocked(seat=seat) if scene and scene.kind == "card":
            return say("No cube: {role}", role=state.players[seat].role or "")
        case "spare", effects.Blocked() as blocked:
            return effect_text(words, state, blocked)
        case "spare", effects.Spared(_, colour):
            return say("No cube: {colour} is eradicated", colour=colour)
        case "card", effects.CardDrawn() | effects.EpidemicStruck() | effects.BottomDrawn():
            return say("{city} goes to the discards again", city=city)
        case "pawn", effects.Moved(pawn, _, goal) if scene:
            return say("{name} goes to {city}", name=pawn, city=goal)
        case "note", effects.Worded() as worded:
            return worded_text(words, state.box, worded)
        case "note", _ if scene and scene.city:
            return _card_note(words, state, scene, beat)
        case "note", effects.CardResolved(card, idle) if scene:
            return say("Nothing happens") if idle else words.render(DRAWN[card].summary)
        case "note", effects.Looked(card, number) if scene:
            return say("{number}. {city}", number=number, city=card)
        case "note", effects.StepSkipped():
            return words.say("Nothing is infected")
        case "note", effects.ShuffledAnew() if not state.table.deals_cards:
            return words.say("The private hands may have been seen")
        case "note", effects.Mended():
            return words.say("An earlier entry changed. Check the board against the log.")
    assert beat.about is not None, "any other beat says what happened"
    return effect_text(words, state, beat.about)


def step_text(words: Words, state: State, beat: Beat) -> str:
    """What one of a step's cards does, beside its name."""
    if beat.moves_cubes:
        return f"+{cubes_text(words, beat.cubes, beat.colour or '')}"
    if isinstance(beat.about, effects.Blocked):
        return words.say("blocked")
    if isinstance(beat.about, effects.Worded):
        return f"×{beat.about.times}"
    is_known = beat.colour or state.box.colour_of(beat.city or "")
    return words.say("no cube") if is_known else words.say("see card")


def step_note(words: Words, state: State, beats: Iterable[Beat]) -> str:
    """The note under a step's rows: the box's own words for an infection, if any row uses them."""
    is_worded = any(isinstance(it.about, effects.Worded) for it in beats)
    return own_words(words, state.box, "infection") if is_worded else ""


def marker_text(words: Words, state: State, scene: Scene) -> str:
    """Where the outbreak marker goes. Empty unless the scene holds the latest outbreak."""
    counts = [
        it.about.outbreaks
        for it in scene.beats
        if it.do == "outbreak" and isinstance(it.about, effects.BrokeOut | effects.OutbreakCounted)
    ]
    if state.outbreaks not in counts:
        return ""
    if "outbreak" in state.box.wording:
        return words.say("Move its marker to {count}", count=state.outbreaks)
    return words.say_as("onwards", "Outbreak marker to {count}", count=state.outbreaks)


def beat_texts(
    words: Words,
    state: State,
    scene: Scene,
    beats: Iterable[Beat],
) -> list[str]:
    """A sentence for each beat, though an undo takes one cube off several cities in just one."""
    name, texts = partial(city_name, words, state.box), []
    for alike, group in groupby(beats, _single_cube_off):
        some = list(group)
        if not (alike and some[1:] and scene.kind == "undo"):
            texts += [beat_text(words, state, scene, beat) for beat in some]
            continue
        cubes = cubes_text(words, 1, some[0].colour or "")
        cities = join(words, (name(it.city) for it in some if it.city))
        texts.append(
            words.say("If added, take {cubes} off {cities}", cubes=cubes, cities=cities)
            if some[0].conditions
            else words.say("Take {cubes} off {cities}", cubes=cubes, cities=cities)
        )
    return texts


def _single_cube_off(beat: Beat) -> tuple[object, ...] | None:
    is_plain = beat.do == "remove" and beat.about is None and beat.total is None
    return (beat.colour, beat.conditions) if is_plain and beat.cubes == 1 else None


def spreading(scene: Scene) -> list[list[Beat]]:
    """The cubes that an outbreak adds, in groups that get the same number."""
    added = [it for it in scene.beats if scene.kind == "outbreak" and it.do == "add"]
    counts = dict.fromkeys(it.cubes for it in added)
    return [[it for it in added if it.cubes == count] for count in counts]


def small_print(words: Words, state: State, scene: Scene) -> list[str]:
    """A scene's notes: each condition that may change its cubes, with its city or colour."""
    moved = [beat for beat in scene.beats if beat.moves_cubes and scene.kind != "undo"]
    say = saying(words, state)
    lines = [say("unless shielded") for it in moved if "shielded" in it.conditions]
    # In a step's list it goes with its rows.
    lines += [cured_text(words, it) for it in moved if scene.kind != "step"]
    twos = (it for it in moved if scene.is_open and it.do == "add" and it.cubes > 1 and not it.when)
    lines += [say("Over 3 {colour}? Fill it, press Outbreak", colour=it.colour) for it in twos]
    return list(dict.fromkeys(filter(None, (*lines, redone_text(words, moved)))))


def cured_text(words: Words, beat: Beat) -> str:
    """The condition on a cured colour's cube, which may be eradicated unknown to us; or empty."""
    if "none-left" not in beat.conditions:
        return ""
    return words.say("if {colour} is on the board", colour=colour_name(words, beat.colour or ""))


def redone_text(words: Words, beats: Iterable[Beat]) -> str:
    """The note for a redo that came before anyone had gone on from its undo; or empty."""
    doubtful = any("if-done" in beat.conditions for beat in beats)
    return words.say("only if you followed the undo") if doubtful else ""


def _cubes(words: Words, state: State, scene: Scene | None, beat: Beat) -> str:
    assert beat.city is not None and beat.colour is not None
    city, cubes = city_name(words, state.box, beat.city), cubes_text(words, beat.cubes, beat.colour)
    under_its_name = scene is not None and scene.kind == "card"
    if beat.do == "fill":
        if under_its_name:
            return words.say("Fill to {cubes}", cubes=cubes)
        return words.say("Fill {city} to {count}", city=city, count=CITY_LIMIT)
    if beat.do == "remove":
        return words.say("Take {cubes} off {cities}", cubes=cubes, cities=city)
    if not under_its_name:
        return words.say("{city} +{cubes}", city=city, cubes=cubes)
    return words.say("Add {cubes}", cubes=cubes)


def _card_note(words: Words, state: State, scene: Scene, beat: Beat) -> str:
    if state.box.is_challenge_card(scene.city):
        if not isinstance(beat.about, effects.CardDrawn):
            return words.say("Take the next bottom card")
        is_free = state.uses_no_draw(scene.city or "")
        return words.say("Turn the next card") if is_free else words.say("Take the bottom card")
    if scene.card and scene.card.is_free:
        return words.say("Do what it says. It does not count")
    if scene.colour is None:
        return words.say("Do what it says")
    if scene.kind == "outbreak":
        return words.say("No cubes spread from it")
    if isinstance(beat.about, effects.BottomDrawn):
        return words.say("No cube")
    return words.say("Nothing more to add")


def _rate_marker(words: Words, state: State) -> str:
    """By its space, so that nobody who reads it twice moves it twice."""
    space = state.epidemics + state.rate_steps + 1
    if space > len(state.box.rate_track):
        return words.say("Rate marker stays at the end")
    return words.say("Rate marker up, to space {space}", space=space)


def _shuffle(words: Words, state: State, scene: Scene | None) -> str:
    waits = state.phase == "intensify"
    if state.table.infection_deck == "dealt":
        return (
            words.say("The discards go back on top")
            if waits
            else words.say("The discards are back on top")
        )
    if waits and not (scene and scene.seen):
        return words.say("Shuffle the discards and put them on top")
    return words.say("If you have not, shuffle the discards onto the deck")
