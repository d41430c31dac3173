"""Playing an event or a role's own action: what each kind of deed does."""

from collections import Counter
from typing import TypeVar, assert_never

from companion.rules import content
from companion.rules.actions import in_a_city, movement
from companion.rules.commands import Event, ForecastOrder, RoleAction
from companion.rules.content import kinds
from companion.rules.effects import EventPlayed, ForecastOrdered
from companion.rules.flow import hands
from companion.rules.flow.draft import Draft, handles
from companion.rules.flow.next_card import forecast_size
from companion.rules.model.checks import check_card
from companion.rules.model.infection_deck import without
from companion.rules.model.refusal import Refusal, already_in_force
from companion.rules.model.state import TurnBottom
from companion.values import replace

T = TypeVar("T")


@handles()
def play_event(draft: Draft, command: Event) -> None:
    state, event = draft.state, command.definition
    _check_fields(command)
    if state.is_full:
        seat = _give_up_card(draft, event.id)
        _do(draft, command, seat, spent_by=seat)
    elif event.needs_full or event not in state.box.playable_events:
        raise Refusal("not-tracked")
    else:
        _do(draft, command, None)


@handles("full")
def role_action(draft: Draft, command: RoleAction) -> None:
    state, action = draft.state, command.definition
    _check_fields(command)
    role = content.role_in(state.box.edition, state.players[state.active].role)
    if role is None or action not in role.actions:
        raise Refusal("not-this-role", action=action.id)
    if action.id in state.used:
        raise Refusal("once-a-turn", action=action.id)
    draft.state = replace(draft.state, used=(*state.used, action.id))
    _do(draft, command, state.active)


@handles()
def order_forecast(draft: Draft, command: ForecastOrder) -> None:
    shown = draft.state.forecast
    if shown is None:
        raise Refusal("no-forecast")
    if shown and sorted(shown) != sorted(command.cities):
        raise Refusal("forecast-cards-differ")
    _arrange(draft, command.cities)
    draft.state = replace(draft.state, forecast=None, ordered_by=None)
    draft.tell(ForecastOrdered(command.cities))


def _check_fields(command: Event | RoleAction) -> None:
    for field in ("city", "cities", "pawn", "relocate"):
        if field not in command.definition.does.fields and getattr(command, field) not in (
            None,
            (),
        ):
            raise Refusal("unused-field", field=field)


def _give_up_card(draft: Draft, card: str) -> int:
    """Returns the seat that played it."""
    state, seat = draft.state, hands.holder(draft.state, card)
    if seat is None:
        raise Refusal("event-not-held", card=card)
    stored = state.players[seat].stored == card
    # The hand limit waits for the drawn epidemics.
    settled = state.phase != "intensify" and not state.epidemics_waiting and not state.to_name
    if settled and (over := hands.over_limit(state)) is not None and (seat != over or stored):
        raise hands.over_limit_refusal(state)
    if stored:
        draft.put_player(seat, replace(draft.state.players[seat], stored=None))
        draft.state = replace(draft.state, player_removed=(*state.player_removed, card))
    else:
        hands.discard(draft, seat, card)
    return seat


def _do(
    draft: Draft, command: Event | RoleAction, seat: int | None, spent_by: int | None = None
) -> None:
    event, city = command.definition, command.city
    removed = city if isinstance(event.does, kinds.RemoveDiscard) else None
    draft.tell(EventPlayed(event.id, removed, spent_by))
    match deed := event.does:
        case kinds.MovePawn():
            city, pawn = _needed("city", city), _needed("pawn", command.pawn)
            movement.check_journey(draft.state, pawn, city)
            movement.move_pawn(draft, pawn, city, event.id)
        case kinds.BuildStation():
            in_a_city.put_station(draft, _needed("city", city), command.relocate)
        case kinds.ReorderTop():
            if command.cities:
                _arrange(draft, command.cities)
            draft.state = replace(draft.state, forecast=command.cities, ordered_by=seat)
        case kinds.RemoveDiscard():
            _remove_discard(draft, city)
        case kinds.Begin(lasting):
            if lasting in draft.state.lasting:
                raise already_in_force(lasting)
            draft.state = draft.state.with_lasting(lasting, on=True)
        case kinds.InfectBottom(counts, colour):
            draft.do_next(*(TurnBottom(cubes, colour) for cubes in counts))
        case _:
            assert_never(deed)


def _needed(field: str, value: T | None) -> T:
    if value is None:
        raise Refusal("field-needed", field=field)
    return value


def _arrange(draft: Draft, cities: tuple[str, ...]) -> None:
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


def _remove_discard(draft: Draft, city: str | None) -> None:
    if city is None:
        raise Refusal("card-needed")
    check_card(draft.state.box, city)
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
