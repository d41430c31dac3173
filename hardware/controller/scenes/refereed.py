"""The screens that only `full` tracking has, of what the game waits for."""

from dataclasses import replace

from companion import text
from companion.rules import Prompt
from companion.rules.model.rule_values import step_is_skipped
from hardware.controller.core import Context, Go, Mode, Response, YesNo
from hardware.controller.scenes import echoes, turns
from hardware.screens import Fact, Hint, Message, Screen, Status, fits


def _set_the_table(context: Context) -> list[Screen]:
    words, state = context.words, context.state
    dealt = state.table.player_deck == "dealt"
    steps = (
        *(text.board_steps(words, state) if dealt else ()),
        words.say("Pawns, station: {city}", city=context.city(state.box.start)),
        words.say("Hands are dealt for you") if dealt else words.say("Name hands on a phone"),
        words.say("Roles are on the phones"),
        words.say("To join, see the menu"),
    )
    cards = [] if dealt else turns.set_the_table(context)
    onward = context.next_hint(), context.menu_hint()
    return [*(replace(it, hints=onward) for it in cards), *turns.table_screens(context, steps)]


def waiting_screens(context: Context, waiting: Prompt) -> list[Screen]:
    if waiting.type == "setup":
        return _set_the_table(context)
    if waiting.type == "turn":
        return [_actions(context)]
    if waiting.type in ("take", "discard"):
        return [_hands(context, waiting)]
    return (
        [_before_infecting(context)] if waiting.type == "infect" and not context.state.step else []
    )


def ask_first(context: Context, going_on: Response) -> Mode:
    """Taking the player cards gives up the actions that are left."""
    words, state = context.words, context.state
    lines = (_actions_left(context), words.say("Draw player cards anyway?"))
    body = Message(words.say("End actions?"), lines)
    screen = Screen("end-actions", body, context.name(state.active), alert=True)
    return YesNo(context, screen, going_on, Go.BACK)


def _actions(context: Context) -> Screen:
    words, state = context.words, context.state
    screen = replace(turns.between_turns(context), hints=_turn_hints(context))
    assert isinstance(screen.body, Status)
    turns_left, _cards, rate, *others = turns.counters(context)
    facts = [Fact(_actions_left(context)), turns_left, rate, *others]
    note = words.say("Act on a phone") if state.actions_left else ""
    feet = [((), it) for it in (*turns.notes(context), *_last_done(context))]
    return turns.with_facts(context, screen, facts, [*feet, (screen.body.cards, note)])


def _last_done(context: Context) -> list[str]:
    snapshot, say = context.snapshot, context.words.say
    said = echoes.ways_to_say(context)
    if not said or snapshot.source != "phone":
        return said
    return [*(say("Phone: {change}", change=it) for it in said), say("From a phone")]


def _actions_left(context: Context) -> str:
    return context.words.plural("{n} action left", "{n} actions left", context.state.actions_left)


def _turn_hints(context: Context) -> tuple[Hint, ...]:
    draw = context.hint("draw", context.words.say("Draw cards"), context.words.say("Draw"))
    if context.state.table.deals_epidemics:
        return draw, context.menu_hint(), context.undo_hint()
    return draw, context.hint("epidemic", context.words.say("Epidemic")), context.menu_hint()


def _hands(context: Context, waiting: Prompt) -> Screen:
    assert waiting.seat is not None
    assert waiting.cards is not None
    words, state, cards = context.words, context.state, waiting.cards
    hints = [context.menu_hint(), context.undo_hint()]
    if waiting.type == "discard":
        title = words.say("Over the hand limit")
        do = words.plural("Discard {n} card", "Discard {n} cards", cards)
        where = words.say("or play events, on a phone")
    else:
        title = words.say("Player cards")
        do = words.plural("Name {n} card", "Name {n} cards", cards)
        where = words.say("on a phone")
        if state.players[waiting.seat].disputed:
            title = words.say("A card was named twice")
        if state.to_name and not state.table.deals_epidemics:
            hints.insert(0, context.hint("epidemic", words.say("Epidemic")))
    body = Message(context.name(waiting.seat), (do, where))
    return Screen("hands", body, title, hints=tuple(hints), alert=True)


def _before_infecting(context: Context) -> Screen:
    words, state = context.words, context.state
    lines = [words.plural("{n} infection card", "{n} infection cards", state.step_size)]
    onward = context.hint("draw", words.say("Infect"))
    if step_is_skipped(state):
        lines, onward = [], context.next_hint()
    lines += filter(None, [text.join(words, context.lasting_lines(short=True))])
    if state.table.player_deck == "dealt":
        lines.append(words.say("Hands are on the phones"))
    hints = (onward, context.menu_hint(), context.undo_hint())
    body = Message(words.say("Infect next"), tuple(lines))
    screen = Screen("drawn", body, context.name(state.active), hints=hints, alert=True)
    bodies = body, Message(text=tuple(lines), small=True), Message(body.headline, tuple(lines[:1]))
    return next(filter(fits, (replace(screen, body=it) for it in bodies)), screen)
