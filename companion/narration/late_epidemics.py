"""An epidemic that is noticed only after its turn's infection cards were turned."""

from collections.abc import Iterable

from companion.narration.beats import Narration
from companion.narration.pacing import showing
from companion.rules import Effect, State
from companion.rules.effects import CardDrawn, StepSkipped
from companion.rules.flow.next_card import draws_apart
from companion.rules.model.box import CARDS_A_TURN


def late_seat(narration: Narration, state: State) -> int | None:
    """The seat that may have drawn a missed epidemic: this step's player, or else the last one."""
    # There, both player cards were known before the step began.
    if draws_apart(state) or state.outcome or narration.epidemic_due:
        return None
    if state.step_has_begun:
        return state.active if state.epidemics_this_turn < CARDS_A_TURN else None
    # One that was just entered for this turn may be the very one.
    if state.phase != "turn" and state.epidemics_this_turn != 1:
        return None
    cards = [it.kind for it in state.recent if it.turn == state.turn - 1 and not it.is_extra]
    was_played = "infect" in cards or any(it.kind == "quiet" for it in showing(narration, state))
    if not was_played or cards.count("epidemic") >= CARDS_A_TURN:
        return None
    return (state.active - 1) % len(state.players)


def begins_step(happened: Iterable[Effect]) -> bool:
    return any(
        isinstance(it, StepSkipped)
        or (isinstance(it, CardDrawn) and it.number == 1 and not (it.setup or it.source))
        for it in happened
    )
