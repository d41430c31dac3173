"""The cards of this step and the last, kept so that an outbreak finds its card."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.rules.flow.draft import Draft
from companion.rules.model.box import CITY_LIMIT
from companion.rules.model.card import Card, Offered
from companion.rules.model.state import State
from companion.values import replace

TURNS_KEPT = 2
# Bottom cards can be drawn without end, and every entry stores these.
MOST_KEPT = 40


def remember(draft: Draft, card: Card) -> Card:
    state = draft.state
    card = replace(card, serial=state.recent[-1].serial + 1 if state.recent else 1, turn=state.turn)
    cards = (*state.recent, card)[-MOST_KEPT:]
    turns = list(dict.fromkeys(it.turn for it in cards))[-TURNS_KEPT:]
    draft.state = replace(
        draft.state, card=card, recent=tuple(it for it in cards if it.turn in turns)
    )
    return card


@contextmanager
def in_hand(draft: Draft, card: Card) -> Iterator[None]:
    """Makes a recent card the one being resolved, for a moment."""
    latest = draft.state.card
    is_latest = latest is not None and latest.serial == card.serial
    draft.state = replace(draft.state, card=latest if is_latest else card)
    yield
    done = draft.card
    recent = tuple(done if it.serial == card.serial else it for it in draft.state.recent)
    draft.state = replace(draft.state, recent=recent, card=done if is_latest else latest)


def is_late(state: State, card: Card) -> bool:
    """Whether the players may have acted since this card was turned."""
    return card.turn != state.turn


def note_offer(draft: Draft, city: str, cubes: int) -> Offered:
    """Records that the card in hand offered a city cubes, ahead of any later card's offer."""
    state, card = draft.state, draft.card
    later = [it for it in state.recent if it.serial > card.serial and it.colour == card.colour]
    now = state.count(city, card.colour or "") if state.tracks_cubes else CITY_LIMIT
    held = next((it.held for each in later for it in each.offered if it.city == city), now)
    offer = Offered(city, cubes, held)
    draft.card = replace(draft.card, offered=(*card.offered, offer))
    draft.state = replace(
        draft.state, recent=tuple(_fuller(it, city) if it in later else it for it in state.recent)
    )
    return offer


def _fuller(card: Card, city: str) -> Card:
    offered = (
        replace(it, held=min(it.held + 1, CITY_LIMIT)) if it.city == city else it
        for it in card.offered
    )
    return replace(card, offered=tuple(offered))
