"""The infection deck as the players know it: a stack of groups, each in unknown order."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from companion.values import replace

End = Literal["top", "bottom"]


class Group(Struct, frozen=True, omit_defaults=True):
    # Sorted, so that a state cannot give away an order.
    cards: tuple[str, ...]
    # Which shuffle of the game made this group.
    shuffle: int
    # Copies that have left by each end while another stays. The dealer needs them to keep
    # the remaining copies in their places.
    left_top: tuple[str, ...] = ()
    left_bottom: tuple[str, ...] = ()

    def without(self, card: str, end: End) -> "Group":
        rest = replace(self, cards=without(self.cards, card))
        if card not in rest.cards:
            return rest
        if end == "top":
            return replace(rest, left_top=(*self.left_top, card))
        return replace(rest, left_bottom=(*self.left_bottom, card))


class InfectionDeck(Struct, frozen=True):
    # Top first. No group is empty.
    groups: tuple[Group, ...]
    # Oldest first.
    discard: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    shuffles: int = 0

    @property
    def size(self) -> int:
        return sum(len(group.cards) for group in self.groups)

    @property
    def cards(self) -> tuple[str, ...]:
        """Every card of this game, wherever it is. Destroyed ones are gone."""
        return (*self.within_top(self.size), *self.discard, *self.removed)

    def regrouped(self, index: int, cards: Iterable[str]) -> "InfectionDeck":
        """The deck with other cards in one group, which is shuffled afresh."""
        below = replace(self, groups=self.groups[index + 1 :]).topped_with([cards])
        return replace(below, groups=self.groups[:index] + below.groups)

    def at(self, end: End) -> tuple[str, ...]:
        """The cards that can lie at one end of the deck."""
        return self.groups[0 if end == "top" else -1].cards if self.groups else ()

    def within_top(self, count: int) -> tuple[str, ...]:
        """The cards that can be among the top few, top group first."""
        cards: list[str] = []
        for group in self.groups:
            if len(cards) >= count:
                break
            cards += group.cards
        return tuple(cards)

    def whereabouts(self, card: str) -> Literal["deck", "discard", "removed"]:
        if any(card in group.cards for group in self.groups):
            return "deck"
        return "discard" if card in self.discard else "removed"

    def without(self, card: str, end: End) -> "InfectionDeck":
        """Takes out the copy nearest to one end, or failing that a copy from outside the deck."""
        indices = range(len(self.groups))
        for index in indices if end == "top" else reversed(indices):
            if card in self.groups[index].cards:
                rest = self.groups[index].without(card, end)
                kept = (rest,) if rest.cards else ()
                return replace(self, groups=self.groups[:index] + kept + self.groups[index + 1 :])
        if card in self.discard:
            return replace(self, discard=without(self.discard, card))
        return replace(self, removed=without(self.removed, card))

    def drawn(self, card: str, end: End) -> "InfectionDeck":
        rest = self.without(card, end)
        return replace(rest, discard=(*rest.discard, card))

    def topped_with(self, groups: Iterable[Iterable[str]]) -> "InfectionDeck":
        """Puts freshly shuffled groups on top, the first uppermost."""
        piles = [cards for group in groups if (cards := tuple(sorted(group)))]
        fresh = tuple(Group(cards, self.shuffles + n) for n, cards in enumerate(piles))
        return replace(self, groups=fresh + self.groups, shuffles=self.shuffles + len(fresh))

    def intensified(self) -> "InfectionDeck":
        return replace(self, discard=()).topped_with([self.discard])

    def arranged(self, cards: tuple[str, ...]) -> "InfectionDeck":
        """Puts these cards on top in a known order."""
        rest = self
        for card in cards:
            rest = rest.without(card, "top")
        return rest.topped_with((card,) for card in cards)

    def seen_at(self, depth: int, card: str) -> "InfectionDeck":
        """The deck with this card known to lie under `depth` known ones. No later deal changes."""
        below = replace(self, groups=self.groups[depth:])
        known, rest = Group((card,), below.groups[0].shuffle), below.without(card, "top")
        return replace(rest, groups=(*self.groups[:depth], known, *rest.groups))

    def misfits(self, cards: tuple[str, ...]) -> tuple[str, ...]:
        """The cards which show that these, in whatever order, are not the deck's top cards."""
        unmatched = cards
        for group in self.groups:
            spare = group.cards
            for card in unmatched:
                if card in spare:
                    spare, unmatched = without(spare, card), without(unmatched, card)
            if spare:
                break
        return unmatched


def without(cards: tuple[str, ...], card: str) -> tuple[str, ...]:
    """The cards less one copy of one, if it is there."""
    if card not in cards:
        return cards
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]
