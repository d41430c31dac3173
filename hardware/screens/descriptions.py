"""Screen descriptions. All text is already translated; nothing here knows about pixels.

A new screen needs only a new `Kind`, one of these bodies, and a scene in the gallery. A new body
needs a drawing function in layouts.py.
"""

from dataclasses import dataclass
from typing import Literal

from hardware.keys import Key

Kind = Literal[
    "table", "setup", "turn", "card", "question", "no-outbreak", "chain", "supply", "epidemic",
    "intensify", "infect", "quiet", "shown-before", "ending", "counted", "take", "recap", "deal",
    "step", "face-up", "suspects", "check", "treated", "watch",
    "hands", "drawn", "epidemic-drawn", "end-actions",
    "undo", "chores", "told", "asking", "refusal", "notice",
    "boxes", "too-large",
    "menu", "new-game", "resume", "settings", "shut-down", "goodbye",
    "options", "sure", "forecast", "picker",
    "counts", "count",
    "odds", "risk", "working", "assistance",
    "in-force", "diseases", "discards", "on-top", "recent", "join", "join-text", "no-network",
    "wifi", "wifi-working", "wifi-question", "wifi-problem", "wifi-off", "wifi-options",
]  # fmt: skip


@dataclass(frozen=True)
class Hint:
    """What a key does. Hints are listed by importance: optional ones give way to the rest."""

    key: Key
    label: str  # as printed on the board
    text: str
    short: str = ""  # used when the row is full
    optional: bool = False


@dataclass(frozen=True)
class Spotlight:
    """A name at double size, and what to do there."""

    name: str
    lead: str = ""  # in the larger type
    cubes: int = 0  # drawn beside the lead
    text: tuple[str, ...] = ()
    first: tuple[str, ...] = ()  # what to do beforehand, in place of the title
    brief: str = ""  # stands in for a name that the screen cannot hold


@dataclass(frozen=True)
class CubeList:
    """Names in a list, such as the cities that gain a cube."""

    lead: str
    entries: tuple[str, ...]
    text: tuple[str, ...] = ()
    first: tuple[str, ...] = ()  # above the lead
    banner: str = ""  # above those, lit as one with the title


@dataclass(frozen=True)
class Entry:
    name: str
    does: str
    hint: str = ""  # between the two


@dataclass(frozen=True)
class Rows:
    """Cards in order, a row each."""

    entries: tuple[Entry, ...]
    text: tuple[str, ...] = ()


@dataclass(frozen=True)
class Message:
    headline: str = ""
    text: tuple[str, ...] = ()
    icon: str = ""  # a name in icons.PICTURES
    small: bool = False  # even where the larger type would fit


@dataclass(frozen=True)
class Fact:
    text: str
    short: str = ""  # used when the screen is full
    starts_row: bool = False


@dataclass(frozen=True)
class Status:
    """Figures, and under them the last step's cards or a note."""

    facts: tuple[Fact, ...]
    cards: tuple[str, ...] = ()
    note: str = ""


@dataclass(frozen=True)
class Row:
    text: str
    detail: str = ""
    id: str = ""  # the same in every language
    is_value: bool = False  # the detail must show, so a long text gives way to it


@dataclass(frozen=True)
class Choices:
    rows: tuple[Row, ...]
    selected: int = 0
    note: str = ""  # under the rows


@dataclass(frozen=True)
class Dial:
    """A number that goes up and down."""

    value: int
    text: tuple[str, ...] = ()


@dataclass(frozen=True)
class Scan:
    """A QR code, which leaves no room for a title."""

    url: str
    text: tuple[str, ...] = ()
    code: str = ""  # under the text, in the larger type


Body = Spotlight | CubeList | Rows | Message | Status | Choices | Dial | Scan


@dataclass(frozen=True)
class Cubes:
    city: str
    colour: str
    cubes: int


@dataclass(frozen=True)
class Question:
    about: Literal["outbreak", "supply"]
    colour: str
    city: str | None = None
    epidemic: bool = False  # asks "any there?" instead of "already 3?"


@dataclass(frozen=True)
class Screen:
    kind: Kind
    body: Body
    title: str = ""
    corner: str = ""  # at the title's right; gives way to a long title
    hints: tuple[Hint, ...] = ()
    alert: bool = False  # the title is lit

    # What the text says, as ids, for programs that read the screen. None of it is drawn.
    city: str | None = None
    place: tuple[Cubes, ...] = ()
    remove: tuple[Cubes, ...] = ()
    question: Question | None = None
    caveats: tuple[str, ...] = ()
