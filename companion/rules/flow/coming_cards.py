"""The chances of what two player cards hold, where more than epidemics act as they are drawn."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from companion.rules.content import DRAWN
from companion.rules.flow.next_card import before_draw
from companion.rules.flow.player_cards import to_come
from companion.rules.model.box import CARDS_A_TURN
from companion.rules.model.player_deck import PlayerDeck
from companion.rules.model.state import State
from companion.values import replace


class Acting(NamedTuple):
    """Counts of the player cards that act, in the order that they do."""

    # Of those that each pile has one of, and of those that may be anywhere.
    from_piles: int = 0
    shuffled_in: int = 0
    epidemics: int = 0


Chances = dict[Acting, Fraction]


class Deck(NamedTuple):
    piles: PlayerDeck
    epidemics_seen: int
    # None in a game whose piles have no such card.
    pile_cards_seen: int | None
    shuffled_in_left: int


def deck_of(state: State) -> Deck:
    table = state.table
    from_piles = sum(DRAWN[it] in table.one_a_pile for it in state.cards_drawn)
    return Deck(
        state.player_deck,
        state.epidemics_drawn,
        from_piles if table.one_a_pile else None,
        sum(it in table.shuffled_in for it in to_come(state)),
    )


def next_two(deck: Deck) -> Chances:
    found: Chances = defaultdict(Fraction)
    for first, chance in _one_card(deck):
        for second, share in _one_card(after(deck, first, cards=1)):
            found[Acting(*map(sum, zip(first, second, strict=True)))] += chance * share
    return found


def after(deck: Deck, held: Acting, cards: int = CARDS_A_TURN) -> Deck:
    piles, seen = deck.piles, deck.pile_cards_seen
    if seen is not None:
        # A pile that is used up has given its card, whether or not that was entered.
        seen = max(seen, bisect_left(piles.ends, piles.drawn + 1)) + held.from_piles
    return Deck(
        replace(piles, drawn=piles.drawn + cards),
        deck.epidemics_seen + held.epidemics,
        seen,
        deck.shuffled_in_left - held.shuffled_in,
    )


def rest_of_draw(state: State) -> Chances:
    """What this turn's real cards may still hold, given those that have been entered."""
    if state.table.deals_epidemics:
        return {Acting(): Fraction(1)}
    from_piles = sum(DRAWN[it] in state.table.one_a_pile for it in state.drawn_this_turn)
    told = Acting(from_piles, len(state.drawn_this_turn) - from_piles, state.epidemics_this_turn)
    unknown = state.to_name if state.is_full else (CARDS_A_TURN - sum(told)) * any(told)
    now = deck_of(state)
    before = Deck(
        before_draw(state),
        now.epidemics_seen - told.epidemics,
        now.pile_cards_seen and now.pile_cards_seen - from_piles,
        now.shuffled_in_left + told.shuffled_in,
    )
    # A card that acts earlier than one of these would have been entered before it.
    latest = max((at for at, count in enumerate(told) if count), default=0)
    left = {
        Acting(*(a - b for a, b in zip(held, told, strict=True))): chance
        for held, chance in next_two(before).items()
    }
    fitting = {
        rest: chance
        for rest, chance in left.items()
        if min(rest) >= 0 and sum(rest) <= unknown and not any(rest[:latest])
    }
    total = sum(fitting.values())
    return {rest: chance / total for rest, chance in fitting.items()} or {Acting(): Fraction(1)}


def _one_card(deck: Deck) -> Iterator[tuple[Acting, Fraction]]:
    piles, place = deck.piles, deck.piles.drawn + 1
    window, pile = piles.window(deck.epidemics_seen), bisect_left(piles.ends, place)
    epidemics_left = max(len(piles.ends) - deck.epidemics_seen, 0)
    # Each is the chance of its kind, given that the card is of no kind before it.
    kinds = [(Acting(epidemics=1), Fraction(place in window, len(window) or 1))]
    pile_cards_left = 0
    if deck.pile_cards_seen is not None:
        pile_cards_left = max(len(piles.ends) - max(deck.pile_cards_seen, pile), 0)
        if deck.pile_cards_seen <= pile < len(piles.ends):
            places = piles.ends[pile] - piles.drawn - (deck.epidemics_seen <= pile)
            kinds.append((Acting(from_piles=1), Fraction(1, max(places, 1))))
    others = max(piles.left - epidemics_left - pile_cards_left, deck.shuffled_in_left, 1)
    kinds += [(Acting(shuffled_in=1), Fraction(deck.shuffled_in_left, others))]
    rest = Fraction(1)
    for kind, chance in (*kinds, (Acting(), Fraction(1))):
        if rest and chance:
            yield kind, rest * chance
        rest *= 1 - chance
