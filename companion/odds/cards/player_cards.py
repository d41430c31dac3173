"""What the next two player cards may bring, from the cards that a viewer has seen."""

from collections import Counter
from fractions import Fraction
from math import comb

from companion import rules
from companion.rules import State
from companion.rules.flow import coming_cards, hands
from companion.rules.model.box import CARDS_A_TURN


def player_card_chances(state: State) -> dict[str, float] | None:
    """The chance of at least one card of each colour, and of an event, in the next draw.

    To the viewer, a card in a hand that they cannot see is as likely to come as any other. None
    outside `full`, and while a draw is being named.
    """
    if not state.is_full or state.to_name or state.outcome:
        return None
    unseen = Counter(state.box.colour_of(card) or "event" for card in hands.unseen(state))
    unseen["event"] = hands.events_unseen(state)
    chances = dict.fromkeys((*state.box.plain.colours, "event"), Fraction(0))
    draws = coming_cards.next_two(coming_cards.deck_of(state)) if rules.turns_left(state) else {}
    for acting, chance in draws.items():
        drawn = min(CARDS_A_TURN - sum(acting), unseen.total())
        for kind in chances:
            missed = Fraction(
                comb(unseen.total() - unseen[kind], drawn), comb(unseen.total(), drawn)
            )
            chances[kind] += chance * (1 - missed)
    return {kind: float(chance) for kind, chance in chances.items()}
