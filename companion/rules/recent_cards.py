"""The cards of this step and the last, kept where nothing is asked so that outbreaks find them."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from companion.rules.box import CITY_LIMIT
from companion.rules.play import Play
from companion.rules.state import Card, Offered, State

TURNS_KEPT = 2
# Bottom cards can be drawn without end, and every entry stores these.
MOST_KEPT = 40


def remember(play: Play, card: Card) -> Card:
    state = play.state
    card = replace(card, serial=state.recent[-1].serial + 1 if state.recent else 1, turn=state.turn)
    cards = (*state.recent, card)[-MOST_KEPT:]
    turns = list(dict.fromkeys(it.turn for it in cards))[-TURNS_KEPT:]
    play.change(card=card, recent=tuple(it for it in cards if it.turn in turns))
    return card


@contextmanager
def in_hand(play: Play, card: Card) -> Iterator[None]:
    """Makes a recent card the one being resolved, for a moment."""
    latest = play.state.card
    is_latest = latest is not None and latest.serial == card.serial
    play.change(card=latest if is_latest else card)
    yield
    done = play.card
    recent = tuple(done if it.serial == card.serial else it for it in play.state.recent)
    play.change(recent=recent, card=done if is_latest else latest)


def is_late(state: State, card: Card) -> bool:
    """Whether the players may have acted since it was turned."""
    return card.turn != state.turn


def note_offer(play: Play, city: str, cubes: int) -> Offered:
    """A late outbreak's cube comes before those of the later cards, and may fill their city."""
    state, card = play.state, play.card
    later = [it for it in state.recent if it.serial > card.serial and it.colour == card.colour]
    now = state.count(city, card.colour or "") if state.tracks_cubes else CITY_LIMIT
    held = next((it.held for each in later for it in each.offered if it.city == city), now)
    offer = Offered(city, cubes, held)
    play.change_card(offered=(*card.offered, offer))
    play.change(recent=tuple(_fuller(it, city) if it in later else it for it in state.recent))
    return offer


def _fuller(card: Card, city: str) -> Card:
    offered = (
        replace(it, held=min(it.held + 1, CITY_LIMIT)) if it.city == city else it
        for it in card.offered
    )
    return replace(card, offered=tuple(offered))
