"""The cities to watch, which needs no count from the players."""

from collections.abc import Mapping

from msgspec import Struct

from companion.rules import State
from companion.rules.flow.cubes import may_be_full
from companion.rules.model.rule_values import shields


class Watched(Struct, frozen=True):
    city: str
    colour: str
    # That its card comes up in this turn's infect step.
    chance: float


def watch_list(state: State, drawn: Mapping[str, float]) -> tuple[Watched, ...]:
    """Those that may be full and can come up, likeliest first."""
    if state.phase == "setup":
        return ()
    fifth = state.table.fifth
    watched = [
        Watched(city, colour, drawn[city])
        for city, colour in may_be_full(state)
        if colour in (state.box.colour_of(city), fifth and fifth.colour)
        and drawn.get(city)
        and city not in shields(state, colour)
    ]
    return tuple(sorted(watched, key=lambda it: (-it.chance, it.city)))
