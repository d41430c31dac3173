"""What would lower this turn's risk most. It uses only the state, so only what players know."""

from collections.abc import Callable
from fractions import Fraction
from itertools import filterfalse, permutations

from msgspec import Struct

from companion import rules
from companion.odds.bounds import MOST_TO_COUNT, Count, bounds_that_matter
from companion.odds.budget import OUTLOOK, Budget, TooLarge
from companion.odds.gaps import gap
from companion.odds.risk import Calculator
from companion.odds.situation import Situation, Turn, cards_after, situation, surely_there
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
    """In the order by which advice is ranked."""

    loss: float
    expected_outbreaks: float
    outbreak: float


class Option(Struct, frozen=True, kw_only=True, omit_defaults=True):
    after: Figures
    city: str | None = None
    colour: str | None = None
    # Forecast's order, top first.
    cities: tuple[str, ...] = ()
    # In sure advice, the same figures from the known counts alone.
    least: Figures | None = None


# An option, with the situation that it leads to.
Trial = tuple[Option, Situation]


class Tip(Struct, frozen=True, kw_only=True):
    before: Figures
    # Best first. Only those that help, except that Forecast always has its order.
    options: tuple[Option, ...]
    assumes_epidemic: bool = False
    # The bounds that these figures rest on: ask for these true counts.
    check: tuple[Count, ...] = ()


class SureTip(Tip, frozen=True, kw_only=True):
    # `before`, from the known counts alone.
    least: Figures


class Advice(Struct, frozen=True, kw_only=True):
    """A tip is None when that play cannot be made now."""

    treat: Tip | None = None
    resilient_population: Tip | None = None
    forecast: Tip | None = None
    one_quiet_night: Tip | None = None
    # The box is too large for advice.
    too_large: bool = False


class Tips(Struct, frozen=True, kw_only=True):
    treat: Tip | None = None
    # By id, each event that can be advised on.
    events: dict[str, Tip] = {}
    too_large: bool = False


def sure_advice(state: State, checkpoint: Callable[[], None] = lambda: None) -> Tips:
    """For screens: it treats only known cubes, and fears for no supply that is not known."""
    unknown = (it for it in state.box.colours if not rules.supply_is_exact(state, it))
    ample = dict.fromkeys(unknown, CITY_LIMIT * len(state.box.cities))
    state = replace(state, counted_supply=state.counted_supply | ample)
    return _advice(state, checkpoint, sure=True)


def advice(state: State, checkpoint: Callable[[], None] = lambda: None) -> Advice:
    given = _advice(state, checkpoint, sure=False)
    return Advice(
        treat=given.treat,
        resilient_population=given.events.get("resilient-population"),
        forecast=given.events.get("forecast"),
        one_quiet_night=given.events.get("one-quiet-night"),
        too_large=given.too_large,
    )


def _advice(state: State, checkpoint: Callable[[], None], *, sure: bool) -> Tips:
    waiting = rules.prompt(state)
    if waiting.type in ("setup", "over") or gap(situation(state)):
        return Tips()
    try:
        adviser = _Adviser(state, Budget(OUTLOOK, state.box, checkpoint), sure)
        events = {it.id: tip for it in state.box.playable_events if (tip := adviser.event(it))}
        return Tips(treat=adviser.treat() if waiting.type == "turn" else None, events=events)
    except TooLarge:
        return Tips(too_large=True)


