"""How a game's epidemics were spaced, against every other way that its piles could have lain.

Of two spacings, the crueller has the fewest turns between its closest two epidemics. Where that is
the same, it has that gap more often.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from math import prod

from msgspec import Struct

# For one epidemic: by turn, how many of its pile's cards were drawn then.
Places = Mapping[int, int]


class Spacing(Struct, frozen=True):
    # In turns, and 0 for two in one draw.
    closest: int
    # The shares of the shuffles that this one was crueller than, and kinder than.
    crueller_than: Fraction
    kinder_than: Fraction

    @property
    def percentile(self) -> Fraction:
        """The percentile of cruelty, with equal shuffles counted half."""
        return 50 * (1 + self.crueller_than - self.kinder_than)


def spacing(turns: Sequence[int], piles: Sequence[Places]) -> Spacing | None:
    """Ranks the epidemics' turns. None for fewer than two, or one that its pile cannot hold."""
    if not 2 <= len(turns) <= len(piles):
        return None
    piles = piles[: len(turns)]
    if not all(turn in pile for turn, pile in zip(turns, piles, strict=True)):
        return None
    gaps = [later - earlier for earlier, later in pairwise(turns)]
    closest, total = min(gaps), prod(sum(pile.values()) for pile in piles)
    ways, times = _none_closer(piles, closest), gaps.count(closest)
    kinder = sum(count for often, count in ways.items() if often < times)
    return Spacing(closest, Fraction(kinder, total), Fraction(total - kinder - ways[times], total))


def _none_closer(piles: Sequence[Places], gap: int) -> Counter[int]:
    """Counts the shuffles with no gap below `gap`, by how many of their gaps equal it."""
    ways = Counter({(turn, 0): cards for turn, cards in piles[0].items()})
    for pile in piles[1:]:
        earlier, ways = ways, Counter()
        for (last, often), count in earlier.items():
            for turn, cards in pile.items():
                if turn - last >= gap:
                    ways[turn, often + (turn - last == gap)] += count * cards
    by_times: Counter[int] = Counter()
    for (_, often), count in ways.items():
        by_times[often] += count
    return by_times
