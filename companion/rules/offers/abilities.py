"""Events and roles' own actions. What each asks for is in `asking`."""

from collections.abc import Iterator

from companion.errors import Phrase
from companion.rules import commands as c
from companion.rules.content.kinds import TakeCard
from companion.rules.flow import hands
from companion.rules.model.state import State
from companion.rules.offers.asking import offered
from companion.rules.offers.offer import (
    Offer,
    tried,
)
from companion.values import replace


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
        for offer in offered(state, c.RoleAction(action.id)):
            # A private card is picked on its holder's phone.
            is_given = state.hides_hands and isinstance(action.does, TakeCard)
            gift = Phrase("Give {seat} a card for free", seat=state.active)
            yield replace(offer, label=gift, detail=None) if is_given else offer
