"""The pages of odds, as far as the game's assistance setting allows."""

from collections.abc import Iterable
from itertools import groupby

from companion import text
from companion.text.risk import shown_risk
from hardware.controller.core import Context
from hardware.controller.pages.board_check import board_check
from hardware.screens import Fact, Hint, Message, Screen, Status

ROWS = 4
MOST_CITY_ROWS = 7
# More cities than this with one chance are counted rather than named.
MOST_NAMED = 6


def card_chances(context: Context) -> list[Screen]:
    words, state = context.words, context.state
    if state.table.assistance == "off" or state.outcome:
        return []
    odds = context.lookups.card_odds(context.snapshot)
    cities = _likeliest(context, ((card, it.drawn) for card, it in odds.cities.items()))
    rows = [(words.say("Epidemic"), text.percent(1 - odds.epidemics[0])), *cities]
    return _screens(context, words.say("Chances this turn"), rows)


def risks(context: Context) -> list[Screen]:
    words, state = context.words, context.state
    if state.table.assistance != "all" or state.outcome or not state.tracks_cubes:
        return []
    odds = context.lookups.odds(context.snapshot.revision)
    if odds is None:
        return [working_screen(context)]
    shown = shown_risk(words, state, odds)
    if shown.why_none:
        body = Message(text=(shown.why_none,))
        return [Screen(body, words.say("Risk this turn"), hints=context.page_hints())]
    if shown.offers_check:
        body = Message(text=(words.say("Check the board for outbreak odds"),))
        return [Screen(body, words.say("Risk this turn"), hints=_check_hints(context))]
    rows = [(words.say("Any outbreak"), shown.outbreak), (shown.loss_label, shown.loss)]
    if not odds.at_most:
        rows += _likeliest(context, ((card, it.outbreak or 0) for card, it in odds.cities.items()))
    if not shown.outbreak:
        return []
    facts = _facts([it for it in rows if it[1]][:ROWS])
    title = words.say("Risk this turn")
    return [Screen(Status(facts, note=shown.supposes), title, hints=_check_hints(context))]


def working_screen(context: Context) -> Screen:
    body = Message(text=(context.words.say("Working it out…"),))
    return Screen(body, context.words.say("Risk this turn"), hints=context.page_hints())


def _check_hints(context: Context) -> tuple[Hint, ...]:
    say, check = context.words.say, board_check(context)
    if check is None:
        return context.page_hints()
    does = say("Treated") if check.id == "treated" else say("Check")
    return context.hint("outbreak", does), *context.page_hints()


def _likeliest(context: Context, chances: Iterable[tuple[str, float]]) -> list[tuple[str, str]]:
    rows: list[tuple[str, str]] = []
    ranked = sorted((pair for pair in chances if pair[1]), key=lambda pair: -pair[1])
    for chance, alike in groupby(ranked, key=lambda pair: pair[1]):
        names = [context.city(card) for card, _ in alike]
        if len(names) > min(MOST_NAMED, MOST_CITY_ROWS - len(rows)):
            many, more = len(names), bool(rows)
            plural = context.words.plural
            names = [
                plural("{n} other city", "Each of {n} others", many)
                if more
                else plural("{n} city", "Each of {n} cities", many)
            ]
        rows += [(name, text.percent(chance)) for name in sorted(names)]
    return rows[:MOST_CITY_ROWS]


def _screens(context: Context, title: str, rows: list[tuple[str, str]]) -> list[Screen]:
    pages = (rows[start : start + ROWS] for start in range(0, len(rows), ROWS))
    return [Screen(Status(_facts(it)), title, hints=context.page_hints()) for it in pages]


def _facts(rows: list[tuple[str, str]]) -> tuple[Fact, ...]:
    return tuple(it for name, chance in rows for it in (Fact(name, starts_row=True), Fact(chance)))
