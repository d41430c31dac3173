"""Card chances for a deck in which no card changes how many others are drawn."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from math import comb
from typing import Literal, NamedTuple

from companion.odds.plan import Plan, plan
from companion.odds.situation import Schedules, Situation, Turn

End = Literal["top", "bottom"]


class Copies(NamedTuple):
    """Where a card's copies lie. Cards that lie alike have the same chances."""

    # Bottom pile first.
    piles: tuple[int, ...]
    discard: int


def locate(now: Situation, cards: Iterable[str]) -> dict[str, Copies]:
    counts = {card: [0] * (len(now.groups) + 1) for card in cards}
    for pile, held in enumerate((*reversed(now.groups), now.discard)):
        for card in held:
            counts[card][pile] += 1
    return {card: Copies(tuple(found[:-1]), found[-1]) for card, found in counts.items()}


class CardTracker:
    """Follows one card's copies through the piles, over every schedule of epidemics."""

    def __init__(self, now: Situation, schedules: Schedules) -> None:
        self._plans = [(_plans(now, turns), chance) for turns, chance in schedules.items()]
        self._known: dict[tuple[Copies, End], float] = {}

    def chance(self, copies: Copies, end: End) -> float:
        """The chance that at least one copy is drawn from this end of the deck."""
        if (key := (copies, end)) not in self._known:
            missed = sum(chance * _missed(*key, plans) for plans, chance in self._plans)
            self._known[key] = float(1 - missed)
        return self._known[key]

    def expected(self, copies: Copies) -> float:
        """How many copies one infect step turns, on average."""
        counts = (*copies.piles, copies.discard)
        total = 0.0
        for place, count in enumerate(counts):
            if count:
                *piles, discard = (int(index == place) for index in range(len(counts)))
                total += count * self.chance(Copies(tuple(piles), discard), "top")
        return total


def _plans(now: Situation, turns: tuple[Turn, ...]) -> list[Plan]:
    plans = [Plan((), (), tuple(map(len, reversed(now.groups))), len(now.discard))]
    for turn in turns:
        plans.append(plan(plans[-1].sizes, plans[-1].discard, turn))
    return plans[1:]


def _missed(copies: Copies, end: End, plans: list[Plan]) -> Fraction:
    """The chance that no copy is drawn from this end. For the bottom, it holds for one turn."""
    unseen, ways = {copies: 1}, 1
    for steps in plans:
        for pile, size in steps.bottoms:
            before, unseen, ways = unseen, defaultdict(int), ways * size
            for (piles, discard), weight in before.items():
                unseen[Copies((*piles, discard), 0)] += weight * (size - piles[pile])
                if piles[pile] and end == "top":
                    rest = (*piles[:pile], piles[pile] - 1, *piles[pile + 1 :])
                    unseen[Copies((*rest, discard + 1), 0)] += weight * piles[pile]
        for pile, size, taken in steps.tops if end == "top" else ():
            ways *= comb(size, taken)
            unseen = {
                where: weight * comb(size - where.piles[pile], taken)
                for where, weight in unseen.items()
                if weight
            }
    return Fraction(sum(unseen.values()), ways)
