"""What a learning table is told besides its instructions, and what others are spared."""

from collections.abc import Sequence
from typing import Literal, get_args

from msgspec import Struct

from companion import rules
from companion.narration.beats import Beat, Condition, Narration, Scene
from companion.rules import Caveat, State, effects
from companion.rules.flow.cubes import spare
from companion.rules.model.box import CARDS_A_TURN
from companion.rules.model.card import When
from companion.values import replace

Topic = Caveat | Literal["actions", "hand-limit", "epidemic", "outbreak", "eradication", "supply"]


class Hint(Struct, frozen=True):
    topic: Topic
    colour: str | None = None


def hints(narration: Narration, state: State, scene: Scene | None) -> list[Hint]:
    """For one scene, or with None for the wait between turns. The most useful comes first."""
    if not narration.habits.hints or state.outcome:
        return []
    if scene is None:
        return _between_turns(narration, state)
    if scene.kind == "shuffle":
        return [Hint("epidemic")] * (state.epidemics == 1)
    if scene.seen or scene.kind == "undo":
        return []
    found = [
        Hint(caveat, beat.colour if state.cures[beat.colour or ""] != "none" else None)
        for beat in scene.beats
        for caveat in get_args(Caveat)
        if caveat in beat.conditions and _is_first(narration, state, caveat, beat)
    ]
    spreads = scene.chains and "outbreak" not in state.box.wording
    if scene.kind in ("outbreak", "counted") and state.outbreaks == 1 and spreads:
        found.append(Hint("outbreak"))
    short = may_have_run_out(state)
    found += [
        Hint("supply", it.colour) for it in scene.beats if it.moves_cubes and it.colour in short
    ]
    return list(dict.fromkeys(found))


def may_have_run_out(state: State) -> list[str]:
    """The colours of the latest turn's cards that may have needed more cubes than there were."""
    if state.outcome or not state.tracks_cubes:
        return []
    placing = [it for it in state.recent if it.offered or it.kind == "effect"]
    latest = (it.colour for it in placing if it.turn == state.recent[-1].turn)
    return [it for it in dict.fromkeys(latest) if it and spare(state, it) < 0]


def taught(narration: Narration, state: State, scenes: Sequence[Scene]) -> dict[str, int]:
    """With the small print that these scenes are the first to need."""
    needed = (
        _lesson(state, caveat, beat)
        for scene in scenes
        for beat in scene.beats
        for caveat in get_args(Caveat)
        if caveat in beat.conditions and narration.habits.hints
    )
    now = state.player_deck.drawn
    # An undo can go back to before a lesson.
    return dict.fromkeys(needed, now) | {it: at for it, at in narration.taught.items() if at <= now}


def pared(narration: Narration, state: State, scenes: Sequence[Scene]) -> list[Scene]:
    """With the small print that this table does not need left unsaid."""

    def is_said(condition: Condition, beat: Beat) -> bool:
        if condition in ("if-done", *get_args(When)):
            return True
        if not narration.habits.hints:
            return False
        always = condition == "has-room" or state.table.questions
        return always or _is_first(narration, state, condition, beat)

    def pare(beat: Beat) -> Beat:
        said = tuple(it for it in beat.conditions if is_said(it, beat))
        unsaid = (*beat.unsaid, *(it for it in beat.conditions if it not in said))
        return replace(beat, conditions=said, unsaid=unsaid)

    return [replace(scene, beats=tuple(map(pare, scene.beats))) for scene in scenes]


def _lesson(state: State, caveat: Condition, beat: Beat) -> str:
    """Each cure changes what can keep its colour's cubes off."""
    cured = beat.colour is not None and state.cures[beat.colour] != "none"
    return f"{caveat} {beat.colour}" if cured else caveat


def _is_first(narration: Narration, state: State, caveat: Condition, beat: Beat) -> bool:
    return narration.taught.get(_lesson(state, caveat, beat)) == state.player_deck.drawn


def _between_turns(narration: Narration, state: State) -> list[Hint]:
    # With everything tracked, the companion counts the actions and the hands itself.
    if state.is_full or rules.prompt(state).type != "turn":
        return []
    cured = (it.about.colour for it in narration.news if isinstance(it.about, effects.Cured))
    found = [Hint("eradication", it) for it in cured if state.cures[it] == "cured"]
    # A box with its own words has its own actions too.
    if state.card and state.card.kind == "setup" and not state.box.wording:
        found.append(Hint("actions"))
    seats = len(state.players)
    rounds = max(rules.in_force(state).hand_limit - state.box.all_hands[seats], 0) // CARDS_A_TURN
    if state.turn == rounds * seats + 1:
        found.append(Hint("hand-limit"))
    return found
