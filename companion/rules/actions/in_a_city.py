"""The actions that move no pawn, and what every action costs."""

from companion.rules.commands import Action, Build, Cure, Pass, RoleAction, Share, StoreEvent, Treat
from companion.rules.effects import Built, Discarded, Passed, Shared, Stored, Treated
from companion.rules.flow import cures, hands
from companion.rules.flow.draft import Draft, handles
from companion.rules.flow.hands import city_of
from companion.rules.model.checks import check_city, check_colour
from companion.rules.model.infection_deck import without
from companion.rules.model.refusal import Refusal
from companion.rules.model.rule_values import for_colour, powers
from companion.rules.model.state import State
from companion.values import replace


def spend_actions(draft: Draft, command: Action | Cure) -> None:
    state, cost = draft.state, action_cost(draft.state, command)
    if state.phase != "turn":
        raise Refusal("actions-are-over")
    if cost > state.actions_left:
        raise Refusal("treat-takes-longer" if state.actions_left else "no-actions-left")
    draft.state = replace(state, actions_left=state.actions_left - cost)


def action_cost(state: State, command: Action | Cure) -> int:
    if isinstance(command, Treat):
        return 1 + for_colour(state, command.colour).more_to_treat
    return 0 if isinstance(command, RoleAction) and command.definition.free else 1


@handles("full")
def build(draft: Draft, command: Build) -> None:
    seat = draft.state.active
    city = city_of(draft.state, seat)
    put_station(draft, city, command.relocate)
    if not powers(draft.state, seat).builds_free:
        hands.discard(draft, seat, city, "build-needs-card")
        draft.tell(Discarded(seat, city))


def put_station(draft: Draft, city: str, relocate: str | None) -> None:
    box, stations = draft.state.box, draft.state.stations
    check_city(box, city)
    if city in stations:
        raise Refusal("station-already", city=city)
    if len(stations) < box.stations:
        if relocate is not None:
            raise Refusal("stations-to-spare", stations=box.stations)
    elif relocate not in stations:
        raise Refusal("relocate-a-station", stations=box.stations)
    draft.state = replace(draft.state, stations=(*without(stations, relocate or ""), city))
    draft.tell(Built(city, relocate))


@handles("full")
def treat(draft: Draft, command: Treat) -> None:
    state, colour = draft.state, command.colour
    check_colour(state.box, colour)
    city = city_of(state, state.active)
    count = state.count(city, colour)
    if count == 0:
        raise Refusal("nothing-to-treat", city=city, colour=colour)
    everything = state.cures[colour] != "none" or powers(state, state.active).treats_all
    taken = count if everything else min(count, 1 + for_colour(state, colour).more_treated)
    cures.note_treat(draft, city, colour)
    cures.remove_cubes(draft, Treated(state.active, city, colour, taken))


@handles("full")
def share(draft: Draft, command: Share) -> None:
    state, giver, receiver, card = draft.state, command.giver, command.receiver, command.card
    hands.check_seat(state, giver, "giver")
    hands.check_seat(state, receiver, "receiver")
    hands.check_player_card(state.box, card)
    if giver == receiver or state.active not in (giver, receiver):
        raise Refusal("share-needs-active")
    city, power = city_of(state, giver), powers(state, giver)
    if city != city_of(state, receiver):
        raise Refusal("share-needs-same-city")
    if card in state.box.events and not power.gives_events:
        raise Refusal("events-are-not-shared")
    if card != city and not power.gives_any_city:
        raise Refusal("share-needs-this-card", city=city)
    hands.take_from(draft, giver, card)
    hands.give(draft, receiver, card)
    draft.tell(Shared(giver, receiver, card))


@handles("full")
def store_event(draft: Draft, command: StoreEvent) -> None:
    state, seat, card = draft.state, draft.state.active, command.card
    hands.check_player_card(state.box, card)
    if not powers(state, seat).stores_events:
        raise Refusal("cannot-store")
    if state.players[seat].stored:
        raise Refusal("one-stored-event")
    if card not in state.box.events or card not in state.player_discard:
        raise Refusal("store-needs-discarded-event")
    draft.state = replace(draft.state, player_discard=without(state.player_discard, card))
    draft.put_player(seat, replace(draft.state.players[seat], stored=card))
    draft.tell(Stored(seat, card))


@handles("full")
def pass_action(draft: Draft, _command: Pass) -> None:
    draft.tell(Passed(draft.state.active))
