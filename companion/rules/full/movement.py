"""The actions that move a pawn."""

from companion.rules.checks import check_city
from companion.rules.commands import (
    CharterFlight,
    DirectFlight,
    Dispatch,
    Drive,
    Move,
    OperationsFlight,
    ShuttleFlight,
)
from companion.rules.effects import Moved
from companion.rules.full import hands
from companion.rules.full.roles import powers
from companion.rules.play import Play
from companion.rules.refusal import Refusal
from companion.rules.state import State


def drive(play: Play, command: Drive) -> None:
    pawn, origin = _setting_out(play.state, command)
    if command.city not in play.state.box.cities[origin].links:
        raise Refusal("not-linked", city=command.city, origin=origin)
    move_pawn(play, pawn, command.city, "drive")


def direct_flight(play: Play, command: DirectFlight) -> None:
    pawn, _ = _setting_out(play.state, command)
    hands.discard(play, play.state.active, command.city, "direct-needs-card")
    move_pawn(play, pawn, command.city, "direct-flight", command.city)


def charter_flight(play: Play, command: CharterFlight) -> None:
    pawn, origin = _setting_out(play.state, command)
    hands.discard(play, play.state.active, origin, "charter-needs-card")
    move_pawn(play, pawn, command.city, "charter-flight", origin)


def shuttle_flight(play: Play, command: ShuttleFlight) -> None:
    pawn, origin = _setting_out(play.state, command)
    for end in (origin, command.city):
        if end not in play.state.stations:
            raise Refusal("shuttle-needs-stations", city=end)
    move_pawn(play, pawn, command.city, "shuttle-flight")


def dispatch(play: Play, command: Dispatch) -> None:
    state = play.state
    if not powers(state, state.active).moves_others:
        raise Refusal("cannot-move-others")
    pawn, _ = _setting_out(state, command)
    if all(player.city != command.city for player in state.players):
        raise Refusal("no-pawn-there", city=command.city)
    move_pawn(play, pawn, command.city, "dispatch")


def operations_flight(play: Play, command: OperationsFlight) -> None:
    state = play.state
    if not powers(state, state.active).flies_from_stations:
        raise Refusal("cannot-fly-so")
    pawn, origin = _setting_out(state, command)
    if state.flown:
        raise Refusal("flight-once-a-turn")
    if origin not in state.stations or command.card in state.box.events:
        raise Refusal("flight-needs-station-and-city")
    hands.discard(play, pawn, command.card)
    play.change(flown=True)
    move_pawn(play, pawn, command.city, "operations-flight", command.card)


def check_journey(state: State, pawn: int, city: str) -> str:
    """Gives the city that the pawn would leave."""
    hands.check_seat(state, pawn, "pawn")
    check_city(state.box, city)
    origin = city_of(state, pawn)
    if city == origin:
        raise Refusal("already-there", city=city)
    return origin


def city_of(state: State, seat: int) -> str:
    city = state.players[seat].city
    assert city is not None, "every pawn is on the board in full tracking"
    return city


def move_pawn(play: Play, pawn: int, city: str, way: str, card: str | None = None) -> None:
    play.tell(Moved(pawn, city_of(play.state, pawn), city, way, card))
    hands.change_player(play, pawn, city=city)


def _setting_out(state: State, command: Move) -> tuple[int, str]:
    pawn = state.active if command.pawn is None else command.pawn
    if pawn != state.active and not powers(state, state.active).moves_others:
        raise Refusal("cannot-move-others")
    return pawn, check_journey(state, pawn, command.city)
