"""Every way that one colour's cards can fall in a turn.

A card places only its own colour, so the colours are independent once it is known which
epidemics are theirs and how many of the cards. All weights are whole numbers of ways.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cached_property
from math import factorial, perm, prod
from typing import NamedTuple

from companion.odds.boards import Board, Chains, bits, cubes_on
from companion.odds.budget import Budget
from companion.odds.draws import Ends, Pile, draw_all, draw_some
from companion.odds.plan import Plan
from companion.odds.variants import Stage, Variant, Variants
from companion.rules.content.kinds import Changes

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
    variants: Variants
    # The plan has the extra card that one of this colour's brings on.
    is_extended: bool = False


class Tally:
    """The weight of each result, for one share."""

    def __init__(self) -> None:
        # Of all the ways, those in which the step is as long as the plan has it.
        self.out_of = 0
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


ChainsFor = Callable[[Changes], Chains]


def colour_table(
    colour: Colour, plan: Plan, chains_for: ChainsFor, budget: Budget
) -> dict[Share, Tally]:
    table: dict[Share, Tally] = defaultdict(Tally)
    partial = plan.tops[-1] if plan.tops and plan.tops[-1][2] < plan.tops[-1][1] else None
    # Each place in the last pile is a way of its own, since only the last card brings no other.
    places = plan.tops[-1][2] if colour.is_extended else 1
    # Many of a strain's epidemics leave the same board for the step.
    known: dict[tuple[object, ...], list[Ends]] = {}
    for variant, share in colour.variants:
        chains, extends = chains_for(variant.rules), variant.rules.extra_card
        for start in _after_epidemics(colour, variant, plan, chains_for, budget):
            piles, paths = start.piles, {(*start.board, start.outbreaks, start.cities): 1}
            cards, most = (piles[partial[0]], partial[2]) if partial else ((), 0)
            counts = range(min(most, len(cards)) + 1)
            fitting = [_fitting(colour, extends, plan, piles, it, places) for it in counts]
            scale = share
            for pile, size, _ in plan.tops[:-1] if partial else plan.tops:
                # The same total weight however many of the pile's cards are this colour's.
                scale *= factorial(size) // factorial(len(piles[pile]))
                paths = draw_all(paths, piles[pile], chains, budget) if any(fitting) else paths
            needed = max((it for it in counts if fitting[it]), default=-1)
            if needed >= 0 and (key := (variant.rules, cards, needed, *paths.items())) not in known:
                known[key] = draw_some(paths, cards, needed, chains, budget)
            whole = prod(factorial(len(piles[it[0]])) for it in plan.tops if it is not partial)
            for count in counts:
                tally, weight = table[start.epidemics, count], scale * perm(most, most - count)
                tally.out_of += weight * places * whole * perm(len(cards), count)
                if fitting[count]:
                    tally.add(known[key][count], weight * fitting[count], start.most_cubes)
    return table


def _fitting(
    colour: Colour, extends: bool, plan: Plan, piles: tuple[Pile, ...], count: int, places: int
) -> int:
    """For how many of the last pile's places the step has the plan's length.

    `count` of this colour's cards come from a pile that is only partly drawn.
    """
    if not extends:
        return int(not colour.is_extended)
    *earlier, last = (
        len(piles[pile]) if taken == size else count for pile, size, taken in plan.tops
    )
    if not colour.is_extended:
        return int(not (any(earlier) or last))
    return places if any(earlier) or last > 1 else (places - 1) * last


class Start(NamedTuple):
    """How the infect step can begin."""

    # The epidemics that are this colour's, a bit each.
    epidemics: int
    piles: tuple[Pile, ...]
    board: Board
    outbreaks: int
    cities: int
    # More cubes on the board than this, and the supply has run out.
    most_cubes: int


def _after_epidemics(
    colour: Colour, variant: Variant, plan: Plan, chains_for: ChainsFor, budget: Budget
) -> list[Start]:
    """One for each choice of bottom cards."""
    starts = [Start(0, colour.piles, colour.board, 0, 0, cubes_on(colour.board) + colour.supply)]
    discard = colour.discard
    for number, ((source, _), stage) in enumerate(zip(plan.bottoms, variant.stages, strict=False)):
        before, starts, chains = starts, [], chains_for(stage.rules)
        for claimed, piles, board, outbreaks, cities, most in before:
            copied = len(piles[source]) + len(discard)
            budget.spend(max(STEPS_A_START, copied // 2) * (len(piles[source]) + 1))
            starts.append(Start(claimed, (*piles, discard), board, outbreaks, cities, most))
            for index, card in enumerate(piles[source]):
                rest = piles[source][:index] + piles[source][index + 1 :]
                stacked = (*piles[:source], rest, *piles[source + 1 :], (*discard, card))
                one, two, three, chain = chains.strike(board, card)
                total, own = (
                    outbreaks + stage.rules.outbreak_weight * chain.bit_count(),
                    1 << number,
                )
                starts.append(
                    Start(claimed | own, stacked, (one, two, three), total, cities | chain, most)
                )
        if stage.tops_up or stage.loses:
            starts = [_after_its_card(it, stage, colour.shielded) for it in starts]
        discard = ()
    return starts


def _after_its_card(start: Start, stage: Stage, shielded: int) -> Start:
    levels, most = list(start.board), start.most_cubes
    if stage.tops_up:
        levels[stage.tops_up] |= levels[stage.tops_up - 1] & ~shielded
    most -= min(stage.loses, max(most - cubes_on(start.board), 0))
    return start._replace(board=(levels[0], levels[1], levels[2]), most_cubes=most)
