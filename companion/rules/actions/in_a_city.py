"""The actions that move no pawn, and what every action costs."""

from companion.rules.commands import Build, Cure, Pass, Share, StoreEvent, Treat
from companion.rules.effects import Built, Discarded, Passed, Shared, Stored
from companion.rules.flow import cures, hands
from companion.rules.flow.draft import Draft, handles
from companion.rules.flow.hands import city_of
from companion.rules.model.checks import check_city, check_colour
from companion.rules.model.infection_deck import without
from companion.rules.model.refusal import Refusal
from companion.rules.model.rule_values import in_force, powers
from companion.values import replace


def spend_action(draft: Draft) -> None:
    if draft.state.phase != "turn":
        raise Refusal("actions-are-over")
    if draft.state.actions_left == 0:
        raise Refusal("no-actions-left")
    draft.state = replace(draft.state, actions_left=draft.state.actions_left - 1)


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
    cures.remove_cubes(draft, state.active, colour, count if everything else 1)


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


@handles()
def cure(draft: Draft, command: Cure) -> None:
    check_colour(draft.state.box, command.colour)
    if draft.state.cures[command.colour] != "none":
        raise Refusal("already-cured", colour=command.colour)
    if draft.state.is_full:
        _pay_for_cure(draft, command)
    cures.discover(draft, command.colour)
    cures.eradicate_if_gone(draft, command.colour)
    cures.win_if_all_cured(draft)


def _pay_for_cure(draft: Draft, command: Cure) -> None:
    state, seat = draft.state, draft.state.active
    hand, needed = state.players[seat].hand, in_force(state).cards_to_cure
    if city_of(state, seat) not in state.stations:
        raise Refusal("cure-needs-station")
    if hands.HIDDEN in hand:
        raise Refusal("hand-is-private")
    fitting = [card for card in hand if state.box.colour_of(card) == command.colour]
    cards = command.cards or fitting
    if len(cards) != needed or len({*cards} & {*fitting}) != needed:
        raise Refusal("cure-needs-cards", cards=needed, colour=command.colour)
    for card in cards:
        hands.discard(draft, seat, card)
        draft.tell(Discarded(seat, card))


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
