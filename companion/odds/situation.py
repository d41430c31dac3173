"""What remains of this turn if nobody acts, read from a state."""

from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from companion import rules
from companion.rules import State
from companion.rules.flow.next_card import out_of_player_cards, refilled_deck
from companion.values import replace


class Turn(NamedTuple):
    """So many epidemics, and then so many infection cards."""

    epidemics: int
    cards: int


NOTHING = Turn(0, 0)


class Situation(Struct, frozen=True, kw_only=True):
    state: State
    # Top first, after any Intensify that is waiting.
    groups: tuple[tuple[str, ...], ...]
    discard: tuple[str, ...]
    # Each way that the turn can go, with its chance.
    courses: dict[Turn, Fraction]


def situation(state: State) -> Situation:
    deck = state.infection.intensified() if state.phase == "intensify" else refilled_deck(state)
    groups = tuple(group.cards for group in deck.groups)
    return Situation(state=state, groups=groups, discard=deck.discard, courses=_courses(state))


def surely_there(state: State) -> State:
    """With only the counts that are known, and every other city empty."""
    cubes = {
        colour: {
            city: count for city, count in counts.items() if rules.is_exact(state, city, colour)
        }
        for colour, counts in state.cubes.items()
    }
    return replace(state, cubes=cubes)


def cards_after(state: State, more_epidemics: int) -> int:
    return rules.in_force(
        replace(state, epidemics=state.epidemics + more_epidemics)
    ).infection_cards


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
