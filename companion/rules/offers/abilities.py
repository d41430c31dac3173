"""Events and roles' own actions. What each asks for follows from its kind of deed."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations

from companion.errors import Phrase
from companion.rules import commands as c
from companion.rules.actions.deeds import free_roles
from companion.rules.content import DRAWN, kinds
from companion.rules.content.kinds import EventDef
from companion.rules.engine import accepts
from companion.rules.flow import hands
from companion.rules.model.state import State
from companion.rules.offers.offer import (
    Offer,
    Param,
    among,
    city,
    elsewhere,
    named,
    relocation,
    tried,
)
from companion.values import replace


def events(state: State) -> Iterator[Offer]:
    for event in state.box.playable_events:
        if hands.holder(state, event.id) is not None if state.is_full else not event.needs_full:
            yield from _offered(state, c.Event(event.id))
    for colour in sorted({it for player in state.players for it in player.samples}):
        label, detail = Phrase("Return a {colour} sample", colour=colour), Phrase("To the supply")
        yield from tried(state, f"return {colour}", label, c.ReturnSample(colour), detail=detail)


def role_actions(state: State) -> Iterator[Offer]:
    role = state.box.role(state.players[state.active].role)
    for action in role.actions if role else ():
        yield from _offered(state, c.RoleAction(action.id))


def openers(state: State) -> list[EventDef]:
    """What the active role opens its turn with, for as long as it still can."""
    role = state.box.role(state.players[state.active].role)
    actions = role.actions if role else ()
    return [it for it in actions if it.opens_turn and accepts(state, c.RoleAction(it.id))]


def before_intensify(state: State) -> list[EventDef]:
    """The events that a waiting Intensify should be held for, if anyone can have them."""
    fitting = (it for it in state.box.playable_events if it.before_intensify)
    return [it for it in fitting if hands.may_be_held(state, it.id)]


def _offered(state: State, command: c.Event | c.RoleAction) -> list[Offer]:
    it = command.definition
    offer = partial(tried, state, it.id, it.name, command, detail=it.summary)
    seats = range(len(state.players))

    def by_seat(asks: Phrase, params: Callable[[int], list[Param]]) -> list[Offer]:
        ways = (
            tried(state, str(n), named(seat=n), replace(command, pawn=n), *params(n)) for n in seats
        )
        return among(it.id, it.name, ways, asks=asks, detail=it.summary)

    def city_card(cards: Iterable[str]) -> list[Param]:
        cities = tuple(card for card in cards if card in state.box.cities)
        return [Param("city", "card", Phrase("Which card?"), cities)]

    match deed := it.does:
        case kinds.MovePawn():
            return by_seat(Phrase("Whose pawn?"), lambda n: [city(elsewhere(state, n))])
        case kinds.BeginForPawn():
            return by_seat(Phrase("Whose pawn?"), lambda _: [])
        case kinds.Recover():
            return by_seat(Phrase("Who takes it?"), lambda _: city_card(state.player_discard))
        case kinds.TakeCard():
            return by_seat(Phrase("From whom?"), lambda n: city_card(state.players[n].hand))
        case kinds.BuildStation():
            free = (name for name in state.box.cities if name not in state.stations)
            return offer(city(free), *relocation(state))
        case kinds.ReorderTop():
            return offer(then="order")
        case kinds.RemoveDiscard():
            return offer(_discard(state, command))
        case kinds.Sample():
            colours = state.box.colours
            ways = (
                tried(state, of, named(colour=of), replace(command, colour=of)) for of in colours
            )
            return among(it.id, it.name, ways, asks=Phrase("Which colour?"), detail=it.summary)
        case kinds.ChangeRole():
            ways = (_new_roles(state, replace(command, pawn=n), n) for n in seats)
            return among(it.id, it.name, ways, asks=Phrase("Who changes?"), detail=it.summary)
        case kinds.ReorderPlayerCards(cards):
            asks, how = (
                Phrase("Where are the epidemics?"),
                Phrase("In your new order, 1 on top"),
            )
            return among(it.id, it.name, _places(state, command, cards), asks=asks, detail=how)
    assert not deed.fields, "a deed that reads its command must say how to ask for that"
    return offer()


def _new_roles(state: State, command: c.Event | c.RoleAction, seat: int) -> list[Offer]:
    roles = filter(None, map(state.box.role, free_roles(state)))
    ways = (
        tried(state, it.id, it.name, replace(command, role=it.id), detail=it.summary[0])
        for it in roles
    )
    return among(str(seat), named(seat=seat), ways, asks=Phrase("Which role?"))


def _places(state: State, command: c.Event | c.RoleAction, cards: int) -> Iterator[list[Offer]]:
    """Piles are never so small that so few cards hold three epidemics."""
    offer = partial(tried, state)
    yield offer("none", Phrase("None among them"), command)
    for first in range(1, cards + 1):
        label = Phrase("Card {first}", first=first)
        yield offer(str(first), label, replace(command, places=(first,)))
    for first, second in combinations(range(1, cards + 1), 2):
        label = Phrase("Cards {first} and {second}", first=first, second=second)
        yield offer(f"{first} {second}", label, replace(command, places=(first, second)))


def _discard(state: State, command: c.Event | c.RoleAction) -> Param:
    deck, real = state.infection, state.table.infection_deck == "real"
    # Only the cards of the step under way can differ from the rest.
    choices = (
        card
        for card in dict.fromkeys(deck.discard)
        if card not in state.step or accepts(state, replace(command, city=card))
        if not state.box.is_challenge_card(card)
    )
    others = sorted({*deck.within_top(deck.size)} - {*deck.discard}) if real else []
    return Param("city", "card", Phrase("Remove which card?"), tuple(choices), tuple(others))


def is_left_to_the_table(state: State) -> bool:
    """Whether a card has just come whose effect the companion does not know."""
    deeds = (DRAWN[it].does for it in state.drawn_this_turn[-1:])
    is_fresh = state.phase == "infect" and not (state.step or state.epidemics_this_turn)
    return is_fresh and any(isinstance(it, kinds.AtTheTable) for it in deeds)
