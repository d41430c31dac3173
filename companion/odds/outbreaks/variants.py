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


class EpidemicRules(NamedTuple):
    """One epidemic: the rules for its own cubes, and what its card then does."""

    rules: Changes
    tops_up: int | None = None
    loses: int = 0


class Variant(NamedTuple):
    stages: tuple[EpidemicRules, ...]
    # For the infect step.
    rules: Changes


# Each with its weight.
Variants = tuple[tuple[Variant, int], ...]


def variants(state: State, colour: str | None, turn: Turn) -> Variants:
    if not (state.modifiers or state.strain) or colour is None:
        return ((Variant((EpidemicRules(USUAL),) * turn.epidemics, USUAL), 1),)
    may_extend = turn.cards > 0 and not (state.extra_card and state.step_has_begun)
    may_extend = may_extend and state.cures[colour] != "eradicated"

    def rules(lasting: list[LastingDef]) -> Changes:
        """The changes that bear on the odds, and no others, so that more variants are alike."""
        changes = Changes.of(lasting)
        return Changes(
            doubles_if_none=changes.doubles_if_none,
            more_outbreaks=changes.more_outbreaks,
            spills_two=changes.spills_two,
            stops_chains=changes.stops_chains,
            extra_card=changes.extra_card and may_extend,
        )

    in_force = list(lasting_for(state, colour))
    at_first = rules(in_force)
    found: Counter[Variant] = Counter()
    for cards in coming_epidemics(state, turn.epidemics if colour == state.strain else 0):
        lasting, current, stages = in_force, at_first, []
        for card in (*cards, *[None] * (turn.epidemics - len(cards))):
            ability = card.does if card else None
            tops_up = ability.has if isinstance(ability, kinds.TopUp) else None
            loses = ability.cubes if isinstance(ability, kinds.LoseCubes) else 0
            own = current._replace(doubles_if_none=False, extra_card=False)
            stages.append(EpidemicRules(own, tops_up, loses))
            if isinstance(ability, kinds.Begin) and ability.lasting not in lasting:
                lasting = [*lasting, ability.lasting]
                current = rules(lasting)
        found[Variant(tuple(stages), current)] += 1
    return tuple(found.items())


def coming_epidemics(state: State, count: int) -> list[tuple[EventDef, ...]]:
    """Each equally likely order of the strain's next `count` epidemic cards, or of all left."""
    known, unseen = (
        [DRAWN[card] for card in state.dealt_epidemics[:count]],
        epidemics_to_come(state),
    )
    return [
        (*known, *order) for order in permutations(unseen, min(count - len(known), len(unseen)))
    ]
