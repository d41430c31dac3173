"""Events and roles' own actions. What each asks for follows from its kind of deed."""

from collections.abc import Iterator
from functools import partial
from typing import assert_never

from companion.errors import Phrase
from companion.rules import commands as c
from companion.rules import content
from companion.rules.content import kinds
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
        if not state.is_full or hands.holder(state, event.id) is not None:
            yield from _offered(state, c.Event(event.id))


def role_actions(state: State) -> Iterator[Offer]:
    role = content.role_in(state.box.edition, state.players[state.active].role)
    for action in role.actions if role else ():
        yield from _offered(state, c.RoleAction(action.id))


def before_intensify(state: State) -> list[EventDef]:
    """The events that a waiting Intensify should be held for, if anyone can have them."""
    fitting = (it for it in state.box.playable_events if it.before_intensify)
    return [it for it in fitting if hands.may_be_held(state, it.id)]


def _offered(state: State, command: c.Event | c.RoleAction) -> list[Offer]:
    it = command.definition
    offer = partial(tried, state, it.id, it.name, command, detail=it.summary)
    match deed := it.does:
        case kinds.MovePawn():
            pawns = (
                tried(
                    state,
                    str(n),
                    named(seat=n),
                    replace(command, pawn=n),
                    city(elsewhere(state, n)),
                )
                for n in range(len(state.players))
            )
            return among(it.id, it.name, pawns, asks=Phrase("Whose pawn?"), detail=it.summary)
        case kinds.BuildStation():
            free = (name for name in state.box.cities if name not in state.stations)
            return offer(city(free), *relocation(state))
        case kinds.ReorderTop():
            return offer(then="order")
        case kinds.RemoveDiscard():
            return offer(_discard(state, command))
        case kinds.Begin() | kinds.InfectBottom():
            return offer()
    assert_never(deed)


def _discard(state: State, command: c.Event | c.RoleAction) -> Param:
    deck, real = state.infection, state.table.infection_deck == "real"
    # Only the cards of the step under way can differ from the rest.
    choices = (
        card
        for card in dict.fromkeys(deck.discard)
        if card not in state.step or accepts(state, replace(command, city=card))
    )
    others = sorted({*deck.within_top(deck.size)} - {*deck.discard}) if real else []
    return Param("city", "card", Phrase("Remove which card?"), tuple(choices), tuple(others))
