"""The infect steps after the last shuffle, where only the top of the deck matters.

Piles bear on each other only by how much of the steps one leaves for the next, so each pile is
worked out by itself.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

from companion.odds.budget import Budget
from companion.odds.counts import STEPS_A_DECK, Counts, Pile, Stage, Values, mix
from companion.odds.moves import Step

# For each kind, how many of its cards are turned on average; or if they are one card, whether any.
Turned = list[float]
# The chance of each rest of the steps once the pile is used up.
Rests = dict["StepsLeft", float]


class StepsLeft(dict[Pile, tuple[Turned, Rests]]):
    """By pile, what these steps do with it."""

    __hash__, __eq__ = object.__hash__, object.__eq__  # type: ignore[assignment]

    def __init__(
        self,
        steps: tuple[Step, ...],
        extends: bool,
        counts: Counts,
        steps_left: "Callable[[tuple[Step, ...], bool], StepsLeft]",
        budget: Budget,
    ) -> None:
        self._steps, self._extends, self._counts = steps, extends, counts
        self._steps_left, self._budget = steps_left, budget
        self.below = Stage(self.over, budget)

    @cached_property
    def _onward(self) -> "list[StepsLeft]":
        first, *rest = self._steps
        left = ((*first.after(it, self._extends), *rest) for it in self._counts.kinds)
        return [self._steps_left(it, self._extends) for it in left]

    def __missing__(self, pile: Pile) -> tuple[Turned, Rests]:
        counts, rests = self._counts, defaultdict[StepsLeft, float](float)
        if not (self._steps and pile):
            found = self[pile] = [0.0] * len(counts.kinds), {self: 1.0} if self._steps else {}
            return found
        _, _, kinds, chances = counts[pile]
        later = [self._onward[kind][pile - counts.units[kind]] for kind in kinds]
        turned = mix(chances, [it for it, _ in later])
        for kind, chance, (again, left) in zip(kinds, chances, later, strict=True):
            turned[kind] += chance * (1 - again[kind] if counts.kinds[kind].is_one_card else 1)
            for steps, share in left.items():
                rests[steps] += chance * share
        self._budget.spend(STEPS_A_DECK + len(kinds) + len(rests))
        found = self[pile] = turned, rests
        return found

    def over(self, piles: tuple[Pile, ...]) -> Values:
        """With places for these piles only."""
        counts, (turned, rests) = self._counts, self[piles[0]]
        if rests and piles[1:]:
            below = mix([*rests.values()], [it.below[piles[1:]] for it in rests])
        else:
            below = [0.0] * counts.start_of(len(piles) - 1)
        own: Values = []
        each = len(counts.figures)
        for at, count in enumerate(counts[piles[0]].counts):
            if at * each >= counts.head:
                own += [turned[at] / (count or 1)] * each
            else:
                # No pile below is reached unless every copy here was turned.
                own += [turned[at]] * each if count else below[at * each : (at + 1) * each]
        return own + below[counts.head :]
