"""The screens with no city: set-up, between turns, an epidemic's end, a skipped step, ending."""

from collections import Counter
from dataclasses import replace

from companion import narration, rules, text
from companion.narration import Scene
from companion.rules.commands import Draw
from companion.rules.model.rule_values import step_is_skipped
from companion.rules.offers import turning
from companion.rules.offers.abilities import before_intensify
from hardware.controller.core import Context
from hardware.screens import Fact, Hint, Message, Screen, Status, fits, fits_title, title_naming


def set_the_table(context: Context) -> Screen:
    words, state = context.words, context.state
    hand = state.box.hands[len(state.players)]
    steps = [words.plural("Deal {n} player card each", "Deal {n} player cards each", hand)]
    if state.table.epidemics:
        steps += [
            _piles(context),
            words.say("Mix an epidemic into each"),
            words.say("Stack, first pile on top"),
        ]
    hints = (
        context.hint("draw", words.say("First infection"), words.say("Next")),
        context.menu_hint(),
    )
    title = words.say("Set the table")
    return Screen("table", Message(text=tuple(steps), small=True), title, hints=hints, alert=True)


def _piles(context: Context) -> str:
    words, sizes = context.words, rules.piles_before_epidemics(context.state)
    each = words.say("Piles of {sizes}", sizes=text.join(words, map(str, sizes)))
    if fits_title(each):
        return each
    runs = Counter(sizes).items()
    alike = (words.say("{piles} of {size}", piles=count, size=size) for size, count in runs)
    return words.say("Piles: {sizes}", sizes=text.join(words, alike))


def counters(context: Context) -> list[Fact]:
    words, state = context.words, context.state
    turns, left = rules.turns_left(state), state.player_deck.left
    return [
        Fact(
            text.turns_left_text(words, state),
            words.plural("{n} turn", "{n} turns", turns) if turns else "",
        ),
        Fact(words.plural("{n} card", "{n} cards", left)),
        Fact(words.say("Rate {rate}", rate=state.rate)),
        _epidemic_fact(context),
        *filter(None, [supply_fact(context, rules.scarcest_colour(state))]),
    ]


def between_turns(context: Context) -> Screen:
    words, state, facts = context.words, context.state, counters(context)
    facts += map(Fact, context.lasting_lines())
    step = () if state.card and state.card.kind == "setup" else state.step
    body = Status(
        tuple(facts), tuple(map(context.city, step)), words.say("Act, take 2 cards, then:")
    )
    limit = state.box.outbreak_limit
    corner = words.say("Outbreaks {count}/{limit}", count=state.outbreaks, limit=limit)
    seat = title_naming(text.seat_name(words, state, state.active), beside=corner)
    screen = Screen("turn", body, seat, corner, _turn_hints(context), alert=True)
    for hint in hints(context):
        note = text.brief_hint(words, state, hint)
        if fits(taught := replace(screen, body=Status(body.facts, note=note))):
            return taught
    # The figures matter more than what is under them.
    return screen if fits(screen) else replace(screen, body=Status(body.facts))


def hints(context: Context) -> list[narration.Hint]:
    return narration.hints(context.snapshot.narration, context.state, None)


def _epidemic_fact(context: Context) -> Fact:
    words, state = context.words, context.state
    if state.table.assistance == "off":
        return Fact(
            words.say("Epidemics {count}/{of}", count=state.epidemics, of=state.table.epidemics)
        )
    return Fact(words.say("Epidemic {chance}", chance=text.percent(rules.epidemic_chance(state))))


def _turn_hints(context: Context) -> tuple[Hint, ...]:
    words, quiet = context.words, step_is_skipped(context.state)
    return (
        context.next_hint() if quiet else context.hint("draw", words.say("Infect")),
        context.hint("epidemic", words.say("Epidemic")),
        context.menu_hint(),
    )


