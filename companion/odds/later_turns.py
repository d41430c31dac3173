"""Beyond this turn: when the next epidemic comes, and which cards come up within a round."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from msgspec import Struct

from companion import rules
from companion.odds.budget import LOOK_AHEAD, ROUND, Budget, TooLarge
from companion.odds.cards.challenge_deck import card_figures, changes_the_draws
from companion.odds.cards.moves import TURNED
from companion.odds.cards.plain_deck import CardTracker, locate
from companion.odds.situation import NOTHING, Situation, Turn, cards_after, situation
from companion.rules import State
from companion.rules.flow.next_card import out_of_player_cards
from companion.rules.model.box import CARDS_A_TURN
from companion.values import replace

TURNS_AHEAD = 8
# What following a card through one turn costs.
STEPS_A_TURN = 40


class EpidemicBy(Struct, frozen=True):
    turn: int
    chance: float


class RoundOdds(Struct, frozen=True):
    # That its card comes up in an infect step.
    drawn: float


class LookAhead(Struct, frozen=True):
    epidemic_by: tuple[EpidemicBy, ...]
    # Before the active player's next turn. Empty if it is too much to work out.
    cities: dict[str, RoundOdds]


def look_ahead(state: State, checkpoint: Callable[[], None] = lambda: None) -> LookAhead:
    try:
        if changes_the_draws(state):
            cities = _under_a_challenge(state, Budget(ROUND, state.box, checkpoint))
        else:
            cities = _cities(state, Budget(LOOK_AHEAD, state.box, checkpoint))
        return LookAhead(_epidemic_by(state), cities)
    except TooLarge:
        return LookAhead(_epidemic_by(state), {})


def _under_a_challenge(state: State, budget: Budget) -> dict[str, RoundOdds]:
    now = situation(state)
    found = card_figures(now.state, dict(_round(state, now)), (TURNED,), budget)
    return {card: RoundOdds(drawn) for card, (drawn,) in found.items()}


def _cities(state: State, budget: Budget) -> dict[str, RoundOdds]:
    now = situation(state)
    schedules = dict(_round(state, now))
    tracker, places = (
        CardTracker(now, schedules),
        locate(now, (*state.box.cities, *state.box.other_cards)),
    )
    by_place = {}
    for copies in set(places.values()):
        budget.spend(len(schedules) * len(state.players) * (len(copies.piles) + STEPS_A_TURN))
        by_place[copies] = RoundOdds(tracker.chance(copies, "top"))
    return {card: by_place[copies] for card, copies in places.items()}


def _epidemic_by(state: State) -> tuple[EpidemicBy, ...]:
    """The chance of an epidemic by each turn, from the first whose player cards are undrawn."""
    if state.outcome:
        return ()
    none = Fraction(1)
    if state.phase not in ("setup", "turn"):
        none, state = 1 - rules.epidemic_chance(state), replace(state, phase="turn")
    state = replace(state, phase="turn")
    found: list[EpidemicBy] = []
    while len(found) < TURNS_AHEAD and not out_of_player_cards(state):
        none *= 1 - rules.epidemic_chance(state)
        found.append(EpidemicBy(state.turn, float(1 - none)))
        state = _after(state, NOTHING)
    return tuple(found)


def _round(state: State, now: Situation) -> Iterator[tuple[tuple[Turn, ...], Fraction]]:
    """Each schedule of epidemics and infect steps up to the active player's next turn."""
    later = len(state.players) - 1
    if state.phase == "setup":
        later += 1
    elif state.outcome or out_of_player_cards(state):
        later = 0
    for turn, chance in now.outcomes.items():
        for turns, share in _schedules(_after(state, turn), later):
            yield (turn, *turns), chance * share


def _schedules(state: State, turns: int) -> Iterator[tuple[tuple[Turn, ...], Fraction]]:
    if turns == 0 or state.outcome or out_of_player_cards(state):
        yield (), Fraction(1)
        return
    for epidemics, chance in enumerate(rules.epidemic_chances(state)):
        if chance:
            turn = Turn(epidemics, cards_after(state, epidemics))
            for rest, share in _schedules(_after(state, turn), turns - 1):
                yield (turn, *rest), chance * share


def _after(state: State, turn: Turn) -> State:
    """The state with its counters as they are at the start of the next turn."""
    taken = CARDS_A_TURN if state.phase == "turn" else 0
    if skipping := rules.in_force(state).skipped_by:
        state = state.with_lasting(skipping, on=False)
    return replace(
        state,
        phase="turn",
        player_deck=replace(state.player_deck, drawn=state.player_deck.drawn + taken),
        epidemics=state.epidemics + turn.epidemics,
        rate_steps_waiting=0,
    )
