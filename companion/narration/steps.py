"""Cards that are turned together, and what is left of them once an outbreak has cut in."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from companion.narration.beats import Beat, CardPlace, Change, Narration, Scene
from companion.narration.pacing import outstanding
from companion.narration.plays import offered, worded
from companion.rules import Card, State, commands, effects
from companion.values import replace


def group_into_steps(state: State, scenes: Sequence[Scene]) -> list[Scene]:
    """One play's scenes, with each run of plain cards as one list if it turned several."""
    if sum(scene.card is not None and scene.kind != "counted" for scene in scenes) < 2:
        return list(scenes)
    joined: list[Scene] = []
    for plain, group in groupby(scenes, partial(_is_plain_card, state)):
        run = list(group)
        beats = tuple(replace(beat, card=beat.card or it.card) for it in run for beat in it.beats)
        joined += [Scene("step", beats, run[0].card)] if plain else run
    return joined


def changed_outbreak(change: Change) -> effects.BrokeOut | None:
    """The outbreak of a recent card that this change has entered, or has taken back."""
    if change.kind == "resume" or not all(type(it) is commands.Outbreak for it in change.commands):
        return None
    return next((it for it in change.effects if type(it) is effects.BrokeOut and it.serial), None)


def without_cards(pending: Sequence[Scene], change: Change) -> list[Scene]:
    """These scenes, less the cards and steps. After an undo, the last outbreak is current again."""
    kept = [scene for scene in pending if scene.kind not in ("card", "step")]
    links = [at for at, scene in enumerate(kept) if scene.kind == "outbreak"]
    if change.kind == "undo" and links:
        kept[links[-1]] = replace(kept[links[-1]], overtaken=False)
    return kept


def still_to_place(earlier: Narration, change: Change, outbreak: effects.BrokeOut) -> list[Scene]:
    """Scenes for the step's cards after that outbreak, which may have filled their cities."""
    state, pending = change.state, outstanding(earlier)
    reached = max((it.serial for it in state.recent if it.outbreaks), default=0)
    first = max(reached + 1, outbreak.serial)
    listed = any(it.kind == "step" for it in pending)
    if listed or (change.kind == "undo" and _was_in_the_step(earlier, state, outbreak)):
        cards = [it for it in _last_step(state) if it.serial >= first]
        beats = _beats(state, cards)
        return [Scene("step", beats, beats[0].card, seen=True, play=change.head)] if beats else []
    card = state.card
    # The card in play, and its second colour.
    parts = [it for it in state.recent if card and it.serial >= max(first, card.serial)]
    was_showing = any(it.kind == "card" for it in pending)
    if not (beats := _beats(state, parts)) or not (was_showing or first == outbreak.serial):
        return []
    own, place = parts[0], CardPlace.of_card(parts[0])
    return [Scene("card", beats, place, own.city, own.colour, seen=True, play=change.head)]


def _was_in_the_step(earlier: Narration, state: State, outbreak: effects.BrokeOut) -> bool:
    its_card = any(it.serial == outbreak.serial for it in _last_step(state))
    return its_card and earlier.habits.goes_by_step(state) and state.phase == "turn"


def _last_step(state: State) -> list[Card]:
    cards = [it for it in state.recent if it.kind == "infect"] if state.step else []
    cards = [it for it in cards if it.turn == cards[-1].turn]
    # After a correction, two steps can share a turn's number.
    starts = [at for at in range(1, len(cards)) if _begins_anew(*cards[at - 1 : at + 1])]
    return cards[max(starts, default=0) :]


def _begins_anew(before: Card, card: Card) -> bool:
    if before.is_free and card.number == before.number:
        return False
    return (card.number, card.is_extra) <= (before.number, before.is_extra)


def _is_plain_card(state: State, scene: Scene) -> bool:
    is_city = scene.kind == "card" and not state.box.is_challenge_card(scene.city)
    card = scene.card if is_city else None
    return card is not None and card.kind in ("setup", "infect") and not card.is_free


def _beats(state: State, cards: Sequence[Card]) -> tuple[Beat, ...]:
    telling = (it for it in cards if it.offered or not it.is_extra)
    return tuple(replace(_beat(state, it), card=CardPlace.of_card(it)) for it in telling)


def _beat(state: State, card: Card) -> Beat:
    if card.colour and card.offered:
        own, place = card.offered[0], CardPlace.of_card(card)
        when = card.when if own.cubes == 1 else None
        return offered(state, place, card.city, card.colour, own.cubes, own.may_overflow, when)
    if card.colour and card.eradicated:
        return Beat("spare", card.city, card.colour, about=effects.Spared(card.city, card.colour))
    return next(iter(worded(state, card)), Beat("note", card.city))
