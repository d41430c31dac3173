"""Cube counts as upper bounds, and supplies as lower bounds.

Play that nobody records only ever removes or blocks cubes, so the bounds always hold.
"""

from typing import Literal

from companion.rules.content import ROLES
from companion.rules.flow.draft import Draft
from companion.rules.model.box import CITY_LIMIT
from companion.rules.model.state import State
from companion.values import replace

Caveat = Literal["shielded", "none-left"]


def on_board(state: State, colour: str) -> int:
    return sum(state.cubes[colour].values())


def stock(state: State, colour: str) -> int:
    """The fewest cubes of a colour that the board and the supply can hold between them."""
    samples = sum(it.samples.count(colour) for it in state.players) if state.is_full else 0
    return state.box.cubes[colour] - state.cubes_lost.get(colour, 0) - samples


def spare(state: State, colour: str) -> int:
    """The fewest cubes of a colour that the supply can hold. Below 0, they may have run out."""
    by_board = stock(state, colour) - on_board(state, colour)
    return max(by_board, state.counted_supply.get(colour, by_board))


def supply(state: State, colour: str) -> int:
    return max(spare(state, colour), 0)


def is_exact(state: State, city: str, colour: str) -> bool:
    """Whether a count is known rather than a bound."""
    return (
        state.is_full
        or state.count(city, colour) == 0
        or state.phase == "setup"
        or (city, colour) in state.confirmed
    )


def supply_is_exact(state: State, colour: str) -> bool:
    return all(is_exact(state, city, colour) for city in state.cubes[colour])


def may_be_full(state: State) -> list[tuple[str, str]]:
    """Each city and colour whose bound is at the limit."""
    return [
        (city, colour)
        for colour, counts in state.cubes.items()
        for city, count in counts.items()
        if count == CITY_LIMIT
    ]


def is_checked(state: State) -> bool:
    """Whether it is known which cities are full."""
    return all(is_exact(state, *spot) for spot in may_be_full(state))


def caveats(state: State, colour: str) -> tuple[Caveat, ...]:
    """Why a cube of this colour might not be placed, for reasons that the companion cannot see."""
    if state.is_full or state.cures[colour] == "eradicated":
        return ()
    cured = state.cures[colour] == "cured"
    shielded = any(ROLES[role].powers.shields(cured=cured) for role in state.table.shields)
    found: dict[Caveat, bool] = {"shielded": shielded, "none-left": cured}
    return tuple(caveat for caveat, applies in found.items() if applies)


def set_count(draft: Draft, city: str, colour: str, count: int, *, confirmed: bool) -> None:
    state = draft.state
    counts = {**state.cubes[colour], city: count}
    if count == 0:
        del counts[city]
    others = tuple(pair for pair in state.confirmed if pair != (city, colour))
    draft.state = replace(
        draft.state,
        cubes={**state.cubes, colour: counts},
        confirmed=(*others, (city, colour)) if confirmed else others,
    )


def count_supply(draft: Draft, colour: str, cubes: int) -> None:
    draft.state = replace(draft.state, counted_supply={**draft.state.counted_supply, colour: cubes})


def spend(draft: Draft, colour: str, cubes: int) -> None:
    """Lowers a counted supply by cubes that may have been placed."""
    counted = draft.state.counted_supply.get(colour)
    if counted is not None:
        count_supply(draft, colour, counted - cubes)
