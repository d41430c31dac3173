"""Every way that one colour's cards can fall in a turn.

A card places only its own colour, so the colours are independent once it is known which
epidemics are theirs and how many of the cards. All weights are whole numbers of ways.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import cache, cached_property, partial
from math import factorial, perm
from typing import Literal, NamedTuple

from companion.odds.budget import Budget
from companion.odds.outbreaks.bitboards import Board, bits, cubes_on
from companion.odds.outbreaks.draw_orders import DrawOrders, Ends, Pile
from companion.odds.outbreaks.variants import EpidemicRules, Variants
from companion.odds.plan import Plan
from companion.rules.content.kinds import Changes

# Which of the turn's epidemics are this colour's, a bit each; and how many of the cards that
# come from a pile that is only partly drawn.
Share = tuple[int, int]
# Whose card brings on the extra card, if the plan has one.
ExtraCard = Literal["own", "other"] | None
# What following one choice of bottom cards costs, before any card is drawn.
STEPS_A_START = 20


class ColourState(NamedTuple):
    board: Board
    supply: int
    piles: tuple[Pile, ...]
    discard: Pile
    shielded: int
    variants: Variants
    extra_card: ExtraCard = None


class Start(NamedTuple):
    """One colour's position after the epidemics, as the infect step begins."""

    # The epidemics that are this colour's, a bit each.
    epidemics: int
    piles: tuple[Pile, ...]
    board: Board
    outbreaks: int
    cities: int
    # More cubes on the board than this, and the supply has run out.
    most_cubes: int


class Tally:
    """The weight of each result, for one share."""

    def __init__(self) -> None:
        # Of all the ways, those in which the step is as long as the plan has it.
        self.out_of = 0
        self.by_outbreaks: dict[int, int] = defaultdict(int)
        self.short_by_outbreaks: dict[int, int] = defaultdict(int)
        self._by_cities: dict[int, int] = defaultdict(int)

    def add(self, start: Start, ends: Ends, weight: int, outbreak_weight: int) -> None:
        _, _, _, before, struck, most_cubes = start
        by_outbreaks, by_cities = self.by_outbreaks, self._by_cities
        for (in_step, cities, cubes), ways in ends.items():
            ways, outbreaks = ways * weight, before + outbreak_weight * in_step
            by_outbreaks[outbreaks] += ways
            by_cities[struck | cities] += ways
            if cubes > most_cubes:
                self.short_by_outbreaks[outbreaks] += ways

    @cached_property
    def ways(self) -> int:
        return sum(self.by_outbreaks.values())

    @property
    def supplied_by_outbreaks(self) -> dict[int, int]:
        short = self.short_by_outbreaks
        return {count: ways - short.get(count, 0) for count, ways in self.by_outbreaks.items()}

    @cached_property
    def by_city(self) -> Mapping[int, int]:
        found: dict[int, int] = defaultdict(int)
        for cities, ways in self._by_cities.items():
            for city in bits(cities):
                found[city] += ways
        return found


DrawsFor = Callable[[Changes], DrawOrders]


def colour_table(
    colour: ColourState, plan: Plan, draws_for: DrawsFor, budget: Budget
) -> dict[Share, Tally]:
    """The colour's results for each share that it can have of the plan's epidemics and cards."""
    table: dict[Share, Tally] = defaultdict(Tally)
    is_partial = bool(plan.tops) and plan.tops[-1][2] < plan.tops[-1][1]
    weights_for = cache(partial(_weights, plan, colour.extra_card))
    for rules, starts in _starts(colour, plan, draws_for, budget).items():
        draws, outbreak_weight = draws_for(rules), rules.outbreak_weight
        for start, share in starts.items():
            needed, weights = weights_for(rules.extra_card, tuple(map(len, start.piles)))
            whole, part = (start.piles[:-1], start.piles[-1]) if is_partial else (start.piles, ())
            ends = draws.ends(start.board, whole, part, needed) if needed >= 0 else []
            for count, (out_of, fitting) in enumerate(weights):
                tally = table[start.epidemics, count]
                tally.out_of += share * out_of
                if fitting:
                    tally.add(start, ends[count], share * fitting, outbreak_weight)
    return table


