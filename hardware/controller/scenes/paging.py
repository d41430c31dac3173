"""What is on show, as a run of the panel's screens. It decides only how much goes on each."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from companion import narration, text, values
from companion.narration import Beat, Scene
from companion.text.instructions import InstructionKind
from hardware.controller.core import Context, spread_counted, spread_message
from hardware.controller.scenes.layout import laid_out
from hardware.screens import Message, Screen, Spotlight, fits, title_naming

# A beat, with the revision that first told it.
Told = tuple[int, Beat]
# Their beats make no sense apart.
WHOLE = ("card", "shuffle", "counted")


class Page(NamedTuple):
    kind: InstructionKind
    screen: Screen
    # The beats that it shows, and where the pace stands once the table has gone on from it.
    shows: tuple[Told, ...] = ()
    ends_at: int = 0
    # The next page has more of the same scene.
    continues: bool = False
    # The lists of earlier undos, which were read and have given way to this one.
    earlier: tuple[Scene, ...] = ()


def pages(context: Context, drawn: Collection[Told]) -> list[Page]:
    """The pages still to be read. Only beats that were `drawn` here read as shown before."""
    run = [_with_earlier(context, it) for it in _caught_up(_scene_pages(context, drawn))]
    return _without_idle_shuffle(context, run) or _waiting(context)


def drawn_earlier(context: Context) -> list[Told]:
    """What the panel must have shown before a restart.

    That is all that the table has gone on from, and the start of each scene that has led.
    """
    told = context.snapshot.narration
    drawn = [(scene.told, beat) for scene in told.scenes for beat in scene.beats][: told.at]
    for scene in context.show.scenes:
        if scene.led:
            if scene.was_headed:
                scene = values.replace(scene, beats=(narration.UNDO_HEADING, *scene.beats))
            counts = (count for _, count in _screens(context, scene))
            drawn.extend((scene.told, it) for it in scene.beats[: next(filter(None, counts))])
    return drawn


def _scene_pages(context: Context, drawn: Collection[Told]) -> Iterator[Page]:
    at, scenes = context.snapshot.narration.at, context.show.scenes
    # A reminder lies beyond this: only the panel has pages of it to turn.
    end = narration.gone_on(context.snapshot.narration, context.state).at
    earlier: list[Scene] = []
    for scene in scenes:
        read = next((n for n, it in enumerate(scene.beats) if (scene.told, it) not in drawn), None)
        cut = len(scene.beats) if read is None else read
        # A scene that no revision told is a reminder through and through.
        cut = (cut if scene.told else len(scene.beats)) if scene.seen else 0
        old = values.replace(scene, beats=scene.beats[:cut])
        new = values.replace(scene, beats=scene.beats[cut:], seen=False)
        if scene.overtaken and scene is not scenes[-1]:
            at += cut
            earlier += [old] * (scene.kind == "undo" and bool(old.beats))
            old = values.replace(old, beats=())
        for part in filter(lambda it: it.beats, (old, new)):
            hands_over = scene is context.show.hands_over and (part is new or not new.beats)
            screens = _screens(context, part, hands_over=hands_over)
            kind = text.scene_instruction(context.narrow, context.state, part).kind
            lists = tuple(earlier) * (part.kind == "undo" and len(screens) == 1)
            earlier, beats = [], part.beats
            for screen, count in screens:
                at += count
                shows, beats = tuple((scene.told, it) for it in beats[:count]), beats[count:]
                yield Page(
                    kind,
                    screen,
                    shows,
                    at if count and at <= end else 0,
                    bool(beats) or not count,
                    lists,
                )


def _screens(
    context: Context, scene: Scene, *, hands_over: bool = False
) -> list[tuple[Screen, int]]:
    """Each with the number of the scene's beats that it holds, whether it was seen or not."""
    state, told = context.state, context.snapshot.narration

    def page(beats: tuple[Beat, ...], *, seen: bool = False) -> Screen:
        part = values.replace(scene, beats=beats, seen=seen)
        is_end = hands_over and beats[-1] is scene.beats[-1]
        instruction = text.scene_instruction(context.narrow, state, part, hands_over=is_end)
        hints = text.hint_lines(context.narrow, state, told, part)
        if scene.kind == "shuffle":
            hints = [*_lapsing(context), *hints]
        return laid_out(context, instruction, hints)

    if scene.kind in WHOLE:
        first, *rest = spread_message(page(scene.beats, seen=scene.seen))
        city = scene.city and title_naming(context.city(scene.city))
        *earlier, last = first, *(replace(it, title=city or it.title) for it in rest)
        return [*((screen, 0) for screen in earlier), (last, len(scene.beats))]
    pages = spread_counted(scene.beats, page)
    if not scene.seen:
        return pages
    marked, beats = [], scene.beats
    for screen, count in pages:
        own, beats = beats[:count], beats[count:]
        reworded = page(own, seen=True) if own else None
        if not (reworded and fits(reworded)):
            reworded = replace(screen, title=context.words.say("Shown before"))
        marked.append((reworded, count))
    return marked


