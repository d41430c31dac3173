"""The pages that up and down turn between turns."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile

from companion import text
from hardware.controller.joining import join_screens
from hardware.controller.mode import Context, Mode, Move, Step
from hardware.controller.odds import card_chances, risks
from hardware.controller.recent import recent_screens
from hardware.controller.turns import supply_fact
from hardware.controller.widgets import DOWNWARD, spread
from hardware.keys import Key
from hardware.screens import CubeList, Fact, Kind, Message, Screen, Status

# Seconds until these are looked at again: odds arrive, and the network comes, goes or changes.
LOOK_AGAIN = {"working": 0.1, "join": 2.0, "join-text": 2.0, "no-network": 2.0}


def _diseases(context: Context) -> list[Screen]:
    words, state = context.words, context.state
    facts = []
    for colour in state.box.colours:
        supply = supply_fact(context, colour).short
        facts += [Fact(supply, starts_row=True), Fact(text.cure_status(words, state.cures[colour]))]
    return [
        Screen(
            "diseases",
            Status(tuple(facts)),
            words.say("Supply and cures"),
            hints=context.page_hints(),
        )
    ]


def _discards(context: Context) -> list[Screen]:
    title = context.words.say("Discards, newest first")
    return _card_list(context, "discards", title, context.state.infection.discard[::-1])


def _on_top(context: Context) -> list[Screen]:
    deck, words = context.state.infection, context.words
    if len(deck.groups) < 2 or context.state.table.assistance == "off":
        return []
    if len(deck.groups[0].cards) > 1:
        return _card_list(context, "on-top", words.say("On top, in any order"), deck.at("top"))
    known = takewhile(lambda group: len(group.cards) == 1, deck.groups)
    cards = tuple(group.cards[0] for group in known)
    return _card_list(context, "on-top", words.say("On top, in this order"), cards)


# Gives the screens of one page, or none if it has nothing to show just now.
Page = Callable[[Context], list[Screen]]
PAGES: tuple[Page, ...] = (
    card_chances,
    risks,
    _diseases,
    _discards,
    _on_top,
    recent_screens,
    join_screens,
)


class Pages(Mode):
    """Turning past either end returns to the game."""

    def __init__(
        self, context: Context, *, pages: Sequence[Page] = PAGES, from_end: bool = False
    ) -> None:
        self._context = context
        self._has_stick = context.board.has_stick
        self._pages = pages
        self._screens = self._look()
        self._at = len(self._screens) - 1 if from_end else 0

    @property
    def patience(self) -> float | None:
        return LOOK_AGAIN.get(self._screens[self._at].kind)

    def expire(self) -> Step:
        self._screens = self._look()
        self._at = min(self._at, len(self._screens) - 1)
        return None

    def screen(self) -> Screen:
        corner = f"{self._at + 1}/{len(self._screens)}" if len(self._screens) > 1 else ""
        return replace(self._screens[self._at], corner=corner, alert=True)

    def press(self, key: Key) -> Step:
        if key == "outbreak":
            return Move.MENU
        if key == "undo" or (self._has_stick and key == "draw"):
            return Move.CLOSE
        if self._has_stick and key == "epidemic":
            return Move.PASS if self._context.last else None
        self._at += DOWNWARD[key]
        return None if 0 <= self._at < len(self._screens) else Move.CLOSE

    def _look(self) -> list[Screen]:
        return [screen for page in self._pages for screen in page(self._context)]


def _card_list(context: Context, kind: Kind, title: str, cards: tuple[str, ...]) -> list[Screen]:
    hints = context.page_hints()
    if not cards:
        return [Screen(kind, Message(text=(context.words.say("No cards"),)), title, hints=hints)]
    names = [context.city(card) for card in cards]
    return spread(names, lambda some: Screen(kind, CubeList("", some), title, hints=hints))
