"""Lists of things to move on the table: after an undo or a redo, and a role's removals."""

from collections.abc import Sequence
from dataclasses import replace

from companion import narration, text
from companion.narration import Beat, Scene
from companion.rules.commands import Epidemic
from hardware.controller.core import Context, spread_counted
from hardware.controller.scenes import cards
from hardware.screens import Cubes, Hint, Kind, Message, Screen, fits, title_naming, unbroken


def chore_screens(context: Context, scene: Scene) -> list[tuple[Screen, int]]:
    words, snapshot = context.words, context.snapshot
    title = title_naming(text.scene_title(words, context.state, scene))
    if scene.kind == "undo" and snapshot.source == "phone" and snapshot.narration.is_fresh(scene):
        title = words.say("Undone from a phone")
    kind: Kind = "undo" if scene.kind == "undo" else "told" if scene.kind == "notice" else "chores"
    marker = (words.say("Shown before"),) if scene.seen else ()
    frame = Screen(kind, Message(), title, hints=_hints(context, scene), alert=True)

    def page(beats: tuple[Beat, ...]) -> Screen:
        lines = (*marker, *_lines(context, scene, beats))
        off = [it for it in beats if it.do == "remove" and not scene.seen]
        remove = tuple(Cubes(it.city or "", it.colour or "", it.cubes) for it in off)
        return replace(frame, body=Message(text=lines), remove=remove)

    return spread_counted(scene.beats, page)


def with_earlier(context: Context, screen: Screen, earlier: Sequence[Scene]) -> Screen:
    """Players who undo several times in a row need the earlier lists too, where there is room."""
    assert isinstance(screen.body, Message)
    lines = [line for scene in earlier for line in _lines(context, scene, scene.beats)]
    before = context.words.say("Shown before: {what}", what=text.join(context.words, lines))
    both = replace(screen, body=Message(text=(*screen.body.text, before)))
    return both if lines and fits(both) else screen


def _hints(context: Context, scene: Scene) -> tuple[Hint, ...]:
    if scene.kind != "undo":
        return context.next_hint(), context.menu_hint(), context.undo_hint()
    say, draw = context.words.say, narration.keys(context.snapshot.narration, context.state).draw
    does = say("Epidemic") if isinstance(draw.command, Epidemic) else say("Draw")
    onward = () if draw.does == "go-on" else (context.hint("draw", does),)
    return context.hint("outbreak", say("OK")), *onward, context.undo_hint()


def _added(context: Context, beats: tuple[Beat, ...]) -> str:
    """A notice gives all of its cities the same."""
    words, like = context.words, context.abridged(beats[0])
    cities = text.join(words, (unbroken(context.city(it.city or "")) for it in beats))
    lead = words.say(
        "Add {cubes} to each:", cubes=text.cubes_text(words, like.cubes, like.colour or "")
    )
    return text.on_condition(words, context.state, f"{lead} {cities}", like.when, like.colour or "")


def _lines(context: Context, scene: Scene, beats: tuple[Beat, ...]) -> list[str]:
    abridged, state = map(context.abridged, beats), context.with_short_names
    lines = text.beat_texts(
        context.words, state, scene, abridged, lambda it: unbroken(context.city(it))
    )
    if len(beats) > 1 and scene.kind == "notice" and all(it.do == "add" for it in beats):
        lines = [_added(context, beats)]
    if beats[:1] == (narration.UNDO_HEADING,):
        # The room is for what goes back.
        lines[0] = title_naming(lines[0])
    return lines if scene.kind == "undo" else [*lines, *cards.small_print(context, beats)]
