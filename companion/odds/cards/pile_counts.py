"""A deck as counts of each kind of card, and the figures of its cards as one list."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod
from typing import NamedTuple

from companion.odds.budget import Budget
from companion.odds.cards.moves import Figure, Kind

# How many cards of each kind it holds, each count a digit of one number.
Pile = int
# The held card, the discards, and then the piles, top first. An empty one keeps its place.
Deck = tuple[Pile, ...]
HELD, DISCARD, TOP = range(3)
# First the figures of each kind that is one card. Then, for each place in the deck and each other
# kind, those of one card that lies there.
Values = list[float]
BITS_A_COUNT = 16
# What one deck at one move costs of the budget, in time and in the memory that its figures keep.
STEPS_A_DECK, FIGURES_A_STEP = 4, 6


class Contents(NamedTuple):
    size: int
    counts: list[int]
    # The kinds that are there, and the chance of each as the next card.
    kinds: list[int]
    chances: list[float]


class Hands(NamedTuple):
    """Every way to take some cards from a pile at once."""

    chances: list[float]
    piles: list[Pile]
    # By kind, the chance of each hand together with a given card of that kind being in it.
    shares: list[list[float]]


class PileCounts(dict[Pile, Contents]):
    """Each pile's contents, unpacked on first use, and the layout of a `Values` list."""

    def __init__(self, kinds: Iterable[Kind], figures: tuple[Figure, ...]) -> None:
        self.kinds, self.figures = sorted(set(kinds), reverse=True), figures
        self.units = [1 << BITS_A_COUNT * at for at in range(len(self.kinds))]
        self.hands = cache(self._hands)
        self.head = len(figures) * sum(kind.is_one_card for kind in self.kinds)
        self.width = len(figures) * len(self.kinds) - self.head

    def __missing__(self, pile: Pile) -> Contents:
        counts = [pile // unit % (1 << BITS_A_COUNT) for unit in self.units]
        size, kinds = sum(counts), [kind for kind, count in enumerate(counts) if count]
        held = self[pile] = Contents(size, counts, kinds, [counts[kind] / size for kind in kinds])
        return held

    def _hands(self, pile: Pile, cards: int) -> Hands:
        size, held, kinds, _ = self[pile]
        hands = Hands([], [], [[] for _ in held])
        for drawn in combinations_with_replacement(kinds, cards):
            taken = [drawn.count(kind) for kind in range(len(held))]
            if chance := prod(map(comb, held, taken)) / comb(size, cards):
                hands.chances.append(chance)
                hands.piles.append(sum(self.units[kind] for kind in drawn))
                for kind, count in enumerate(held):
                    hands.shares[kind].append(chance * taken[kind] / (count or 1))
        return hands

    def start_of(self, place: int) -> int:
        return self.head + place * self.width

    def figures_of(self, values: Values, place: int, kind: int) -> Values:
        start = kind * len(self.figures)
        start += 0 if self.kinds[kind].is_one_card else place * self.width
        return values[start : start + len(self.figures)]


class Memo(dict[Deck, Values]):
    """Each deck's figures over one sequence of moves, worked out on first use."""

    def __init__(self, work_out: Callable[[Deck], Values], budget: Budget) -> None:
        self._work_out, self._spend = work_out, budget.spend

    def __missing__(self, deck: Deck) -> Values:
        values = self[deck] = self._work_out(deck)
        self._spend(STEPS_A_DECK + len(values) // FIGURES_A_STEP)
        return values


class Relay(Memo):
    """A memo that keeps nothing, for a move that leads to just one deck."""

    def __missing__(self, deck: Deck) -> Values:
        return self._work_out(deck)


def mix(chances: Sequence[float], parts: Sequence[Values]) -> Values:
    """The weighted sum of the parts, as a new list. The usual sizes are written out for speed."""
    match len(parts):
        case 1:
            (p,), (first,) = chances, parts
            return [*first] if p == 1 else [p * a for a in first]
        case 2:
            p, q = chances
            return [p * a + q * b for a, b in zip(*parts)]  # noqa: B905
        case 3:
            p, q, r = chances
            return [p * a + q * b + r * c for a, b, c in zip(*parts)]  # noqa: B905
    return mix((1, *chances[-2:]), (mix(chances[:-2], parts[:-2]), *parts[-2:]))
