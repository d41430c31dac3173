"""True counts: telling the box what is really on the table."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from companion import rules, text
from companion.rules import CITY_LIMIT, commands
from companion.rules.state import ACTIONS_A_TURN, CureStatus
from hardware.controller.answers import answer
from hardware.controller.mode import Context, Mode, Step
from hardware.controller.picker import pick
from hardware.controller.widgets import DialMode, ListMode, Option
from hardware.screens import Screen, title_naming


def true_counts(context: Context) -> Mode:
    words, behind = context.words, context.behind
    options = [option for count in COUNTS if (option := count(context))]
    if behind and (dial := shown_dial(context, behind)):
        asked = behind.question
        city = asked.city if asked else behind.city
        name = context.city(city) if city else words.say("Supply, as asked")
        options.insert(0, Option("shown", name, lambda: dial))
    return ListMode(context, "counts", words.say("Corrections"), options)


def shown_dial(context: Context, screen: Screen) -> DialMode | None:
    """The count of what a screen shows. It opens unmoved, since a stick is easily knocked."""
    if screen.question:
        city, colour = screen.question.city, screen.question.colour
        return _found_dial(context, city, colour) if city else _left_dial(context, colour)
    card = context.state.card
    if (
        screen.city in context.state.box.cities
        and screen.city
        and card
        and card.colour
        and context.state.tracks_cubes
    ):
        return _city_dial(context, screen.city, card.colour)
    return None


def _found_dial(context: Context, city: str, colour: str) -> DialMode:
    def choose(cubes: int) -> Step:
        breaks_out = rules.accepts(context.state, commands.Answer(True, cubes))
        return answer(context, yes=breaks_out, cubes=cubes)

    caption = context.words.say(
        "How many {colour} there, before you add any?", colour=context.colour(colour)
    )
    count = context.state.count(city, colour)
    return DialMode(context, caption, count, CITY_LIMIT, choose, context.city(city))


def _left_dial(context: Context, colour: str) -> DialMode:
    return _supply_dial(context, colour, lambda cubes: answer(context, yes=False, cubes=cubes))


def _supply_dial(context: Context, colour: str, choose: Callable[[int], Step]) -> DialMode:
    state = context.state
    caption = context.words.say(
        "How many {colour} are left in the supply now?", colour=context.colour(colour)
    )
    return DialMode(context, caption, rules.supply(state, colour), state.box.cubes[colour], choose)


def _city_dial(context: Context, city: str, colour: str) -> DialMode:
    caption = context.words.say(
        "How many {colour} there now, with any just added?", colour=context.colour(colour)
    )
    return DialMode(
        context,
        caption,
        context.state.count(city, colour),
        CITY_LIMIT,
        lambda cubes: context.play(commands.SetCubes(city, colour, cubes)),
        context.city(city),
    )


def _any_city(context: Context) -> Option | None:
    state, words = context.state, context.words
    if not state.tracks_cubes:
        return None

    def colours(city: str) -> Mode:
        own = state.box.colour_of(city)
        options = [
            Option(colour, context.colour(colour), partial(_city_dial, context, city, colour))
            for colour in sorted(state.box.colours, key=lambda colour: colour != own)
        ]
        return ListMode(context, "colours", context.city(city), options)

    which = partial(pick, context, words.say("Which city?"), state.box.cities, colours)
    return Option("city", words.say("Cubes in a city"), which)


def _supply(context: Context) -> Option | None:
    if context.state.is_full or not context.state.tracks_cubes:
        return None

    def dial(colour: str) -> Mode:
        return _supply_dial(context, colour, lambda n: context.play(commands.SetSupply(colour, n)))

    name = context.words.say("Cubes in the supply")
    options = [
        Option(it, context.colour(it), partial(dial, it)) for it in context.state.box.colours
    ]
    return Option("supply", name, lambda: ListMode(context, "colours", name, options))


def _number(
    context: Context,
    id_: str,
    name: str,
    value: int,
    most: int,
    set_to: Callable[[int], rules.Command],
) -> Option:
    dial = partial(DialMode, context, name, value, most, lambda n: context.play(set_to(n)))
    return Option(id_, name, dial, str(value), is_value=True)


def _outbreaks(context: Context) -> Option:
    state, name = context.state, context.words.say("Outbreaks")
    limit = state.box.outbreak_limit
    return _number(context, "outbreaks", name, state.outbreaks, limit, commands.SetOutbreaks)


def _epidemics(context: Context) -> Option:
    state, name = context.state, context.words.say("Epidemics so far")
    most = state.epidemics_in_all
    return _number(context, "epidemics", name, state.epidemics, most, commands.SetEpidemics)


def _player_cards(context: Context) -> Option:
    deck, name = context.state.player_deck, context.words.say("Player cards left")
    return _number(
        context, "cards", name, deck.left, deck.size, lambda n: commands.SetDrawn(deck.size - n)
    )


def _actions(context: Context) -> Option | None:
    state, name = context.state, context.words.say("Actions left")
    if not state.is_full or state.phase != "turn":
        return None
    return _number(
        context, "actions", name, state.actions_left, ACTIONS_A_TURN, commands.SetActions
    )


def _whose_turn(context: Context) -> Option | None:
    state, words = context.state, context.words
    if not context.accepts(commands.SetActive(state.active)):
        return None
    name = words.say("Whose turn")
    options = [
        Option(
            str(seat),
            title_naming(text.seat_name(words, state, seat)),
            partial(context.play, commands.SetActive(seat)),
        )
        for seat in range(len(state.players))
    ]
    return Option("turn", name, lambda: ListMode(context, "seats", name, options))


def _cures(context: Context) -> Option:
    state, words = context.state, context.words

    def statuses(colour: str) -> Mode:
        options = [
            Option(
                status,
                text.cure_status(words, status),
                partial(context.play, commands.SetCure(colour, status)),
                "✓" if status == state.cures[colour] else "",
            )
            for status in get_args(CureStatus)
        ]
        title = words.say("The {colour} disease is…", colour=context.colour(colour))
        return ListMode(context, "cure-status", title, options)

    name = words.say("Cures")
    options = [
        Option(
            it,
            context.colour(it),
            partial(statuses, it),
            text.cure_status(words, status),
            is_value=True,
        )
        for it, status in state.cures.items()
    ]
    return Option("cures", name, lambda: ListMode(context, "colours", name, options))


def _quiet_night(context: Context) -> Option:
    words, pending = context.words, context.state.quiet_night
    toggle = partial(context.play, commands.SetQuietNight(not pending))
    shown = words.say("yes") if pending else words.say("no")
    return Option("quiet-night", words.say("Quiet night is next"), toggle, shown, is_value=True)


COUNTS: tuple[Callable[[Context], Option | None], ...] = (
    _any_city,
    _supply,
    _outbreaks,
    _player_cards,
    _epidemics,
    _whose_turn,
    _actions,
    _cures,
    _quiet_night,
)
