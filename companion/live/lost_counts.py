"""Giving back the counts that a mistaken eradication wiped. Left at 0, they would hide outbreaks.

They go into the logged command, as the dealer's cards do, so that a record replays without them
being looked up.
"""

from collections.abc import Callable, Iterable
from itertools import pairwise

from companion.rules import Command, State
from companion.rules.commands import Eradicate, SetCubes, SetCure
from companion.storage.model import Entry
from companion.values import replace

History = Callable[[], Iterable[Entry]]


def with_lost_counts(state: State, command: Command, history: History) -> list[Command]:
    """The command, completed if it says that an eradicated colour is still about."""
    if not (
        isinstance(command, SetCure | SetCubes)
        and state.cures.get(command.colour) == "eradicated"
        and state.tracks_cubes
    ):
        return [command]
    if isinstance(command, SetCure):
        if command.status == "eradicated" or command.cubes:
            return [command]
        return [replace(command, cubes=_wiped(command.colour, history))]
    if command.cubes and command.force and (counts := _wiped(command.colour, history)):
        return [SetCure(command.colour, "cured", counts), command]
    return [command]


def _wiped(colour: str, history: History) -> dict[str, int]:
    counts: dict[str, int] = {}
    for before, play in pairwise(history()):
        if before.state.cures[colour] != "eradicated":
            # Otherwise the engine saw the last cube go, and the zeros are true.
            declared = any(isinstance(it, Eradicate | SetCure) for it in play.commands)
            counts = before.state.cubes[colour] if declared else {}
    return counts
