"""The abilities that look into a deck or change it."""

from collections import Counter

from companion.rules.commands import ForecastOrder
from companion.rules.content.kinds import LastingDef
from companion.rules.effects import EpidemicsPlaced, ForecastOrdered
from companion.rules.flow import infection_cards, player_cards
from companion.rules.flow.draft import Draft, handles
from companion.rules.flow.next_card import forecast_size
from companion.rules.model.checks import check_card, check_range
from companion.rules.model.infection_deck import without
from companion.rules.model.refusal import Refusal
from companion.rules.model.steps import PickSeen
from companion.values import replace


@handles()
def order_forecast(draft: Draft, command: ForecastOrder) -> None:
    shown = draft.state.forecast
    if shown is None:
        raise Refusal("no-forecast")
    if shown and sorted(shown) != sorted(command.cities):
        raise Refusal("forecast-cards-differ")
    arrange(draft, command.cities)
    draft.state = replace(draft.state, forecast=None, ordered_by=None)
    draft.tell(ForecastOrdered(command.cities))


def arrange(draft: Draft, cities: tuple[str, ...]) -> None:
    box, deck = draft.state.box, draft.state.infection
    if len(cities) != forecast_size(draft.state):
        raise Refusal("forecast-count", cards=forecast_size(draft.state))
    for city, named in Counter(cities).items():
        check_card(box, city)
        if named > deck.cards.count(city):
            raise Refusal("card-named-twice", city=city)
    for misfit in deck.misfits(cities):
        draft.contradiction("not-on-top", city=misfit, where=deck.whereabouts(misfit))
    draft.state = replace(draft.state, infection=deck.arranged(cities))


def remove_discard(draft: Draft, city: str | None) -> None:
    if city is None:
        raise Refusal("card-needed")
    check_card(draft.state.box, city)
    if draft.state.box.is_challenge_card(city):
        raise Refusal("not-a-city-card", card=city)
    deck = draft.state.infection
    where = deck.whereabouts(city)
    in_step = draft.state.step.count(city) if draft.state.step_has_begun else 0
    if (
        draft.state.is_full
        and draft.state.box.edition == 1
        and 0 < deck.discard.count(city) <= in_step
    ):
        raise Refusal("not-discarded-yet", city=city)
    if city in deck.discard:
        deck = replace(deck, discard=without(deck.discard, city))
    elif where == "removed" or draft.state.table.infection_deck == "dealt":
        # Nobody can hold a card that the companion has not dealt, so there is nothing to overrule.
        raise Refusal("not-in-discard", city=city, where=where)
    else:
        draft.contradiction("not-in-discard", city=city, where=where)
        deck = deck.without(city, "top")
    draft.state = replace(draft.state, infection=replace(deck, removed=(*deck.removed, city)))


def see_top(draft: Draft, lasting: LastingDef | None) -> None:
    cards = min(draft.state.rate, draft.state.infection.size)
    if not cards:
        raise Refusal("deck-is-empty")
    if lasting:
        draft.state = draft.state.with_lasting(lasting, on=True)
        draft.do_next(PickSeen(cards))
    infection_cards.look_at(draft, cards)


def place_epidemics(draft: Draft, cards: int, places: tuple[int, ...]) -> None:
    state, deck = draft.state, draft.state.player_deck
    player_cards.check_is_real(state)
    cards, places = min(cards, deck.left), tuple(sorted(set(places)))
    for place in places:
        check_range("places", place, cards, 1)
    windows = [deck.window(it) for it in range(state.epidemics, len(deck.ends))]
    check_range("epidemics", len(places), len(windows))
    last = deck.drawn + cards
    least = sum(bool(it) and it[-1] <= last for it in windows)
    if not least <= len(places) <= sum(bool(it) and it[0] <= last for it in windows):
        draft.contradiction("epidemics-misplaced")
    draft.state = replace(state, player_deck=deck.reordered(state.epidemics, cards, places))
    draft.tell(EpidemicsPlaced(cards, places))
