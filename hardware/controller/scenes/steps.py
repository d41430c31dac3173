"""A step's cards on one screen, a row each: as they are turned, and then face up."""

from collections.abc import Sequence
from dataclasses import replace

from companion import text
from companion.narration import Beat, Scene
from companion.rules import Card
from hardware.controller.core import Context, spread_counted
from hardware.controller.scenes import cards, turns
from hardware.screens import Entry, Rows, Screen, fits


def step_screens(context: Context, scene: Scene) -> list[tuple[Screen, int]]:
    words, state = context.words, context.state

    def page(beats: tuple[Beat, ...]) -> Screen:
        first, last = beats[0].card, beats[-1].card
        assert first is not None and last is not None
        numbers = str(last.number) if first == last else f"{first.number}–{last.number}"
        hints = context.next_hint(), context.menu_hint(), context.undo_hint()
        if first.serial:
            hints = context.next_hint(), context.outbreak_hint(beats), context.undo_hint()
        body = Rows(tuple(_entry(context, it) for it in beats), cards.small_print(context, beats))
        screen = Screen(
            "step",
            body,
            words.say("Set-up") if first.kind == "setup" and not scene.seen else title,
            f"{numbers}/{last.of}",
            hints,
            place=cards.placed(scene, beats),
            caveats=cards.caveats(beats),
        )
        return cards.hinted(context, screen, scene)

    title = text.scene_title(words, state, scene)
    return spread_counted(scene.beats, page)


def face_up(context: Context, step: Sequence[Card]) -> Screen:
    """The screen between turns, with the last step's cards still where they were."""
    words, turn = context.words, turns.between_turns(context)
    entries = tuple(Entry(context.city(card.city), _outcome(context, card)) for card in step)
    facts = turns.counters(context)
    notes = [text.brief_hint(words, context.state, it) for it in turns.hints(context)]
    notes += [" · ".join(it.short or it.text for it in (facts[0], facts[3]))]
    screens = (
        replace(turn, kind="face-up", body=Rows(entries, note))
        for note in (*((it,) for it in notes), ())
    )
    return next(filter(fits, screens), turn)


def _entry(context: Context, beat: Beat) -> Entry:
    words = context.words
    does = text.step_text(words, context.state, context.abridged(beat))
    return Entry(context.city(beat.city or ""), does, text.full_text(words, context.state, beat))


def _outcome(context: Context, card: Card) -> str:
    if card.city in card.outbreaks:
        return context.words.say("outbreak")
    if card.eradicated:
        return context.words.say("no cube")
    return context.colour(card.colour) if card.colour else ""
