"""What remains of this turn if nobody acts, read from a state."""

import sys
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from companion import rules
from companion.rules import Prompt, State
from companion.rules.commands import Answer
from companion.rules.flow.cubes import spare
from companion.rules.flow.next_card import out_of_player_cards, refilled_deck
from companion.values import replace


class Turn(NamedTuple):
    """So many epidemics, and then so many infection cards."""

    epidemics: int
    cards: int


NOTHING = Turn(0, 0)


class Situation(Struct, frozen=True, kw_only=True):
    # With open questions answered yes, as though play went on past a loss.
    state: State
    # Top first, after any Intensify that is waiting.
    groups: tuple[tuple[str, ...], ...]
    discard: tuple[str, ...]
    # Each way that the turn can go, with its chance.
    courses: dict[Turn, Fraction]
    assumed: tuple[Prompt, ...] = ()
    # Colours whose supply those answers have already overdrawn.
    ran_out: tuple[str, ...] = ()


def situation(state: State, *, yes: bool = True) -> Situation:
    settled, assumed = _answered(state, yes)
    waiting = rules.prompt(settled)
    ran_out = (waiting.colour,) if waiting.type == "supply" and waiting.colour else ()
    intensifies = settled.phase == "intensify"
    deck = settled.infection.intensified() if intensifies else refilled_deck(settled)
    turn_is_over = settled.phase == "turn" and state.phase != "turn"
    return Situation(
        state=settled,
        groups=tuple(group.cards for group in deck.groups),
        discard=deck.discard,
        courses={NOTHING: Fraction(1)} if turn_is_over else _courses(settled),
        assumed=(*assumed, waiting) if ran_out else assumed,
        ran_out=ran_out,
    )


def surely_there(state: State) -> State:
    """With only the counts that are known, and every other city empty."""
    cubes = {
        colour: {
            city: count for city, count in counts.items() if rules.is_exact(state, city, colour)
        }
        for colour, counts in state.cubes.items()
    }
    return replace(state, cubes=cubes)


def supply_left(now: Situation, colour: str) -> int:
    """Below 0 if the colour has run out even before another cube is placed."""
    return spare(now.state, colour) if colour in now.ran_out else rules.supply(now.state, colour)


def cards_after(state: State, more_epidemics: int) -> int:
    return rules.in_force(
        replace(state, epidemics=state.epidemics + more_epidemics)
    ).infection_cards


def _answered(state: State, yes: bool) -> tuple[State, tuple[Prompt, ...]]:
    assumed = []
    endless = replace(state, box=replace(state.box, outbreak_limit=sys.maxsize))
    while (waiting := rules.prompt(endless)).type == "outbreak":
        assumed.append(waiting)
        endless = rules.apply(endless, Answer(yes)).state
    return replace(endless, box=state.box), tuple(assumed)


def _courses(state: State) -> dict[Turn, Fraction]:
    if state.outcome or out_of_player_cards(state):
        return {NOTHING: Fraction(1)}
    if state.phase == "setup":
        return {Turn(0, len(state.box.setup_draw) - state.setup_drawn): Fraction(1)}
    drawn = state.step_drawn
    return {
        Turn(epidemics, max(cards_after(state, epidemics) - drawn, 0)): chance
        for epidemics, chance in enumerate(rules.epidemic_chances(state))
        if chance
    }
