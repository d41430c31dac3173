"""Which scenes are on show, and how the table goes on from them."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile

from companion import rules
from companion.narration.beats import Narration, Scene
from companion.rules import State
from companion.values import replace

# At these prompts, Draw would begin something else than the scenes' own next card.
BETWEEN_CARDS = ("turn", "take", "discard", "forecast")


def outstanding(narration: Narration) -> list[Scene]:
    """The scenes that nobody has gone on from, less their beats that have been read."""
    scenes, passed = [], narration.at
    for scene in narration.scenes:
        if passed < len(scene.beats):
            scenes.append(replace(scene, beats=scene.beats[max(passed, 0) :]))
        passed -= len(scene.beats)
    return scenes


def showing(narration: Narration, state: State) -> list[Scene]:
    """The outstanding scenes that are on show. An ending hides all but an undo's or a mend's."""
    scenes = outstanding(narration)
    if state.outcome:
        return list(takewhile(lambda it: it.kind in ("undo", "mended"), scenes))
    for at, scene in enumerate(scenes):
        if waits_for_outbreaks(scene, scenes[:at]):
            return scenes[:at]
    return scenes


def waits_for_outbreaks(scene: Scene, before: Sequence[Scene]) -> bool:
    """What a special card does to the board comes once every city before it has broken out."""
    return scene.kind == "notice" and any(it.may_break_out for it in before)


def has_more(narration: Narration, state: State) -> bool:
    """Whether scenes wait behind those on show."""
    return not state.outcome and len(showing(narration, state)) < len(outstanding(narration))


def gone_on(narration: Narration, state: State, to: int | None = None) -> Narration:
    """The narration moved past all that is on show, or only up to beat `to`. Never backwards."""
    end = narration.at + sum(len(scene.beats) for scene in showing(narration, state))
    at = end if to is None else max(narration.at, min(to, end))
    if at == narration.at:
        return narration
    # The rest of a scene that is gone on from halfway has not led yet.
    scenes = (replace(it, led=False) if start < at else it for it, start in _starts(narration))
    stops, moves = (*narration.stops, narration.at), narration.moves + 1
    return replace(narration, at=at, stops=stops, moves=moves, scenes=tuple(scenes))


def gone_back(narration: Narration) -> Narration:
    """The narration as it was before the last going on, with the later scenes marked as seen."""
    if not narration.stops:
        return narration
    stops, at = narration.stops[:-1], narration.stops[-1]
    scenes = (
        replace(scene, seen=True, led=scene.led or start <= at or start == narration.at)
        if at < start + len(scene.beats)
        else scene
        for scene, start in _starts(narration)
    )
    return replace(narration, at=at, stops=stops, moves=narration.moves + 1, scenes=tuple(scenes))


def draw_only_goes_on(narration: Narration, state: State) -> bool:
    """Whether Draw only goes on, so that one press too many does not begin the next turn."""
    scenes, waiting = showing(narration, state), rules.prompt(state).type
    if has_more(narration, state):
        return True
    if narration.epidemic_due or step_is_turn_screen(narration, state):
        return False
    return bool(scenes) and waiting in (*BETWEEN_CARDS, "over")


def lingers(narration: Narration, state: State) -> bool:
    """Whether the turn has passed on while the end of the last step is still on show."""
    return rules.prompt(state).type == "turn" and any(
        scene.kind in ("quiet", "counted")
        or (scene.card and scene.card.kind in ("setup", "infect"))
        for scene in showing(narration, state)
    )


def step_is_turn_screen(narration: Narration, state: State) -> bool:
    """Whether the last step's cards stand for the turn's screen, as they do at a step a press."""
    return narration.habits.goes_by_step(state) and not state.is_full and lingers(narration, state)


def _starts(narration: Narration) -> Iterator[tuple[Scene, int]]:
    starts = accumulate((len(scene.beats) for scene in narration.scenes), initial=0)
    return zip(narration.scenes, starts, strict=False)
