"""Drawing one colour's cards from a pile in every order, following as few orders as it can."""

from collections import defaultdict
from functools import lru_cache
from math import comb, factorial

from companion.odds.boards import Chains
from companion.odds.budget import MOST_PATHS, Budget, TooLarge

# A card is its city's bit, or 0 if it can place nothing.
Pile = tuple[int, ...]
# The board, the outbreaks so far and the cities that had them, with its weight.
Paths = dict[tuple[int, int, int, int, int], int]
# The same, after the cards that are left to draw.
Midway = dict[tuple[int, int, int, int, int, int], int]
# All that matters once the last card is drawn: the outbreaks, their cities and the cubes out.
Ends = dict[tuple[int, int, int], int]
# Many copies make a pile's bits, and the counts of its orders, long numbers.
BITS_A_STEP = 200
STEPS_A_COPY = 2


def draw_all(start: Paths, cards: Pile, chains: Chains, budget: Budget) -> Paths:
    """Where drawing all of these cards leads, in every order."""
    pile = _Pile(cards, chains, budget)
    midway = pile.untouched(start)
    for drawn in range(len(cards)):
        budget.spend(len(midway) * pile.steps_a_path)
        midway = pile.draw_one(midway, drawn)
    return {path[1:]: ways for path, ways in midway.items()}


def draw_some(start: Paths, cards: Pile, most: int, chains: Chains, budget: Budget) -> list[Ends]:
    """How drawing 0, 1, 2 and so on of these cards ends, in every order.

    Most orders need not be followed. Where no card that is left can cause an outbreak, it is
    enough to count them; and so it is for a last card whose city has room.
    """
    pile, most = _Pile(cards, chains, budget), min(most, len(cards))
    break_out, full_run, weight = chains.break_out, chains.full_run, chains.rules.outbreak_weight
    if most > 1 and len(start) == 1 and chains.is_usual:
        pile.tell_apart_only(chains.at_risk(next(iter(start))[:3], cards, most))
    ends: list[Ends] = [defaultdict(int) for _ in range(most + 1)]
    midway, last, first_copies = pile.untouched(start), ends[most], pile.first_copies
    doubling = chains.rules.doubles_if_none
    for drawn in range(most or 1):
        budget.spend(len(midway) * pile.steps_a_path)
        # By the cards left that place no cube, one and two.
        calm: dict[tuple[int, int, int], Ends] = defaultdict(lambda: defaultdict(int))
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
            doubles = pile.copies_in(left, ~one).bit_count() if doubling else 0
            calm[undrawn - placing, placing - full.bit_count() - doubles, doubles][end] += ways
            while full and most:
                card = pile.city[full & -full]
                run = full_run(three, card) if chains.is_usual else card
                alike = full & run if left <= first_copies else pile.copies_in(full, run)
                full ^= alike
                ones, twos, threes, chain = break_out(one, two, three, card)
                out = ones.bit_count() + twos.bit_count() + threes.bit_count()
                total = outbreaks + weight * chain.bit_count()
                last[total, cities | chain, out] += ways * alike.bit_count()
        for cards_left, counted in calm.items():
            _count_calm(counted, cards_left, ends[drawn + 1 :])
        midway = pile.draw_one(risky, drawn)
    return ends


class _Pile:
    """The cards that place a cube, a bit each. A city's first copy has the city's own bit."""

    def __init__(self, cards: Pile, chains: Chains, budget: Budget) -> None:
        self._size, self._chains = len(cards), chains
        width = max(cards, default=0).bit_length()
        self.first_copies = (1 << width) - 1
        self.city: dict[int, int] = {}
        # By city, the bits of all its copies.
        self._copies: dict[int, int] = defaultdict(int)
        self._alike = 0
        for card in filter(None, cards):
            copy = card << width * self._copies[card].bit_count()
            self.city[copy] = card
            self._copies[card] |= copy
        if len(self.city) > len(self._copies):
            budget.spend(STEPS_A_COPY * len(cards))
        words = 1 + max(self.city, default=0).bit_length() // BITS_A_STEP
        self.steps_a_path = (
            len(self._copies) + cards.count(0) if words > 1 else len(cards)
        ) * words

    def tell_apart_only(self, cities: int) -> None:
        """Any other card adds a cube that changes nothing, so one can stand for the rest."""
        self._alike = self.copies_in(-1, ~cities)

    def untouched(self, paths: Paths) -> Midway:
        left = sum(self.city)
        return {(left, *path): ways for path, ways in paths.items()}

    def copies_in(self, left: int, cities: int) -> int:
        return left & sum(copies for city, copies in self._copies.items() if cities & city)

    def draw_one(self, paths: Midway, drawn: int) -> Midway:
        """Orders that leave the same cards and reach the same board are followed once."""
        onward: Midway = defaultdict(int)
        break_out, rules = self._chains.break_out, self._chains.rules
        weight, doubles = rules.outbreak_weight, -rules.doubles_if_none
        cards = [(copies, card) for card, copies in self._copies.items() if not card & self._alike]
        for path, ways in paths.items():
            if len(onward) > MOST_PATHS:
                raise TooLarge
            left, one, two, three, outbreaks, cities = path
            if blanks := self._size - drawn - left.bit_count():
                onward[path] += ways * blanks
            if alike := left & self._alike:
                card = self.city[copy := alike & -alike]
                added = one | card, two | one & card, three | two & card
                onward[left ^ copy, *added, outbreaks, cities] += ways * alike.bit_count()
            for copies, card in cards:
                if not (copy := left & copies):
                    continue
                orders = ways
                if copy != card:
                    # Any copy leaves the same cards, so the last stands for all.
                    orders, copy = ways * copy.bit_count(), 1 << copy.bit_length() - 1
                if three & card:
                    ones, twos, threes, chain = break_out(one, two, three, card)
                    total = outbreaks + weight * chain.bit_count()
                    onward[left ^ copy, ones, twos, threes, total, cities | chain] += orders
                else:
                    twos, threes = two | (one | doubles) & card, three | two & card
                    onward[left ^ copy, one | card, twos, threes, outbreaks, cities] += orders
        return onward


def _count_calm(reached: Ends, cards_left: tuple[int, int, int], later: list[Ends]) -> None:
    """No further card causes an outbreak."""
    for more, ends in enumerate(later, 1):
        for placed, orders in _calm_orders(more, *cards_left):
            for (outbreaks, cities, cubes), ways in reached.items():
                ends[outbreaks, cities, cubes + placed] += ways * orders


@lru_cache(maxsize=1024)
def _calm_orders(cards: int, blanks: int, singles: int, doubles: int) -> list[tuple[int, int]]:
    """The cubes that so many cards can place, each with its number of orders."""
    hands = (
        (one + 2 * two, comb(doubles, two) * comb(singles, one) * comb(blanks, cards - one - two))
        for two in range(min(cards, doubles) + 1)
        for one in range(cards - two + 1)
    )
    return [(cubes, ways * factorial(cards)) for cubes, ways in hands if ways]
