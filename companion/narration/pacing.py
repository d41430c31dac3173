"""Which scenes are on show, and how the table goes on from them."""

from itertools import accumulate, takewhile

from companion import rules
from companion.narration.beats import Narration, Scene
from companion.rules import State
from companion.values import replace

LAST_CARD_SECONDS = 20.0
GIVE_WAY = ("card", "step", "no-outbreak", "quiet")
# At these prompts, Draw would begin something else than the scenes' own next card.
BETWEEN_CARDS = ("turn", "take", "discard", "forecast")


def outstanding(narration: Narration) -> list[Scene]:
    """What nobody has gone on from."""
    scenes, passed = [], narration.at
    for scene in narration.scenes:
        if passed < len(scene.beats):
            scenes.append(replace(scene, beats=scene.beats[max(passed, 0) :]))
        passed -= len(scene.beats)
    return scenes


def showing(narration: Narration, state: State) -> list[Scene]:
    """An ending hides the last cubes. They are still owed if the game is taken up again."""
    scenes = outstanding(narration)
    if state.outcome:
        return list(takewhile(lambda it: it.kind in ("undo", "mended"), scenes))
    return scenes


def gone_on(narration: Narration, state: State, to: int | None = None) -> Narration:
    """Past all that is on show, or only as far as beat `to`. It never goes back."""
    end = narration.at + sum(len(scene.beats) for scene in showing(narration, state))
    at = end if to is None else max(narration.at, min(to, end))
    # The rest of a scene that is gone on from halfway has not led yet.
    starts = accumulate((len(scene.beats) for scene in narration.scenes), initial=0)
    scenes = (
        replace(scene, led=False) if start < at else scene
        for scene, start in zip(narration.scenes, starts, strict=False)
    )
    return replace(narration, at=at, scenes=tuple(scenes))


def holds(narration: Narration, state: State) -> bool:
    """Whether Draw only goes on, so that one press too many does not begin the next turn."""
    scenes, waiting = showing(narration, state), rules.prompt(state).type
    if waiting == "turn" and all(scene.kind == "undo" for scene in scenes):
        return False
    return bool(scenes) and waiting in (*BETWEEN_CARDS, "over")


def lingers(narration: Narration, state: State) -> bool:
    """Whether the turn has passed on while the end of the last step is still on show."""
    return rules.prompt(state).type == "turn" and any(
        scene.kind in ("quiet", "counted")
        or (scene.card and scene.card.kind in ("setup", "infect"))
        for scene in showing(narration, state)
    )


def gives_way(narration: Narration, state: State) -> bool:
    """Whether what is on show goes by itself after the wait. Only a step's plain end does."""
    scenes = showing(narration, state)
    # A list does only where its cards then stay face up.
    if any(it.kind == "step" for it in scenes) and not state.recent:
        return False
    return (
        holds(narration, state)
        and rules.prompt(state).type != "forecast"
        and len(scenes) == 1
        and scenes[0].kind in GIVE_WAY
        and not (state.card and state.card.outbreaks)
    )
