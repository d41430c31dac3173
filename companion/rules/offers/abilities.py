"""Events and roles' own actions. What each asks for is in `asking`."""

from collections.abc import Iterator

from companion.errors import Phrase
from companion.rules import commands as c
from companion.rules.content import DRAWN, kinds
from companion.rules.content.kinds import EventDef
from companion.rules.engine import accepts
from companion.rules.flow import hands
from companion.rules.model.state import State
from companion.rules.offers.asking import offered
from companion.rules.offers.offer import (
    Offer,
    tried,
)


def events(state: State) -> Iterator[Offer]:
    for event in state.box.playable_events:
        if hands.holder(state, event.id) is not None if state.is_full else not event.needs_full:
            yield from offered(state, c.Event(event.id))
    for colour in sorted({it for player in state.players for it in player.samples}):
        label, detail = Phrase("Return a {colour} sample", colour=colour), Phrase("To the supply")
        yield from tried(state, f"return {colour}", label, c.ReturnSample(colour), detail=detail)


def role_actions(state: State) -> Iterator[Offer]:
    role = state.box.role(state.players[state.active].role)
    for action in role.actions if role else ():
        yield from offered(state, c.RoleAction(action.id))


def openers(state: State) -> list[EventDef]:
    """What the active role opens its turn with, for as long as it still can."""
    role = state.box.role(state.players[state.active].role)
    actions = role.actions if role else ()
    return [it for it in actions if it.opens_turn and accepts(state, c.RoleAction(it.id))]


def before_intensify(state: State) -> list[EventDef]:
    """The events that a waiting Intensify should be held for, if anyone can have them."""
    fitting = (it for it in state.box.playable_events if it.before_intensify)
    return [it for it in fitting if hands.may_be_held(state, it.id)]


def is_left_to_the_table(state: State) -> bool:
    """Whether a card has just come whose effect the companion does not know."""
    deeds = (DRAWN[it].does for it in state.drawn_this_turn[-1:])
    is_fresh = state.phase == "infect" and not (
        state.step or state.epidemics_this_turn or state.queue
    )
    return is_fresh and any(isinstance(it, kinds.AtTheTable) for it in deeds)
