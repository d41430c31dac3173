"""A step's cards on one screen, a row each: as they are turned, and then face up."""

from collections.abc import Sequence
from dataclasses import replace

from companion import text
from companion.narration import Beat, Scene
from companion.rules import Card
from companion.rules.offers.abilities import openers
from companion.text.beats import step_note
from hardware.controller.core import Context, spread_counted
from hardware.controller.scenes import cards, turns
from hardware.screens import Entry, Rows, Screen, fits

FOOTNOTE_MARKS = "*°^"


def step_screens(context: Context, scene: Scene) -> list[tuple[Screen, int]]:
    words, state = context.words, context.state

    def page(beats: tuple[Beat, ...]) -> Screen:
        first, last = beats[0].card, beats[-1].card
        assert first is not None and last is not None
        start, end = max(first.number, 1), max(last.number, 1)
        numbers = str(end) if start == end else f"{start}–{end}"
        hints = context.next_hint(), context.menu_hint(), context.undo_hint()
        if first.serial or ("outbreak" in state.box.wording and first.kind != "setup"):
            hints = context.next_hint(), context.outbreak_hint(beats), context.undo_hint()
        entries, footnotes = _entries(context, beats)
        footnotes += filter(None, [step_note(words, state, beats)])
        body = Rows(entries, (*footnotes, *cards.small_print(context, beats)))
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
    shown = (card for card in step if not card.is_extra or card.outbreaks)
    entries = tuple(Entry(context.city(card.city), _outcome(context, card)) for card in shown)
    facts = turns.counters(context)
    notes, lasting = turns.notes(context), context.lasting_lines(short=True)
    notes += [" · ".join(it.short or it.text for it in (facts[0], facts[3]))]
    feet = [*((it,) for it in notes), ()]
    if lasting and context.state.table.expansions:
        feet = [*((text.join(words, lasting), *it) for it in feet), *feet]
    if openers(context.state):
        feet = [it for it in feet if notes[0] in it]
    screens = (replace(turn, kind="face-up", body=Rows(entries, it)) for it in feet)
    return next(filter(fits, screens), turn)


def _entries(context: Context, beats: Sequence[Beat]) -> tuple[tuple[Entry, ...], list[str]]:
    """A row a card. What depends on the board is a footnote, as is a second colour that does."""
    words, state = context.words, context.state
    entries: list[Entry] = []
    footnotes: dict[str, str] = {}
    for before, beat in zip((None, *beats), beats, strict=False):
        note = text.when_text(words, state, beat.when, beat.colour or "")
        if note and before and before.city == beat.city and before.colour != beat.colour:
            note = text.on_condition(
                words, state, _entry(context, beat).does, beat.when, beat.colour or ""
            )
            if hint := entries[-1].hint or _entry(context, beat).hint:
                entries[-1] = replace(entries[-1], hint=hint)
        else:
            entries.append(_entry(context, beat))
        if beat.card and beat.card.source and not beat.card.number:
            note = text.source_name(words, beat.card.source)
        if note:
            mark = footnotes.setdefault(note, FOOTNOTE_MARKS[len(footnotes) % len(FOOTNOTE_MARKS)])
            entries[-1] = replace(entries[-1], does=entries[-1].does + mark)
    return tuple(entries), [f"{mark} {note}" for note, mark in footnotes.items()]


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
