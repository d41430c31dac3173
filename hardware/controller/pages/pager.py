"""The pages that up and down turn."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from companion import rules, text
from companion.rules.flow.next_card import intensified_deck
from companion.text.names import turns_left_text
from companion.text.own_words import counter_text
from companion.text.prompts import on_top_text
from hardware.controller.core import (
    DOWNWARD,
    Context,
    Go,
    Mode,
    Response,
    spread,
    spread_counted,
    spread_message,
)
from hardware.controller.pages.board_check import board_check
from hardware.controller.pages.joining import join_screens
from hardware.controller.pages.odds import ROWS, card_chances, risks, working_screen
from hardware.controller.pages.own_wifi import OwnWifi
from hardware.controller.pages.recap import recap_screens
from hardware.controller.pages.recent import recent_screens
from hardware.keys import Key
from hardware.screens import CubeList, Fact, Message, Screen, Status

# Seconds until a page is looked at again: odds arrive, and the network comes, goes or changes.
ODDS_AGAIN, NETWORK_AGAIN = 0.1, 2.0


def _counters(context: Context) -> list[Screen]:
    words, state = context.words, context.state
    outbreaks = f"{state.outbreaks}/{state.box.outbreak_limit}"
    facts = (
        turns_left_text(words, state),
        words.plural("{n} card", "{n} cards", state.player_deck.left),
        counter_text(words, state.box, outbreaks)
        or words.say("Outbreaks {count}", count=outbreaks),
        words.say("Rate {rate}", rate=state.rate),
        words.say("Epidemics {count}/{of}", count=state.epidemics, of=state.epidemics_in_all),
    )
    title = words.say("Turn {turn}", turn=state.turn)
    return [Screen(Status(tuple(map(Fact, facts))), title, hints=context.page_hints())]


def _diseases(context: Context) -> list[Screen]:
    words, state = context.words, context.state
    supplies = {
        it: text.cubes_text(context.narrow, rules.supply(state, it), it)
        for it in state.box.colours
        if state.tracks_cubes and rules.supply_is_exact(state, it)
    }
    title = words.say("Supply and cures") if supplies else words.say("Cures")

    def page(colours: tuple[str, ...]) -> Screen:
        facts = []
        for it in colours:
            name = supplies.get(it) or context.colour(it)
            facts += [Fact(name, starts_row=True), Fact(text.cure_status(words, state.cures[it]))]
        return Screen(Status(tuple(facts)), title, hints=context.page_hints())

    colours = state.box.colours
    return [page(colours[at : at + ROWS]) for at in range(0, len(colours), ROWS)]


def _in_force(context: Context) -> list[Screen]:
    lines = [it.summary for it in text.in_force_lines(context.narrow, context.state)]
    if not (lines and context.state.table.expansions):
        return []
    frame = Screen(Message(), context.words.say("In force"), hints=context.page_hints())
    pages = spread_counted(lines, lambda some: replace(frame, body=Message(text=some, small=True)))
    return [screen for screen, _ in pages]


# Both show the deck as it will be once a waiting Intensify is done.
def _discards(context: Context) -> list[Screen]:
    title = context.words.say("Discards, newest first")
    return _card_list(
        context,
        title,
        [context.city(it) for it in intensified_deck(context.state).discard[::-1]],
    )


def _on_top(context: Context) -> list[Screen]:
    if context.state.outcome or not (known := on_top_text(context.narrow, context.state)):
        return []
    title = context.words.say("Infection deck")
    return spread_message(Screen(Message(text=(known,)), title, hints=context.page_hints()))


# Gives the screens of one page, or none if it has nothing to show just now.
Page = Callable[[Context], list[Screen]]
PAGES: tuple[Page, ...] = (
    recap_screens,
    _on_top,
    _in_force,
    risks,
    _counters,
    card_chances,
    _diseases,
    _discards,
    recent_screens,
    join_screens,
)


class Pages(Mode):
    """Turning past either end returns to the game. Draw turns those that it opened."""

    def __init__(
        self,
        context: Context,
        *,
        pages: Sequence[Page] = PAGES,
        from_end: bool = False,
        by_draw: bool = False,
    ) -> None:
        self._context = context
        self._has_stick = context.board.has_stick and not by_draw
        self._by_draw = by_draw
        self._pages = pages
        self._screens = self._look()
        self._at = len(self._screens) - 1 if from_end else 0

    @property
    def patience(self) -> float | None:
        page, screen = self._screens[self._at]
        if page is join_screens:
            return NETWORK_AGAIN
        return ODDS_AGAIN if screen == working_screen(self._context) else None

    @property
    def is_dialogue(self) -> bool:
        return False

    def expire(self) -> Response:
        if not (screens := self._look()):
            return Go.CLOSE
        self._screens, self._at = screens, min(self._at, len(screens) - 1)
        return None

    def screen(self) -> Screen:
        corner = f"{self._at + 1}/{len(self._screens)}" if len(self._screens) > 1 else ""
        _, screen = self._screens[self._at]
        screen = replace(screen, corner=corner, alert=True)
        onward = self._context.next_hint(), self._context.back_hint()
        return replace(screen, hints=onward) if self._by_draw else screen

    def press(self, key: Key) -> Response:
        if key == "outbreak":
            return self._select()
        if key == "undo" or (self._has_stick and key == "draw"):
            return Go.CLOSE
        if self._has_stick and key == "epidemic":
            return Go.PASS if self._context.last else None
        self._at += DOWNWARD[key]
        return None if 0 <= self._at < len(self._screens) else Go.CLOSE

    def _select(self) -> Response:
        """Opens what the screen's first hint offers for this key, and otherwise closes."""
        context, (page, screen) = self._context, self._screens[self._at]
        if screen.hints[0].label != context.board.labels["outbreak"]:
            return Go.CLOSE
        if page is join_screens:
            return OwnWifi(context)
        check = board_check(context)
        return check.choose() if check else Go.CLOSE

    def _look(self) -> list[tuple[Page, Screen]]:
        return [(page, screen) for page in self._pages for screen in page(self._context)]


def _card_list(context: Context, title: str, names: list[str]) -> list[Screen]:
    hints = context.page_hints()
    if not names:
        return [Screen(Message(text=(context.words.say("No cards"),)), title, hints=hints)]
    return spread(names, lambda some: Screen(CubeList("", some), title, hints=hints))
