"""What a press can ask of the live game or the machine."""

from dataclasses import dataclass
from typing import Any

from companion.rules import Command, NewGame
from hardware.host import Preferences, Wish


@dataclass(frozen=True)
class Play:
    """One transaction and one undo step."""

    commands: tuple[Command, ...]
    revision: int
    whole_step: bool = False


@dataclass(frozen=True)
class GoOn:
    """Moves every screen on, as far as this beat of the narration."""

    revision: int
    to: int


@dataclass(frozen=True)
class GoBack:
    revision: int


@dataclass(frozen=True)
class Rewind:
    """Takes the latest infect step back, for a late epidemic."""

    revision: int


@dataclass(frozen=True)
class Start:
    new_game: NewGame


@dataclass(frozen=True)
class ChangeHabits:
    changes: dict[str, Any]


@dataclass(frozen=True)
class Resume:
    game: int


@dataclass(frozen=True)
class PlayAgain:
    game: int


@dataclass(frozen=True)
class Keep:
    preferences: Preferences


@dataclass(frozen=True)
class PowerOff:
    pass


@dataclass(frozen=True)
class SwitchHotspot:
    wish: Wish
    leaving: str | None = None


Request = (
    Play
    | GoOn
    | GoBack
    | Rewind
    | Start
    | ChangeHabits
    | Resume
    | PlayAgain
    | Keep
    | PowerOff
    | SwitchHotspot
)
