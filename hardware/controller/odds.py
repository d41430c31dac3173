"""The pages of odds, as far as the game's assistance setting allows, and that setting."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby
from typing import get_args

from companion import text
from companion.odds import card_odds
from companion.rules.commands import SetAssistance
from companion.rules.state import Assistance
from hardware.controller.mode import Context
from hardware.controller.widgets import ListMode, Option
from hardware.screens import Fact, Kind, Message, Screen, Status

ROWS = 4
MOST_CITY_ROWS = 7
# More cities than this with one chance are counted rather than named.
MOST_NAMED = 6


def card_chances(context: Context) -> list[Screen]:
    words, state = context.words, context.state
    if state.table.assistance == "off" or state.outcome:
        return []
    odds = card_odds(state)
    cities = _likeliest(context, ((card, it.drawn) for card, it in odds.cities.items()))
    rows = [(words.say("Epidemic"), text.percent(1 - odds.epidemics[0])), *cities]
    return _screens(context, "odds", words.say("Chances this turn"), rows)


def risks(context: Context) -> list[Screen]:
    words, state = context.words, context.state
    if state.table.assistance != "all" or state.outcome or not state.tracks_cubes:
        return []
    odds = context.outside.odds(context.snapshot.revision)
    if odds is None:
        body = Message(text=(words.say("Working it out…"),))
        return [Screen("working", body, words.say("Risk this turn"), hints=context.page_hints())]
    if odds.too_large:
        body = Message(text=(words.say("This box is too large for exact outbreak odds"),))
        return [Screen("too-large", body, words.say("Risk this turn"), hints=context.page_hints())]
    cities = _likeliest(context, ((card, it.outbreak or 0) for card, it in odds.cities.items()))
    rows = [
        (words.say("Losing"), text.percent(odds.loss or 0)),
        (words.say("Any outbreak"), text.percent(odds.outbreak or 0)),
        *cities,
    ]
    title = words.say("Risk, at most") if odds.at_most else words.say("Risk this turn")
    return _screens(context, "risk", title, rows[:ROWS])


def assistance(context: Context) -> Option:
    words, name = context.words, context.words.say("Assistance")
    now = context.state.table.assistance
    levels = [
        Option(
            level,
            text.assistance_name(words, level),
            partial(context.play, SetAssistance(level)),
            "✓" if level == now else "",
        )
        for level in assistance_levels(context.state.table.tracking, now)
    ]
    choose = partial(ListMode, context, "assistance", name, levels)
    return Option("assistance", name, choose, text.assistance_name(words, now))


def assistance_levels(tracking: str, now: Assistance) -> list[Assistance]:
    """Without cubes, there are no odds beyond the cards'."""
    return [it for it in get_args(Assistance) if it in ("off", "cards", now) or tracking != "decks"]


def _likeliest(context: Context, chances: Iterable[tuple[str, float]]) -> list[tuple[str, str]]:
    rows: list[tuple[str, str]] = []
    ranked = sorted((pair for pair in chances if pair[1]), key=lambda pair: -pair[1])
    for chance, alike in groupby(ranked, key=lambda pair: pair[1]):
        names = [context.city(card) for card, _ in alike]
        if len(names) > min(MOST_NAMED, MOST_CITY_ROWS - len(rows)):
            many, more = len(names), bool(rows)
            count = context.words.count
            names = [
                count("{n} other city", "Each of {n} others", many)
                if more
                else count("{n} city", "Each of {n} cities", many)
            ]
        rows += [(name, text.percent(chance)) for name in sorted(names)]
    return rows[:MOST_CITY_ROWS]


def _screens(context: Context, kind: Kind, title: str, rows: list[tuple[str, str]]) -> list[Screen]:
    facts = [fact for name, chance in rows for fact in (Fact(name, starts_row=True), Fact(chance))]
    pages = (facts[start : start + 2 * ROWS] for start in range(0, len(facts), 2 * ROWS))
    return [Screen(kind, Status(tuple(page)), title, hints=context.page_hints()) for page in pages]
