"""Screen descriptions. All text is already translated; nothing here knows about pixels.

A new screen needs only one of these bodies, and a scene in the gallery. A new body needs a
drawing function in layouts.py.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Hint:
    """What a key does. Hints are listed by importance: optional ones give way to the rest."""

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
    brief: str = ""  # stands in for a name that the screen cannot hold


@dataclass(frozen=True)
class CubeList:
    """Names in a list, such as the cities that gain a cube."""

    lead: str
    entries: tuple[str, ...]
    text: tuple[str, ...] = ()
    first: tuple[str, ...] = ()  # above the lead


@dataclass(frozen=True)
class Entry:
    name: str
    does: str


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
    large: bool = False  # it does not fit unless its headline is at double size


@dataclass(frozen=True)
class Fact:
    text: str
    starts_row: bool = False


@dataclass(frozen=True)
class Status:
    """Figures, and under them a note."""

    facts: tuple[Fact, ...]
    note: str = ""


@dataclass(frozen=True)
class Row:
    text: str
    detail: str = ""
    is_value: bool = False  # the detail must show, so a long text gives way to it


@dataclass(frozen=True)
class Choices:
    rows: tuple[Row, ...]
    selected: int | None = 0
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
class Screen:
    body: Body
    title: str = ""
    corner: str = ""  # at the title's right; gives way to a long title
    hints: tuple[Hint, ...] = ()
    alert: bool = False  # the title is lit
    inverted: bool = False  # all above the hints is lit
    done: str = ""  # what was just entered, in the place of the hints
