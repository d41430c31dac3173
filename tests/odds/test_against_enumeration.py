"""Every figure equals the plain enumeration. For a bigger sample, set ODDS_GAMES."""

import os
from collections import Counter

import pytest
from msgspec.structs import replace

from companion import rules
from companion.odds import card_odds, odds
from tests.bench.positions import positions
from tests.support.enumeration import Position
from tests.support.odds_checks import check_advice, check_look_ahead, check_odds
from tests.support.rulebook import COLOUR
from tests.support.small_games import NOT_A_CITY, small_game

GAMES = int(os.environ.get("ODDS_GAMES", 120))
PROMPTS = {"setup", "turn", "infect", "intensify", "forecast", "over"}


@pytest.fixture(scope="module")
def sample():
    return [played for seed in range(GAMES) for played in small_game(seed)]


def cases(state, forced):
    """What a position has to test, judged by the enumeration."""
    position, waiting = Position(state), rules.prompt(state)
    sums, cards = position.odds(), [card for group in position.groups for card in group]
    drawn = [card for card in cards if sums["cities", card, "drawn"]]
    chained = set()
    for card in set(drawn) & set(COLOUR):
        board = position.board()
        board.outbreaks.clear()
        position.play(board, card, "infect")
        chained |= {COLOUR[city] != colour for city, colour in board.outbreaks[1:]}
    return {
        "forced entry": forced,
        "double epidemic": sums["epidemics", 2],
        "between epidemics": state.phase == "intensify" and sums["epidemics", 1],
        "mid-step": waiting.type == "infect" and state.step,
        "after Forecast": not state.forecast and [*map(len, position.groups[:4])] == [1] * 4,
        "after Resilient Population": state.infection.removed,
        "after One Quiet Night": state.quiet_night and not position.mid_step,
        "One Quiet Night in mid-step": state.quiet_night and position.mid_step,
        "eradicated": any(state.cures.get(COLOUR.get(card)) == "eradicated" for card in drawn),
        "across groups": position.mid_step and drawn and len(drawn) > len(position.groups[0]),
        "chain across a border": True in chained,
        "copies in a group": any(
            len(set(it)) < len(it) and it[0] in drawn for it in position.groups
        ),
        "not a city": NOT_A_CITY in drawn,
        "cubes may run out": 0.01 < sums["losses", "cubes"] < 0.99,
        "counted supply": state.counted_supply and sums["losses", "cubes"],
        "outbreaks may lose": 0.01 < sums["losses", "outbreaks"] < 0.99,
        "no player cards": position.no_cards,
        "after an outbreak": state.card and state.card.outbreaks,
    }


def test_the_sample_covers_every_prompt_and_case(sample):
    assert {rules.prompt(state).type for state, _ in sample} == PROMPTS
    seen = Counter()
    for state, forced in sample:
        seen.update({name: int(bool(applies)) for name, applies in cases(state, forced).items()})
    assert [name for name, count in seen.items() if count < 5] == []


def test_odds(sample):
    for state, _ in sample:
        check_odds(state)


def test_odds_with_the_whole_deck():
    def few_paths(state):
        top = rules.coming_deck(state).groups[0].cards
        return state.phase != "setup" and not rules.epidemic_chance(state) and len(top) < 9

    states = [it for seed in range(GAMES // 40) for it in positions(seed, 6, 4) if few_paths(it)]
    assert len(states) > 30
    for state in states[::3]:
        check_odds(state)


def test_card_odds_are_the_same_figures_without_cubes(sample):
    for state, _ in sample[::10]:
        quick, whole = card_odds(state), odds(state)
        assert (quick.epidemics, quick.loss) == (whole.epidemics, None)
        for card, it in whole.cities.items():
            assert (quick.cities[card].drawn, quick.cities[card].outbreak) == (it.drawn, None)


def test_look_ahead(sample):
    states = [state for state, _ in sample[::3]]
    assert {rules.prompt(state).type for state in states} == PROMPTS
    assert {len(state.players) for state in states} == {2, 3, 4}
    for state in states:
        check_look_ahead(state)


def test_advice(sample):
    offered = Counter(name for state, _ in sample[::3] for name in check_advice(state))
    assert set(offered) == {"treat", "resilient-population", "forecast", "one-quiet-night"}
    assert min(offered.values()) >= 5


def test_advice_once_every_count_is_known(sample):
    offered = Counter()
    for state, _ in sample[1::6]:
        spots = [(city, colour) for colour, counts in state.cubes.items() for city in counts]
        offered.update(check_advice(replace(state, confirmed=tuple(spots))))
    assert offered["treat"] >= 20
