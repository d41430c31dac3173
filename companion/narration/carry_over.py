"""Which unread scenes stay on show after a change."""

from companion.narration.beats import Change, Narration, Scene
from companion.narration.pacing import outstanding, showing
from companion.narration.undoing import UNDO_HEADING, cancels
from companion.rules import commands, effects
from companion.values import replace

# A program that plays without ever going on must not pile scenes up.
MOST_CARRIED = 12
PLAIN = ("card", "step", "quiet")


def carried_over(earlier: Narration, change: Change) -> list[Scene]:
    on_show = showing(earlier, change.before)
    lead = next((it for it in on_show if not it.overtaken), None)
    scenes = [
        replace(it, seen=it.seen or it in on_show, led=it.led or it == lead)
        for it in outstanding(earlier)
    ]
    kept = (_after(change, scene) for scene in scenes[-MOST_CARRIED:])
    return [scene for scene in kept if scene and scene.beats]


def _after(change: Change, scene: Scene) -> Scene | None:
    if scene.kind == "spoiled":
        return None if change.goes_on or change.state.outcome or change.spoiled else scene
    if change.kind == "resume":
        return scene
    if change.caused(effects.Mended):
        return None
    if scene.kind == "undo" and change.kind in ("undo", "redo"):
        tasks = tuple(it for it in scene.beats if it != UNDO_HEADING)
        headed = scene.was_headed or tasks != scene.beats
        overtaken = replace(scene, beats=tasks, overtaken=True, was_headed=headed)
        return None if cancels(change, scene) else overtaken
    if change.kind == "undo":
        return scene if scene.play <= change.head else None
    if scene.kind == "shuffle":
        return None if change.sent(commands.Draw, commands.Epidemic, commands.Action) else scene
    if change.goes_on:
        return None
    if scene.kind == "undo" and (change.state.outcome or scene.beats == (UNDO_HEADING,)):
        return None
    if change.sent(commands.Outbreak, commands.CountOutbreak):
        # A box's own counter spreads no cubes, so the rest of a list stands as it was.
        if scene.kind == "notice" or (
            scene.kind == "step" and "outbreak" in change.state.box.wording
        ):
            return scene
        # It replaces its card, but can be entered before the rest of a list has been read.
        return None if scene.kind in (*PLAIN, "counted") else replace(scene, overtaken=True)
    if change.before.outcome and not scene.seen and scene.kind == "outbreak":
        # The ending hid it, and only its cubes are worth telling now.
        return scene if any(it.moves_cubes for it in scene.beats) else None
    return _after_action(scene) if change.sent(commands.Action) else scene


def _after_action(scene: Scene) -> Scene | None:
    """Whoever acts has gone on from a last card. Other cubes are owed."""
    if scene.kind in PLAIN:
        return None
    owed = tuple(it for it in scene.beats if it.do not in ("pawn", "note") or scene.city)
    return replace(scene, beats=owed, overtaken=scene.kind != "outbreak")
