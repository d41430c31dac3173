"""An instruction as a screen: one thing in large type, and as much of the rest as fits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from companion import text
from companion.text import Instruction
from companion.text.instructions import epidemic_outlook
from hardware.controller.core import Context
from hardware.screens import (
    CubeList,
    Entry,
    Message,
    Rows,
    Screen,
    Spotlight,
    first_lines,
    fits,
    fits_title,
    lines_of,
    title_naming,
)

# Of small type, between the title and the keys' hints.
LINES = 4
FOOTNOTE_MARKS = "*°^"


def laid_out(context: Context, told: Instruction, hints: Sequence[str] = ()) -> Screen:
    """The roomiest screen that fits an instruction, or else plain text that may not fit.

    The `hints` are left out from the last, since none is worth a press.
    """
    tries = [tuple(hints[:kept]) for kept in range(len(hints), -1, -1)]
    ways: Iterable[Screen] = (screen for some in tries for screen in _ways(context, told, some))
    if told.city or told.listed:
        # Nor is one worth a city's large type.
        ways = chain((next(_ways(context, told, some)) for some in tries), _ways(context, told, ()))
    for screen in ways:
        if fits(screen):
            break
    return screen


def _ways(context: Context, told: Instruction, hints: tuple[str, ...]) -> Iterator[Screen]:
    """The roomiest first. The last is plain text, which can be spread over several screens."""
    if told.kind == "turn":
        yield from _turn(context, told, hints)
        return
    frame, aside = _frame(context, told)
    notes, steps = (*told.notes, *hints, *aside), told.steps
    if told.repeated:
        before = context.words.say("Shown before: {what}", what=steps[0] if steps else "")
        steps = (before.strip(), *steps[1:])
    names = tuple(f"{row.name} {row.does}".strip() for row in told.listed)
    plain = (*steps, *filter(None, [text.join(context.words, names)]), *notes)
    match told.kind:
        case "setup" | "card" | "epidemic" if told.city:
            name = text.city_name(context.words, context.state.box, told.city)
            lead, small = ("", steps) if told.repeated else (steps[0], steps[1:])
            small = (*small, *filter(None, [told.marker]), *notes)
            yield replace(frame, body=Spotlight(name, lead, told.cubes, small, told.title))
            plain = (told.title, *filter(None, [lead]), *small)
        case "step":
            rows, footnotes = _rows(told)
            yield replace(frame, body=Rows(rows, (*footnotes, *notes)))
            if rows[1:]:
                return
            plain = (*plain, *(row.note for row in told.listed))
        case "outbreak" if names:
            yield replace(frame, body=CubeList(steps[-1], names, notes, steps[:-1]))
        case "outbreak" if told.marker and told.title not in steps:
            plain = (told.title, *plain)
        case "undo":
            # The room is for what goes back.
            plain = (*filter(None, [title_naming(told.heading)]), *plain)
        case "epidemic" | "shuffle" | "pause" | "quiet" | "ending":
            plain = (*filter(None, [told.marker]), *plain)
            yield replace(frame, body=Message(told.title, plain, _icon(context, told), large=True))
            if told.kind == "shuffle":
                frame = replace(frame, title=told.title, corner=told.heading)
            else:
                yield replace(frame, body=Message(told.title, plain))
                plain = (told.title, *plain)
    yield replace(frame, body=Message(text=plain))


def _frame(context: Context, told: Instruction) -> tuple[Screen, tuple[str, ...]]:
    """With the aside, if the title leaves no room for it."""
    title, corner = told.heading, told.aside
    if told.kind in ("list", "undo", "outbreak"):
        title = told.marker or told.title
    elif told.kind == "step" and told.title != context.words.say("In this order"):
        title = told.title
    elif told.kind == "step" and told.aside:
        # These cards stand for the turn's screen.
        title, corner = told.aside, epidemic_outlook(context.words, context.state)
        if not fits_title(title, corner):
            corner = epidemic_outlook(context.words, context.state, brief=True)
    elif not title:
        title, corner = told.aside, ""
    is_moved = corner == told.aside and not fits_title(title, corner)
    frame = Screen(
        Message(),
        title_naming(title),
        "" if is_moved else corner,
        # They leave the body its room, until the page is given its own.
        (context.next_hint(),),
        alert=told.kind not in ("setup", "card", "step", "ending"),
        inverted=told.kind == "epidemic",
    )
    return frame, (corner,) * (is_moved and bool(corner))


def _rows(told: Instruction) -> tuple[tuple[Entry, ...], list[str]]:
    """What a row depends on is a footnote."""
    notes = dict.fromkeys(row.note for row in told.listed if row.note)
    marks = {note: FOOTNOTE_MARKS[at % len(FOOTNOTE_MARKS)] for at, note in enumerate(notes)}
    rows = tuple(Entry(row.name, row.does + marks.get(row.note, "")) for row in told.listed)
    return rows, [f"{mark} {note}" for note, mark in marks.items()]


def _icon(context: Context, told: Instruction) -> str:
    if told.kind == "ending":
        return "flask" if context.state.outcome == "won" else "warning"
    return {"epidemic": "germ", "shuffle": "germ", "quiet": "moon"}.get(told.kind, "")


def _turn(context: Context, told: Instruction, hints: tuple[str, ...]) -> Iterator[Screen]:
    """The name moves up into the title where the cards on top need its room."""
    words, in_force = context.words, text.in_force_lines(context.narrow, context.state)
    frame = Screen(Message(), told.heading, told.aside, (context.next_hint(),), alert=True)
    briefs, on_top = [it.brief for it in in_force], " ".join(told.notes)
    lines = (*told.steps, *hints, *briefs, on_top)
    yield replace(frame, body=Message(told.title, lines, large=True))
    frame = replace(frame, title=title_naming(told.title, beside=told.heading), corner=told.heading)
    tags = text.join(words, (it.tag for it in in_force))
    if len(lines_of(tags)) > 2:
        tags = words.plural("{n} effect in force", "{n} effects in force", len(in_force))
    tags = text.join(words, filter(None, (told.aside, tags)))
    rows = [line for paragraph in (*told.steps, *hints, tags) for line in lines_of(paragraph)]
    # Lines with accents and tails are taller, so there may be room for one less.
    for room in (LINES - len(rows), LINES - len(rows) - 1):
        known = first_lines(on_top, max(room, bool(hints)))
        yield replace(frame, body=Message(text=(*rows, *known), small=True))
