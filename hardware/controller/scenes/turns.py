"""The screens with no city: set-up, between turns, an epidemic's end, a skipped step, ending."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from companion import narration, rules, text
from companion.narration import Scene
from companion.rules.commands import Draw
from companion.rules.model.rule_values import step_is_skipped
from companion.rules.offers import turning
from companion.rules.offers.abilities import before_intensify, openers
from companion.text.own_words import counter_text
from companion.text.prompts import bottom_card_text
from hardware.controller.core import Context, spread
from hardware.screens import Fact, Hint, Message, Screen, Status, fits, fits_title, title_naming

# Under the figures: the last step's cards, or else a note.
Foot = tuple[tuple[str, ...], str]


def set_the_table(context: Context) -> list[Screen]:
    words, state = context.words, context.state
    stacking = words.say("Mix an epidemic into each"), words.say("Stack, first pile on top")
    steps = text.deck_steps(words, state, _piles(context), *stacking)
    return table_screens(context, (*steps, *text.board_steps(words, state)))


def table_screens(context: Context, steps: tuple[str, ...]) -> list[Screen]:
    words, onward = context.words, (context.next_hint(), context.menu_hint())
    frame = Screen("table", Message(), words.say("Set the table"), hints=onward, alert=True)
    screens = spread(steps, lambda some: replace(frame, body=Message(text=some, small=True)))
    first = context.hint("draw", words.say("First infection"), words.say("Next"))
    return [*screens[:-1], replace(screens[-1], hints=(first, onward[1]))]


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
    words, state = context.words, context.state
    limit = state.box.outbreak_limit
    corner = counter_text(words, state.box, f"{state.outbreaks}/{limit}") or words.say(
        "Outbreaks {count}/{limit}", count=state.outbreaks, limit=limit
    )
    seat = title_naming(text.seat_name(words, state, state.active), beside=corner)
    screen = Screen("turn", Message(), seat, corner, _turn_hints(context), alert=True)
    step = () if state.card and state.card.kind == "setup" else state.step
    feet: list[Foot] = [((), note) for note in notes(context)]
    feet.append((tuple(map(context.city, step)), _before_the_keys(context)))
    return with_facts(context, screen, counters(context), feet)


def _before_the_keys(context: Context) -> str:
    say = context.words.say
    return (
        say("Act, then:")
        if context.state.table.announces_draws
        else say("Act, take 2 cards, then:")
    )


def with_facts(context: Context, screen: Screen, facts: list[Fact], feet: Sequence[Foot]) -> Screen:
    """With what is in force as fully as it fits, over the first of these cards or notes that do.

    The figures matter more than what is under them, unless that is a play which is about to lapse.
    """
    lines, tags = context.lasting_lines(), context.lasting_lines(short=True)
    counted = context.words.plural("{n} effect in force", "{n} effects in force", len(tags))
    ways = [[*facts, *map(Fact, lines)], [*facts, *map(Fact, tags)]]
    if context.state.table.expansions:
        few = [it for at, it in enumerate(facts[:4]) if at != 1 or context.state.is_full]
        ways += [[*few, *map(Fact, tags)], [*few[:1], *map(Fact, tags)], [*few, Fact(counted)]]
    bare: Foot = (), ""
    if openers(context.state):
        bodies = [Status(tuple(it), *feet[0]) for it in ways]
    else:
        bodies = [Status(tuple(it), *foot) for it in ways[:2] for foot in feet]
        bodies += [Status(tuple(it), *foot) for it in ways for foot in (*feet, bare)]
    screens = [replace(screen, body=it) for it in bodies]
    return next(filter(fits, screens), screens[-1])


def notes(context: Context) -> list[str]:
    """For the wait between turns, the most useful first."""
    words, state = context.words, context.state
    offered = (words.say("{event}? Menu", event=words.render(it.name)) for it in openers(state))
    return [*offered, *(text.brief_hint(words, state, it) for it in hints(context))]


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
    if context.state.table.announces_draws:
        cards = context.hint("draw", words.say("Player cards"), words.say("Cards"))
        return cards, context.menu_hint(), context.undo_hint()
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


def announcement(context: Context, scene: Scene) -> Screen:
    words, state = context.words, context.state
    told = text.scene_instruction(words, state, scene)
    onward = context.next_hint()
    if rules.card_wanted(state, Draw()) == "top":
        onward = context.hint("draw", words.say("Infect"))
    hints = (onward, context.menu_hint(), context.undo_hint())
    name = context.name(state.active)
    title = words.say("Shown before") if scene.seen else name
    screen = Screen("take", Message(), title, hints=hints, alert=told.kind != "pause")
    bodies = (
        Message(told.title, told.steps, "germ" if told.kind == "epidemic" else ""),
        Message(told.title, told.steps),
        Message(text=(told.title, *told.steps)),
        Message(text=(told.title, *told.steps), small=True),
    )
    screens = [replace(screen, body=it) for it in bodies]
    return next(filter(fits, screens), screens[-1])


def epidemic_drawn(context: Context) -> Screen:
    words, state = context.words, context.state
    step = bottom_card_text(words, state)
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
    lasting = context.lasting_lines(short=bool(state.table.expansions))
    lines += [text.join(words, lasting)] if lasting else []
    infects = turning.card(state, Draw) and rules.card_wanted(state, Draw()) == "top"
    hints = [context.hint("draw", words.say("Infect")) if infects else context.next_hint()]
    if context.snapshot.narration.epidemic_due or (
        state.table.announces_draws and state.epidemics_waiting
    ):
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
    needed = lines[len(lessons) :]
    plain = [
        replace(screen, body=Message(text=tuple(it), small=True)) for it in (needed, needed[:-1])
    ]
    return next(filter(fits, (*roomy, *plain[: 1 + bool(lasting)])), plain[0])


def _event_reminder(context: Context) -> str:
    say, state, events = context.words.say, context.state, before_intensify(context.state)
    names = text.join(context.words, (context.words.render(it.name) for it in events))
    if not state.is_full or {it.id for it in events} & {it.id for it in context.offers("events")}:
        return say("{event}? Menu", event=names)
    return say("{event}? Phone", event=names) if events and state.hides_hands else ""


def skipped_step(context: Context, scene: Scene) -> Screen:
    words, title = context.words, text.scene_title(context.words, context.state, scene)
    body = Message(title, (words.say("Nothing is infected"),), "moon")
    screen = Screen("quiet", body, hints=(context.next_hint(), context.undo_hint()))
    return screen if fits(screen) else replace(screen, body=Message(text=(title, *body.text)))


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
    hints = (context.hint("draw", words.say("Recap")), context.menu_hint(), context.undo_hint())
    return Screen("ending", body, hints=hints, city=state.lost_to)


def next_card(context: Context) -> Screen:
    """In the infect step, with no card to show."""
    now = text.prompt_instruction(context.words, context.state)
    hints = (context.next_hint(), context.menu_hint(), context.undo_hint())
    screen = Screen("infect", Message(now.title, now.steps), now.heading, hints=hints)
    return screen if fits(screen) else replace(screen, body=Message(text=(now.title, *now.steps)))
