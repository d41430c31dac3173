"""The actions that move no pawn, and what every action costs."""

from companion.rules import cubes, cures
from companion.rules.checks import check_city, check_colour
from companion.rules.commands import Build, Cure, Pass, Share, StoreEvent, Treat
from companion.rules.effects import Built, Discarded, Passed, Shared, Stored, Treated
from companion.rules.full import hands
from companion.rules.full.movement import city_of
from companion.rules.full.roles import powers
from companion.rules.infection_deck import without
from companion.rules.play import Play
from companion.rules.refusal import Refusal


def spend_action(play: Play) -> None:
    if play.state.phase != "turn":
        raise Refusal("actions-are-over")
    if play.state.actions_left == 0:
        raise Refusal("no-actions-left")
    play.change(actions_left=play.state.actions_left - 1)


def build(play: Play, command: Build) -> None:
    seat = play.state.active
    city = city_of(play.state, seat)
    put_station(play, city, command.relocate)
    if not powers(play.state, seat).builds_free:
        hands.discard(play, seat, city, "build-needs-card")
        play.tell(Discarded(seat, city))


def put_station(play: Play, city: str, relocate: str | None) -> None:
    box, stations = play.state.box, play.state.stations
    check_city(box, city)
    if city in stations:
        raise Refusal("station-already", city=city)
    if len(stations) < box.stations:
        if relocate is not None:
            raise Refusal("stations-to-spare", stations=box.stations)
    elif relocate not in stations:
        raise Refusal("relocate-a-station", stations=box.stations)
    play.change(stations=(*without(stations, relocate or ""), city))
    play.tell(Built(city, relocate))


def treat(play: Play, command: Treat) -> None:
    state, colour = play.state, command.colour
    check_colour(state.box, colour)
    city = city_of(state, state.active)
    count = state.count(city, colour)
    if count == 0:
        raise Refusal("nothing-to-treat", city=city, colour=colour)
    everything = state.cures[colour] != "none" or powers(state, state.active).treats_all
    _remove_cubes(play, state.active, colour, count if everything else 1)


def clear_cured(play: Play) -> None:
    """Costs no action, and happens on anyone's turn."""
    for seat, player in enumerate(play.state.players):
        if player.city and powers(play.state, seat).clears_cured:
            for colour, status in play.state.cures.items():
                if status == "cured" and (count := play.state.count(player.city, colour)):
                    _remove_cubes(play, seat, colour, count)


def share(play: Play, command: Share) -> None:
    state, giver, receiver, card = play.state, command.giver, command.receiver, command.card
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
    hands.take_from(play, giver, card)
    hands.give(play, receiver, card)
    play.tell(Shared(giver, receiver, card))


def pay_for_cure(play: Play, command: Cure) -> None:
    state, seat = play.state, play.state.active
    check_colour(state.box, command.colour)
    hand, needed = state.players[seat].hand, powers(state, seat).cards_to_cure
    if city_of(state, seat) not in state.stations:
        raise Refusal("cure-needs-station")
    if hands.HIDDEN in hand:
        raise Refusal("hand-is-private")
    fitting = [card for card in hand if state.box.colour_of(card) == command.colour]
    cards = command.cards or fitting
    if len(cards) != needed or len({*cards} & {*fitting}) != needed:
        raise Refusal("cure-needs-cards", cards=needed, colour=command.colour)
    for card in cards:
        hands.discard(play, seat, card)
        play.tell(Discarded(seat, card))


def store_event(play: Play, command: StoreEvent) -> None:
    state, seat, card = play.state, play.state.active, command.card
    hands.check_player_card(state.box, card)
    if not powers(state, seat).stores_events:
        raise Refusal("cannot-store")
    if state.players[seat].stored:
        raise Refusal("one-stored-event")
    if card not in state.box.events or card not in state.player_discard:
        raise Refusal("store-needs-discarded-event")
    play.change(player_discard=without(state.player_discard, card))
    hands.change_player(play, seat, stored=card)
    play.tell(Stored(seat, card))


def pass_action(play: Play, _command: Pass) -> None:
    play.tell(Passed(play.state.active))


def _remove_cubes(play: Play, seat: int, colour: str, count: int) -> None:
    city = city_of(play.state, seat)
    cubes.set_count(play, city, colour, play.state.count(city, colour) - count, confirmed=False)
    play.tell(Treated(seat, city, colour, count))
    cures.eradicate_if_gone(play, colour)
