"""The plays that would lower this turn's risk most, from only what the players know."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import permutations
from typing import NamedTuple

from msgspec import Struct

from companion import rules
from companion.odds.absence import why_absent
from companion.odds.budget import ADVICE, Budget, TooLarge
from companion.odds.outbreaks.risk import RiskCalculator
from companion.odds.situation import Situation, Turn, cards_after, known_cubes_only, situation
from companion.rules import CITY_LIMIT, State
from companion.rules.commands import SetCubes
from companion.rules.content import kinds
from companion.rules.content.kinds import EventDef, LastingDef
from companion.rules.flow.cubes import on_board
from companion.rules.flow.hands import may_be_held
from companion.rules.model.infection_deck import without
from companion.values import replace

MOST_OPTIONS = 3


class Figures(Struct, frozen=True, order=True):
    """This turn's risk. The fields are in the order by which advice is ranked."""

    loss: float
    expected_outbreaks: float
    outbreak: float


class Option(Struct, frozen=True, kw_only=True):
    after: Figures
    # The same figures from the known counts alone.
    least: Figures
    city: str | None
    colour: str | None
    # Forecast's order, top first.
    cities: tuple[str, ...]


class Tip(Struct, frozen=True, kw_only=True):
    before: Figures
    # The same figures from the known counts alone.
    least: Figures
    # Best first. Only those that help, except that Forecast always has its order.
    options: tuple[Option, ...]
    assumes_epidemic: bool = False


class Advice(Struct, frozen=True, kw_only=True):
    """A tip for each play that can be made now."""

    treat: Tip | None = None
    # By the event's id.
    events: dict[str, Tip] = {}
    too_large: bool = False


class _Play(NamedTuple):
    """A candidate for an option, with the situation that it leads to."""

    then: Situation
    city: str | None = None
    colour: str | None = None
    cities: tuple[str, ...] = ()


def advice(state: State, checkpoint: Callable[[], None] = lambda: None) -> Advice:
    """Ranks the plays. It treats only known cubes, and takes an unknown supply to be ample."""
    waiting = rules.prompt(state).type
    if waiting in ("setup", "over") or why_absent(situation(state)):
        return Advice()
    unknown = (colour for colour in state.box.colours if not rules.supply_is_exact(state, colour))
    ample = dict.fromkeys(unknown, CITY_LIMIT * len(state.box.cities))
    state = replace(state, counted_supply=state.counted_supply | ample)
    adviser = _Adviser(state, Budget(ADVICE, state.box, checkpoint))
    try:
        tips = {event.id: adviser.event(event) for event in state.box.playable_events}
        events = {event: tip for event, tip in tips.items() if tip}
        return Advice(treat=adviser.treat() if waiting == "turn" else None, events=events)
    except TooLarge:
        return Advice(too_large=True)


