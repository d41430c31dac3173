"""What a card leaves to the players in the middle of its effect: the options, and their results."""

from typing import assert_never

from companion.rules import effects
from companion.rules.commands import Choose
from companion.rules.flow import cubes, cures
from companion.rules.flow.draft import Draft, handles
from companion.rules.model.infection_deck import without
from companion.rules.model.refusal import Refusal
from companion.rules.model.state import State
from companion.rules.model.steps import NameStrain, Pick, PickCube, PickDrawn, PickSeen, Resolve
from companion.values import replace


@handles()
def choose(draft: Draft, command: Choose) -> None:
    step, chosen = draft.state.next_step, replace(command, force=False)
    if not isinstance(step, Pick):
        raise Refusal("no-choice")
    if chosen not in options(draft.state, step):
        raise Refusal("choice-open")
    draft.state = replace(draft.state, queue=draft.state.queue[1:])
    carry_out(draft, step, chosen)


def options(state: State, step: Pick) -> list[Choose]:
    match step:
        case NameStrain():
            return [] if state.strain else [Choose(it) for it in _likely_strains(state)]
        case PickDrawn(cards):
            return [Choose(card=it) for it in cards]
        case PickSeen(count):
            return [Choose(card=it) for it in dict.fromkeys(state.infection.within_top(count))]
        case PickCube():
            return _cubes(state, step)
    assert_never(step)


def carry_out(draft: Draft, step: Pick, chosen: Choose, *, unbidden: bool = False) -> None:
    state, card = draft.state, chosen.card or ""
    match step:
        case NameStrain():
            draft.state = replace(state, strain=chosen.colour)
            draft.tell(effects.StrainNamed(chosen.colour or ""))
        case PickDrawn(cards):
            rest = without(cards, card)
            draft.do_next(Resolve(card), *[PickDrawn(rest)] * bool(rest))
        case PickSeen():
            draft.state = replace(state, infection=state.infection.drawn(card, "top"))
            draft.tell(effects.InfectionCardMoved(card, "seen-discard"))
        case PickCube() if chosen.city and chosen.colour:
            if step.cubes > 1:
                cities = (*step.cities, chosen.city)
                draft.do_next(replace(step, cubes=step.cubes - 1, cities=cities))
            if step.city:
                cures.note_treat(draft, chosen.city, chosen.colour)
            by = step.source if unbidden else None
            cures.remove_cubes(draft, effects.Treated(step.seat, chosen.city, chosen.colour, 1, by))


def strain_colours(state: State) -> list[str]:
    """The colours that can become the strain."""
    fifth = state.table.fifth
    barred = fifth.colour if fifth and not fifth.may_be_strain else None
    return [it for it in state.box.colours if it != barred]


def _likely_strains(state: State) -> list[str]:
    colours = strain_colours(state)
    if not state.is_full:
        return colours
    most = max(cubes.on_board(state, it) for it in colours)
    return [it for it in colours if cubes.on_board(state, it) == most]


def _cubes(state: State, step: PickCube) -> list[Choose]:
    """The fullest cities first."""
    spots = sorted(
        (-count, city, colour)
        for colour, counts in state.cubes.items()
        for city, count in counts.items()
        if step.city in (None, city) and step.colour in (None, colour)
    )
    if not (step.colour and step.cities):
        return [Choose(colour, city) for _, city, colour in spots]
    near = {it for city in step.cities for it in (city, *state.box.cities[city].links)}
    return [*(Choose(colour, city) for _, city, colour in spots if city in near), Choose()]
