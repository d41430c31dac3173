"""Scenes that belong to no infection card: the player cards, and a look at the deck."""

from companion.narration.beats import Beat, Scene
from companion.rules import Effect, State, effects
from companion.rules.content import DRAWN, kinds
from companion.values import replace


def take(state: State, scenes: list[Scene], effect: Effect) -> bool:
    """Adds the effect to these scenes, if it is one that the table has to read."""
    beat, is_open = Beat("note", about=effect), bool(scenes) and scenes[-1].kind == "notice"
    match effect:
        case effects.DrawAnnounced(cards=cards) if cards or not state.is_full:
            # Otherwise the prompt to name them says as much.
            scenes.append(Scene("take", (replace(beat, do="card"),)))
        case effects.CardResolved(card):
            # Whoever drew a real card has read it, and its effect then stays in sight.
            if not state.table.deals_epidemics and isinstance(DRAWN[card].does, kinds.Begin):
                return False
            scenes.append(Scene("notice", (beat,), source=card))
        case effects.ToppedUp() | effects.CubesLost() | effects.Resurfaced():
            add(scenes, beat)
        case effects.Looked(city, number) if state.table.infection_deck == "dealt":
            if number == 1 or not is_open:
                scenes.append(Scene("notice", ()))
            add(scenes, replace(beat, city=city))
        case effects.InfectionCardMoved(city, way):
            if way != "bottom-aside" and state.table.infection_deck == "dealt":
                return False
            if not is_open:
                scenes.append(Scene("notice", ()))
            add(scenes, replace(beat, do="card", city=city))
        case _:
            return False
    return True


def add(scenes: list[Scene], beat: Beat) -> None:
    """Adds the beat to the last scene, in place of its beats if they only quote the card."""
    notice = scenes[-1]
    scenes[-1] = replace(notice, beats=(*(() if is_bare(notice) else notice.beats), beat))


def is_bare(notice: Scene) -> bool:
    about = [it.about for it in notice.beats]
    return about == [effects.CardResolved(notice.source or "")]
