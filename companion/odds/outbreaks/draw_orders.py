"""Drawing one colour's cards from a pile in every order, following as few orders as it can."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from math import comb, factorial, perm

from companion.odds.budget import MOST_PATHS, Budget, TooLarge
from companion.odds.outbreaks.bitboards import Board, Chains, cubes_on

# A card is its city's bit, or 0 if it can place nothing.
Pile = tuple[int, ...]
# The board, the outbreaks so far and the cities that had them, with its weight.
Paths = dict[tuple[int, int, int, int, int], int]
# The same, after the cards that are left to draw.
Midway = dict[tuple[int, int, int, int, int, int], int]
# All that matters once the last card is drawn: the outbreaks, their cities and the cubes out.
Ends = dict[tuple[int, int, int], int]
# The board, the piles that are drawn whole, and the one that is drawn in part.
Position = tuple[Board, tuple[Pile, ...], Pile]
# Many copies make a pile's bits, and the counts of its orders, long numbers.
BITS_A_STEP = 200
STEPS_A_COPY = 2
ENDS_A_STEP = 4
MOST_REMEMBERED = 4096


class DrawOrders:
    """Counts the orders in which cards can be drawn, and their results, under one set of rules.

    Most cards only add cubes that change nothing else, and are counted. The few that are left
    recur all through a turn, so it remembers where they lead.
    """

    def __init__(self, chains: Chains, budget: Budget) -> None:
        self.chains, self._budget = chains, budget
        self._known: dict[Position, list[Ends]] = {}

    def ends(self, board: Board, whole: tuple[Pile, ...], part: Pile, most: int) -> list[Ends]:
        """How the whole piles end, with 0, 1, 2 and so on to at least `most` cards of one more."""
        return self._remembered(self._work_out, (board, whole, part if most else ()), most)

    def _remembered(self, work: Callable[..., list[Ends]], key: Position, most: int) -> list[Ends]:
        if len(ends := self._known.get(key, [])) <= most:
            if len(self._known) >= MOST_REMEMBERED:
                self._known.clear()
            ends = self._known[key] = work(*key, most)
        return ends

    def _work_out(self, board: Board, whole: tuple[Pile, ...], part: Pile, most: int) -> list[Ends]:
        cards = sum(whole, part)
        matters = self._cities_that_matter(board, cards, len(cards) - len(part) + most)
        doubles = ~board[0] if self.chains.rules.doubles_if_none else 0
        kept = board[0] & matters, board[1] & matters, board[2] & matters
        cubes, orders, piles = cubes_on(board) - cubes_on(kept), 1, []
        for pile in whole:
            followed, (none, one, two) = _partition(pile, matters, doubles)
            cubes, orders = cubes + one + 2 * two, orders * perm(len(pile), none + one + two)
            piles.append(followed)
        followed, counted = _partition(part, matters, doubles)
        position, deepest = (kept, tuple(piles), followed), min(most, len(followed))
        ends: list[Ends] = [defaultdict(int) for _ in range(most + 1)]
        for drawn, reached in enumerate(self._remembered(self._follow, position, deepest)):
            for total in range(drawn, min(most, drawn + sum(counted)) + 1):
                for placed, others in _safe_orders(total - drawn, *counted):
                    self._budget.spend(1 + len(reached) // ENDS_A_STEP)
                    weight = orders * others * comb(total, drawn)
                    _add(ends[total], reached, cubes + placed, weight)
        return ends

    def _cities_that_matter(self, board: Board, cards: Pile, most: int) -> int:
        """The cities that can break out, or where the order decides whether a card doubles."""
        cities = self.chains.at_risk(board, cards, most)
        if not self.chains.rules.doubles_if_none:
            return cities
        reached, seen = self.chains.around(cities), 0
        for card in cards:
            cities, seen = cities | card & (reached | seen) & ~board[0], seen | card
        return cities

    def _follow(self, board: Board, whole: tuple[Pile, ...], part: Pile, most: int) -> list[Ends]:
        paths = {(*board, 0, 0): 1}
        for cards in filter(None, whole):
            paths = _draw_all(paths, cards, self.chains, self._budget)
        return _draw_some(paths, part, most, self.chains, self._budget)


def _partition(cards: Pile, matters: int, doubles: int) -> tuple[Pile, tuple[int, int, int]]:
    """The cards to follow, and how many of the others place no cube, one and two."""
    followed, blanks = tuple([card for card in cards if card & matters]), cards.count(0)
    twos = len([card for card in cards if card & doubles & ~matters]) if doubles else 0
    return followed, (blanks, len(cards) - len(followed) - blanks - twos, twos)


def _draw_all(start: Paths, cards: Pile, chains: Chains, budget: Budget) -> Paths:
    """The paths after all of these cards are drawn, in every order."""
    pile = _Pile(cards, chains, budget)
    midway = pile.untouched(start)
    for _ in cards:
        budget.spend(len(midway) * pile.steps_a_path)
        midway = pile.draw_one(midway)
    return {path[1:]: ways for path, ways in midway.items()}


def _draw_some(start: Paths, cards: Pile, most: int, chains: Chains, budget: Budget) -> list[Ends]:
    """How drawing 0, 1, 2 and so on of these cards ends, in every order.

    Most orders need not be followed. Where no card that is left can cause an outbreak, it is
    enough to count them; and so it is for a last card whose city has room.
    """
    pile, most = _Pile(cards, chains, budget), min(most, len(cards))
    break_out, full_run, doubling = chains.break_out, chains.full_run, chains.rules.doubles_if_none
    ends: list[Ends] = [defaultdict(int) for _ in range(most + 1)]
    midway, last, first_copies = pile.untouched(start), ends[most], pile.first_copies
    for drawn in range(most or 1):
        budget.spend(len(midway) * pile.steps_a_path)
        # By the cards left that place one cube, and two.
        calm: dict[tuple[int, int], Ends] = defaultdict(lambda: defaultdict(int))
        now, risky, is_last = ends[drawn], {}, drawn + 1 >= most
        for path, ways in midway.items():
            left, one, two, three, outbreaks, cities = path
            end = outbreaks, cities, one.bit_count() + two.bit_count() + three.bit_count()
            now[end] += ways
            full = left & three if left <= first_copies else pile.copies_in(left, three)
            if not is_last and (full or left > first_copies):
                risky[path] = ways
                continue
            doubles = pile.copies_in(left, ~one).bit_count() if doubling else 0
            calm[(left ^ full).bit_count() - doubles, doubles][end] += ways
            while full and most:
                card = pile.city[full & -full]
                run = full_run(three, card)
                alike = full & run if left <= first_copies else pile.copies_in(full, run)
                full ^= alike
                ones, twos, threes, chain = break_out(one, two, three, card)
                out = ones.bit_count() + twos.bit_count() + threes.bit_count()
                total = outbreaks + chain.bit_count()
                last[total, cities | chain, out] += ways * alike.bit_count()
        for cards_left, reached in calm.items():
            for more, later in enumerate(ends[drawn + 1 :], 1):
                for placed, orders in _safe_orders(more, 0, *cards_left):
                    _add(later, reached, placed, orders)
        if not risky:
            break
        midway = pile.draw_one(risky)
    return ends


class _Pile:
    """The cards that are followed, a bit each. A city's first copy has the city's own bit."""

    def __init__(self, cards: Pile, chains: Chains, budget: Budget) -> None:
        self._chains = chains
        width = max(cards, default=0).bit_length()
        self.first_copies = (1 << width) - 1
        self.city: dict[int, int] = {}
        # By city, the bits of all its copies.
        self._copies: dict[int, int] = defaultdict(int)
        for card in cards:
            copy = card << width * self._copies[card].bit_count()
            self.city[copy] = card
            self._copies[card] |= copy
        if len(self.city) > len(self._copies):
            budget.spend(STEPS_A_COPY * len(cards))
        words = 1 + max(self.city, default=0).bit_length() // BITS_A_STEP
        self.steps_a_path = (len(self._copies) if words > 1 else len(cards)) * words

    def untouched(self, paths: Paths) -> Midway:
        left = sum(self.city)
        return {(left, *path): ways for path, ways in paths.items()}

    def copies_in(self, left: int, cities: int) -> int:
        return left & sum(copies for city, copies in self._copies.items() if cities & city)

    def draw_one(self, paths: Midway) -> Midway:
        """The paths one card later. Those with the same cards left and the same board merge."""
        onward: Midway = {}
        break_out, doubles = self._chains.break_out, -self._chains.rules.doubles_if_none
        cards = [(copies, card) for card, copies in self._copies.items()]
        for path, ways in paths.items():
            if len(onward) > MOST_PATHS:
                raise TooLarge
            left, one, two, three, outbreaks, cities = path
            for copies, card in cards:
                if not (copy := left & copies):
                    continue
                orders = ways
                if copy != card:
                    # Any copy leaves the same cards, so the last stands for all.
                    orders, copy = ways * copy.bit_count(), 1 << copy.bit_length() - 1
                if three & card:
                    ones, twos, threes, chain = break_out(one, two, three, card)
                    total = outbreaks + chain.bit_count()
                    after = left ^ copy, ones, twos, threes, total, cities | chain
                else:
                    twos, threes = two | (one | doubles) & card, three | two & card
                    after = left ^ copy, one | card, twos, threes, outbreaks, cities
                onward[after] = onward.get(after, 0) + orders
        return onward


def _add(ends: Ends, reached: Ends, more_cubes: int, weight: int) -> None:
    for (outbreaks, cities, cubes), ways in reached.items():
        ends[outbreaks, cities, cubes + more_cubes] += ways * weight


@lru_cache(maxsize=1024)
def _safe_orders(cards: int, blanks: int, singles: int, doubles: int) -> list[tuple[int, int]]:
    """The cubes that so many cards can place, each with its number of orders."""
    hands = (
        (one + 2 * two, comb(doubles, two) * comb(singles, one) * comb(blanks, cards - one - two))
        for two in range(min(cards, doubles) + 1)
        for one in range(cards - two + 1)
    )
    return [(cubes, ways * factorial(cards)) for cubes, ways in hands if ways]
