"""The pages of odds, as far as the game's assistance setting allows, and that setting."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby
from typing import get_args

from companion import rules, text
from companion.odds import card_odds
from companion.rules.commands import SetAssistance
from companion.rules.model.state import Assistance
from companion.text.risk import shown_risk
from hardware.controller.core import Context, ListMode, Option
from hardware.controller.pages.board_check import board_check
from hardware.screens import Fact, Hint, Kind, Message, Screen, Status

ROWS = 4
MOST_CITY_ROWS = 7
WATCHED_A_PAGE = 3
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
    odds = context.lookups.odds(context.snapshot.revision)
    if odds is None:
        body = Message(text=(words.say("Working it out…"),))
        return [Screen("working", body, words.say("Risk this turn"), hints=context.page_hints())]
    shown = shown_risk(words, state, odds)
    if shown.why_none:
        body = Message(text=(shown.why_none,))
        return [Screen("too-large", body, words.say("Risk this turn"), hints=context.page_hints())]
    rows = [(words.say("Any outbreak"), shown.outbreak), (shown.loss_label, shown.loss)]
    if not odds.at_most:
        rows += _likeliest(context, ((card, it.outbreak or 0) for card, it in odds.cities.items()))
    if not shown.outbreak:
        return []
    facts = _facts([it for it in rows if it[1]][:ROWS])
    title = words.say("Risk this turn")
    return [Screen("risk", Status(facts, note=shown.supposes), title, hints=_check_hints(context))]


def watch_list(context: Context) -> list[Screen]:
    words, state = context.words, context.state
    if state.table.assistance == "off" or state.outcome or not state.tracks_cubes or state.is_full:
        return []
    title = words.say("Full cities") if rules.is_checked(state) else words.say("May be full")
    odds = card_odds(state)
    if not (watched := odds.watch):
        why = shown_risk(words, state, odds).why_no_cards
        body = Message(text=(why or words.say("No full city can come up this turn"),))
        return [Screen("watch", body, words.say("Watch list"), hints=_check_hints(context))]
    rows = _likeliest(context, ((it.city, it.chance) for it in watched), 2 * WATCHED_A_PAGE)
    pages = (rows[at : at + WATCHED_A_PAGE] for at in range(0, len(rows), WATCHED_A_PAGE))
    note, hints = words.say("Chance of its card"), _check_hints(context)
    return [Screen("watch", Status(_facts(it), note=note), title, hints=hints) for it in pages]


def _check_hints(context: Context) -> tuple[Hint, ...]:
    say, check = context.words.say, board_check(context)
    if check is None:
        return context.page_hints()
    does = say("Treated") if check.id == "treated" else say("Check")
    return context.hint("outbreak", does), *context.page_hints()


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


def _likeliest(
    context: Context, chances: Iterable[tuple[str, float]], most: int = MOST_CITY_ROWS
) -> list[tuple[str, str]]:
    rows: list[tuple[str, str]] = []
    ranked = sorted((pair for pair in chances if pair[1]), key=lambda pair: -pair[1])
    for chance, alike in groupby(ranked, key=lambda pair: pair[1]):
        names = [context.city(card) for card, _ in alike]
        if len(names) > min(MOST_NAMED, most - len(rows)):
            many, more = len(names), bool(rows)
            plural = context.words.plural
            names = [
                plural("{n} other city", "Each of {n} others", many)
                if more
                else plural("{n} city", "Each of {n} cities", many)
            ]
        rows += [(name, text.percent(chance)) for name in sorted(names)]
    return rows[:most]


def _screens(context: Context, kind: Kind, title: str, rows: list[tuple[str, str]]) -> list[Screen]:
    pages = (rows[start : start + ROWS] for start in range(0, len(rows), ROWS))
    return [Screen(kind, Status(_facts(it)), title, hints=context.page_hints()) for it in pages]


def _facts(rows: list[tuple[str, str]]) -> tuple[Fact, ...]:
    return tuple(it for name, chance in rows for it in (Fact(name, starts_row=True), Fact(chance)))