def _weights(
    plan: Plan, extra_card: ExtraCard, extends: bool, own: tuple[int, ...]
) -> tuple[int, list[tuple[int, int]]]:
    """For each count of this colour's cards from a partly drawn pile, two weights.

    One is of all ways together, the other of each order in which the step has the plan's length.
    Before them comes the highest count that has such an order. `own` has its cards in each pile.
    """
    scale, orders, most, last = 1, 1, 0, 0
    for cards, (_, size, taken) in zip(own, plan.tops, strict=True):
        if taken < size:
            most, last = taken, cards
        else:
            # The same total weight however many of the pile's cards are this colour's.
            scale, orders = scale * factorial(size) // factorial(cards), orders * factorial(cards)
    # Each place in the last pile is a way of its own, since only the last card brings no other.
    is_extended, in_all = extra_card == "own", sum(taken for _, _, taken in plan.tops)
    places, weights = plan.tops[-1][2] if is_extended else 1, []
    for count in range(min(most, last) + 1):
        weight, drawn = scale * perm(most, most - count), (*own[:-1], count) if most else own
        fitting = _fitting(is_extended, drawn, places) if extends else not is_extended
        if extra_card == "other" and sum(drawn) == in_all:
            fitting = 0
        weights.append((weight * places * orders * perm(last, count), weight * fitting))
    return max((count for count, pair in enumerate(weights) if pair[1]), default=-1), weights


def _fitting(is_extended: bool, drawn: tuple[int, ...], places: int) -> int:
    """For how many of the last pile's places a colour that brings a card fits the plan."""
    if not is_extended:
        return not any(drawn)
    *earlier, last = drawn
    return places if any(earlier) or last > 1 else (places - 1) * last


def _starts(
    colour: ColourState, plan: Plan, draws_for: DrawsFor, budget: Budget
) -> dict[Changes, Counter[Start]]:
    """Each start with its weight, by the step's rules. It keeps only the piles that are reached."""
    found: dict[Changes, Counter[Start]] = defaultdict(Counter)

    @cache
    def after(stages: tuple[EpidemicRules, ...]) -> list[Start]:
        return [
            Start(
                start.epidemics, tuple([start.piles[pile] for pile, _, _ in plan.tops]), *start[2:]
            )
            for start in _after_epidemics(colour, stages, plan, draws_for, budget)
        ]

    for (stages, rules), share in colour.variants:
        starts = found[rules]
        for start in after(stages):
            starts[start] += share
    return found


def _after_epidemics(
    colour: ColourState,
    stages: tuple[EpidemicRules, ...],
    plan: Plan,
    draws_for: DrawsFor,
    budget: Budget,
) -> list[Start]:
    """A start for each choice of the epidemics' bottom cards."""
    starts = [Start(0, colour.piles, colour.board, 0, 0, cubes_on(colour.board) + colour.supply)]
    discard = colour.discard
    for number, ((source, _), stage) in enumerate(zip(plan.bottoms, stages, strict=False)):
        before, starts, chains = starts, [], draws_for(stage.rules).chains
        weight, own = stage.rules.outbreak_weight, 1 << number
        for claimed, piles, board, outbreaks, cities, most in before:
            copied = len(piles[source]) + len(discard)
            budget.spend(max(STEPS_A_START, copied // 2) * (len(piles[source]) + 1))
            starts.append(Start(claimed, (*piles, discard), board, outbreaks, cities, most))
            for index, card in enumerate(piles[source]):
                rest = piles[source][:index] + piles[source][index + 1 :]
                stacked = (*piles[:source], rest, *piles[source + 1 :], (*discard, card))
                one, two, three, chain = chains.strike(board, card)
                total = outbreaks + weight * chain.bit_count()
                starts.append(
                    Start(claimed | own, stacked, (one, two, three), total, cities | chain, most)
                )
        if stage.tops_up or stage.loses:
            starts = [_after_strain_card(start, stage, colour.shielded) for start in starts]
        discard = ()
    return starts


def _after_strain_card(start: Start, stage: EpidemicRules, shielded: int) -> Start:
    levels, most = list(start.board), start.most_cubes
    if stage.tops_up:
        levels[stage.tops_up] |= levels[stage.tops_up - 1] & ~shielded
    most -= min(stage.loses, max(most - cubes_on(start.board), 0))
    return start._replace(board=(levels[0], levels[1], levels[2]), most_cubes=most)
