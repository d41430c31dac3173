"""The offers in brief, as programs read them in the state's `offers`."""

from collections import Counter

from msgspec import Struct

from companion.rules.commands import Cure, Draw, Epidemic, Eradicate, Outbreak, SkipTurn
from companion.rules.content import EVENTS
from companion.rules.engine import accepts, apply
from companion.rules.flow.next_card import forecast_size, intensified_deck
from companion.rules.flow.player_cards import epidemics_to_come
from companion.rules.model.state import State
from companion.rules.offers import abilities, acting, turning
from companion.rules.offers.offer import Offer
from companion.rules.standing import possible_cards


class CardOffer(Struct, frozen=True):
    # The cards that it can turn; none if it turns no card.
    cards: tuple[str, ...]
    # False if it would have to be forced.
    expected: bool


class Summary(Struct, frozen=True, kw_only=True):
    draw: CardOffer | None
    epidemic: CardOffer | None
    outbreak: bool
    skip_turn: bool
    events: tuple[str, ...]
    forecast_cards: tuple[str, ...]
    cure: tuple[str, ...]
    may_be_left: tuple[str, ...]
    eradicate: tuple[str, ...]


def summarised(state: State) -> Summary:
    strain_cards = [it.id for it in epidemics_to_come(state) if not state.table.deals_epidemics]
    plays = [it for offer in (*acting.cures(state), *acting.actions(state)) for it in offer.plays()]
    cures = Counter(it.colour for it in plays if isinstance(it, Cure) and not it.samples)
    # In `full`, those that need no choice of cards.
    curable = tuple(colour for colour, ways in cures.items() if ways == 1)
    events = (EVENTS.get(it.id) for it in abilities.events(state))
    return Summary(
        draw=_card(state, turning.turn(state, Draw())),
        epidemic=_card(state, turning.turn(state, Epidemic(card=next(iter(strain_cards), None)))),
        outbreak=accepts(state, Outbreak()),
        skip_turn=accepts(state, SkipTurn()),
        events=tuple(it.id for it in events if it and not it.needs_full),
        forecast_cards=intensified_deck(state).within_top(forecast_size(state)),
        cure=curable,
        may_be_left=tuple(
            it for it in curable if accepts(apply(state, Cure(it)).state, Eradicate(it))
        ),
        eradicate=tuple(it.colour for it in plays if isinstance(it, Eradicate)),
    )


def _card(state: State, offer: Offer | None) -> CardOffer | None:
    return CardOffer(possible_cards(state, offer.commands[0]), offer.expected) if offer else None
