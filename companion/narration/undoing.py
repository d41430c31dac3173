"""What an undo and a redo tell, given how far the table had read."""

from collections.abc import Sequence

from companion.narration.beats import Beat, Change, Narration, Scene
from companion.narration.corrections import corrected_cubes, corrected_pieces
from companion.narration.pacing import outstanding
from companion.narration.taking_back import take_back
from companion.rules import Effect, State, effects
from companion.values import replace

# It names what was taken back.
UNDO_HEADING = Beat("note")
ENTERED = (effects.Cured, effects.Eradicated, effects.EventPlayed, effects.Corrected)


def undo_list(narration: Narration, state: State, happened: Sequence[Effect]) -> Scene:
    """The scene that would tell the table how to take these effects back."""
    unread = outstanding(narration)
    # One city's cubes are down or not, and the players know. A list may be half done, and what
    # stood behind another scene or an ending may never have been seen.
    if unread and unread[0].kind not in ("outbreak", "step") and not state.outcome:
        del unread[0]
    in_doubt = [it for scene in unread if scene.kind != "undo" for it in scene.beats]
    beats = take_back(state, happened, [(it.city, it.colour) for it in in_doubt if it.moves_cubes])
    return Scene("undo", (UNDO_HEADING, *beats), undone=tuple(happened))


def undone(earlier: Narration, change: Change) -> Scene:
    scene = undo_list(earlier, change.before, change.effects)
    beats = list(scene.beats)
    if change.for_epidemic:
        # Only the infections were meant, and the rest is still true at the table.
        beats = [it for it in beats if not isinstance(it.about, effects.Cured | effects.Eradicated)]
        beats += [Beat("note", about=it) for it in change.effects if isinstance(it, ENTERED)]
    if change.state.is_full:
        beats += [*corrected_cubes(change, beats), *corrected_pieces(change, beats)]
    return replace(scene, beats=tuple(beats))


def redone(
    earlier: Narration, change: Change, told: list[Scene], news: list[Beat]
) -> tuple[list[Scene], list[Beat]]:
    """A redo's scenes and news. What it moves on the table is listed, as nobody just chose it."""
    real = change.state.table.infection_deck == "real"
    real_hands = change.state.table.player_deck == "real"
    tasks = [
        beat
        for beat in news
        if beat.moves_cubes
        or beat.do in ("pawn", "station")
        or (beat.do == "card" and real_hands)
        or (real and _moves_infection_cards(beat.about))
    ]
    turned = (effects.CardDrawn, effects.EpidemicStruck, effects.BottomDrawn)
    cards = [Beat("card", it.city, about=it) for it in change.effects if isinstance(it, turned)]
    if beats := (*tasks, *(it for it in cards if real and it.city)):
        told = [Scene("redo", beats), *told]
    if any(cancels(change, scene) for scene in outstanding(earlier)):
        # The undo may have been a slip of the thumb, with nothing taken off.
        told = [replace(it, beats=tuple(map(_if_undone, it.beats))) for it in told]
    return told, [beat for beat in news if beat not in tasks]


def cancels(change: Change, scene: Scene) -> bool:
    return change.kind == "redo" and scene.kind == "undo" and scene.undone == change.effects


def _moves_infection_cards(effect: Effect | None) -> bool:
    removes_one = isinstance(effect, effects.EventPlayed) and effect.city is not None
    return removes_one or isinstance(effect, effects.ForecastOrdered)


def _if_undone(beat: Beat) -> Beat:
    counted = beat.do in ("add", "remove")
    return replace(beat, conditions=(*beat.conditions, "if-done")) if counted else beat
