"""One colour's cubes as bit masks, a bit to a city, so that a whole chain is a few operations.

The engine resolves a card by asking the players. This takes every tracked count as true, and the
tests hold the two to the same results.
"""

from collections.abc import Iterator, Mapping, Sequence

from companion.rules import Box
from companion.rules.content.kinds import USUAL, Changes

# The cities with at least one, two and three cubes.
Board = tuple[int, int, int]
# The cities outside a chain that it offers at least one, two, three and four cubes.
Spill = tuple[int, int, int, int]


class CityBits:
    def __init__(self, box: Box) -> None:
        self.bit = {city: 1 << index for index, city in enumerate(box.cities)}
        self.city = {bit: city for city, bit in self.bit.items()}
        self.neighbours = {
            self.bit[name]: sum(self.bit[link] for link in city.links)
            for name, city in box.cities.items()
        }

    def board(self, counts: Mapping[str, int]) -> Board:
        one, two, three = (
            sum(self.bit[city] for city, count in counts.items() if count >= level)
            for level in (1, 2, 3)
        )
        return one, two, three


def bits(mask: int) -> Iterator[int]:
    while mask:
        bit = mask & -mask
        yield bit
        mask ^= bit


def cubes_on(board: Board) -> int:
    return board[0].bit_count() + board[1].bit_count() + board[2].bit_count()


class Chains:
    """Resolves outbreaks. The same few chains recur all through a turn, so it remembers them."""

    def __init__(self, neighbours: Mapping[int, int], rules: Changes = USUAL) -> None:
        self.rules = rules
        self._neighbours = neighbours
        self._spills: dict[int, Spill] = {}
        self._full_runs: dict[tuple[int, int], int] = {}

    def break_out(self, one: int, two: int, three: int, city: int) -> tuple[int, int, int, int]:
        """The board after a full city's outbreak, and the cities in its chain."""
        chain = self._full_runs.get((three, city)) or self._full_run(three, city)
        while True:
            once, twice, thrice, more = self._spills.get(chain) or self._spill(chain)
            overflow = three & once | two & twice | one & thrice | more
            if not overflow:
                return (
                    chain | one | once,
                    chain | two | one & once | twice,
                    chain | three | two & once | one & twice | thrice,
                    chain,
                )
            chain |= overflow

    def strike(self, board: Board, city: int) -> tuple[int, int, int, int]:
        """The board after an epidemic in this city, and the cities in any chain."""
        one, two, three = board
        filled = (one | city, two | city, three | city)
        return self.break_out(*filled, city) if one & city else (*filled, 0)

    def at_risk(self, board: Board, cards: Sequence[int], most: int) -> int:
        """A superset of the cities that can break out within `most` of these cards."""
        (one, two, three), risky, doubles = board, 0, -self.rules.doubles_if_none
        for card in cards:
            risky |= three & card
            one, two, three = one | card, two | (one | doubles) & card, three | two & card
        while risky:
            once, twice, thrice, more = self._spills.get(risky) or self._spill(risky)
            # Each card that starts a chain can bring a cube from each neighbour at risk.
            chains = min(most, sum(1 for card in cards if card & risky)) * self.rules.spill
            overflow = (
                three & once | two & twice | one & thrice | more,
                two & once | twice,
                one & once | twice,
                once,
            )[min(chains, 4) - 1]
            if not overflow:
                break
            risky |= overflow
        return risky

    def around(self, cities: int) -> int:
        return (self._spills.get(cities) or self._spill(cities))[0]

    def full_run(self, three: int, city: int) -> int:
        """The cities whose outbreak has the same result as this one's."""
        return self._full_runs.get((three, city)) or self._full_run(three, city)

    def _full_run(self, three: int, chain: int) -> int:
        """The full cities that are joined to this one through other full cities."""
        key = three, chain
        while joined := three & (self._spills.get(chain) or self._spill(chain))[0]:
            chain |= joined
        self._full_runs[key] = chain
        return chain

    def _spill(self, chain: int) -> Spill:
        once = twice = thrice = more = 0
        for city in bits(chain):
            reached = self._neighbours[city] & ~chain
            more |= thrice & reached
            thrice |= twice & reached
            twice |= once & reached
            once |= reached
        spill = self._spills[chain] = (once, twice, thrice, more)
        return spill


class AlteredChains(Chains):
    """For a colour whose first outbreak offers two cubes, or whose outbreaks start no others."""

    def break_out(self, one: int, two: int, three: int, city: int) -> tuple[int, int, int, int]:
        chain, near = city, self._neighbours[city] if self.rules.spills_two else 0
        while True:
            once, twice, thrice, more = self._spills.get(chain) or self._spill(chain)
            again = near & ~chain
            twice, thrice, more = twice | again, thrice | twice & again, more | thrice & again
            overflow = three & once | two & twice | one & thrice | more
            if self.rules.stops_chains or not overflow:
                threes = chain | three | two & once | one & twice | thrice
                return chain | one | once, chain | two | one & once | twice, threes, chain
            chain |= overflow

    def full_run(self, three: int, city: int) -> int:
        return city


def chains_for(neighbours: Mapping[int, int], rules: Changes) -> Chains:
    is_altered = rules.spills_two or rules.stops_chains
    return (AlteredChains if is_altered else Chains)(neighbours, rules)
