"""What the panel needs from the machine that it runs on."""

from dataclasses import dataclass
from typing import Literal, Protocol

from companion.errors import Phrase

BRIGHTEST = 4
LOUDEST = 5


@dataclass(frozen=True)
class Invitation:
    """How a phone joins the table."""

    address: str  # to type, such as 192.168.1.20:8080
    code: str
    url: str  # to scan, with the code in it
    bare_url: str  # to scan when the code makes `url` too long for the display


@dataclass(frozen=True)
class Preferences:
    """What players set in the menu. It outlasts a game."""

    brightness: int = BRIGHTEST  # from 1
    sound: bool = True
    language: str | None = None  # None follows the companion's own setting
    volume: int = 4  # of the voice, from 1


Wish = Literal["on", "open", "off"]


@dataclass(frozen=True)
class OwnNetwork:
    name: str
    password: str | None  # None if it is open


@dataclass(frozen=True)
class HotspotStatus:
    busy: bool = False
    running: OwnNetwork | None = None
    # The network that starting would drop, which the players have yet to agree to.
    in_the_way: str | None = None
    # Why the last wish came to nothing.
    problem: Phrase | None = None


class Hotspot(Protocol):
    """The companion's own Wi-Fi. Neither of these ever waits."""

    def status(self) -> HotspotStatus: ...

    def ask(self, wish: Wish, leaving: str | None = None) -> None:
        """`leaving` is the one network that may be dropped. "on" leaves an open one open."""


class Host(Protocol):
    """Called from the panel's loop, so nothing here may take long."""

    preferences: Preferences

    @property
    def hotspot(self) -> Hotspot | None: ...

    @property
    def can_power_off(self) -> bool: ...

    def invitation(self) -> Invitation | None:
        """None while there is no network."""

    def keep(self, preferences: Preferences) -> None:
        """Sets `preferences`, and stores them if it can. Never raises."""

    def power_off(self) -> None:
        """Begins shutting the machine down, or raises CompanionError."""


class NoHost:
    """No network, no power switch, and preferences that last until the process ends."""

    can_power_off = False
    hotspot: Hotspot | None = None
    preferences = Preferences()

    def invitation(self) -> Invitation | None:
        return None

    def keep(self, preferences: Preferences) -> None:
        self.preferences = preferences

    def power_off(self) -> None:
        raise AssertionError("the menu offers no shutdown without a host")
