"""What would lower this turn's risk most. It uses only the state, so only what players know."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import permutations

from msgspec import Struct
from msgspec.structs import replace

from companion import rules
from companion.odds.risk import Calculator
from companion.odds.situation import Situation, Turn, rate_after, situation
from companion.odds.this_turn import MOST_TO_COUNT, Count
from companion.rules import State
from companion.rules.commands import Event, SetCubes
from companion.rules.infection_deck import without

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


class Tip(Struct, frozen=True, kw_only=True):
    before: Figures
    # Best first. Only those that help, except that Forecast always has its order.
    options: tuple[Option, ...]
    assumes_epidemic: bool = False
    # The bounds that the options rest on: ask for these true counts.
    check: tuple[Count, ...] = ()


class Advice(Struct, frozen=True, kw_only=True):
    """A tip is None when that play cannot be made now."""

    treat: Tip | None = None
    resilient_population: Tip | None = None
    forecast: Tip | None = None
    one_quiet_night: Tip | None = None


def advice(state: State, checkpoint: Callable[[], None] = lambda: None) -> Advice:
    waiting = rules.prompt(state)
    if waiting.is_question or waiting.type in ("setup", "over"):
        return Advice()
    adviser = _Adviser(state, checkpoint)
    if waiting.type == "forecast":
        return Advice(forecast=adviser.forecast(waiting.cities) if waiting.cities else None)
    return Advice(
        treat=adviser.treat() if waiting.type == "turn" else None,
        resilient_population=adviser.resilient_population() if state.infection.discard else None,
        one_quiet_night=None if state.quiet_night else adviser.quiet_night(),
    )


class _Adviser:
    def __init__(self, state: State, checkpoint: Callable[[], None]) -> None:
        self._state = state
        self._now = situation(state)
        self._calculator = Calculator(state.box, checkpoint)

    def treat(self) -> Tip:
        state, now = self._state, self._now
        at_risk = self._calculator.by_city(now)
        supply_at_risk = sum(self._calculator.risk(now).supplied.values()) < 1
        options = []
        for colour, counts in state.cubes.items():
            for city, count in counts.items():
                # Elsewhere a cube can only matter by going back to a supply that may run out.
                if (city, colour) in at_risk or supply_at_risk:
                    treated = rules.apply(state, SetCubes(city, colour, count - 1)).state
                    after = self._figures(replace(now, state=_back_in_supply(treated, colour)))
                    options.append(Option(after=after, city=city, colour=colour))
        tip = self._tip(now, options)
        return replace(tip, check=self._bounds((it.city, it.colour) for it in tip.options))

    def resilient_population(self) -> Tip:
        state, now = self._state, self._now
        waiting = state.phase == "intensify"
        if not waiting:
            now = replace(now, courses={Turn(1, rate_after(state, 1)): Fraction(1)})
        options = []
        for city in dict.fromkeys(state.infection.discard):
            deck = replace(state.infection, discard=without(state.infection.discard, city))
            removed = replace(situation(replace(state, infection=deck)), courses=now.courses)
            options.append(Option(after=self._figures(removed), city=city))
        tip = self._tip(now, options)
        named = [(it.city, state.box.colour_of(it.city)) for it in tip.options if it.city]
        return replace(tip, assumes_epidemic=not waiting, check=self._bounds(named))

    def forecast(self, shown: tuple[str, ...]) -> Tip:
        now = self._now
        # An epidemic buries the cards, so the step without one reaches deepest into them.
        buried = {0: 0, 1: len(now.discard) + 1, 2: len(now.discard) + 2}
        reach = max(turn.cards - buried[turn.epidemics] for turn in now.courses)
        options = []
        for first in dict.fromkeys(permutations(shown, max(min(reach, len(shown)), 0))):
            rest = shown
            for card in first:
                rest = without(rest, card)
            groups = (*((card,) for card in first + rest), *now.groups[len(shown) :])
            options.append(
                Option(after=self._figures(replace(now, groups=groups)), cities=first + rest)
            )
        best = min(options, key=lambda option: option.after)
        named = [(card, self._state.box.colour_of(card)) for card in shown]
        return Tip(before=self._figures(now), options=(best,), check=self._at_risk(named))

    def quiet_night(self) -> Tip:
        quiet = rules.apply(self._state, Event("one-quiet-night")).state
        tip = self._tip(self._now, [Option(after=self._figures(situation(quiet)))])
        by_city = self._calculator.by_city(self._now)
        likeliest = sorted(by_city, key=lambda pair: -by_city[pair]) if tip.options else []
        return replace(tip, check=self._bounds(likeliest))

    def _figures(self, now: Situation) -> Figures:
        risk = self._calculator.risk(now)
        loss = risk.loss(now.state.box.outbreak_limit - now.state.outbreaks)
        lost = rules.turns_left(now.state) == 0 and now.state.phase == "turn"
        return Figures(
            1.0 if lost else float(loss), float(risk.expected), float(1 - risk.outbreaks.get(0, 0))
        )

    def _tip(self, now: Situation, options: list[Option]) -> Tip:
        before = self._figures(now)
        ranked = sorted((it for it in options if it.after < before), key=lambda it: it.after)
        return Tip(before=before, options=tuple(ranked[:MOST_OPTIONS]))

    def _at_risk(self, counts: list[tuple[str, str | None]]) -> tuple[Count, ...]:
        fullest = sorted(counts, key=lambda it: -self._state.count(it[0], it[1]) if it[1] else 0)
        return self._bounds(fullest)

    def _bounds(self, counts: Iterable[tuple[str | None, str | None]]) -> tuple[Count, ...]:
        bounds = (
            Count(city, colour)
            for city, colour in counts
            if city and colour and not rules.is_exact(self._state, city, colour)
        )
        return tuple(dict.fromkeys(bounds))[:MOST_TO_COUNT]


def _back_in_supply(state: State, colour: str) -> State:
    """Unlike a corrected count, a treated cube surely adds to a supply that was counted."""
    if colour not in state.counted_supply:
        return state
    return replace(
        state, counted_supply={**state.counted_supply, colour: state.counted_supply[colour] + 1}
    )