def supply_fact(context: Context, colour: str) -> Fact | None:
    """None unless it is known."""
    words, state = context.words, context.state
    if not (state.tracks_cubes and rules.supply_is_exact(state, colour)):
        return None
    cubes = context.cubes(rules.supply(state, colour), colour)
    return Fact(words.say("{cubes} in the supply", cubes=cubes), cubes)


def epidemic_drawn(context: Context) -> Screen:
    words, state = context.words, context.state
    step = words.say("Turn the bottom card of the infection deck")
    body = Message(words.say("Epidemic"), (step,), "germ")
    hints = (context.next_hint(), context.menu_hint(), context.undo_hint())
    return Screen("epidemic-drawn", body, context.name(state.active), hints=hints, alert=True)


def intensify(context: Context, scene: Scene) -> Screen:
    words, state = context.words, context.state
    lines = [text.beat_text(words, state, scene, scene.beats[0])]
    if state.phase != "intensify":
        lines += filter(None, [text.missed_event_text(words, state)])
    elif reminder := _event_reminder(context):
        # Real discards are out of reach once they are shuffled.
        lines.insert(0 if context.real_deck else 1, reminder)
    lines += context.lasting_lines()
    infects = turning.card(state, Draw) and rules.card_wanted(state, Draw()) == "top"
    hints = [context.hint("draw", words.say("Infect")) if infects else context.next_hint()]
    if context.snapshot.narration.epidemic_due:
        hints = [context.hint("draw", words.say("Epidemic"))]
    elif rules.epidemic_chance(state):
        hints.append(context.hint("epidemic", words.say("Second")))
    screen = Screen(
        "intensify",
        Message(words.say("Intensify"), tuple(lines), "germ"),
        words.say("Epidemic {number} of {of}", number=state.epidemics, of=state.epidemics_in_all),
        words.say("Rate {rate}", rate=state.rate),
        (*hints, context.menu_hint(), context.undo_hint()),
        alert=True,
    )
    lessons = narration.hints(context.snapshot.narration, state, scene)
    lines[:0] = (text.brief_hint(words, state, it) for it in lessons)
    bodies = (
        Message(words.say("Intensify"), tuple(lines), "germ"),
        Message(text=tuple(lines), small=True),
    )
    roomy = (replace(screen, body=body) for body in (*bodies, screen.body))
    return next(
        filter(fits, roomy),
        replace(screen, body=Message(text=tuple(lines[len(lessons) :]), small=True)),
    )


def _event_reminder(context: Context) -> str:
    say, state, events = context.words.say, context.state, before_intensify(context.state)
    names = text.join(context.words, (context.words.render(it.name) for it in events))
    if not state.is_full or {it.id for it in events} & {it.id for it in context.offers("events")}:
        return say("{event}? Menu", event=names)
    return say("{event}? Phone", event=names) if events and state.hides_hands else ""


def skipped_step(context: Context, scene: Scene) -> Screen:
    words, title = context.words, text.scene_title(context.words, context.state, scene)
    body = Message(title, (words.say("Nothing is infected"),), "moon")
    return Screen("quiet", body, hints=(context.next_hint(), context.undo_hint()))


def ending(context: Context) -> Screen:
    words, state = context.words, context.state
    assert state.outcome is not None
    lines = [text.outcome_text(words, state, state.outcome)]
    if state.lost_to:
        lines.append(words.say("The card was {city}", city=context.city(state.lost_to)))
    else:
        lines.append(words.say("Turn {turn}", turn=state.turn))
    if state.outcome == "won":
        body = Message(words.say("You win!"), tuple(lines), "flask")
    else:
        body = Message(words.say("Game over"), tuple(lines), "warning")
    hints = (context.menu_hint(), context.undo_hint())
    return Screen("ending", body, hints=hints, city=state.lost_to)


def next_card(context: Context) -> Screen:
    """In the infect step, with no card to show."""
    now = text.prompt_instruction(context.words, context.state)
    hints = (context.next_hint(), context.menu_hint(), context.undo_hint())
    return Screen("infect", Message(now.title, now.steps), now.heading, hints=hints)
