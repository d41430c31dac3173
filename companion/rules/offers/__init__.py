"""What the players can do now. Offers are proposed here and judged by the engine, so no rule is
written twice; and screens show whatever is offered, so they know no card by name.
"""

from collections.abc import Callable, Iterator

from companion.rules.commands import Command, Reshuffle
from companion.rules.model.state import State
from companion.rules.offers import abilities, acting, correcting, deck_changes, turning
from companion.rules.offers.offer import Offer, OfferGroup

Groups = dict[OfferGroup, Callable[[State], Iterator[Offer]]]

PLAYS: Groups = {
    "cards": turning.cards,
    "choices": turning.choices,
    "events": abilities.events,
    "cures": acting.cures,
    "hands": acting.hands,
    "moves": acting.moves,
    "actions": acting.actions,
    "role": abilities.role_actions,
}
CORRECTIONS: Groups = {
    "counters": correcting.counters,
    "pieces": correcting.pieces,
    "decks": deck_changes.decks,
    "game": correcting.game,
}


def legal(state: State) -> list[Command]:
    """Every play that would be accepted, less corrections, and with only one Forecast order."""
    offered = (offer for group in PLAYS.values() for offer in group(state))
    plays = (play for offer in offered if offer.expected for play in offer.plays())
    # A raised rate only adds to a play that is listed.
    return [play for play in plays if play != Reshuffle(raise_rate=True)]
