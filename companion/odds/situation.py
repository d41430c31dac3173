"""What remains of this turn if nobody acts, read from a state."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from companion import rules
from companion.rules import State
from companion.rules.flow.next_card import intensified_deck, out_of_player_cards, refilled_deck
from companion.values import replace


class Turn(NamedTuple):
    """How many epidemics a turn has, and how many infection cards follow them."""

    epidemics: int
    cards: int


NOTHING = Turn(0, 0)
# Each sequence of turns that can come, with its chance.
Schedules = Mapping[tuple[Turn, ...], Fraction]


class Situation(Struct, frozen=True, kw_only=True):
    state: State
    # Top first, after any Intensify that is waiting.
    groups: tuple[tuple[str, ...], ...]
    discard: tuple[str, ...]
    # Each way that the turn can go, with its chance.
    outcomes: dict[Turn, Fraction]


def situation(state: State) -> Situation:
    deck = state.infection.intensified() if state.phase == "intensify" else refilled_deck(state)
    groups = tuple(group.cards for group in deck.groups)
    return Situation(state=state, groups=groups, discard=deck.discard, outcomes=_outcomes(state))


def known_cubes_only(state: State) -> State:
    """The state with only the counts that are known, and every other city empty."""
    cubes = {
        colour: {
            city: count for city, count in counts.items() if rules.is_exact(state, city, colour)
        }
        for colour, counts in state.cubes.items()
    }
    return replace(state, cubes=cubes)


def cards_after(state: State, more_epidemics: int) -> int:
    """The infect step's number of cards after so many more epidemics."""
    if more_epidemics:
        # An epidemic takes its card from an empty deck only after a reshuffle.
        is_empty = not intensified_deck(state).groups and state.box.reshuffle_raises_rate
        state = replace(state, rate_steps=state.rate_steps + is_empty, rate_steps_waiting=0)
    later = replace(state, epidemics=state.epidemics + more_epidemics)
    return rules.in_force(later).infection_cards


def _outcomes(state: State) -> dict[Turn, Fraction]:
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
