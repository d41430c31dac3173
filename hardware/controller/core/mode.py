"""A mode is one screen and what the keys do on it. The controller keeps a stack of them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import TypeAlias

from companion import text, values
from companion.errors import Phrase
from companion.live import Snapshot, privacy
from companion.narration import Beat
from companion.rules import Command, State
from companion.rules.offers import CORRECTIONS, PLAYS, OfferGroup
from companion.rules.offers.offer import Offer
from companion.text import Words
from companion.text.names import Namers
from hardware.boards import Board
from hardware.controller.core.lookups import Lookups
from hardware.controller.core.requests import Play, Request
from hardware.keys import Key
from hardware.screens import Hint, Screen, distinct_names, short_name, title_naming
from hardware.screens.icons import MENU, MOON, UP_DOWN

# In pixels: what a list leaves for a card's name, and a sentence for a colour's.
CITY_ROOM = 96
COLOUR_ROOM = 38


class Go(Enum):
    BACK = auto()  # to the mode underneath
    CLOSE = auto()  # to the game
    PASS = auto()  # to the game, which then takes the same key
    MENU = auto()


# A mode opens on top, or if it is open already comes back. None changes only the present mode.
Response: TypeAlias = "Request | Mode | Go | None"


class Mode(ABC):
    """Made for one snapshot, and thrown away when the game changes."""

    @abstractmethod
    def screen(self) -> Screen: ...

    @abstractmethod
    def press(self, key: Key) -> Response: ...

    @property
    def face(self) -> object:
        """Changes whenever the keys come to mean something else."""
        return self

    @property
    def asks(self) -> bool:
        """Whether Draw means no, so that a rhythm of presses must not reach it."""
        return False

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
    behind: Screen | None = None  # what the menu was opened over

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

    def play(self, *commands: Command) -> Play:
        return Play(commands, self.snapshot.revision)

    def offers(self, group: OfferGroup) -> list[Offer]:
        return privacy.offers_for(self.snapshot, (PLAYS | CORRECTIONS)[group])

    def worded(self, phrase: Phrase | None) -> str:
        """With names short enough for a row."""
        shorter: Namers = {
            "city": self.city,
            "colour": self.colour,
            "seat": lambda seat: title_naming(text.seat_name(self.words, self.state, seat)),
        }
        return text.worded(self.words, self.state, phrase, shorter)

    def lasting_lines(self, *, short: bool = False) -> list[str]:
        """What is in force, a line each."""
        return [
            f"{MOON * it.skips_step} {title_naming(it.tag if short else it.brief)}".strip()
            for it in text.in_force_lines(self.words, self.with_short_names)
        ]

    def name(self, seat: int) -> str:
        return short_name(text.seat_name(self.words, self.state, seat))

    def city(self, card: str) -> str:
        """Short enough for a row or a title."""
        return self._cities.get(card) or self.whole_name(card)

    def whole_name(self, card: str) -> str:
        return text.city_name(self.words, self.state.box, card)

    def colour(self, colour: str) -> str:
        return text.colour_name(self.words, self.short_colour(colour))

    def short_colour(self, colour: str) -> str:
        return self._colours.get(colour, colour)

    def cubes(self, count: int, colour: str) -> str:
        return text.cubes_text(self.words, count, self._colours[colour])

    def abridged(self, beat: Beat) -> Beat:
        """For wording only: with its colour's name short enough for a sentence."""
        return values.replace(beat, colour=beat.colour and self._colours[beat.colour])

    @cached_property
    def with_short_names(self) -> State:
        """For wording only."""
        players = tuple(values.replace(it, name=short_name(it.name)) for it in self.state.players)
        return values.replace(self.state, players=players)

    @cached_property
    def _cities(self) -> dict[str, str]:
        cards = (*self.state.box.cities, *self.state.box.other_cards)
        names = distinct_names(tuple(map(self.whole_name, cards)), CITY_ROOM)
        return dict(zip(cards, names, strict=True))

    @cached_property
    def _colours(self) -> dict[str, str]:
        """A colour that no catalogue knows is shown by its id."""
        colours = self.state.box.colours
        return dict(zip(colours, distinct_names(colours, COLOUR_ROOM), strict=True))

    def hint(self, key: Key, does: str, short: str = "", *, optional: bool = False) -> Hint:
        return Hint(key, self.board.labels[key], does, short, optional)

    def stick_hint(self, does: str) -> tuple[Hint, ...]:
        return (Hint("up", UP_DOWN, does, optional=True),) if self.board.has_stick else ()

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
        return self.hint("outbreak", self.words.say("Menu"), MENU)

    def outbreak_hint(self, beats: Iterable[Beat]) -> Hint:
        """With the hints off, this is all that says that a city may be full."""
        quiet = self.state.tracks_cubes and any("has-room" in it.unsaid for it in beats)
        say = self.words.say
        return self.hint("outbreak", say("If full") if quiet else say("Outbreak"))

    def undo_hint(self) -> Hint:
        return self.hint("undo", self.words.say("Undo"), optional=True)

    def back_hint(self) -> Hint:
        return self.hint("undo", self.words.say("Back"), optional=True)

    def answer_hints(self, yes: str = "", no: str = "") -> tuple[Hint, ...]:
        say = self.words.say
        return self.hint("outbreak", yes or say("Yes")), self.hint("draw", no or say("No"))
