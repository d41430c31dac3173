"""The player deck as the players know it: piles that each hide one epidemic."""

from fractions import Fraction
from itertools import accumulate

from msgspec import Struct

from companion.rules.model.box import CARDS_A_TURN, Box
from companion.values import replace


class PlayerDeck(Struct, frozen=True):
    # Cards after the deal, epidemics included.
    size: int
    # The position of each pile's last card, counting the top card as 1.
    ends: tuple[int, ...]
    drawn: int = 0
    # The ends before any allowance was made for an overdue epidemic.
    as_built: tuple[int, ...] = ()
    # The players have seen the cards down to here, and put these epidemics, by index, there.
    seen_to: int = 0
    placed: dict[int, int] = {}

    @property
    def left(self) -> int:
        return self.size - self.drawn

    @property
    def piles(self) -> tuple[int, ...]:
        return tuple(end - start for start, end in zip((0, *self.ends), self.ends, strict=False))

    def window(self, seen: int) -> range:
        """The undrawn positions, all equally likely, of the epidemic after `seen` others."""
        if seen >= len(self.ends):
            return range(0)
        if (place := self.placed.get(seen)) is not None:
            return range(max(place, self.drawn + 1), place + 1)
        pile_start = self.ends[seen - 1] if seen else 0
        return range(max(pile_start, self.drawn, self.seen_to) + 1, self.ends[seen] + 1)

    def chance_in_draw(self, seen: int) -> Fraction:
        """The chance that the epidemic after `seen` others is among the next two cards."""
        window = self.window(seen)
        near = sum(self.drawn + offset + 1 in window for offset in range(CARDS_A_TURN))
        return Fraction(near, len(window)) if near else Fraction(0)

    def chance_of_second(self, seen: int) -> Fraction:
        """The chance that the draw just made, which held one epidemic, holds another."""
        if self.seen_to >= self.drawn > 0:
            return Fraction(self.placed.get(seen) == self.drawn)
        if not 0 < seen < len(self.ends) or self.ends[seen - 1] != self.drawn - 1:
            return Fraction(0)
        pile = self.piles[seen]
        return Fraction(1, pile) if pile else Fraction(0)

    def reordered(self, seen: int, cards: int, places: tuple[int, ...]) -> "PlayerDeck":
        """The deck once its top `cards` are known to hold epidemics at just `places`, from 1."""
        placed = {seen + n: self.drawn + place for n, place in enumerate(sorted(places))}
        return replace(self, seen_to=self.drawn + cards, placed=placed)

    def overdue(self, seen: int) -> bool:
        if seen in self.placed:
            return self.placed[seen] <= self.drawn
        return (
            seen < len(self.ends)
            and self.ends[seen] <= self.drawn
            and (self.piles[seen] > 0 or self.left > 0)
        )

    def realigned(self, seen: int) -> "PlayerDeck":
        """Makes room for overdue epidemics after the players have overruled the count.

        They share the nearest undrawn piles evenly, so that each pile again hides exactly one.
        """
        if not self.overdue(seen):
            return self
        if self.seen_to:
            return replace(self, seen_to=0, placed={}).realigned(seen)
        last = seen
        while last < len(self.ends) - 1 and self.ends[last] - self.drawn <= last - seen:
            last += 1
        # A deck that was rebuilt with no epidemic in it goes on past its last pile.
        end = self.size if last == len(self.ends) - 1 else self.ends[last]
        piles = split_evenly(end - self.drawn, last - seen + 1)
        moved = tuple(self.drawn + end for end in accumulate(piles))
        return replace(self, ends=self.ends[:seen] + moved + self.ends[last + 1 :])


def build_player_deck(box: Box, players: int, epidemics: int, others: int = 0) -> PlayerDeck:
    """The stacked deck after the deal. The `others` are a challenge's cards, which join then."""
    size = box.player_cards - players * box.all_hands[players] + epidemics + others
    ends = tuple(accumulate(split_evenly(size, epidemics)))
    return PlayerDeck(size, ends, as_built=ends)


def split_evenly(cards: int, piles: int) -> list[int]:
    """Pile sizes that differ by at most one, the bigger ones first."""
    return [cards // piles + (index < cards % piles) for index in range(piles)]
