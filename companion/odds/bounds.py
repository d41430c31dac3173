"""Which of the counts that a figure rests on are only bounds."""

from collections.abc import Collection, Mapping

from msgspec import Struct

from companion import rules
from companion.rules import State

MOST_TO_COUNT = 3


class Count(Struct, frozen=True):
    """A count that is only a bound."""

    city: str
    colour: str


def bounds_that_matter(
    state: State, by_city: Mapping[tuple[str, str | None], float], short: Collection[str]
) -> tuple[Count, ...]:
    """Those of cities that may break out and of colours that may run out. No other can matter.

    A colour that may run out leads. After that the likeliest outbreak does, and then the fullest.
    """
    if state.outcome:
        return ()
    ranked = sorted(
        (colour not in short, -by_city.get((city, colour), 0), -count, city, colour)
        for colour, counts in state.cubes.items()
        for city, count in counts.items()
        if (colour in short or (city, colour) in by_city)
        and not rules.is_exact(state, city, colour)
    )
    return tuple(Count(city, colour) for *_, city, colour in ranked)
