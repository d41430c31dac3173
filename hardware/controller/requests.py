"""What a press can ask of the live game."""

from dataclasses import dataclass

from companion.rules import Command, NewGame


@dataclass(frozen=True)
class Play:
    """One transaction and one undo step."""

    commands: tuple[Command, ...]
    revision: int


@dataclass(frozen=True)
class Start:
    new_game: NewGame


Request = Play | Start
