"""The odds for what remains of this turn, if nobody acts."""

from collections import Counter
from collections.abc import Callable, Collection
from math import isclose

from msgspec import UNSET, Struct, UnsetType

from companion import rules
from companion.odds.absence import Absence, why_absent
from companion.odds.budget import THIS_TURN, TURNS_CARDS, Budget, TooLarge
from companion.odds.cards.challenge_deck import card_figures, changes_the_draws, has_challenge
from companion.odds.cards.copies import at_least
from companion.odds.cards.moves import Figure
from companion.odds.cards.plain_deck import CardTracker, locate
from companion.odds.outbreaks.risk import RiskCalculator
from companion.odds.situation import Schedules, Situation, known_cubes_only, situation
from companion.rules import State
from companion.rules.flow.next_card import out_of_player_cards
from companion.values import replace


class CityOdds(Struct, frozen=True):
    # That at least one of its cards comes up in the infect step, and how many on average.
    drawn: float
    copies: float
    # That it is an epidemic's city.
    epidemic: float
    outbreak: float | None = None
    # Under a challenge, that any other card takes it from the bottom.
    bottom: float | UnsetType = UNSET
    # That it comes at least once, twice and so on. Under a challenge, only if it cannot twice.
    at_least: tuple[float, ...] | UnsetType = UNSET


class Range(Struct, frozen=True):
    """Low and high ends: from the counts known this turn alone, and from the upper bounds."""

    outbreak: tuple[float, float]
    outbreak_loss: tuple[float, float]


class Odds(Struct, frozen=True, kw_only=True):
    """The figures that need cubes are None where only the cards were worked out."""

    epidemics: tuple[float, float, float]
    cities: dict[str, CityOdds]
    outbreak: float | None = None
    expected_outbreaks: float | None = None
    # The chance of 0, 1, 2 and more outbreaks.
    outbreaks: tuple[float, ...] | None = None
    loss: float | None = None
    # One turn can bring two losses, so these may add up to more than `loss`.
    losses: dict[str, float] | None = None
    # Why the figures that need cubes could not be worked out, if they could not.
    absent: Absence | UnsetType = UNSET
    # The figures from `outbreak` to `losses` are upper bounds.
    at_most: bool = False
    range: Range | None = None


def card_odds(state: State) -> Odds:
    """The figures that need no cubes, which are quick for any box."""
    now = situation(state)
    return replace(_card_odds(state, now), absent=why_absent(now) or UNSET)


def odds(state: State, checkpoint: Callable[[], None] = lambda: None) -> Odds:
    """`checkpoint` is called often, and may wait or raise to give way to other work."""
    now = situation(state)
    figures = _card_odds(state, now)
    if absent := why_absent(now):
        is_lost = out_of_player_cards(state) and not state.outcome
        return replace(figures, absent=absent, loss=1.0 if is_lost else None)
    try:
        return _with_cubes(state, now, figures, Budget(THIS_TURN, state.box, checkpoint))
    except TooLarge:
        return replace(figures, absent="too-large")


def _with_cubes(state: State, now: Situation, figures: Odds, budget: Budget) -> Odds:
    if state.phase == "setup":
        now = replace(now, groups=())
    calculator = RiskCalculator(state.box, budget)
    risk, by_city = calculator.risk(now), calculator.by_city(now)
    to_lose = state.box.outbreak_limit - state.outbreaks
    losses = {
        "outbreaks": risk.at_least(to_lose),
        "cubes": risk.out_of_cubes(),
        "cards": float(out_of_player_cards(state)),
    }
    loss = max(risk.loss(to_lose), losses["cards"])
    if state.outcome:
        losses = {way: float(way == state.outcome) for way in losses}
        loss = max(losses.values())
    short = calculator.short_colours(now) if losses["cubes"] else set()
    least = most = risk.at_least(1), losses["outbreaks"]
    if any(most) and not state.outcome:
        known = calculator.risk(situation(known_cubes_only(state)))
        least = known.at_least(1), known.at_least(to_lose)
    return replace(
        figures,
        cities={
            card: replace(chances, outbreak=by_city.get((card, None), 0.0))
            for card, chances in figures.cities.items()
        },
        outbreak=risk.at_least(1),
        expected_outbreaks=risk.expected(),
        outbreaks=tuple(map(risk.exactly, range(max(risk.outbreaks) + 1))),
        loss=loss,
        losses=losses,
        at_most=not state.outcome and _is_upper_bound(state, by_city, short),
        range=Range((least[0], most[0]), (least[1], most[1])),
    )


def _is_upper_bound(
    state: State, may_break_out: Collection[tuple[str, str | None]], may_run_out: set[str]
) -> bool:
    """Whether a true count, a shield or an unmarked eradication could lower the figures."""
    spots = [(city, colour) for city, colour in may_break_out if colour]
    colours = {colour for _, colour in spots} | may_run_out
    return (
        any(not rules.is_exact(state, city, colour) for city, colour in spots)
        or any(not rules.supply_is_exact(state, colour) for colour in may_run_out)
        or any(rules.caveats(state, colour) for colour in colours)
    )


def _card_odds(state: State, now: Situation) -> Odds:
    schedules: Schedules = {(turn,): chance for turn, chance in now.outcomes.items()}
    if changes_the_draws(state):
        cities = _under_a_challenge(now, schedules)
    else:
        cities = _by_their_copies(now, schedules)
    cities = _with_at_least(now, cities)
    by_epidemics = {turn.epidemics: float(chance) for turn, chance in now.outcomes.items()}
    none, one, two = (by_epidemics.get(count, 0.0) for count in range(3))
    return Odds(epidemics=(none, one, two), cities=cities)


def _with_at_least(now: Situation, cities: dict[str, CityOdds]) -> dict[str, CityOdds]:
    state, copies = now.state, Counter(now.state.infection.cards)
    counting = (card for card in cities if card not in state.box.free_cards)
    several = (it for it in counting if copies[it] > 1 or state.box.reshuffle_raises_rate)
    found = {} if has_challenge(state) else at_least(now, several)

    def completed(card: str, it: CityOdds) -> CityOdds:
        if chances := found.get(card):
            # Only these follow a step past the end of the deck.
            return replace(it, drawn=chances[0], copies=sum(chances), at_least=chances)
        return replace(it, at_least=(it.drawn,)) if isclose(it.copies, it.drawn) else it

    return {card: completed(card, it) for card, it in cities.items()}


def _by_their_copies(now: Situation, schedules: Schedules) -> dict[str, CityOdds]:
    box, tracker = now.state.box, CardTracker(now, schedules)
    places = locate(now, (*box.cities, *box.other_cards))
    by_place = {
        copies: CityOdds(
            drawn=tracker.chance(copies, "top"),
            copies=tracker.expected(copies),
            epidemic=tracker.chance(copies, "bottom"),
        )
        for copies in set(places.values())
    }
    return {card: by_place[copies] for card, copies in places.items()}


def _under_a_challenge(now: Situation, schedules: Schedules) -> dict[str, CityOdds]:
    """Each card's chances, or none at all if the box is too large."""
    figures = Figure("top"), Figure("top", is_mean=True), Figure("epidemic"), Figure("bottom")
    try:
        found = card_figures(now.state, schedules, figures, Budget(TURNS_CARDS, now.state.box))
    except TooLarge:
        return {}
    return {
        card: CityOdds(drawn, copies, epidemic, bottom=bottom)
        for card, (drawn, copies, epidemic, bottom) in found.items()
    }
