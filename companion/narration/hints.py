"""Hints for a table that is learning, and leaving out small print that it already knows."""

from collections.abc import Sequence
from typing import Literal, get_args

from msgspec import Struct

from companion import rules
from companion.narration.beats import Beat, Condition, Narration, Scene
from companion.rules import Caveat, State, effects
from companion.rules.model.box import CARDS_A_TURN
from companion.rules.model.card import When
from companion.values import replace

Topic = Literal[
    "actions", "hand-limit", "shielded", "full", "filled", "epidemic", "outbreak", "eradication",
]  # fmt: skip


class Hint(Struct, frozen=True):
    topic: Topic
    colour: str | None = None


def hints(narration: Narration, state: State, scene: Scene | None) -> list[Hint]:
    """The hints for a scene, or with None for the turn's screen. The most useful comes first."""
    if not narration.habits.hints or state.outcome:
        return []
    if scene is None:
        return _between_turns(narration, state)
    if scene.kind == "shuffle":
        return [Hint("epidemic")] * (state.epidemics == 1)
    if scene.seen or scene.kind == "undo":
        return []
    found = [
        Hint("shielded", beat.colour if state.cures[beat.colour or ""] != "none" else None)
        for beat in scene.beats
        if "shielded" in beat.conditions and _is_first(narration, state, "shielded", beat)
    ]
    return [*_about_outbreaks(state, scene), *dict.fromkeys(found)]


def taught(narration: Narration, state: State, scenes: Sequence[Scene]) -> dict[str, int]:
    """The narration's `taught`, plus the small print that these scenes are the first to need."""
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


def trim_small_print(narration: Narration, state: State, scenes: Sequence[Scene]) -> list[Scene]:
    """These scenes, with the conditions that this table does not need moved to `unsaid`."""

    def is_said(condition: Condition, beat: Beat) -> bool:
        if condition in ("if-done", *get_args(When)):
            return True
        # Whether a city has room is for the players to see: its count may be stale.
        is_taught = narration.habits.hints and condition != "has-room"
        return is_taught and _is_first(narration, state, condition, beat)

    def pare(beat: Beat) -> Beat:
        said = tuple(it for it in beat.conditions if is_said(it, beat))
        unsaid = (*beat.unsaid, *(it for it in beat.conditions if it not in said))
        return replace(beat, conditions=said, unsaid=unsaid)

    return [replace(scene, beats=tuple(map(pare, scene.beats))) for scene in scenes]


def _about_outbreaks(state: State, scene: Scene) -> list[Hint]:
    """On the game's first infection card, epidemic and outbreak, whatever their cities hold."""
    card = scene.card
    if card is None or state.is_full or state.box.wording:
        return []
    if scene.kind == "outbreak":
        return [Hint("outbreak", scene.colour)] * (state.outbreaks == 1 and scene.chains)
    if card.number != 1 or not scene.beats[0].moves_cubes:
        return []
    if card.kind == "epidemic":
        return [Hint("filled", scene.colour)]
    is_first = card.kind == "infect" and state.player_deck.drawn == CARDS_A_TURN
    colours = {beat.colour for beat in scene.beats}
    return [Hint("full", None if len(colours) > 1 else scene.beats[0].colour)] * is_first


def _lesson(state: State, caveat: Condition, beat: Beat) -> str:
    """Each cure changes what can keep its colour's cubes off."""
    cured = beat.colour is not None and state.cures[beat.colour] != "none"
    return f"{caveat} {beat.colour}" if cured else caveat


def _is_first(narration: Narration, state: State, caveat: Condition, beat: Beat) -> bool:
    return narration.taught.get(_lesson(state, caveat, beat)) == state.player_deck.drawn


def _between_turns(narration: Narration, state: State) -> list[Hint]:
    # With everything tracked, the companion counts the actions and the hands itself.
    if state.is_full or narration.epidemic_due or rules.prompt(state).type != "turn":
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
