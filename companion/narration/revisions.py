"""From one revision's narration to the next: what is new, and what stays until someone goes on."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from companion import rules
from companion.narration.beats import Beat, Change, Narration, Scene
from companion.narration.pacing import outstanding, showing
from companion.narration.plays import tell_play
from companion.narration.reminders import SHUFFLE
from companion.narration.taking_back import take_back
from companion.rules import Effect, State, commands, effects

# Screens send these only once they have shown all that came before.
GOING_ON = (commands.Draw, commands.Epidemic, commands.Answer, commands.Outbreak)
# A program that plays without ever going on must not pile scenes up.
MOST_CARRIED = 12


def narrate(earlier: Narration, change: Change) -> Narration:
    """`earlier` is the narration of the revision before, as far as the table had read it."""
    carried = _carried(earlier, change)
    news: list[Beat] = []
    if change.kind == "undo":
        told = [undo_list(earlier, change.before, change.effects)]
    else:
        told, news = tell_play(change.state, change.commands, change.effects)
    if change.kind == "redo":
        told, news = _redone(earlier, change, told, news)
    told = [replace(scene, told=change.revision, play=change.head) for scene in told]
    if change.state.is_full:
        told, news = _with_corrected_cubes(change, told, news)
    if change.kind == "undo":
        lists = [scene for scene in carried if scene.kind == "undo"]
        scenes = [*lists, *told, *(scene for scene in carried if scene not in lists)]
    else:
        scenes = carried + told
    scenes = _with_shuffle(change, scenes)
    if any(scene.kind == "shuffle" for scene in scenes) or _was_at_the_shuffle(earlier):
        news = [it for it in news if not isinstance(it.about, effects.Intensified)]
    still_due = earlier.epidemic_due and change.kind == "play" and not _goes_on(change)
    due = change.for_epidemic or still_due
    return Narration(change.revision, tuple(scenes), tuple(news), epidemic_due=due)


def undo_list(narration: Narration, state: State, happened: Sequence[Effect]) -> Scene:
    """What undoing these effects now would tell the table."""
    unread = [it for it in outstanding(narration) if it.kind != "undo"]
    cubes = [(it.city, it.colour) for scene in unread for it in scene.beats if it.moves_cubes]
    # One city's cubes are down or not, and the players know. A list may be half done.
    in_doubt = state.outcome or len(unread) > 1 or any(it.kind == "outbreak" for it in unread)
    plain_epidemic = [it.kind for it in unread] == ["card", "shuffle"]
    beats = take_back(state, happened, cubes if in_doubt and not plain_epidemic else ())
    return Scene("undo", (Beat("note"), *beats), undone=tuple(happened))


def _redone(
    earlier: Narration, change: Change, told: list[Scene], news: list[Beat]
) -> tuple[list[Scene], list[Beat]]:
    """Nobody has just chosen what a redo moves, so that is told too."""
    real = change.state.table.infection_deck == "real"
    real_hands = change.state.table.player_deck == "real"
    chores = [
        beat
        for beat in news
        if beat.moves_cubes
        or beat.do in ("pawn", "station")
        or (beat.do == "card" and real_hands)
        or (real and isinstance(beat.about, effects.EventPlayed | effects.ForecastOrdered))
    ]
    # No question has just told a no's cube, either.
    told = [
        replace(it, beats=(replace(it.beats[0], about=None),)) if it.kind == "no-outbreak" else it
        for it in told
    ]
    turned = (effects.CardDrawn, effects.EpidemicStruck, effects.BottomDrawn)
    cards = [Beat("card", it.city, about=it) for it in change.effects if isinstance(it, turned)]
    if beats := (*chores, *(it for it in cards if real and it.city)):
        told = [Scene("redo", beats), *told]
    if any(_cancels(change, scene) for scene in outstanding(earlier)):
        # The undo may have been a slip of the thumb, with nothing taken off.
        told = [replace(it, beats=tuple(map(_if_undone, it.beats))) for it in told]
    return told, [beat for beat in news if beat not in chores]


def _if_undone(beat: Beat) -> Beat:
    counted = beat.do in ("add", "remove")
    return replace(beat, conditions=(*beat.conditions, "if-done")) if counted else beat


def _cancels(change: Change, scene: Scene) -> bool:
    return change.kind == "redo" and scene.kind == "undo" and scene.undone == change.effects


def _goes_on(change: Change) -> bool:
    return change.kind != "undo" and any(isinstance(it, GOING_ON) for it in change.commands)


def _carried(earlier: Narration, change: Change) -> list[Scene]:
    on_show = showing(earlier, change.before)
    lead = next((it for it in on_show if not it.overtaken), None)
    scenes = [
        replace(it, seen=it.seen or it in on_show, led=it.led or it == lead)
        for it in outstanding(earlier)
    ]
    kept = (_after(change, scene) for scene in scenes[-MOST_CARRIED:])
    return [scene for scene in kept if scene and scene.beats]


def _after(change: Change, scene: Scene) -> Scene | None:
    """What a change leaves of a scene that nobody has gone on from."""
    if any(isinstance(it, effects.Mended) for it in change.effects):
        return None
    if scene.kind == "undo" and change.kind in ("undo", "redo"):
        chores = tuple(it for it in scene.beats if it.do != "note" or it.about)
        return None if _cancels(change, scene) else replace(scene, beats=chores, overtaken=True)
    if change.kind == "undo":
        return scene if scene.play <= change.head else None
    if _goes_on(change):
        if scene.kind == "shuffle":
            return scene if change.state.phase == "intensify" and not _shuffles(change) else None
        # A neighbour's outbreak can be entered before the rest of the list has been read.
        unasked = all(isinstance(it, commands.Outbreak) for it in change.commands)
        return replace(scene, overtaken=True) if scene.kind == "outbreak" and unasked else None
    if scene.kind == "undo" and change.state.outcome:
        return None
    if change.before.outcome and not scene.seen and scene.kind == "outbreak":
        return scene if any(it.moves_cubes for it in scene.beats) else None
    acted = change.state.is_full and any(
        isinstance(it, commands.Action | commands.Cure) for it in change.commands
    )
    # Whoever acts has begun the next turn. Only an outbreak's list outlasts that.
    return None if acted and scene.kind != "outbreak" else scene


def _shuffles(change: Change) -> bool:
    return any(isinstance(it, effects.Intensified) for it in change.effects)


def _was_at_the_shuffle(narration: Narration) -> bool:
    return [scene.kind for scene in outstanding(narration)] == ["shuffle"]


def _with_shuffle(change: Change, scenes: list[Scene]) -> list[Scene]:
    """The shuffle comes after all of its epidemic's cubes, and is told even if a play does it."""
    state = change.state
    known = [scene for scene in scenes if scene.kind == "shuffle"]
    shuffle = replace(SHUFFLE, told=change.revision, play=change.head)
    if state.phase != "intensify":
        done_unasked = change.kind != "undo" and not _goes_on(change)
        if done_unasked and not known and _shuffles(change):
            return [shuffle, *scenes]
        return scenes
    if known:
        shuffle = known[0]
    elif change.kind in ("undo", "resume"):
        shuffle = replace(shuffle, told=0, seen=True)
    others = [scene for scene in scenes if scene not in known]
    return [*others, shuffle] if rules.prompt(state).type == "intensify" else others


def _with_corrected_cubes(
    change: Change, told: list[Scene], news: list[Beat]
) -> tuple[list[Scene], list[Beat]]:
    """With every cube tracked, a corrected count is a beat too, so that the beats add up."""
    beats = [*(beat for scene in told for beat in scene.beats), *news]
    corrected = list(_unexplained(change.before, change.state, beats))
    if change.kind == "undo" and change.before.is_full:
        return [replace(told[0], beats=(*told[0].beats, *corrected))], news
    return told, news + corrected


def _unexplained(before: State, after: State, beats: Sequence[Beat]) -> Iterator[Beat]:
    told: Counter[tuple[str | None, str | None]] = Counter()
    for beat in beats:
        if beat.moves_cubes:
            told[beat.city, beat.colour] += -beat.cubes if beat.do == "remove" else beat.cubes
    if before is after:
        return
    for colour in after.box.colours:
        named = (city for city, its in told if city and its == colour)
        for city in sorted({*before.cubes[colour], *after.cubes[colour], *named}):
            total = after.count(city, colour)
            if more := total - before.count(city, colour) - told[city, colour]:
                yield Beat("add" if more > 0 else "remove", city, colour, abs(more), total=total)
