"""Events as cards in a hand, and the two that only matter when pawns are tracked."""

from companion.rules.commands import Event
from companion.rules.full import actions, hands, movement
from companion.rules.play import Play
from companion.rules.refusal import Refusal


def give_up_card(play: Play, card: str, only_from: int | None) -> int:
    """Returns the seat that played it. `only_from` is a hand that is over the limit."""
    state, seat = play.state, hands.holder(play.state, card)
    if seat is None:
        raise Refusal("event-not-held", card=card)
    stored = state.players[seat].stored == card
    if only_from is not None and (seat != only_from or stored):
        raise Refusal("over-hand-limit", limit=hands.HAND_LIMIT)
    if stored:
        hands.change_player(play, seat, stored=None)
        play.change(player_removed=(*state.player_removed, card))
    else:
        hands.discard(play, seat, card)
    return seat


def airlift(play: Play, command: Event) -> None:
    if command.pawn is None or command.city is None:
        raise Refusal("field-needed", field="city" if command.city is None else "pawn")
    movement.check_journey(play.state, command.pawn, command.city)
    movement.move_pawn(play, command.pawn, command.city, "airlift")


def government_grant(play: Play, command: Event) -> None:
    if command.city is None:
        raise Refusal("field-needed", field="city")
    actions.put_station(play, command.city, command.relocate)
