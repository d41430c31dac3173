"""The narration as a run of the panel's screens. It decides only how much goes on each."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, assert_never

from companion import narration, rules, text, values
from companion.narration import Beat, Scene
from companion.rules import effects
from hardware.controller.core import Context
from hardware.controller.scenes import cards, chains, chores, refereed, steps, turns
from hardware.screens import Screen

# A beat, with the revision that first told it.
Told = tuple[int, Beat]
TITLED = ("outbreak", "counted", "step", "undo", "redo", "cleared", "notice", "take", "mended")


class Page(NamedTuple):
    screen: Screen
    # The beats that it shows, and where the pace stands once the table has gone on from it.
    shows: tuple[Told, ...] = ()
    ends_at: int = 0
    # Its title is part of its instruction, so no echo may take its place.
    keeps_title: bool = False
    # The next page has more of the same scene.
    continues: bool = False


def pages(context: Context, drawn: Collection[Told]) -> list[Page]:
    """From the pace onwards. Only the beats that this panel has `drawn` read as shown before."""
    state, told = context.state, context.snapshot.narration
    scenes = narration.showing(told, state)
    run = _with_reminder(context, list(_scene_pages(context, scenes, drawn)))
    if rules.prompt(state).is_question:
        return _with_question(context, run)
    return _without_idle_shuffle(context, scenes, run) or [
        Page(screen) for screen in _resting(context)
    ]


def drawn_earlier(context: Context) -> list[Told]:
    """What the panel must have shown before a restart: the start of each scene that has led."""
    drawn: list[Told] = []
    for scene in narration.showing(context.snapshot.narration, context.state):
        if scene.led:
            if scene.was_headed:
                scene = values.replace(scene, beats=(narration.UNDO_HEADING, *scene.beats))
            counts = (count for _, count in _screens(context, scene))
            drawn.extend((scene.told, it) for it in scene.beats[: next(filter(None, counts))])
    return drawn


def again(context: Context, scenes: Sequence[Scene]) -> list[Screen]:
    return [screen for it in scenes for screen, _ in _screens(context, it)]


def _scene_pages(
    context: Context, scenes: Sequence[Scene], drawn: Collection[Told]
) -> Iterator[Page]:
    at = context.snapshot.narration.at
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
            earlier += [old] * (scene.kind == "undo")
            old = values.replace(old, beats=())
        for part in filter(lambda it: it.beats, (old, new)):
            screens = _screens(context, part)
            if earlier and part.kind == "undo" and len(screens) == 1:
                screens = [(chores.with_earlier(context, screens[0][0], earlier), screens[0][1])]
            earlier, beats = [], part.beats
            for screen, count in screens:
                at += count
                shows, beats = tuple((scene.told, it) for it in beats[:count]), beats[count:]
                yield Page(
                    screen,
                    shows,
                    at if count else 0,
                    scene.kind in TITLED,
                    bool(beats) or not count,
                )


def _screens(context: Context, scene: Scene) -> list[tuple[Screen, int]]:
    """Each with the number of the scene's beats that it holds, whether it was seen or not."""
    pages = _laid_out(context, values.replace(scene, seen=False))
    if not scene.seen:
        return pages
    marked, beats = [], scene.beats
    for screen, count in pages:
        own, beats = values.replace(scene, beats=beats[:count]), beats[count:]
        reworded = _laid_out(context, own) if count else []
        if len(reworded) != 1:
            title = context.words.say("Shown before")
            reworded = [(replace(screen, title=title, place=(), remove=()), count)]
        marked += reworded
    return marked


def _laid_out(context: Context, scene: Scene) -> list[tuple[Screen, int]]:
    match scene.kind:
        case "card" | "no-outbreak":
            *earlier, screen = cards.whole(context, cards.card_screen(context, scene))
            return [*((it, 0) for it in earlier), (screen, len(scene.beats))]
        case "step":
            return steps.step_screens(context, scene)
        case "outbreak":
            return chains.outbreak_screens(context, scene)
        case "counted":
            return chains.counted(context, scene)
        case "shuffle":
            screen = turns.intensify(context, scene)
        case "take":
            screen = turns.announcement(context, scene)
        case "quiet":
            screen = turns.skipped_step(context, scene)
        case "undo" | "redo" | "cleared" | "notice" | "mended":
            return chores.chore_screens(context, scene)
        case _:
            assert_never(scene.kind)
    return [(screen, len(scene.beats))]


def _with_reminder(context: Context, run: list[Page]) -> list[Page]:
    """What comes before a step's first card is its title, which costs no press."""
    news = (it.about for it in context.snapshot.narration.news)
    reminded = next((it for it in news if isinstance(it, effects.Reminded)), None)
    if not (reminded and run) or context.snapshot.narration.at:
        return run
    title = text.effect_text(context.words, context.state, reminded)
    screen = replace(run[0].screen, title=title, alert=True)
    return [run[0]._replace(screen=screen, keeps_title=True), *run[1:]]


def _without_idle_shuffle(context: Context, scenes: Sequence[Scene], run: list[Page]) -> list[Page]:
    """A dealt deck shuffles itself, which is not worth a press unless it is being taught."""
    state, told = context.state, context.snapshot.narration
    if len(run) < 2 or state.table.questions or context.real_deck or state.phase != "intensify":
        return run
    *earlier, epidemic, shuffle = run
    if epidemic.screen.kind not in ("epidemic", "chain") or shuffle.screen.kind != "intensify":
        return run
    if narration.hints(told, state, scenes[-1]):
        return run
    screen = replace(epidemic.screen, hints=(shuffle.screen.hints[0], *epidemic.screen.hints[1:]))
    return [*earlier, epidemic._replace(screen=screen, ends_at=shuffle.ends_at)]


def _with_question(context: Context, run: list[Page]) -> list[Page]:
    """What to place comes first; on the question's own screen where both fit."""
    question = cards.question(context)
    if len(run) == 1:
        both = cards.together(context, run[0].screen, [it for _, it in run[0].shows], question)
        if both:
            return [run[0]._replace(screen=both)]
    onward = (context.next_hint(), context.undo_hint())
    before = (it._replace(screen=replace(it.screen, hints=onward)) for it in run)
    return [*before, Page(question)]


def _resting(context: Context) -> list[Screen]:
    state, told = context.state, context.snapshot.narration
    waiting = rules.prompt(state)
    if reminders := narration.reminders(told, state):
        return again(context, reminders)
    if waiting.type == "over":
        return [turns.ending(context)]
    if told.epidemic_due or waiting.type == "epidemic":
        return [turns.epidemic_drawn(context)]
    if state.is_full and (screens := refereed.waiting_screens(context, waiting)):
        return screens
    if step := narration.face_up(told, state):
        return [steps.face_up(context, step)]
    if waiting.type == "turn":
        return [turns.between_turns(context)]
    return turns.set_the_table(context) if waiting.type == "setup" else [turns.next_card(context)]
