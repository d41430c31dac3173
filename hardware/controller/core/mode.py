"""A mode is one screen and what the keys do on it. The controller keeps a stack of them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import TypeAlias

from companion import text
from companion.errors import Phrase
from companion.live import Snapshot
from companion.narration import Show, on_show
from companion.rules import Command, State
from companion.rules.offers.offer import Offers
from companion.text import Words
from hardware.boards import Board
from hardware.controller.core.lookups import Lookups
from hardware.controller.core.names import NarrowWords
from hardware.controller.core.requests import Play, Request
from hardware.keys import Key
from hardware.screens import Hint, Screen
from hardware.screens.icons import MENU, UP_DOWN


class Go(Enum):
    BACK = auto()  # to the mode underneath
    CLOSE = auto()  # to the game
    PASS = auto()  # to the game, which then takes the same key


# A mode opens on top, or if it is open already comes back. None changes only the present mode.
Response: TypeAlias = "Request | Mode | Go | None"


class Mode(ABC):
    """One screen and its keys. It is made for one snapshot, and dropped when the game changes."""

    @abstractmethod
    def screen(self) -> Screen: ...

    @abstractmethod
    def press(self, key: Key) -> Response: ...

    @property
    def face(self) -> object:
        """A value that changes whenever the keys come to mean something else."""
        return self

    @property
    def is_dialogue(self) -> bool:
        """Whether the keys answer it, and so mean something else than they do in the game."""
        return True

    @property
    def patience(self) -> float | None:
        """Seconds until the screen gives way by itself."""
        return None

    @property
    def outlasts_changes(self) -> bool:
        return False

    def expire(self) -> Response:
        return Go.BACK


@dataclass(frozen=True)
class Context:
    """The board, the language and the game, with shorthands for what every mode needs."""

    board: Board
    words: Words
    last: Snapshot | None
    lookups: Lookups
    # They outlast a going on and a change of language, since neither changes the state.
    offers: Offers

    @property
    def snapshot(self) -> Snapshot:
        assert self.last is not None, (
            "only the new-game form and the companion's own items need no game"
        )
        return self.last

    @property
    def state(self) -> State:
        return self.snapshot.state

    @property
    def real_deck(self) -> bool:
        return self.state.table.infection_deck == "real"

    @cached_property
    def show(self) -> Show:
        return on_show(self.snapshot.narration, self.state, self.offers)

    @cached_property
    def narrow(self) -> Words:
        """Words that shorten the names of cities, colours and players to fit the panel."""
        return NarrowWords(self.words, self.state.box)

    def play(self, *commands: Command) -> Play:
        return Play(commands, self.snapshot.revision)

    def worded(self, phrase: Phrase | None) -> str:
        return text.worded(self.narrow, self.state, phrase)

    def city(self, card: str) -> str:
        """A card's name, short enough for a row or a title."""
        return text.city_name(self.narrow, self.state.box, card)

    def colour(self, colour: str) -> str:
        return text.colour_name(self.narrow, colour)

    def hint(self, key: Key, does: str, short: str = "", *, optional: bool = False) -> Hint:
        return Hint(self.board.labels[key], does, short, optional)

    def stick_hint(self, does: str) -> tuple[Hint, ...]:
        return (Hint(UP_DOWN, does, optional=True),) if self.board.has_stick else ()

    def move_hints(self) -> tuple[Hint, ...]:
        """Which keys go up and down, on a board where that is not plain to see."""
        if self.board.has_stick:
            return ()
        return self.hint("draw", "▼"), self.hint("epidemic", "▲")

    def page_hints(self) -> tuple[Hint, ...]:
        return *self.stick_hint(self.words.say("Pages")), *self.move_hints(), self.back_hint()

    def next_hint(self) -> Hint:
        return self.hint("draw", self.words.say("Next"))

    def menu_hint(self) -> Hint:
        say = self.words.say
        if self.board.pins.menu is None:
            return self.hint("menu", say("Hold: menu"), say("hold") + f" {MENU}", optional=True)
        return self.hint("menu", say("Menu"), MENU, optional=True)

    def undo_hint(self) -> Hint:
        return self.hint("undo", self.words.say("Undo"), optional=True)

    def back_hint(self) -> Hint:
        return self.hint("undo", self.words.say("Back"), optional=True)

    def answer_hints(self) -> tuple[Hint, ...]:
        say = self.words.say
        return self.hint("outbreak", say("Yes")), self.hint("draw", say("No"))
