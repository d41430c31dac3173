"""Which buttons make sense now. The panel asks piecemeal, and a phone is sent the whole."""

from msgspec import Struct

from companion.rules.commands import (
    Answer,
    Command,
    Cure,
    Draw,
    Epidemic,
    Eradicate,
    Event,
    Outbreak,
    SkipTurn,
)
from companion.rules.engine import accepts, apply
from companion.rules.events import forecast_deck, forecast_size
from companion.rules.outlook import possible_cards, step_goes_on
from companion.rules.refusal import Refusal
from companion.rules.state import State


class CardOffer(Struct, frozen=True):
    # The cards that it can turn; none if it turns no card.
    cards: tuple[str, ...]
    # False if it would have to be forced.
    expected: bool


class Offers(Struct, frozen=True, kw_only=True):
    draw: CardOffer | None
    epidemic: CardOffer | None
    no_goes_on: bool
    outbreak: bool
    skip_turn: bool
    events: tuple[str, ...]
    forecast_cards: tuple[str, ...]
    cure: tuple[str, ...]
    may_be_left: tuple[str, ...]
    eradicate: tuple[str, ...]


def offers(state: State) -> Offers:
    colours = state.box.colours
    events = [Event("forecast"), Event("one-quiet-night")]
    events += [Event("resilient-population", card) for card in state.infection.discard[:1]]
    curable = tuple(colour for colour in colours if accepts(state, Cure(colour)))
    return Offers(
        draw=card_offer(state, Draw),
        epidemic=card_offer(state, Epidemic),
        no_goes_on=no_goes_on(state),
        outbreak=accepts(state, Outbreak()),
        skip_turn=accepts(state, SkipTurn()),
        events=tuple(event.card for event in events if accepts(state, event)),
        forecast_cards=forecast_deck(state).within_top(forecast_size(state)),
        cure=curable,
        may_be_left=tuple(it for it in curable if may_be_left(state, it)),
        eradicate=tuple(colour for colour in colours if accepts(state, Eradicate(colour))),
    )


def no_goes_on(state: State) -> bool:
    """Whether a no would leave nothing to place or reshuffle, so the next card can come with it."""
    try:
        after = apply(state, Answer(False)).state
    except Refusal:
        return False
    return step_goes_on(after) and bool(after.infection.groups)


def may_be_left(state: State, colour: str) -> bool:
    """Whether a cure that can be marked now would leave it open if the colour is eradicated."""
    return accepts(apply(state, Cure(colour)).state, Eradicate(colour))


def card_offer(state: State, kind: type[Draw | Epidemic]) -> CardOffer | None:
    """None if it is refused whatever the card, in which case nobody should look for one."""
    cards = possible_cards(state, kind())
    command: Command = kind(cards[0] if cards else None)
    try:
        apply(state, command)
    except Refusal as refusal:
        return CardOffer(cards, expected=False) if refusal.forceable else None
    return CardOffer(cards, expected=True)
