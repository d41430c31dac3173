"""The pages that up and down turn between turns."""

from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile

from companion import text
from hardware.controller.mode import Context, Mode, Move, Step
from hardware.controller.turns import supply_fact
from hardware.controller.widgets import DOWNWARD, spread
from hardware.keys import Key
from hardware.screens import CubeList, Fact, Hint, Message, Screen, Status


def _diseases(context: Context) -> list[Screen]:
    words, state = context.words, context.state
    facts = []
    for colour in state.box.colours:
        supply = supply_fact(context, colour).short
        facts += [Fact(supply, starts_row=True), Fact(text.cure_status(words, state.cures[colour]))]
    return [
        Screen(
            "diseases", Status(tuple(facts)), words.say("Supply and cures"), hints=_hints(context)
        )
    ]


def _discards(context: Context) -> list[Screen]:
    title = context.words.say("Discards, newest first")
    return _card_list(context, "discards", title, context.state.infection.discard[::-1])


def _on_top(context: Context) -> list[Screen]:
    deck, words = context.state.infection, context.words
    if len(deck.groups) < 2:
        return []
    if len(deck.groups[0].cards) > 1:
        return _card_list(context, "on-top", words.say("On top, in any order"), deck.at("top"))
    known = takewhile(lambda group: len(group.cards) == 1, deck.groups)
    cards = tuple(group.cards[0] for group in known)
    return _card_list(context, "on-top", words.say("On top, in this order"), cards)


# Each gives the screens of one page, or none if it has nothing to show just now.
PAGES: tuple[Callable[[Context], list[Screen]], ...] = (_diseases, _discards, _on_top)


class Pages(Mode):
    """Turning past either end returns to the game."""

    def __init__(self, context: Context, *, from_end: bool = False) -> None:
        self._has_stick = context.board.has_stick
        self._screens = [screen for page in PAGES for screen in page(context)]
        self._at = len(self._screens) - 1 if from_end else 0

    def screen(self) -> Screen:
        corner = f"{self._at + 1}/{len(self._screens)}"
        return replace(self._screens[self._at], corner=corner, alert=True)

    def press(self, key: Key) -> Step:
        if key == "outbreak":
            return Move.MENU
        if key == "undo" or (self._has_stick and key == "draw"):
            return Move.CLOSE
        if self._has_stick and key == "epidemic":
            return Move.PASS
        self._at += DOWNWARD[key]
        return None if 0 <= self._at < len(self._screens) else Move.CLOSE


def _card_list(context: Context, kind: str, title: str, cards: tuple[str, ...]) -> list[Screen]:
    hints = _hints(context)
    if not cards:
        return [Screen(kind, Message(text=(context.words.say("No cards"),)), title, hints=hints)]
    names = [context.city(card) for card in cards]
    return spread(names, lambda some: Screen(kind, CubeList("", some), title, hints=hints))


def _hints(context: Context) -> tuple[Hint, ...]:
    pages = context.stick_hint(context.words.say("Pages"))
    return *pages, *context.move_hints(), context.back_hint()
