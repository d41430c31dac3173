"""The chances of outbreaks and of losing, from the colours' tables."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from math import lcm
from typing import NamedTuple

from companion.odds.budget import Budget
from companion.odds.outbreaks.bitboards import CityBits, chains_for
from companion.odds.outbreaks.colour_tables import ColourState, Share, Tally, colour_table
from companion.odds.outbreaks.draw_orders import DrawOrders
from companion.odds.outbreaks.variants import Variants, variants
from companion.odds.plan import Plan, plan
from companion.odds.situation import Situation, Turn
from companion.rules import Box
from companion.rules.content.kinds import Changes
from companion.rules.flow import cubes
from companion.rules.model.rule_values import shields

Weights = Mapping[Share, int]
Tables = dict[str | None, dict[Share, Tally]]


Rules = Mapping[str | None, Variants]


class Risk(NamedTuple):
    """A turn's results in whole numbers of ways, so that equal chances give equal floats."""

    # By the number of further outbreaks.
    outbreaks: Counter[int]
    # The same, counting only the turns in which no colour runs out.
    supplied: Counter[int]

    def exactly(self, outbreaks: int) -> float:
        return self.outbreaks[outbreaks] / self.outbreaks.total()

    def at_least(self, outbreaks: int) -> float:
        found = sum(ways for count, ways in self.outbreaks.items() if count >= outbreaks)
        return found / self.outbreaks.total()

    def expected(self) -> float:
        return sum(count * ways for count, ways in self.outbreaks.items()) / self.outbreaks.total()

    def out_of_cubes(self) -> float:
        return (self.outbreaks.total() - self.supplied.total()) / self.outbreaks.total()

    def loss(self, outbreaks_to_lose: int) -> float:
        safe = sum(ways for count, ways in self.supplied.items() if count < outbreaks_to_lose)
        return (self.outbreaks.total() - safe) / self.outbreaks.total()


class RiskCalculator:
    """Keeps each colour's table, so that a what-if works out only the colours that it changes."""

    def __init__(self, box: Box, budget: Budget) -> None:
        self._box = box
        self._bits = CityBits(box)
        self._draws: dict[tuple[int, Changes], DrawOrders] = {}
        self._budget = budget
        self._tables: dict[tuple[ColourState, Plan], dict[Share, Tally]] = {}

    def risk(self, now: Situation) -> Risk:
        outcomes = [
            (chance, whole, tables, _all_ways(tables, whole))
            for chance, whole, tables in self._outcomes(now)
        ]
        out_of = lcm(*(chance.denominator * ways for chance, _, _, ways in outcomes))
        risk = Risk(Counter(), Counter())
        for chance, whole, tables, ways in outcomes:
            weight = chance.numerator * out_of // (chance.denominator * ways)
            every = supplied = _add_up(tables, lambda tally: tally.by_outbreaks, whole, ways)
            if _may_run_out(tables):
                supplied = _add_up(tables, lambda tally: tally.supplied_by_outbreaks, whole, ways)
            for parts, total in ((every, risk.outbreaks), (supplied, risk.supplied)):
                for outbreaks, part in parts.items():
                    total[outbreaks] += weight * part
        return risk

    def by_city(self, now: Situation) -> dict[tuple[str, str | None], float]:
        """The chance that a city breaks out in each colour, and under None in any."""
        # Whole numbers over one denominator: as exact as fractions, and far quicker.
        shares: dict[tuple[str, str | None], int] = {}
        out_of = 1
        for chance, whole, tables in self._outcomes(now):
            plain = {
                colour: _each(table, lambda tally: tally.ways) for colour, table in tables.items()
            }
            ways = _combine(plain.values(), whole)
            scale = _all_ways(tables, whole) * chance.denominator
            shares = {key: share * scale for key, share in shares.items()}
            weight, out_of = chance.numerator * out_of, out_of * scale
            hits = {colour: _city_ways(colour, tables, plain, whole) for colour in tables}
            for city, colours in Counter(city for hit in hits.values() for city in hit).items():
                parts = {colour: hit[city] for colour, hit in hits.items() if city in hit}
                spared = (
                    {
                        share: tally.ways - tally.by_city.get(city, 0)
                        for share, tally in table.items()
                    }
                    for table in tables.values()
                )
                parts[None] = ways - _combine(spared, whole) if colours > 1 else sum(parts.values())
                for colour, part in parts.items():
                    key = self._bits.city[city], colour
                    shares[key] = shares.get(key, 0) + weight * part
        return {key: share / out_of for key, share in shares.items()}

    def short_colours(self, now: Situation) -> set[str]:
        """The colours whose cubes may run out."""
        short = set()
        for _, whole, tables in self._outcomes(now):
            if not _may_run_out(tables):
                continue
            plain = {
                colour: _each(table, lambda tally: tally.ways) for colour, table in tables.items()
            }
            for colour, table in tables.items():
                unsupplied = _each(table, lambda tally: sum(tally.short_by_outbreaks.values()))
                weights = {**plain, colour: unsupplied}.values()
                if colour and any(unsupplied.values()) and _combine(weights, whole):
                    short.add(colour)
        return short

    def _outcomes(self, now: Situation) -> Iterator[tuple[Fraction, Share, Tables]]:
        """Each way the turn can go, with its tables. A step that may be lengthened comes twice."""
        state = now.state
        for turn, chance in now.outcomes.items():
            rules = {colour: variants(state, colour, turn) for colour in (*state.box.colours, None)}
            # The longer goes first, since its draws hold the shorter's.
            if any(variant.rules.extra_card for variant, _ in rules[state.strain]):
                longer = Turn(turn.epidemics, turn.cards + 1)
                yield chance, *self._tables_for(now, longer, rules, is_extended=True)
            yield chance, *self._tables_for(now, turn, rules)

    def _tables_for(
        self, now: Situation, turn: Turn, rules: Rules, *, is_extended: bool = False
    ) -> tuple[Share, Tables]:
        steps = plan(tuple(map(len, reversed(now.groups))), len(now.discard), turn)
        self._budget.spend(len(self._box.infection_cards) + len(self._box.cubes) * turn.cards**2)
        reached = {pile for pile, *_ in (*steps.bottoms, *steps.tops)}
        # Leaving out the piles that stay untouched lets more what-ifs share a table.
        groups = [cards if pile in reached else () for pile, cards in enumerate(now.groups[::-1])]
        tables: Tables = {}
        colours = self._split(now, groups, now.discard if turn.epidemics else (), rules)
        if is_extended:
            colours = {
                name: colour._replace(extra_card="own" if name == now.state.strain else "other")
                for name, colour in colours.items()
            }
        for name, colour in colours.items():
            if (colour, steps) not in self._tables:
                draws = partial(self._draws_past, colour.shielded)
                self._tables[colour, steps] = colour_table(colour, steps, draws, self._budget)
            tables[name] = self._tables[colour, steps]
        _, size, taken = steps.tops[-1] if steps.tops else (0, 0, 0)
        return ((1 << len(steps.bottoms)) - 1, taken if taken < size else 0), tables

    def _draws_past(self, shielded: int, rules: Changes) -> DrawOrders:
        rules = rules._replace(extra_card=False, more_outbreaks=0)
        if (shielded, rules) not in self._draws:
            open_links = {city: links & ~shielded for city, links in self._bits.neighbours.items()}
            self._draws[shielded, rules] = DrawOrders(chains_for(open_links, rules), self._budget)
        return self._draws[shielded, rules]

    def _split(
        self, now: Situation, groups: list[tuple[str, ...]], discard: tuple[str, ...], rules: Rules
    ) -> dict[str | None, ColourState]:
        """Each colour's cubes and cards. Cards that are not cities go under None."""
        box, state = self._box, now.state
        guarded: dict[str | None, dict[str, int]] = {
            colour: shields(state, colour) for colour in box.colours
        }
        piles: dict[str | None, list[list[int]]] = defaultdict(lambda: [[] for _ in (*groups, ())])
        for pile, cards in enumerate((*groups, discard)):
            for card in cards:
                name = box.colour_of(card)
                live = name is not None and state.cures[name] != "eradicated"
                piles[name][pile].append(
                    self._bits.bit[card] if live and card not in guarded[name] else 0
                )
        colours = {}
        for name in dict.fromkeys((*box.colours, *piles)):
            *deck, discarded = map(tuple, piles[name])
            board = self._bits.board(state.cubes[name] if name else {})
            supply = cubes.supply(state, name) if name else 0
            shielded = sum(self._bits.bit[city] for city in guarded.get(name, ()))
            colours[name] = ColourState(
                board, supply, tuple(deck), discarded, shielded, rules[name]
            )
        return colours


