"""The rules that one colour may be under for the rest of the turn.

Which of a strain's epidemics comes is unknown, and changes nothing for any other colour.
"""

from collections import Counter
from itertools import permutations
from typing import NamedTuple

from companion.odds.situation import Turn
from companion.rules import State
from companion.rules.content import DRAWN, kinds
from companion.rules.content.kinds import USUAL, Changes, EventDef, LastingDef
from companion.rules.flow.player_cards import epidemics_to_come
from companion.rules.model.rule_values import lasting_for


class Stage(NamedTuple):
    """One epidemic: the rules for its own cubes, and what its card then does."""

    rules: Changes
    tops_up: int | None = None
    loses: int = 0


class Variant(NamedTuple):
    stages: tuple[Stage, ...]
    # For the infect step.
    rules: Changes


# Each with its weight.
Variants = tuple[tuple[Variant, int], ...]


def variants(state: State, colour: str | None, turn: Turn) -> Variants:
    if not (state.modifiers or state.strain) or colour is None:
        return ((Variant((Stage(USUAL),) * turn.epidemics, USUAL), 1),)
    may_extend = turn.cards > 0 and not (state.extra_card and state.step_has_begun)
    may_extend = may_extend and state.cures[colour] != "eradicated"

    def rules(lasting: list[LastingDef]) -> Changes:
        """Only what bears on the odds, so that more variants are alike."""
        it = Changes.of(lasting)
        bearing = ("doubles_if_none", "more_outbreaks", "spills_two", "stops_chains")
        kept = {name: getattr(it, name) for name in bearing}
        return Changes(**kept, extra_card=it.extra_card and may_extend)

    in_force = lasting_for(state, colour)
    found: Counter[Variant] = Counter()
    for cards in coming_epidemics(state, turn.epidemics if colour == state.strain else 0):
        lasting, stages = list(in_force), []
        for card in (*cards, *[None] * (turn.epidemics - len(cards))):
            ability = card.does if card else None
            tops_up = ability.has if isinstance(ability, kinds.TopUp) else None
            loses = ability.cubes if isinstance(ability, kinds.LoseCubes) else 0
            own = rules(lasting)._replace(doubles_if_none=False, extra_card=False)
            stages.append(Stage(own, tops_up, loses))
            if isinstance(ability, kinds.Begin) and ability.lasting not in lasting:
                lasting.append(ability.lasting)
        found[Variant(tuple(stages), rules(lasting))] += 1
    return tuple(found.items())


def coming_epidemics(state: State, count: int) -> list[tuple[EventDef, ...]]:
    """Each way that the next so many can be named, all equally likely. Shorter with no strain."""
    known, unseen = [DRAWN[it] for it in state.dealt_epidemics[:count]], epidemics_to_come(state)
    return [(*known, *it) for it in permutations(unseen, min(count - len(known), len(unseen)))]
