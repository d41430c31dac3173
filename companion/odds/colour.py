"""Every way that one colour's cards can fall in a turn.

A card places only its own colour, so the colours are independent once it is known which
epidemics are theirs and how many of the cards. All weights are whole numbers of ways.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from math import comb, factorial, perm
from typing import NamedTuple

from companion.odds.boards import Board, Chains, bits, cubes_on
from companion.odds.budget import Budget
from companion.odds.plan import Plan

# A card is its city's bit, or 0 if it can place nothing.
Pile = tuple[int, ...]
# The board, the outbreaks so far and the cities that had them, with its weight.
Paths = dict[tuple[int, int, int, int, int], int]
# The same, after the cards that are left to draw.
Midway = dict[tuple[int, int, int, int, int, int], int]
# All that matters once the last card is drawn: the outbreaks, their cities and the cubes out.
Ends = dict[tuple[int, int, int], int]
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
            paths = _draw_all(paths, piles[pile], chains, budget)
        cards, most = (piles[partial[0]], partial[2]) if partial else ((), 0)
        for count, ends in enumerate(_draw_some(paths, cards, most, chains, budget)):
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


def _draw_all(start: Paths, cards: Pile, chains: Chains, budget: Budget) -> Paths:
    """Where drawing all of these cards leads, in every order."""
    pile = _Pile(cards, chains)
    midway = pile.untouched(start)
    for drawn in range(len(cards)):
        budget.spend(len(midway) * len(cards))
        midway = pile.draw_one(midway, drawn)
    return {path[1:]: ways for path, ways in midway.items()}


def _draw_some(start: Paths, cards: Pile, most: int, chains: Chains, budget: Budget) -> list[Ends]:
    """How drawing 0, 1, 2 and so on of these cards ends, in every order.

    Most orders need not be followed. Where no card that is left can cause an outbreak, it is
    enough to count them; and so it is for a last card whose city has room.
    """
    pile, most, break_out = _Pile(cards, chains), min(most, len(cards)), chains.break_out
    ends: list[Ends] = [defaultdict(int) for _ in range(most + 1)]
    midway, last, first_copies = pile.untouched(start), ends[most], pile.first_copies
    for drawn in range(most or 1):
        budget.spend(len(midway) * len(cards))
        # By the cards left that place a cube, and those that do not.
        calm: dict[tuple[int, int], Ends] = defaultdict(lambda: defaultdict(int))
        now, risky, is_last, undrawn = ends[drawn], {}, drawn + 1 >= most, len(cards) - drawn
        for path, ways in midway.items():
            left, one, two, three, outbreaks, cities = path
            end = outbreaks, cities, one.bit_count() + two.bit_count() + three.bit_count()
            now[end] += ways
            full = left & three if left <= first_copies else pile.copies_in(left, three)
            if not is_last and (full or left > first_copies):
                risky[path] = ways
                continue
            placing = left.bit_count()
            calm[placing - full.bit_count(), undrawn - placing][end] += ways
            while full and most:
                copy = full & -full
                full ^= copy
                ones, twos, threes, chain = break_out(one, two, three, pile.city[copy])
                out = ones.bit_count() + twos.bit_count() + threes.bit_count()
                last[outbreaks + chain.bit_count(), cities | chain, out] += ways
        for (placing, blanks), counted in calm.items():
            _count_calm(counted, placing, blanks, ends[drawn + 1 :])
        midway = pile.draw_one(risky, drawn)
    return ends


class _Pile:
    """The cards that place a cube, a bit each. A city's first copy has the city's own bit."""

    def __init__(self, cards: Pile, chains: Chains) -> None:
        self._size, self._chains = len(cards), chains
        width = max(cards, default=0).bit_length()
        self.first_copies = (1 << width) - 1
        self.city: dict[int, int] = {}
        for card in filter(None, cards):
            copy = card
            while copy in self.city:
                copy <<= width
            self.city[copy] = card

    def untouched(self, paths: Paths) -> Midway:
        left = sum(self.city)
        return {(left, *path): ways for path, ways in paths.items()}

    def copies_in(self, left: int, cities: int) -> int:
        return sum(copy for copy, city in self.city.items() if left & copy and cities & city)

    def draw_one(self, paths: Midway, drawn: int) -> Midway:
        """Orders that leave the same cards and reach the same board are followed once."""
        onward: Midway = defaultdict(int)
        break_out, cards = self._chains.break_out, self.city.items()
        for path, ways in paths.items():
            left, one, two, three, outbreaks, cities = path
            if blanks := self._size - drawn - left.bit_count():
                onward[path] += ways * blanks
            for copy, card in cards:
                if not left & copy:
                    continue
                if three & card:
                    ones, twos, threes, chain = break_out(one, two, three, card)
                    total = outbreaks + chain.bit_count()
                    onward[left ^ copy, ones, twos, threes, total, cities | chain] += ways
                else:
                    twos, threes = two | one & card, three | two & card
                    onward[left ^ copy, one | card, twos, threes, outbreaks, cities] += ways
        return onward


def _count_calm(reached: Ends, placing: int, blanks: int, later: list[Ends]) -> None:
    """Each further card adds one cube or none."""
    for more, ends in enumerate(later, 1):
        for placed in range(max(more - blanks, 0), min(more, placing) + 1):
            orders = comb(more, placed) * perm(placing, placed) * perm(blanks, more - placed)
            for (outbreaks, cities, cubes), ways in reached.items():
                ends[outbreaks, cities, cubes + placed] += ways * orders