def _all_ways(tables: Tables, whole: Share) -> int:
    return _combine((_each(table, lambda tally: tally.out_of) for table in tables.values()), whole)


def _may_run_out(tables: Tables) -> bool:
    return any(tally.short_by_outbreaks for table in tables.values() for tally in table.values())


def _each(table: Mapping[Share, Tally], weight: Callable[[Tally], int]) -> Weights:
    return {share: weight(tally) for share, tally in table.items()}


def _product(colours: Iterable[Weights], whole: Share) -> Weights:
    """The weight of each share that these colours can make up between them."""
    each = iter(colours)
    joint = next(each, {(0, 0): 1})
    for weights in each:
        merged: dict[Share, int] = defaultdict(int)
        for (epidemics, cards), ways in joint.items():
            for (more_epidemics, more_cards), more_ways in weights.items():
                if not epidemics & more_epidemics and cards + more_cards <= whole[1]:
                    merged[epidemics | more_epidemics, cards + more_cards] += ways * more_ways
        joint = merged
    return joint


def _combine(colours: Iterable[Weights], whole: Share) -> int:
    *others, last = colours
    joint = _product(others, whole)
    return sum(
        ways * joint.get((whole[0] ^ epidemics, whole[1] - cards), 0)
        for (epidemics, cards), ways in last.items()
    )


def _add_up(
    tables: Tables, counts: Callable[[Tally], Mapping[int, int]], whole: Share, ways: int
) -> dict[int, int]:
    """The weight of each total of outbreaks over all colours."""
    # With each weight as one wide digit of an integer, multiplying adds the outbreaks up.
    width = ways.bit_length()

    def packed(tally: Tally) -> int:
        return sum(part << width * outbreaks for outbreaks, part in counts(tally).items())

    total = _combine((_each(table, packed) for table in tables.values()), whole)
    digits = (total >> shift & (1 << width) - 1 for shift in range(0, total.bit_length(), width))
    return {outbreaks: part for outbreaks, part in enumerate(digits) if part}


def _city_ways(
    colour: str | None, tables: Tables, plain: Mapping[str | None, Weights], whole: Share
) -> dict[int, int]:
    others = _product((weights for name, weights in plain.items() if name != colour), whole)
    found: dict[int, int] = defaultdict(int)
    for (epidemics, cards), tally in tables[colour].items():
        if rest := others.get((whole[0] ^ epidemics, whole[1] - cards)):
            for city, ways in tally.by_city.items():
                found[city] += ways * rest
    return found
