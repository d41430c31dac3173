"""Which changes deserve a sound."""

from typing import Literal

from companion.rules import Effect, State, effects

Cue = Literal["epidemic", "outbreak", "won", "lost"]


def cue_for(kind: str, state: State, happened: tuple[Effect, ...]) -> Cue | None:
    """The sound for a change of this kind. An undo, a redo and a resumed game have none."""
    kinds = {type(it) for it in happened} if kind == "play" else set()
    if effects.Ended in kinds:
        return "won" if state.outcome == "won" else "lost"
    if kinds & {effects.BrokeOut, effects.OutbreakCounted}:
        return "outbreak"
    if state.table.announces_draws:
        told = (it for it in happened if isinstance(it, effects.DrawAnnounced))
        return "epidemic" if kinds and any(it.cards for it in told) else None
    return "epidemic" if kinds & {effects.EpidemicStruck, effects.CardResolved} else None
