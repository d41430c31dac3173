"""The actions that move a pawn."""

from companion.rules import commands
from companion.rules.content import LASTING
from companion.rules.effects import Moved, Treated
from companion.rules.flow import cures, hands
from companion.rules.flow.draft import Draft, handles
from companion.rules.flow.hands import city_of
from companion.rules.model.checks import check_city
from companion.rules.model.refusal import Refusal
from companion.rules.model.rule_values import for_colour, powers
from companion.rules.model.state import State
from companion.rules.model.steps import PickCube
from companion.values import replace


@handles("full")
def drive(draft: Draft, command: commands.Drive) -> None:
    pawn, origin = _setting_out(draft.state, command)
    if command.city not in draft.state.box.cities[origin].links:
        raise Refusal("not-linked", city=command.city, origin=origin)
    move_pawn(draft, pawn, command.city, "drive")
    for it in draft.state.lasting:
        if it.changes.treats_on_driving and pawn == draft.state.active:
            draft.do_next(PickCube(it.id, pawn, 1, command.city))


@handles("full")
def direct_flight(draft: Draft, command: commands.DirectFlight) -> None:
    pawn, _ = _setting_out(draft.state, command)
    before, seat = draft.state, draft.state.active
    hands.discard(draft, seat, command.city, "direct-needs-card")
    is_kept = pawn == seat and powers(before, seat).keeps_flight_cards
    if is_kept:
        draft.state = before
    move_pawn(draft, pawn, command.city, "direct-flight", None if is_kept else command.city)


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
    """Refuses a move that the pawn cannot make, and otherwise gives the city that it leaves."""
    hands.check_seat(state, pawn, "pawn")
    check_city(state.box, city)
    origin = city_of(state, pawn)
    if city == origin:
        raise Refusal("already-there", city=city)
    strain = state.strain
    holds = strain and for_colour(state, strain).holds_pawns and state.count(origin, strain)
    if holds and origin not in state.treated:
        raise Refusal("cannot-leave", city=origin, colour=strain)
    return origin


def move_pawn(draft: Draft, pawn: int, city: str, way: str, card: str | None = None) -> None:
    draft.tell(Moved(pawn, city_of(draft.state, pawn), city, way, card))
    draft.put_player(pawn, replace(draft.state.players[pawn], city=city))
    if powers(draft.state, pawn).thins_out:
        role = draft.state.players[pawn].role
        for colour in draft.state.box.colours:
            if draft.state.count(city, colour) > 1:
                cures.remove_cubes(draft, Treated(pawn, city, colour, 1, role))


def _setting_out(state: State, command: commands.Move) -> tuple[int, str]:
    pawn = state.active if command.pawn is None else command.pawn
    lent = [it.seat for it in state.modifiers_in_force if LASTING[it.id].changes.lends_pawn]
    own_way = isinstance(command, commands.OperationsFlight)
    may_move = pawn == state.active or (pawn in lent and not own_way)
    if not (may_move or powers(state, state.active).moves_others):
        raise Refusal("cannot-move-others")
    return pawn, check_journey(state, pawn, command.city)
