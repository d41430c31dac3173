from collections import Counter

import pytest
from msgspec.structs import replace

from companion import rules
from companion.odds import advice, look_ahead, odds
from tests.support.enumeration import Position
from tests.support.games import Game
from tests.support.odds_checks import figures_of, with_count
from tests.support.small_games import small_game

RISKS = {"outbreak", "expected_outbreaks", "loss", "losses"}


@pytest.fixture(scope="module")
def states():
    return [state for seed in range(1000, 1050) for state, _ in small_game(seed)]


def risks(state):
    return {at: n for at, n in figures_of(state).items() if RISKS & {at[0], at[-1]}}


def counts(state):
    return [(city, colour, n) for colour, held in state.cubes.items() for city, n in held.items()]


def bounds(state):
    return [it for it in counts(state) if not rules.is_exact(state, *it[:2])]


def test_chances_stay_between_0_and_1_and_add_up(states):
    for state in states:
        found = odds(state)
        assert sum(found.epidemics) == pytest.approx(1)
        assert sum(found.outbreaks) == pytest.approx(1)
        assert max(found.losses.values()) <= found.loss <= sum(found.losses.values()) + 1e-12
        for at, figure in figures_of(state).items():
            assert figure >= 0
            assert figure <= 1 or at[-1] in ("copies", "expected_outbreaks")


def test_expected_copies_add_up_to_the_expected_cards(states):
    for state in states:
        position = Position(state)
        deck = sum(map(len, position.groups))
        expected = sum(
            chance * min(cards, deck + len(position.discard) * (epidemics > 0))
            for ((epidemics, cards),), chance in position.schedules().items()
        )
        assert sum(it.copies for it in odds(state).cities.values()) == pytest.approx(expected)


def test_removing_a_cube_never_raises_a_risk(states):
    lowered = 0
    for state in states[::6]:
        before = risks(state)
        for city, colour, count in counts(state):
            after = risks(with_count(state, city, colour, count - 1))
            assert all(after[at] <= figure + 1e-12 for at, figure in before.items())
            lowered += after != before
    assert lowered > 50


def test_nothing_depends_on_the_dealers_secret():
    position = {"cubes": {"cairo": {"black": 3}}, "infection": {"discard": ["cairo", "lima"]}}
    games = [Game(seed=seed, infection_deck="dealt", position=position) for seed in range(4)]
    first, *others = [(odds(it.state), look_ahead(it.state), advice(it.state)) for it in games]
    assert others == [first] * 3
    assert len({game.send("draw")["infection"]["discard"][-1] for game in games}) > 1


def test_at_most_is_said_whenever_a_true_count_could_lower_a_figure(states):
    seen = Counter()
    for state in states[::2]:
        found, unsure = odds(state), bounds(state)
        emptiest = state
        for city, colour, _ in unsure:
            emptiest = with_count(emptiest, city, colour, 0)
        # Eradication is a matter for the next test.
        lower = risks(replace(emptiest, cures=state.cures)) != risks(state)
        caveats = any(rules.caveats(state, colour) for colour in state.cubes)
        assert found.at_most == lower or caveats or (unsure and found.losses["cubes"])
        assert found.at_most or not lower
        seen[lower, found.at_most] += 1
    assert min(seen[True, True], seen[False, False]) > 20


def test_at_most_is_said_whenever_a_shield_or_an_unmarked_eradication_could(states):
    lowered = 0
    for state in states[::2]:
        specialist = "quarantine-specialist" in state.table.shields
        spared = [of for of, cure in state.cures.items() if specialist or cure == "cured"]
        shielded = {(city, colour) for city in state.box.cities for colour in spared}
        if Position(state, shielded).figures() != pytest.approx(Position(state).figures()):
            lowered += 1
            assert odds(state).at_most
    assert lowered > 10