class _Adviser:
    def __init__(self, state: State, budget: Budget) -> None:
        self._state = state
        self._now = situation(state)
        self._calculator = RiskCalculator(state.box, budget)

    def treat(self) -> Tip:
        state, now = self._state, self._now
        at_risk, short = self._calculator.by_city(now), self._calculator.short_colours(now)
        plays = []
        for colour, counts in state.cubes.items():
            eradicates = state.cures[colour] == "cured" and on_board(state, colour) == 1
            for city in counts:
                # No other cube can change a figure.
                matters = (city, colour) in at_risk or colour in short or eradicates
                if matters and rules.is_exact(state, city, colour):
                    then = replace(now, state=_treated(state, city, colour))
                    plays.append(_Play(then, city, colour))
        return self._tip(now, self._helpful(now, plays))

    def event(self, event: EventDef) -> Tip | None:
        """None if the event cannot be played now, or cannot change this turn's risk."""
        state, ability = self._state, event.does
        if state.forecast is not None:
            is_open = isinstance(ability, kinds.ReorderTop) and state.forecast
            return self._reorder(state.forecast) if is_open else None
        if not may_be_held(state, event.id):
            return None
        if isinstance(ability, kinds.Begin) and ability.lasting not in state.lasting:
            return self._begin(ability.lasting)
        removes = isinstance(ability, kinds.RemoveDiscard) and state.infection.discard
        return self._remove_discard() if removes else None

    def _remove_discard(self) -> Tip | None:
        state, now = self._state, self._now
        waiting = state.phase == "intensify"
        if not waiting:
            now = replace(now, outcomes={Turn(1, cards_after(state, 1)): Fraction(1)})
        if why_absent(now):
            return None
        at_risk, short = self._calculator.by_city(now), self._calculator.short_colours(now)
        plays, discard = [], state.infection.discard
        for city in dict.fromkeys(discard):
            colour = state.box.colour_of(city)
            # Any other card is harmless, and removing it only lets the step reach further.
            if (city, colour) not in at_risk and colour not in short:
                continue
            deck = replace(state.infection, discard=without(discard, city))
            then = replace(situation(replace(state, infection=deck)), outcomes=now.outcomes)
            plays.append(_Play(then, city))
        return replace(self._tip(now, self._helpful(now, plays)), assumes_epidemic=not waiting)

    def _reorder(self, shown: tuple[str, ...]) -> Tip:
        now = self._now
        below = now.groups[len(shown) :]
        # An epidemic buries the cards, so the step without one reaches deepest into them.
        buried = {0: 0, 1: len(now.discard) + 1, 2: len(now.discard) + 2}
        reach = max(turn.cards - buried[turn.epidemics] for turn in now.outcomes)
        reach += self._state.strain is not None
        if max(turn.epidemics for turn in now.outcomes) > sum(map(len, below)):
            # The deck is so short that an epidemic takes the last of them.
            reach = len(shown)
        plays = []
        for first in dict.fromkeys(permutations(shown, max(min(reach, len(shown)), 0))):
            rest = shown
            for card in first:
                rest = without(rest, card)
            then = replace(now, groups=(*((card,) for card in first + rest), *below))
            plays.append(_Play(then, cities=first + rest))
        return self._tip(now, self._ranked(plays)[:1])

    def _begin(self, effect: LastingDef) -> Tip | None:
        if not (effect.skips_step or effect.rate or effect.changes.stops_chains):
            return None
        play = _Play(situation(self._state.with_lasting(effect, on=True)))
        return self._tip(self._now, self._helpful(self._now, [play]))

    def _figures(self, now: Situation) -> Figures:
        risk = self._calculator.risk(now)
        loss = risk.loss(now.state.box.outbreak_limit - now.state.outbreaks)
        lost = rules.turns_left(now.state) == 0 and now.state.phase == "turn"
        return Figures(1.0 if lost else loss, risk.expected(), risk.at_least(1))

    def _least(self, now: Situation) -> Figures:
        return self._figures(replace(now, state=known_cubes_only(now.state)))

    def _ranked(self, plays: Iterable[_Play]) -> list[tuple[Figures, _Play]]:
        """Each play after the figures that it leads to, best first."""
        scored = [(self._figures(play.then), play) for play in plays]
        return sorted(scored, key=lambda pair: pair[0])

    def _helpful(self, now: Situation, plays: Iterable[_Play]) -> list[tuple[Figures, _Play]]:
        before = self._figures(now)
        best = self._ranked(plays)[:MOST_OPTIONS]
        return [(after, play) for after, play in best if after < before]

    def _tip(self, now: Situation, best: list[tuple[Figures, _Play]]) -> Tip:
        options = tuple(
            Option(after=after, least=self._least(then), city=city, colour=colour, cities=cities)
            for after, (then, city, colour, cities) in best
        )
        return Tip(before=self._figures(now), least=self._least(now), options=options)


def _treated(state: State, city: str, colour: str) -> State:
    """The state with one cube treated. Unlike a corrected count, it adds to a counted supply."""
    state = rules.apply(state, SetCubes(city, colour, state.count(city, colour) - 1)).state
    if colour not in state.counted_supply:
        return state
    return replace(
        state, counted_supply={**state.counted_supply, colour: state.counted_supply[colour] + 1}
    )
