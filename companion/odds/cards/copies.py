"""How many of a card's copies this turn's infect step turns, in a deck with no challenge."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from math import comb
from typing import NamedTuple

from companion.odds.situation import Situation


class Pile(NamedTuple):
    own: int
    others: int
    # The cards that do not count against the rate. Only an epidemic is any different for them.
    free: int


NONE = Pile(0, 0, 0)
# Top first.
Piles = tuple[Pile, ...]
Chances = Iterator[tuple[int, Fraction]]


def at_least(now: Situation, cards: Iterable[str]) -> dict[str, tuple[float, ...]]:
    """For each card, the chances of at least one of its copies, at least two, and so on."""
    box = now.state.box
    places = (*now.groups, now.discard)
    free = [sum(it in box.free_cards for it in place) for place in places]

    # As the other figures for this deck suppose.
    is_reshuffled = box.reshuffle_raises_rate or any(free)

    @cache
    def chances(counts: tuple[int, ...]) -> tuple[float, ...]:
        *piles, discard = (
            Pile(own, len(place) - own - idle, idle)
            for own, place, idle in zip(counts, places, free, strict=True)
        )
        exactly: dict[int, Fraction] = defaultdict(Fraction)
        for turn, chance in now.outcomes.items():
            for deck, rest, share in _after_epidemics(tuple(piles), discard, turn.epidemics):
                for count, part in _turned(deck, turn.cards, rest if is_reshuffled else None):
                    exactly[count] += chance * share * part
        most = max(sum(counts), *exactly, 1)
        return tuple(float(sum(it for n, it in exactly.items() if n > k)) for k in range(most))

    return {card: chances(tuple(place.count(card) for place in places)) for card in cards}


def _after_epidemics(
    piles: Piles, discard: Pile, epidemics: int
) -> Iterator[tuple[Piles, Pile, Fraction]]:
    piles = tuple(it for it in piles if any(it))
    if not (epidemics and piles):
        yield piles, discard, Fraction(1)
        return
    *upper, bottom = piles
    for kind, count in enumerate(bottom):
        if count:
            top = Pile(*(it + (at == kind) for at, it in enumerate(discard)))
            left = Pile(*(it - (at == kind) for at, it in enumerate(bottom)))
            for deck, rest, share in _after_epidemics((top, *upper, left), NONE, epidemics - 1):
                yield deck, rest, share * Fraction(count, sum(bottom))


def _turned(piles: Piles, wanted: int, discard: Pile | None) -> Chances:
    """With a `discard`, a deck that runs out is shuffled together with it, and the step goes on."""
    found = 0
    for own, others, _ in piles:
        if wanted <= own + others:
            for count in range(max(wanted - others, 0), min(own, wanted) + 1):
                ways = comb(own, count) * comb(others, wanted - count)
                yield found + count, Fraction(ways, comb(own + others, wanted))
            return
        found, wanted = found + own, wanted - own - others
    whole = Pile(*map(sum, zip(*piles, discard, strict=True))) if discard else NONE
    if whole.own + whole.others == 0:
        yield found, Fraction(1)
        return
    for count, chance in _turned((whole,), wanted, NONE):
        yield found + count, chance
