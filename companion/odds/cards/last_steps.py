"""The infect steps after the last shuffle, for the one figure of whether a card is turned.

Piles bear on each other only by how much of the steps one leaves for the next, so each pile is
worked out by itself.
"""

from collections.abc import Callable
from functools import cached_property
from math import comb
from operator import mul

from companion.odds.budget import Budget
from companion.odds.cards.moves import Step
from companion.odds.cards.pile_counts import (
    DISCARD,
    STEPS_A_DECK,
    Deck,
    Memo,
    Pile,
    PileCounts,
    Values,
    mix,
)

STEPS_A_HAND = 4
# For each kind, the chance that a given card of it is turned.
Turned = list[float]
# The steps that can be left once a pile is used up, each with its chance.
Leftovers = dict["StepsLeft", float]


class StepsLeft(dict[Pile, tuple[Turned, Leftovers]]):
    """For each pile, its cards' chances in these steps, and the steps that outlast it."""

    __hash__, __eq__ = object.__hash__, object.__eq__  # type: ignore[assignment]

    def __init__(
        self,
        steps: tuple[Step, ...],
        extends: bool,
        counts: PileCounts,
        steps_left: "Callable[[tuple[Step, ...], bool], StepsLeft]",
        budget: Budget,
    ) -> None:
        self._steps, self._extends, self._counts = steps, extends, counts
        self._steps_left, self._budget = steps_left, budget
        self._most_cards = sum(step.cards + extends for step in steps)
        self._has_free_cards = any(kind.is_free for kind in counts.kinds)
        self.below = Memo(self.over, budget)

    @cached_property
    def _onward(self) -> "list[StepsLeft]":
        first, *rest = self._steps
        left = ((*first.after(kind, self._extends), *rest) for kind in self._counts.kinds)
        return [self._steps_left(steps, self._extends) for steps in left]

    def __missing__(self, pile: Pile) -> tuple[Turned, Leftovers]:
        counts = self._counts
        leftovers: Leftovers = {}
        if not (self._steps and pile):
            found = self[pile] = [0.0] * len(counts.kinds), {self: 1.0} if self._steps else {}
            return found
        size, _, kinds, chances = counts[pile]
        if len(self._steps) == 1 and self._most_cards <= size and not self._has_free_cards:
            found = self[pile] = self._in_one_step(pile), leftovers
            return found
        parts = []
        for kind, chance in zip(kinds, chances):  # noqa: B905
            later, left = self._onward[kind][pile - counts.units[kind]]
            parts.append(later)
            for steps in left:
                leftovers[steps] = leftovers.get(steps, 0) + chance * left[steps]
        turned = mix(chances, parts)
        for kind, chance, later in zip(kinds, chances, parts):  # noqa: B905
            turned[kind] += (1 - later[kind]) * (chance if kind < counts.head else 1 / size)
        self._budget.spend(STEPS_A_DECK + len(leftovers))
        found = self[pile] = turned, leftovers
        return found

    def _in_one_step(self, pile: Pile) -> Turned:
        """A closed form, for a pile that can give the step all of its cards."""
        (step,), kinds = self._steps, self._counts.kinds
        size, held, _, _ = self._counts[pile]
        may_extend = self._extends and step.may_extend
        most = step.cards + may_extend
        others = sum(count for kind, count in zip(kinds, held, strict=True) if not kind.extends)
        turned = []
        for kind, count in zip(kinds, held, strict=True):
            copies = count if kind.is_one_card else min(count, 1)
            missed = comb(size - copies, most) / comb(size, most)
            if may_extend:
                # It is also missed if it would be the extra card, and no card before brings that.
                before = comb(others - copies * (not kind.extends), step.cards)
                missed += before / comb(size, step.cards) * copies / (size - step.cards)
            turned.append(1 - missed)
        return turned

    def over(self, piles: tuple[Pile, ...]) -> Values:
        """The figures of these piles, top first, with no places for other cards."""
        return self._joined(piles, *self[piles[0]])

    def after_bottoms(self, cards: int, otherwise: Callable[[Deck], Values], deck: Deck) -> Values:
        """The deck's figures if so many bottom cards are first shuffled in with the discards.

        They are taken as one hand, if they are single cards and the steps cannot reach their pile.
        """
        counts, above = self._counts, deck[DISCARD:-1]
        size, _, kinds, _ = counts[deck[-1]]
        is_simple = above and size >= cards and kinds[0] >= counts.head and not self._has_free_cards
        if not is_simple or counts[sum(above)].size + cards < self._most_cards:
            return otherwise(deck)
        chances, hands, shares = counts.hands(deck[-1], cards)
        parts = []
        leftovers: Leftovers = {}
        for hand, chance in zip(hands, chances):  # noqa: B905
            turned, left = self[above[0] + hand]
            parts.append(turned)
            for steps in left:
                leftovers[steps] = leftovers.get(steps, 0) + chance * left[steps]
        self._budget.spend(STEPS_A_HAND * len(hands))
        by_kind = [*zip(*parts)]  # noqa: B905
        turned = [sum(map(mul, chances, by_hand)) for by_hand in by_kind]
        values = self._joined(above, turned, leftovers)
        # Nothing turns a held card, and a bottom card only if it was taken.
        values[counts.head : counts.head] = [0.0] * counts.width
        for kind in range(counts.head, len(counts.kinds)):
            values.append(sum(map(mul, shares[kind], by_kind[kind])))
        return values

    def _joined(self, piles: tuple[Pile, ...], turned: Turned, leftovers: Leftovers) -> Values:
        counts, lower = self._counts, piles[1:]
        if not (leftovers and lower):
            return turned + [0.0] * (counts.width * len(lower))
        below = mix([*leftovers.values()], [steps.below[lower] for steps in leftovers])
        values = turned + below[counts.head :]
        for kind in range(counts.head):
            # No pile below is reached unless every copy here was turned.
            values[kind] = turned[kind] or below[kind]
        return values
