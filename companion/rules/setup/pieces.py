"""Pawns, hands and stations at the start of a game, or in a position."""

from collections import Counter

from companion.rules.actions import in_a_city
from companion.rules.flow import cubes, cures, hands, player_cards
from companion.rules.flow.draft import Draft
from companion.rules.model.checks import check_choice, check_city, check_colour, check_range
from companion.rules.model.new_game import Position, Seat
from companion.rules.model.refusal import Refusal
from companion.rules.model.rule_values import in_force, powers
from companion.values import replace


def set_out_pieces(draft: Draft, seats: tuple[Seat, ...], position: Position | None) -> None:
    box = draft.state.box
    dealt = box.all_hands[len(seats)]
    for number, seat in enumerate(seats):
        city = seat.city or box.start
        check_city(box, city)
        if seat.hand is not None and position is None:
            check_choice("hand", len(seat.hand), [dealt])
        if seat.stored and not (
            seat.stored in box.events and powers(draft.state, number).stores_events
        ):
            raise Refusal("cannot-store")
        # A position's own seats hold just what it says.
        unnamed = dealt if seat.hand is None and not (position and position.players) else 0
        hand = seat.hand or ()
        placed = replace(
            draft.state.players[number], city=city, hand=hand, stored=seat.stored, unnamed=unnamed
        )
        draft.put_player(number, replace(placed, samples=tuple(sorted(seat.samples))))
        for colour in seat.samples:
            check_colour(box, colour)
            used = box.cubes[colour] - cubes.spare(draft.state, colour)
            check_range("cubes", used, box.cubes[colour], colour=colour)
    draft.state = replace(draft.state, stations=(box.start,))
    if position:
        _lay_out(draft, position)
    else:
        player_cards.choose_first_player(draft)
    _check_cards(draft)


def _lay_out(draft: Draft, position: Position) -> None:
    box = draft.state.box
    stations = draft.state.stations if position.stations is None else position.stations
    check_range("stations", len(stations), box.stations)
    draft.state = replace(draft.state, stations=())
    for city in stations:
        in_a_city.put_station(draft, city, None)
    most = in_force(draft.state).actions
    left = most if position.actions_left is None else position.actions_left
    check_range("actions_left", left, most)
    draft.state = replace(
        draft.state,
        actions_left=left,
        player_discard=position.player_discard,
        player_removed=position.player_removed,
    )
    held = (*position.player_discard, *position.player_removed)
    out = (
        it for it in position.in_force if it in box.events and hands.holder(draft.state, it) is None
    )
    draft.state = replace(draft.state, face_up=tuple(it for it in out if it not in held))
    cures.clear_cured(draft)


def _check_cards(draft: Draft) -> None:
    state = draft.state
    named = Counter(card for card in state.player_discard if card != hands.EPIDEMIC)
    named.update(state.player_removed)
    for player in state.players:
        named.update((*player.hand, *filter(None, [player.stored])))
    for card, times in named.items():
        hands.check_player_card(state.box, card)
        if times > 1:
            raise Refusal("card-is-elsewhere", card=card)
