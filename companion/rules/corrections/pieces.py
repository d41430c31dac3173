"""Setting what only `full` tracks."""

from companion.rules.commands import MoveCard, SetActions, SetPawn, SetStation
from companion.rules.flow import hands
from companion.rules.flow.draft import Draft, handles
from companion.rules.model.checks import check_city, check_range
from companion.rules.model.infection_deck import without
from companion.rules.model.refusal import Refusal
from companion.rules.model.rule_values import in_force
from companion.rules.model.state import State
from companion.values import replace


@handles("full")
def set_pawn(draft: Draft, command: SetPawn) -> None:
    hands.check_seat(draft.state, command.seat)
    check_city(draft.state.box, command.city)
    draft.put_player(command.seat, replace(draft.state.players[command.seat], city=command.city))


@handles("full")
def set_station(draft: Draft, command: SetStation) -> None:
    box = draft.state.box
    check_city(box, command.city)
    stations = without(draft.state.stations, command.city) + (command.city,) * command.present
    if len(stations) > box.stations:
        raise Refusal("relocate-a-station", stations=box.stations)
    draft.state = replace(draft.state, stations=stations)


@handles("full")
def set_actions(draft: Draft, command: SetActions) -> None:
    check_range("actions", command.actions, most_actions(draft.state))
    draft.state = replace(draft.state, actions_left=command.actions)


@handles("full")
def move_card(draft: Draft, command: MoveCard) -> None:
    state, seat, card = draft.state, command.seat, command.card
    hands.check_seat(state, seat)
    hands.check_player_card(state.box, card)
    if command.to == "discard":
        hands.discard(draft, seat, card)
    elif command.to == "hand":
        if card not in state.player_discard:
            raise Refusal("not-in-player-discard", card=card)
        draft.state = replace(draft.state, player_discard=without(state.player_discard, card))
        hands.give(draft, seat, card)
    elif state.table.player_deck == "dealt":
        raise Refusal("player-deck-is-dealt")
    else:
        hands.unname(draft, seat, card)


def most_actions(state: State) -> int:
    """The most actions that can be left. A player who changed roles may keep the old role's."""
    return max(in_force(state).actions, state.actions_left)
