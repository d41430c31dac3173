"""What a press can ask of the live game or the machine."""

from dataclasses import dataclass

from companion.rules import Command, NewGame
from hardware.host import Preferences


@dataclass(frozen=True)
class Play:
    """One transaction and one undo step."""

    commands: tuple[Command, ...]
    revision: int


@dataclass(frozen=True)
class GoOn:
    """Moves every screen on, as far as this beat of the narration."""

    revision: int
    to: int


@dataclass(frozen=True)
class Rewind:
    """Takes this turn's infect step back, for a late epidemic."""

    revision: int


@dataclass(frozen=True)
class Start:
    new_game: NewGame


@dataclass(frozen=True)
class Resume:
    game: int


@dataclass(frozen=True)
class Keep:
    preferences: Preferences


@dataclass(frozen=True)
class PowerOff:
    pass


Request = Play | GoOn | Rewind | Start | Resume | Keep | PowerOff
