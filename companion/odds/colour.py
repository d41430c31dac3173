"""Every way that one colour's cards can fall in a turn.

A card places only its own colour, so the colours are independent once it is known which
epidemics are theirs and how many of the cards. All weights are whole numbers of ways.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from math import factorial
from typing import NamedTuple

from companion.odds.boards import Board, Chains, bits, cubes_on
from companion.odds.budget import Budget
from companion.odds.draws import Ends, Paths, Pile, draw_all, draw_some
from companion.odds.plan import Plan

# Which of the turn's epidemics are this colour's, a bit each; and how many of the cards that
# come from a pile that is only partly drawn.
Share = tuple[int, int]
# What following one choice of bottom cards costs, before any card is drawn.
STEPS_A_START = 20


class Colour(NamedTuple):
    board: Board
    supply: int
    piles: tuple[Pile, ...]
    discard: Pile
    shielded: int


class Tally:
    """The weight of each result, for one share."""

    def __init__(self) -> None:
        self.ways = 0
        self.by_outbreaks: dict[int, int] = defaultdict(int)
        self.supplied_by_outbreaks: dict[int, int] = defaultdict(int)
        self.may_run_out = False
        self._by_cities: dict[int, int] = defaultdict(int)

    def add(self, ends: Ends, weight: int, most_cubes: int) -> None:
        for (outbreaks, cities, cubes), ways in ends.items():
            ways *= weight
            self.ways += ways
            self.by_outbreaks[outbreaks] += ways
            self._by_cities[cities] += ways
            if cubes <= most_cubes:
                self.supplied_by_outbreaks[outbreaks] += ways
            else:
                self.may_run_out = True

    @cached_property
    def by_city(self) -> Mapping[int, int]:
        found: dict[int, int] = defaultdict(int)
        for cities, ways in self._by_cities.items():
            for city in bits(cities):
                found[city] += ways
        return found


def colour_table(colour: Colour, plan: Plan, chains: Chains, budget: Budget) -> dict[Share, Tally]:
    table: dict[Share, Tally] = defaultdict(Tally)
    most_cubes = cubes_on(colour.board) + colour.supply
    partial = plan.tops[-1] if plan.tops and plan.tops[-1][2] < plan.tops[-1][1] else None
    for epidemics, piles, paths in _after_epidemics(colour, plan, chains, budget):
        scale = 1
        for pile, size, _ in plan.tops[:-1] if partial else plan.tops:
            # The same total weight however many of the pile's cards are this colour's.
            scale *= factorial(size) // factorial(len(piles[pile]))
            paths = draw_all(paths, piles[pile], chains, budget)
        cards, most = (piles[partial[0]], partial[2]) if partial else ((), 0)
        for count, ends in enumerate(draw_some(paths, cards, most, chains, budget)):
            weight = scale * factorial(most) // factorial(count)
            table[epidemics, count].add(ends, weight, most_cubes)
    return table


def _after_epidemics(
    colour: Colour, plan: Plan, chains: Chains, budget: Budget
) -> Iterator[tuple[int, tuple[Pile, ...], Paths]]:
    """Each choice of bottom cards: which epidemics it claims, the piles, and the board."""
    futures = [(0, colour.piles, colour.board, 0, 0)]
    discard = colour.discard
    for number, (source, _) in enumerate(plan.bottoms):
        before, futures = futures, []
        for claimed, piles, board, outbreaks, cities in before:
            budget.spend(STEPS_A_START * (len(piles[source]) + 1))
            futures.append((claimed, (*piles, discard), board, outbreaks, cities))
            for index, card in enumerate(piles[source]):
                rest = piles[source][:index] + piles[source][index + 1 :]
                stacked = (*piles[:source], rest, *piles[source + 1 :], (*discard, card))
                one, two, three, chain = chains.strike(board, card)
                struck = (one, two, three)
                total = outbreaks + chain.bit_count()
                futures.append((claimed | 1 << number, stacked, struck, total, cities | chain))
        discard = ()
    for claimed, piles, board, outbreaks, cities in futures:
        yield claimed, piles, {(*board, outbreaks, cities): 1}
