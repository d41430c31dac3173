"""The three events that touch the infection deck."""

from collections import Counter

from msgspec.structs import replace

from companion.rules.box import FORECAST_CARDS
from companion.rules.checks import check_card
from companion.rules.commands import Event, ForecastOrder
from companion.rules.effects import EventPlayed, ForecastOrdered
from companion.rules.infection_deck import InfectionDeck, without
from companion.rules.play import Play
from companion.rules.refusal import Refusal
from companion.rules.state import State
from companion.rules.turn import finish_epidemic


def forecast_deck(state: State) -> InfectionDeck:
    """The deck that a Forecast played now would look at."""
    return state.infection.intensified() if state.phase == "intensify" else state.infection


def forecast_size(state: State) -> int:
    # Once the cards are shown their number stands, though a forced card has grown the deck.
    return len(state.forecast or ()) or min(FORECAST_CARDS, forecast_deck(state).size)


def play_event(play: Play, command: Event) -> None:
    if command.city is not None and command.card != "resilient-population":
        raise Refusal("unused-field", field="city")
    if command.cities and command.card != "forecast":
        raise Refusal("unused-field", field="cities")
    if command.card == "resilient-population":
        _remove_card(play, command.city)
    else:
        finish_epidemic(play)
        if command.card == "forecast":
            _reveal(play, command.cities)
        else:
            _quieten(play)
    play.tell(EventPlayed(command.card, command.city))


def order_forecast(play: Play, command: ForecastOrder) -> None:
    shown = play.state.forecast
    if shown is None:
        raise Refusal("no-forecast")
    if shown and sorted(shown) != sorted(command.cities):
        raise Refusal("forecast-cards-differ")
    _arrange(play, command.cities)
    play.change(forecast=None)
    play.tell(ForecastOrdered(command.cities))


def _reveal(play: Play, cities: tuple[str, ...]) -> None:
    if cities:
        _arrange(play, cities)
    play.change(forecast=cities)


def _arrange(play: Play, cities: tuple[str, ...]) -> None:
    box, deck = play.state.box, play.state.infection
    if len(cities) != forecast_size(play.state):
        raise Refusal("forecast-count", cards=forecast_size(play.state))
    for city, named in Counter(cities).items():
        check_card(box, city)
        if named > box.infection_cards.count(city):
            raise Refusal("card-named-twice", city=city)
    if misfit := deck.misfit(cities):
        play.contradiction("not-on-top", city=misfit, where=deck.whereabouts(misfit))
    play.change(infection=deck.arranged(cities))


def _quieten(play: Play) -> None:
    if play.state.quiet_night:
        raise Refusal("quiet-night-pending")
    play.change(quiet_night=True)


def _remove_card(play: Play, city: str | None) -> None:
    if city is None:
        raise Refusal("card-needed")
    check_card(play.state.box, city)
    deck = play.state.infection
    where = deck.whereabouts(city)
    if city in deck.discard:
        deck = replace(deck, discard=without(deck.discard, city))
    elif where == "removed" or play.state.table.infection_deck == "dealt":
        # Nobody can hold a card that the box has not dealt, so there is nothing to overrule.
        raise Refusal("not-in-discard", city=city, where=where)
    else:
        play.contradiction("not-in-discard", city=city, where=where)
        deck = deck.without(city, "top")
    play.change(infection=replace(deck, removed=(*deck.removed, city)))
