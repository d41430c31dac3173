"""The actions that move a pawn."""

from companion.rules import commands
from companion.rules.effects import Moved
from companion.rules.flow import hands
from companion.rules.flow.draft import Draft, handles
from companion.rules.flow.hands import city_of
from companion.rules.model.checks import check_city
from companion.rules.model.refusal import Refusal
from companion.rules.model.rule_values import powers
from companion.rules.model.state import State
from companion.values import replace


@handles("full")
def drive(draft: Draft, command: commands.Drive) -> None:
    pawn, origin = _setting_out(draft.state, command)
    if command.city not in draft.state.box.cities[origin].links:
        raise Refusal("not-linked", city=command.city, origin=origin)
    move_pawn(draft, pawn, command.city, "drive")


@handles("full")
def direct_flight(draft: Draft, command: commands.DirectFlight) -> None:
    pawn, _ = _setting_out(draft.state, command)
    hands.discard(draft, draft.state.active, command.city, "direct-needs-card")
    move_pawn(draft, pawn, command.city, "direct-flight", command.city)


@handles("full")
def charter_flight(draft: Draft, command: commands.CharterFlight) -> None:
    pawn, origin = _setting_out(draft.state, command)
    hands.discard(draft, draft.state.active, origin, "charter-needs-card")
    move_pawn(draft, pawn, command.city, "charter-flight", origin)


@handles("full")
def shuttle_flight(draft: Draft, command: commands.ShuttleFlight) -> None:
    pawn, origin = _setting_out(draft.state, command)
    for end in (origin, command.city):
        if end not in draft.state.stations:
            raise Refusal("shuttle-needs-stations", city=end)
    move_pawn(draft, pawn, command.city, "shuttle-flight")


@handles("full")
def dispatch(draft: Draft, command: commands.Dispatch) -> None:
    state = draft.state
    if not powers(state, state.active).moves_others:
        raise Refusal("cannot-move-others")
    pawn, _ = _setting_out(state, command)
    if all(player.city != command.city for player in state.players):
        raise Refusal("no-pawn-there", city=command.city)
    move_pawn(draft, pawn, command.city, "dispatch")


@handles("full")
def operations_flight(draft: Draft, command: commands.OperationsFlight) -> None:
    state = draft.state
    if not powers(state, state.active).flies_from_stations:
        raise Refusal("cannot-fly-so")
    pawn, origin = _setting_out(state, command)
    if state.flown:
        raise Refusal("flight-once-a-turn")
    if origin not in state.stations or command.card in state.box.events:
        raise Refusal("flight-needs-station-and-city")
    hands.discard(draft, pawn, command.card)
    draft.state = replace(draft.state, flown=True)
    move_pawn(draft, pawn, command.city, "operations-flight", command.card)


def check_journey(state: State, pawn: int, city: str) -> str:
    """Gives the city that the pawn would leave."""
    hands.check_seat(state, pawn, "pawn")
    check_city(state.box, city)
    origin = city_of(state, pawn)
    if city == origin:
        raise Refusal("already-there", city=city)
    return origin


def move_pawn(draft: Draft, pawn: int, city: str, way: str, card: str | None = None) -> None:
    draft.tell(Moved(pawn, city_of(draft.state, pawn), city, way, card))
    draft.put_player(pawn, replace(draft.state.players[pawn], city=city))


def _setting_out(state: State, command: commands.Move) -> tuple[int, str]:
    pawn = state.active if command.pawn is None else command.pawn
    if pawn != state.active and not powers(state, state.active).moves_others:
        raise Refusal("cannot-move-others")
    return pawn, check_journey(state, pawn, command.city)
