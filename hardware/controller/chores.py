"""Lists of things to move on the table: after an undo or a redo, and the Medic's removals."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from companion import narration, text
from companion.narration import Beat, Scene
from companion.rules.commands import Epidemic
from hardware.controller import cards
from hardware.controller.mode import Context
from hardware.controller.widgets import spread_counted
from hardware.screens import Cubes, Hint, Kind, Message, Screen, fits, unbroken


def chore_screens(context: Context, scene: Scene) -> list[tuple[Screen, int]]:
    words, snapshot = context.words, context.snapshot
    title = text.scene_title(words, context.state, scene)
    if scene.kind == "undo" and snapshot.source == "phone" and snapshot.narration.is_fresh(scene):
        title = words.say("Undone from a phone")
    kind: Kind = "undo" if scene.kind == "undo" else "chores"
    corner = words.say("Shown before") if scene.seen else ""
    frame = Screen(kind, Message(), title, hints=_hints(context, scene), alert=True)

    def page(beats: tuple[Beat, ...]) -> Screen:
        lines = (*filter(None, [corner]), *_lines(context, scene, beats))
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


def _lines(context: Context, scene: Scene, beats: Sequence[Beat]) -> list[str]:
    words, state, lines = context.words, context.with_short_names, []
    for alike, group in groupby(beats, _same_cubes):
        some = list(group)
        if alike and len(some) > 1 and scene.kind == "undo":
            cubes = context.cubes(some[0].cubes, some[0].colour or "")
            cities = text.join(words, (unbroken(context.city(it.city or "")) for it in some))
            lines.append(
                words.say("If added, take {cubes} off {cities}", cubes=cubes, cities=cities)
                if some[0].conditions
                else words.say("Take {cubes} off {cities}", cubes=cubes, cities=cities)
            )
        else:
            lines += [text.beat_text(words, state, scene, context.abridged(it)) for it in some]
    return lines if scene.kind == "undo" else [*lines, *cards.small_print(context, beats)]


def _same_cubes(beat: Beat) -> tuple[object, ...] | None:
    is_plain = beat.do == "remove" and beat.about is None and beat.total is None
    return (beat.colour, beat.cubes, beat.conditions) if is_plain and beat.cubes == 1 else None
