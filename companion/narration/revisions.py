"""From one revision's narration to the next: what is new, and what stays until someone goes on."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion import rules
from companion.narration.beats import Beat, Change, Narration, Scene
from companion.narration.corrections import corrected_cubes, corrected_pieces
from companion.narration.pacing import GIVE_WAY, outstanding, showing
from companion.narration.plays import tell_play
from companion.narration.reminders import SHUFFLE
from companion.narration.taking_back import take_back
from companion.rules import Command, Effect, State, commands, effects

# Screens send these only once they have shown all that came before.
GOING_ON = (commands.Draw, commands.Epidemic, commands.Answer, commands.Outbreak)
# A program that plays without ever going on must not pile scenes up.
MOST_CARRIED = 12
# It names what was taken back.
UNDO_HEADING = Beat("note")
ENTERED = (effects.Cured, effects.Eradicated, effects.EventPlayed, effects.Corrected)


def narrate(earlier: Narration, change: Change) -> Narration:
    """`earlier` is the narration of the revision before, as far as the table had read it."""
    carried = _carried(earlier, change)
    news: list[Beat] = []
    if change.kind == "undo":
        told = [_undone(earlier, change)]
    elif change.kind == "resume":
        told = []
        carried = carried or _left_at(change)
    else:
        told, news = tell_play(change.state, change.commands, change.effects)
        told = [_with_fill(earlier, scene) for scene in told]
    if change.kind == "redo":
        told, news = _redone(earlier, change, told, news)
    told = [replace(scene, told=change.revision, play=change.head) for scene in told]
    if change.state.is_full and change.kind != "undo":
        news += corrected_cubes(change, [*(beat for it in told for beat in it.beats), *news])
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


def undo_list(
    narration: Narration, state: State, played: Sequence[Command], happened: Sequence[Effect]
) -> Scene:
    """What undoing these commands now would tell the table."""
    unread = outstanding(narration)
    # One city's cubes are down or not, and the players know. A list may be half done, and what
    # stood behind another scene or an ending may never have been seen.
    if unread and unread[0].kind != "outbreak" and not state.outcome:
        del unread[0]
    in_doubt = [it for scene in unread if scene.kind != "undo" for it in scene.beats]
    beats = take_back(
        state, played, happened, [(it.city, it.colour) for it in in_doubt if it.moves_cubes]
    )
    return Scene("undo", (UNDO_HEADING, *beats), undone=tuple(happened))


def _undone(earlier: Narration, change: Change) -> Scene:
    scene = undo_list(earlier, change.before, change.commands, change.effects)
    beats = list(scene.beats)
    if change.for_epidemic:
        # Only the infections were meant, and the rest is still true at the table.
        beats = [it for it in beats if not isinstance(it.about, effects.Cured | effects.Eradicated)]
        beats += [Beat("note", about=it) for it in change.effects if isinstance(it, ENTERED)]
    if change.state.is_full:
        beats += [*corrected_cubes(change, beats), *corrected_pieces(change, beats)]
    return replace(scene, beats=tuple(beats))


def _left_at(change: Change) -> list[Scene]:
    """A game that is taken up again may have been left before its last card was placed."""
    if change.state.outcome:
        return []
    scenes = tell_play(change.state, change.commands, change.effects).scenes
    return [replace(it, seen=True, play=change.head) for it in scenes if it.kind != "mended"]


def _with_fill(earlier: Narration, scene: Scene) -> Scene:
    """An outbreak counted by hand takes the place of its epidemic's card, but not of its cubes."""
    cards = [it for it in outstanding(earlier) if it.kind == "card" and scene.kind == "counted"]
    fills = [replace(it, conditions=()) for card in cards for it in card.beats if it.do == "fill"]
    return replace(scene, beats=(*fills, *scene.beats))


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
    return change.kind in ("play", "redo") and any(
        isinstance(it, GOING_ON) for it in change.commands
    )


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
    if change.kind == "resume":
        return scene
    if any(isinstance(it, effects.Mended) for it in change.effects):
        return None
    if scene.kind == "undo" and change.kind in ("undo", "redo"):
        chores = tuple(it for it in scene.beats if it != UNDO_HEADING)
        return None if _cancels(change, scene) else replace(scene, beats=chores, overtaken=True)
    if change.kind == "undo":
        return scene if scene.play <= change.head else None
    if _goes_on(change):
        if scene.kind == "shuffle":
            return scene if change.state.phase == "intensify" and not _shuffles(change) else None
        # A neighbour's outbreak can be entered before the rest of the list has been read.
        unasked = all(isinstance(it, commands.Outbreak) for it in change.commands)
        return replace(scene, overtaken=True) if scene.kind == "outbreak" and unasked else None
    if scene.kind == "undo" and (change.state.outcome or scene.beats == (UNDO_HEADING,)):
        return None
    if change.before.outcome and not scene.seen and scene.kind == "outbreak":
        return scene if any(it.moves_cubes for it in scene.beats) else None
    if not any(isinstance(it, commands.Action) for it in change.commands):
        return scene
    # Whoever acts has gone on from a last card, as the wait would have. Other cubes are still owed.
    if scene.kind in GIVE_WAY:
        return None
    owed = tuple(it for it in scene.beats if it.do not in ("pawn", "note") or scene.city)
    return replace(scene, beats=owed, overtaken=scene.kind != "outbreak")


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
        turns_a_card = any(
            isinstance(it, commands.Draw | commands.Epidemic) for it in change.commands
        )
        done_unasked = change.kind in ("play", "redo") and not turns_a_card
        if done_unasked and not known and _shuffles(change):
            return [*scenes, shuffle] if _goes_on(change) else [shuffle, *scenes]
        return scenes
    if known:
        shuffle = known[0]
    elif change.kind in ("undo", "resume"):
        shuffle = replace(shuffle, told=0, seen=True)
    others = [scene for scene in scenes if scene not in known]
    return [*others, shuffle] if rules.prompt(state).type == "intensify" else others
