"""Pawns, hands and stations at the start of a game, or in a position."""

from collections import Counter

from companion.rules.checks import check_choice, check_city, check_range
from companion.rules.forms import Position, Seat
from companion.rules.full import actions, drawing, hands
from companion.rules.full.roles import powers
from companion.rules.play import Play
from companion.rules.refusal import Refusal
from companion.rules.state import ACTIONS_A_TURN


def set_table(play: Play, seats: tuple[Seat, ...], position: Position | None) -> None:
    box = play.state.box
    dealt = box.hands[len(seats)]
    for number, seat in enumerate(seats):
        city = seat.city or box.start
        check_city(box, city)
        if seat.hand is not None and position is None:
            check_choice("hand", len(seat.hand), [dealt])
        if seat.stored and not (
            seat.stored in box.events and powers(play.state, number).stores_events
        ):
            raise Refusal("cannot-store")
        # A position's own seats hold just what it says.
        unnamed = dealt if seat.hand is None and not (position and position.players) else 0
        hand = seat.hand or ()
        hands.change_player(play, number, city=city, hand=hand, stored=seat.stored, unnamed=unnamed)
    play.change(stations=(box.start,))
    if position:
        _lay_out(play, position)
    else:
        drawing.choose_first_player(play)
    _check_cards(play)


def _lay_out(play: Play, position: Position) -> None:
    box = play.state.box
    stations = play.state.stations if position.stations is None else position.stations
    check_range("stations", len(stations), box.stations)
    play.change(stations=())
    for city in stations:
        actions.put_station(play, city, None)
    left = ACTIONS_A_TURN if position.actions_left is None else position.actions_left
    check_range("actions_left", left, ACTIONS_A_TURN)
    play.change(
        actions_left=left,
        player_discard=position.player_discard,
        player_removed=position.player_removed,
    )
    actions.clear_cured(play)


def _check_cards(play: Play) -> None:
    state = play.state
    named = Counter(card for card in state.player_discard if card != hands.EPIDEMIC)
    named.update(state.player_removed)
    for player in state.players:
        named.update((*player.hand, *filter(None, [player.stored])))
    for card, times in named.items():
        hands.check_player_card(state.box, card)
        if times > 1:
            raise Refusal("card-is-elsewhere", card=card)
