"""Setting what only `full` tracks."""

from companion.rules.checks import check_city, check_range
from companion.rules.commands import MoveCard, SetActions, SetPawn, SetStation
from companion.rules.full import hands
from companion.rules.infection_deck import without
from companion.rules.play import Play
from companion.rules.refusal import Refusal
from companion.rules.state import ACTIONS_A_TURN


def set_pawn(play: Play, command: SetPawn) -> None:
    hands.check_seat(play.state, command.seat)
    check_city(play.state.box, command.city)
    hands.change_player(play, command.seat, city=command.city)


def set_station(play: Play, command: SetStation) -> None:
    box = play.state.box
    check_city(box, command.city)
    stations = without(play.state.stations, command.city) + (command.city,) * command.present
    if len(stations) > box.stations:
        raise Refusal("relocate-a-station", stations=box.stations)
    play.change(stations=stations)


def set_actions(play: Play, command: SetActions) -> None:
    check_range("actions", command.actions, ACTIONS_A_TURN)
    play.change(actions_left=command.actions)


def move_card(play: Play, command: MoveCard) -> None:
    state, seat, card = play.state, command.seat, command.card
    hands.check_seat(state, seat)
    hands.check_player_card(state.box, card)
    if command.to == "discard":
        hands.discard(play, seat, card)
    elif command.to == "hand":
        if card not in state.player_discard:
            raise Refusal("not-in-player-discard", card=card)
        play.change(player_discard=without(state.player_discard, card))
        hands.give(play, seat, card)
    elif state.table.player_deck == "dealt":
        raise Refusal("player-deck-is-dealt")
    else:
        hands.take_from(play, seat, card)
        hands.change_player(play, seat, unnamed=state.players[seat].unnamed + 1)
