"""A deck as counts of each kind of card, and the figures of its cards as one list."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from companion.odds.budget import Budget
from companion.odds.moves import Figure, Kind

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


class Held(NamedTuple):
    size: int
    counts: list[int]
    # The kinds that are there, and the chance of each as the next card.
    kinds: list[int]
    chances: list[float]


class Counts(dict[Pile, Held]):
    """By pile, what it holds."""

    def __init__(self, kinds: Iterable[Kind], figures: tuple[Figure, ...]) -> None:
        self.kinds, self.figures = sorted(set(kinds), reverse=True), figures
        self.units = [1 << BITS_A_COUNT * at for at in range(len(self.kinds))]
        self.head = len(figures) * sum(it.is_one_card for it in self.kinds)
        self.width = len(figures) * len(self.kinds) - self.head

    def __missing__(self, pile: Pile) -> Held:
        counts = [pile // unit % (1 << BITS_A_COUNT) for unit in self.units]
        size, kinds = sum(counts), [kind for kind, count in enumerate(counts) if count]
        held = self[pile] = Held(size, counts, kinds, [counts[it] / size for it in kinds])
        return held

    def start_of(self, place: int) -> int:
        return self.head + place * self.width

    def figures_of(self, values: Values, place: int, kind: int) -> Values:
        start = kind * len(self.figures)
        start += 0 if self.kinds[kind].is_one_card else place * self.width
        return values[start : start + len(self.figures)]


class Stage(dict[Deck, Values]):
    """By deck, the figures over some moves."""

    def __init__(self, work_out: Callable[[Deck], Values], budget: Budget) -> None:
        self._work_out, self._spend = work_out, budget.spend

    def __missing__(self, deck: Deck) -> Values:
        values = self[deck] = self._work_out(deck)
        self._spend(STEPS_A_DECK + len(values) // FIGURES_A_STEP)
        return values


def mix(chances: Sequence[float], parts: Sequence[Values]) -> Values:
    """Always a new list. Most of a walk's time goes here, so the usual sizes are written out."""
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