class _Adviser:
    def __init__(self, state: State, budget: Budget, sure: bool) -> None:
        self._sure = sure
        self._state = state
        self._now = situation(state)
        self._calculator = Calculator(state.box, budget)

    def treat(self) -> Tip:
        state, now = self._state, self._now
        at_risk, short = self._calculator.by_city(now), self._calculator.short_colours(now)
        trials = []
        for colour, counts in state.cubes.items():
            eradicates = state.cures[colour] == "cured" and on_board(state, colour) == 1
            for city, count in counts.items():
                if self._sure and not rules.is_exact(state, city, colour):
                    continue
                # No other cube can change a figure.
                if (city, colour) in at_risk or colour in short or eradicates:
                    treated = rules.apply(state, SetCubes(city, colour, count - 1)).state
                    then = replace(now, state=_back_in_supply(treated, colour))
                    trials.append(
                        (Option(after=self._figures(then), city=city, colour=colour), then)
                    )
        return self._tip(now, self._helpful(now, trials))

    def event(self, event: EventDef) -> Tip | None:
        """By its kind of ability."""
        state, ability = self._state, event.does
        if state.forecast is not None:
            is_open = isinstance(ability, kinds.ReorderTop) and state.forecast
            return self._reorder(state.forecast) if is_open else None
        if not may_be_held(state, event.id):
            return None
        if isinstance(ability, kinds.Begin) and (it := ability.lasting) not in state.lasting:
            return self._begin(it) if it.skips_step or it.rate or it.changes.stops_chains else None
        removes = isinstance(ability, kinds.RemoveDiscard) and state.infection.discard
        return self._remove_discard() if removes else None

    def _remove_discard(self) -> Tip | None:
        state, now = self._state, self._now
        waiting = state.phase == "intensify"
        if not waiting:
            now = replace(now, courses={Turn(1, cards_after(state, 1)): Fraction(1)})
        if gap(now):
            return None
        trials = []
        for city in dict.fromkeys(
            filterfalse(state.box.is_challenge_card, state.infection.discard)
        ):
            deck = replace(state.infection, discard=without(state.infection.discard, city))
            then = replace(situation(replace(state, infection=deck)), courses=now.courses)
            trials.append((Option(after=self._figures(then), city=city), then))
        return replace(self._tip(now, self._helpful(now, trials)), assumes_epidemic=not waiting)

    def _reorder(self, shown: tuple[str, ...]) -> Tip:
        now = self._now
        below = now.groups[len(shown) :]
        # An epidemic buries the cards, so the step without one reaches deepest into them.
        buried = {0: 0, 1: len(now.discard) + 1, 2: len(now.discard) + 2}
        reach = max(turn.cards - buried[turn.epidemics] for turn in now.courses)
        reach += self._state.strain is not None
        if max(turn.epidemics for turn in now.courses) > sum(map(len, below)):
            # The deck is so short that an epidemic takes the last of them.
            reach = len(shown)
        trials = []
        for first in dict.fromkeys(permutations(shown, max(min(reach, len(shown)), 0))):
            rest = shown
            for card in first:
                rest = without(rest, card)
            then = replace(now, groups=(*((card,) for card in first + rest), *below))
            trials.append((Option(after=self._figures(then), cities=first + rest), then))
        return self._tip(now, [min(trials, key=lambda trial: trial[0].after)])

    def _begin(self, effect: LastingDef) -> Tip:
        then = situation(self._state.with_lasting(effect, on=True))
        trials = [(Option(after=self._figures(then)), then)]
        return self._tip(self._now, self._helpful(self._now, trials))

    def _figures(self, now: Situation) -> Figures:
        risk = self._calculator.risk(now)
        loss = risk.loss(now.state.box.outbreak_limit - now.state.outbreaks)
        lost = rules.turns_left(now.state) == 0 and now.state.phase == "turn"
        return Figures(
            1.0 if lost else float(loss), float(risk.expected), float(1 - risk.outbreaks.get(0, 0))
        )

    def _least(self, now: Situation) -> Figures:
        return self._figures(replace(now, state=surely_there(now.state)))

    def _helpful(self, now: Situation, trials: list[Trial]) -> list[Trial]:
        before = self._figures(now)
        helpful = (trial for trial in trials if trial[0].after < before)
        return sorted(helpful, key=lambda trial: trial[0].after)[:MOST_OPTIONS]

    def _tip(self, now: Situation, trials: list[Trial]) -> Tip:
        if self._sure:
            options = tuple(replace(option, least=self._least(then)) for option, then in trials)
            return SureTip(before=self._figures(now), least=self._least(now), options=options)
        options = tuple(option for option, _ in trials)
        calculator = self._calculator
        bounds = dict.fromkeys(
            count
            for it in (now, *(then for _, then in trials))
            for count in bounds_that_matter(
                self._state, calculator.by_city(it), calculator.short_colours(it)
            )
        )
        named = {city: rank for rank, it in enumerate(options) for city in it.cities or (it.city,)}
        check = sorted(bounds, key=lambda count: named.get(count.city, MOST_OPTIONS))
        return Tip(before=self._figures(now), options=options, check=tuple(check[:MOST_TO_COUNT]))


def _back_in_supply(state: State, colour: str) -> State:
    """Unlike a corrected count, a treated cube surely adds to a supply that was counted."""
    if colour not in state.counted_supply:
        return state
    return replace(
        state, counted_supply={**state.counted_supply, colour: state.counted_supply[colour] + 1}
    )
