"""From one revision's narration to the next: the unread scenes, and then the new ones."""

from companion import rules
from companion.narration.beats import Beat, Change, Narration, Scene
from companion.narration.carry_over import carried_over
from companion.narration.corrections import corrected_cubes
from companion.narration.hints import taught, trim_small_print
from companion.narration.pacing import outstanding
from companion.narration.plays import Told, tell_play
from companion.narration.reminders import SHUFFLE
from companion.narration.steps import (
    changed_outbreak,
    group_into_steps,
    still_to_place,
    without_cards,
)
from companion.narration.undoing import redone, undone
from companion.rules import commands, effects
from companion.values import replace

SPOILED = Scene("spoiled", (Beat("note", about=effects.ShuffledAnew()),))


def narrate(earlier: Narration, change: Change) -> Narration:
    """The narration after a change, given the one before as far as the table had read it."""
    pending = carried_over(earlier, change)
    told, news = _told(earlier, change)
    following = []
    if outbreak := changed_outbreak(change):
        pending = without_cards(pending, change)
        following = still_to_place(earlier, change, outbreak)
    lessons = taught(earlier, change.state, told)
    telling = Narration(change.revision, habits=earlier.habits, taught=lessons)
    told = trim_small_print(telling, change.state, told)
    told = [replace(scene, told=change.revision, play=change.head) for scene in told]
    if change.kind == "undo":
        lists = [scene for scene in pending if scene.kind == "undo"]
        scenes = [*lists, *told, *(scene for scene in pending if scene not in lists)]
    else:
        scenes = pending + told
    if change.kind == "resume" and not scenes:
        following = _left_at(change)
    scenes += trim_small_print(telling, change.state, following)
    if outbreak or (change.sent(commands.Outbreak) and change.kind != "undo"):
        # What a card says comes after its outbreaks.
        scenes.sort(key=lambda scene: scene.kind == "notice")
    scenes = _with_shuffle(change, scenes)
    if change.spoiled:
        scenes.insert(0, replace(SPOILED, told=change.revision))
    if any(scene.kind == "shuffle" for scene in scenes) or _was_at_the_shuffle(earlier):
        news = [it for it in news if not isinstance(it.about, effects.Intensified)]
    due = change.epidemic_due or (
        earlier.epidemic_due and change.kind in ("play", "undo", "redo") and not change.goes_on
    )
    return replace(telling, scenes=tuple(scenes), news=tuple(news), epidemic_due=due)


def _told(earlier: Narration, change: Change) -> Told:
    if change.kind == "resume":
        return Told([], [])
    if change.kind == "undo":
        return Told([undone(earlier, change)], [])
    scenes, news = _tell(change)
    scenes = [_with_fill(earlier, scene) for scene in scenes]
    if change.kind == "redo":
        scenes, news = redone(earlier, change, scenes, news)
    if change.state.is_full:
        beats: list[Beat] = [beat for scene in scenes for beat in scene.beats]
        news += corrected_cubes(change, beats + news)
    return Told(scenes, news)


def _tell(change: Change) -> Told:
    scenes, news = tell_play(change.state, change.commands, change.effects)
    return Told(group_into_steps(change.state, scenes), news)


def _left_at(change: Change) -> list[Scene]:
    """A game that is taken up again may have been left before its last card was placed."""
    if change.state.outcome:
        return []
    scenes = _tell(change).scenes
    return [replace(it, seen=True, play=change.head) for it in scenes if it.kind != "mended"]


def _with_fill(earlier: Narration, scene: Scene) -> Scene:
    """An outbreak counted by hand takes the place of its epidemic's card, but not of its cubes."""
    cards = [it for it in outstanding(earlier) if it.kind == "card" and scene.kind == "counted"]
    fills = [
        replace(it, conditions=(), unsaid=())
        for card in cards
        for it in card.beats
        if it.do == "fill"
    ]
    return replace(scene, beats=(*fills, *scene.beats))


def _was_at_the_shuffle(narration: Narration) -> bool:
    return [scene.kind for scene in outstanding(narration)] == ["shuffle"]


def _with_shuffle(change: Change, scenes: list[Scene]) -> list[Scene]:
    """The shuffle comes after all of its epidemic's cubes, and is told even if a play does it."""
    state, is_play = change.state, change.kind not in ("undo", "resume")
    others = [scene for scene in scenes if scene.kind != "shuffle"]
    known = [scene for scene in scenes if scene.kind == "shuffle"]
    shuffle = replace(
        SHUFFLE, told=change.revision if is_play else 0, play=change.head, seen=not is_play
    )
    if state.phase == "intensify":
        waits = rules.prompt(state).type == "intensify"
        return [*others, *(known or [shuffle])] if waits else others
    turns_a_card = change.sent(commands.Draw, commands.Epidemic)
    if is_play and not known and not turns_a_card and change.caused(effects.Intensified):
        known, scenes = [shuffle], [shuffle, *others]
    # An outbreak still belongs to the epidemic. Anything else came after the shuffle.
    return [*others, *known] if change.sent(commands.Outbreak) else scenes
