"""Resolving the queue's steps, for as long as none needs a word from the players."""

from companion.rules.content import DRAWN
from companion.rules.flow import choices, drawn_cards, infection
from companion.rules.flow.draft import Draft
from companion.rules.model.state import State
from companion.rules.model.steps import Infect, Pick, PickDrawn, Resolve, Reveal, Step, TurnBottom
from companion.values import replace


def run_queue(draft: Draft) -> None:
    while not draft.state.outcome:
        infection.close_card(draft)
        state, step = draft.state, draft.state.next_step
        if step is None or state.outcome or state.forecast is not None:
            return
        if _waits(state, step):
            return
        draft.state = replace(state, queue=state.queue[1:])
        if isinstance(step, Infect):
            infection.resolve(draft, step.card, step.cubes)
        elif isinstance(step, Resolve):
            drawn_cards.resolve(draft, DRAWN[step.card])
        elif isinstance(step, Pick):
            for only in choices.options(state, step):
                choices.carry_out(draft, step, only, unbidden=True)


def _waits(state: State, step: Step) -> bool:
    """A step that has nothing left to wait for, such as after a correction, is passed over."""
    deck = state.infection
    if isinstance(step, TurnBottom):
        cards = (*deck.within_top(deck.size), *deck.discard)
        return not all(map(state.box.is_challenge_card, cards))
    if isinstance(step, Reveal):
        return len(deck.groups) >= step.number
    if isinstance(step, Pick):
        # Events may be played before the second of two drawn cards.
        return len(choices.options(state, step)) > 1 or isinstance(step, PickDrawn)
    return False
