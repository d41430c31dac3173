"""A revision's fresh beats as a few words to say aloud. It names no card in a hand."""

from collections.abc import Iterator

from companion import rules
from companion.narration import Beat, Narration, Scene
from companion.narration.pacing import waits_for_outbreaks
from companion.rules import State, effects
from companion.text.beats import beat_text, marker_text, redone_text, spreading
from companion.text.conditions import when_text
from companion.text.instructions import scene_title
from companion.text.names import city_list, cubes_text, join, source_name
from companion.text.own_words import worded_parts
from companion.text.prompts import choice_text
from companion.text.words import Words

ANNOUNCED = (
    effects.DrawAnnounced,
    effects.Cured,
    effects.Eradicated,
    effects.StrainNamed,
    effects.CardResolved,
    effects.Ended,
)


def speech(words: Words, state: State, narration: Narration) -> str:
    # A notice that was held back is said again, after the outbreak that it waited for.
    fresh = [
        scene
        for scene in narration.scenes
        if narration.is_fresh(scene) or (scene.kind == "notice" and not scene.seen)
    ]
    if state.outcome:
        fresh = [scene for scene in fresh if scene.kind == "undo"]
    said = []
    for at, scene in enumerate(fresh):
        if waits_for_outbreaks(scene, fresh[:at]):
            said.append(words.say_as("spoken", "After any outbreaks"))
        said += _scene(words, state, scene)
    said += [
        beat_text(words, state, None, beat)
        for beat in narration.news
        if isinstance(beat.about, ANNOUNCED)
    ]
    # A speaker that is waking up loses the first sound, and a city must not be that.
    if fresh and _begins_with_its_city(fresh[0]):
        said[0] = words.say_as("spoken", "Next city: {card}", card=said[0])
    sentences = [words.say_as("spoken", "{sentence}.", sentence=it.rstrip(".。")) for it in said]
    if rules.prompt(state).type == "choice":
        sentences.append(choice_text(words, state)[1])
    return " ".join(sentences)


def _begins_with_its_city(scene: Scene) -> bool:
    card = scene.card if scene.kind in ("card", "step") else None
    return card is not None and card.kind != "epidemic" and not card.source


def _scene(words: Words, state: State, scene: Scene) -> Iterator[str]:
    if scene.card and scene.card.kind == "epidemic" and scene.kind == "card":
        yield words.say("Epidemic")
    if scene.card and scene.card.source and scene.kind == "card":
        yield source_name(words, scene.card.source)
    if scene.kind == "card":
        city = scene_title(words, state, scene)
        yield join(words, [city, *(_on_its_card(words, state, scene, it) for it in scene.beats)])
        return
    if scene.kind == "step":
        for beat in scene.beats:
            card = Scene("card", (beat,), beat.card, beat.city, beat.colour)
            yield from _scene(words, state, card)
        return
    if scene.kind != "take":
        yield scene_title(words, state, scene)
    if scene.kind in ("outbreak", "counted") and (marker := marker_text(words, state, scene)):
        yield marker
    for beat in scene.beats:
        if beat.do == "outbreak" and "outbreak" in state.box.wording:
            continue
        if scene.kind != "outbreak" or beat.do not in ("add", "outbreak"):
            yield beat_text(words, state, scene, beat)
    for alike in spreading(scene):
        cities = city_list(words, state.box, (it.city for it in alike if it.city))
        cubes = _spelled(words, alike[0])
        each = words.say_as("spoken", "{cities}: {cubes}", cities=cities, cubes=cubes)
        yield join(words, [each, *_conditions(words, state, alike[0])])


def _on_its_card(words: Words, state: State, scene: Scene, beat: Beat) -> str:
    if isinstance(beat.about, effects.Blocked):
        return words.say("No cube: blocked")
    if isinstance(beat.about, effects.Worded):
        return worded_parts(words, state.box, beat.about)[0]
    if not beat.moves_cubes:
        return beat_text(words, state, scene, beat)
    cubes = _spelled(words, beat)
    if beat.do == "fill":
        cubes = words.say_as("spoken", "fill to {cubes}", cubes=cubes)
    return join(words, [cubes, *_conditions(words, state, beat)])


def _conditions(words: Words, state: State, beat: Beat) -> Iterator[str]:
    yield from filter(None, [when_text(words, state, beat.when, beat.colour or "")])
    shielded, gone = "shielded" in beat.conditions, "none-left" in beat.conditions
    if shielded and gone:
        yield words.say_as("spoken", "unless shielded or eradicated")
    elif shielded or gone:
        yield (
            words.say("unless shielded")
            if shielded
            else words.say_as("spoken", "unless eradicated")
        )
    yield from filter(None, [redone_text(words, [beat])])


def _spelled(words: Words, beat: Beat) -> str:
    numbers = {
        1: words.say_as("spoken, of cubes", "one"),
        2: words.say_as("spoken, of cubes", "two"),
        3: words.say_as("spoken, of cubes", "three"),
    }
    figure = str(beat.cubes)
    return cubes_text(words, beat.cubes, beat.colour or "").replace(
        figure, numbers.get(beat.cubes, figure), 1
    )
