"""Player cards: where they are, and moving them between hands and the discards."""

from msgspec.structs import replace

from companion.rules.box import Box
from companion.rules.checks import check_range
from companion.rules.infection_deck import without
from companion.rules.play import Play
from companion.rules.refusal import Refusal, RefusalCode
from companion.rules.state import State

HAND_LIMIT = 7
EPIDEMIC = "epidemic"
# Stands for each card of a hand that the viewer may not see.
HIDDEN = "hidden"


def player_cards(box: Box) -> tuple[str, ...]:
    return (*box.cities, *box.events)


def check_player_card(box: Box, card: str) -> None:
    if card not in box.cities and card not in box.events:
        raise Refusal("unknown-card", name=card)


def check_seat(state: State, seat: int, field: str = "seat") -> None:
    check_range(field, seat, len(state.players) - 1)


def unseen(state: State) -> tuple[str, ...]:
    """The city and event cards that, for all this state shows, may be in the deck."""
    seen = {*state.player_discard, *state.player_removed}
    for player in state.players:
        seen.update((*player.hand, player.stored or ""))
    return tuple(card for card in player_cards(state.box) if card not in seen)


def holder(state: State, card: str) -> int | None:
    held = (seat for seat, it in enumerate(state.players) if card in it.hand or card == it.stored)
    return next(held, None)


def may_be_held(state: State, card: str) -> bool:
    """Whether, for all this state shows, some player can have this card."""
    if not state.is_full or holder(state, card) is not None:
        return True
    unknown = state.to_name or any(HIDDEN in it.hand or it.unnamed for it in state.players)
    return bool(unknown) and card in unseen(state)


def over_limit(state: State) -> int | None:
    full = (seat for seat, player in enumerate(state.players) if len(player.hand) > HAND_LIMIT)
    return next(full, None)


def cards_to_name(state: State, seat: int) -> int:
    return state.players[seat].unnamed + (state.to_name if seat == state.active else 0)


def must_name(state: State) -> int | None:
    """A seat that holds real cards which the box has not been told."""
    seats = (state.active, *range(len(state.players)))
    return next((seat for seat in seats if cards_to_name(state, seat)), None)


def change_player(play: Play, seat: int, **fields: object) -> None:
    players = list(play.state.players)
    players[seat] = replace(players[seat], **fields)
    play.change(players=tuple(players))


def give(play: Play, seat: int, *cards: str) -> None:
    change_player(play, seat, hand=(*play.state.players[seat].hand, *cards))


def take_from(play: Play, seat: int, card: str, lacking: RefusalCode = "not-in-hand") -> None:
    check_player_card(play.state.box, card)
    hand = play.state.players[seat].hand
    if card not in hand:
        raise Refusal("hand-is-private" if HIDDEN in hand else lacking, card=card)
    change_player(play, seat, hand=without(hand, card))


def discard(play: Play, seat: int, card: str, lacking: RefusalCode = "not-in-hand") -> None:
    take_from(play, seat, card, lacking)
    play.change(player_discard=(*play.state.player_discard, card))
