"""What the panel needs from the machine that it runs on."""

from dataclasses import dataclass
from typing import Protocol

BRIGHTEST = 4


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


class Host(Protocol):
    """Called from the panel's loop, so nothing here may take long."""

    preferences: Preferences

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
    preferences = Preferences()

    def invitation(self) -> Invitation | None:
        return None

    def keep(self, preferences: Preferences) -> None:
        self.preferences = preferences

    def power_off(self) -> None:
        raise AssertionError("the menu offers no shutdown without a host")
