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
from companion.odds.plan import Plan

# A card is its city's bit, or 0 if it can place nothing.
Pile = tuple[int, ...]
# The board, the outbreaks so far and the cities that had them, with its weight.
Paths = dict[tuple[int, int, int, int, int], int]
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
        self._by_cities: dict[int, int] = defaultdict(int)

    def add(self, ends: Paths, weight: int, most_cubes: int) -> None:
        for (one, two, three, outbreaks, cities), ways in ends.items():
            ways *= weight
            self.ways += ways
            self.by_outbreaks[outbreaks] += ways
            self._by_cities[cities] += ways
            if one.bit_count() + two.bit_count() + three.bit_count() <= most_cubes:
                self.supplied_by_outbreaks[outbreaks] += ways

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
            *_, paths = _draws(paths, piles[pile], size, chains, budget)
        cards, most = (piles[partial[0]], partial[2]) if partial else ((), 0)
        for count, ends in enumerate(_draws(paths, cards, most, chains, budget)):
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


def _draws(
    start: Paths,
    cards: Pile,
    most: int,
    chains: Chains,
    budget: Budget,
) -> Iterator[Paths]:
    """Where drawing 0, 1, 2 and so on of these cards leads, in every order."""
    yield start
    break_out = chains.break_out
    # Orders that use the same cards and reach the same board are followed once.
    by_used: dict[int, Paths] = {0: start}
    for remaining in reversed(range(min(most, len(cards)))):
        ends: Paths = defaultdict(int)
        following: dict[int, Paths] = defaultdict(lambda: defaultdict(int))
        for used, paths in by_used.items():
            budget.spend(len(paths) * len(cards))
            for index, card in enumerate(cards):
                if used >> index & 1:
                    continue
                onward = following[used | 1 << index] if remaining else ends
                for (one, two, three, outbreaks, cities), ways in paths.items():
                    if three & card:
                        one, two, three, chain = break_out(one, two, three, card)
                        onward[one, two, three, outbreaks + chain.bit_count(), cities | chain] += (
                            ways
                        )
                    else:
                        onward[
                            one | card, two | one & card, three | two & card, outbreaks, cities
                        ] += ways
        for paths in following.values():
            for path, ways in paths.items():
                ends[path] += ways
        by_used = following
        yield ends
