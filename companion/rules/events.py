"""Playing an event, and the three that touch the infection deck."""

from collections import Counter
from collections.abc import Callable

from msgspec.structs import replace

from companion.rules.box import FORECAST_CARDS
from companion.rules.checks import check_card
from companion.rules.commands import Event, EventCard, ForecastOrder
from companion.rules.effects import EventPlayed, ForecastOrdered
from companion.rules.full import hands, held_events
from companion.rules.infection_deck import InfectionDeck, without
from companion.rules.play import Play
from companion.rules.refusal import Refusal
from companion.rules.state import State
from companion.rules.turn import step_has_begun


def forecast_deck(state: State) -> InfectionDeck:
    """The deck that a Forecast played now would look at."""
    return state.infection.intensified() if state.phase == "intensify" else state.infection


def forecast_size(state: State) -> int:
    # Once the cards are shown their number stands, though a forced card has grown the deck.
    return len(state.forecast or ()) or min(FORECAST_CARDS, forecast_deck(state).size)


def play_event(play: Play, command: Event) -> None:
    state, effect, fields = play.state, *EVENTS[command.card]
    for field in ("city", "cities", "pawn", "relocate"):
        if field not in fields and getattr(command, field) not in (None, ()):
            raise Refusal("unused-field", field=field)
    seat = None
    if state.is_full:
        # The hand limit waits for the drawn epidemics.
        settled = state.phase != "intensify" and not state.epidemics_waiting and not state.to_name
        only_from = hands.over_limit(state) if settled else None
        seat = held_events.give_up_card(play, command.card, only_from)
    elif command.card not in DECK_EVENTS:
        raise Refusal("not-tracked")
    removed = command.city if command.card == "resilient-population" else None
    play.tell(EventPlayed(command.card, removed, seat))
    effect(play, command)


def order_forecast(play: Play, command: ForecastOrder) -> None:
    shown = play.state.forecast
    if shown is None:
        raise Refusal("no-forecast")
    if shown and sorted(shown) != sorted(command.cities):
        raise Refusal("forecast-cards-differ")
    _arrange(play, command.cities)
    play.change(forecast=None)
    play.tell(ForecastOrdered(command.cities))


def _reveal(play: Play, command: Event) -> None:
    if command.cities:
        _arrange(play, command.cities)
    play.change(forecast=command.cities)


def _arrange(play: Play, cities: tuple[str, ...]) -> None:
    box, deck = play.state.box, play.state.infection
    if len(cities) != forecast_size(play.state):
        raise Refusal("forecast-count", cards=forecast_size(play.state))
    for city, named in Counter(cities).items():
        check_card(box, city)
        if named > deck.cards.count(city):
            raise Refusal("card-named-twice", city=city)
    if misfit := deck.misfit(cities):
        play.contradiction("not-on-top", city=misfit, where=deck.whereabouts(misfit))
    play.change(infection=deck.arranged(cities))


def _quieten(play: Play, _command: Event) -> None:
    if play.state.quiet_night:
        raise Refusal("quiet-night-pending")
    play.change(quiet_night=True)


def _remove_card(play: Play, command: Event) -> None:
    city = command.city
    if city is None:
        raise Refusal("card-needed")
    check_card(play.state.box, city)
    deck = play.state.infection
    where = deck.whereabouts(city)
    in_step = play.state.step.count(city) if step_has_begun(play.state) else 0
    if (
        play.state.is_full
        and play.state.box.edition == 1
        and 0 < deck.discard.count(city) <= in_step
    ):
        raise Refusal("not-discarded-yet", city=city)
    if city in deck.discard:
        deck = replace(deck, discard=without(deck.discard, city))
    elif where == "removed" or play.state.table.infection_deck == "dealt":
        # Nobody can hold a card that the box has not dealt, so there is nothing to overrule.
        raise Refusal("not-in-discard", city=city, where=where)
    else:
        play.contradiction("not-in-discard", city=city, where=where)
        deck = deck.without(city, "top")
    play.change(infection=replace(deck, removed=(*deck.removed, city)))


# What each event does, and the fields that it takes.
EVENTS: dict[EventCard, tuple[Callable[[Play, Event], None], tuple[str, ...]]] = {
    "airlift": (held_events.airlift, ("city", "pawn")),
    "forecast": (_reveal, ("cities",)),
    "government-grant": (held_events.government_grant, ("city", "relocate")),
    "one-quiet-night": (_quieten, ()),
    "resilient-population": (_remove_card, ("city",)),
}
DECK_EVENTS = ("forecast", "one-quiet-night", "resilient-population")