def _caught_up(run: Iterable[Page]) -> list[Page]:
    """What was unread when Undo was pressed again shares a page with the new list, if it can."""
    joined: list[Page] = []
    for page in run:
        if joined and joined[-1].kind == page.kind == "undo":
            last = joined[-1] = joined[-1]._replace(continues=True)
            is_another = bool(last.shows and page.shows) and last.shows[0][0] != page.shows[0][0]
            if is_another and (both := _followed_by(last.screen, _lines(page.screen))):
                shows = (*last.shows, *page.shows)
                joined[-1] = page._replace(screen=both, shows=shows, earlier=last.earlier)
                continue
        joined.append(page)
    return joined


def _with_earlier(context: Context, page: Page) -> Page:
    """Players who undo several times in a row need the earlier lists too, where there is room."""
    lists = (text.scene_instruction(context.narrow, context.state, it) for it in page.earlier)
    if not (steps := text.join(context.words, (step for it in lists for step in it.steps))):
        return page
    before = context.words.say("Shown before: {what}", what=steps)
    return page._replace(screen=_followed_by(page.screen, [before]) or page.screen)


def _followed_by(screen: Screen, more: Iterable[str]) -> Screen | None:
    both = replace(screen, body=Message(text=(*_lines(screen), *more)))
    return both if fits(both) else None


def _lines(screen: Screen) -> tuple[str, ...]:
    assert isinstance(screen.body, Message)
    return screen.body.text


def _without_idle_shuffle(context: Context, run: list[Page]) -> list[Page]:
    """A dealt deck shuffles itself, so that costs no press where the marker fits on the card."""
    state, scenes = context.state, context.show.scenes
    kinds = [page.kind for page in run[-2:]]
    if kinds != ["epidemic", "shuffle"] or context.real_deck or state.phase != "intensify":
        return run
    *earlier, epidemic, shuffle = run
    body, told = epidemic.screen.body, context.snapshot.narration
    if not isinstance(body, Spotlight) or narration.hints(told, state, scenes[-1]):
        return run
    marker = text.scene_instruction(context.narrow, state, scenes[-1]).marker
    both = replace(epidemic.screen, body=replace(body, text=(*body.text, marker)))
    shows = (*epidemic.shows, *shuffle.shows)
    return [*earlier, Page("epidemic", both, shows, shuffle.ends_at)] if fits(both) else run


def _waiting(context: Context) -> list[Page]:
    state, told = context.state, context.snapshot.narration
    instruction = text.prompt_instruction(context.narrow, state, epidemic_due=told.epidemic_due)
    hints = [*_lapsing(context), *text.hint_lines(context.narrow, state, told, None)]
    *earlier, last = spread_message(laid_out(context, instruction, hints))
    kind = instruction.kind
    return [*(Page(kind, screen, continues=True) for screen in earlier), Page(kind, last)]


def _lapsing(context: Context) -> list[str]:
    if not context.show.lapsing:
        return []
    offered = {offer.id for offer in (*context.offers("events"), *context.offers("role"))}
    names = (context.words.render(it.name) for it in context.show.lapsing if it.id in offered)
    return [context.words.say("{event}? Menu", event=name) for name in names]
