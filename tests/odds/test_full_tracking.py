"""The odds in `full` equal the plain enumeration. For a bigger sample, set ODDS_GAMES."""

import os
from collections import Counter
from itertools import combinations

import pytest

from companion import rules
from companion.live.privacy import visible_state
from companion.odds import advice, player_card_chances
from tests.support.enumeration import Position
from tests.support.games import Game
from tests.support.odds_checks import assert_same, check_advice, check_look_ahead, check_odds
from tests.support.rulebook import COLOUR
from tests.support.small_games import small_full_game

GAMES = int(os.environ.get("ODDS_GAMES", 120)) // 3


@pytest.fixture(scope="module")
def sample():
    return [state for seed in range(GAMES) for state in small_full_game(seed)]


def test_odds(sample):
    seen = Counter()
    for state in sample:
        check_odds(state)
        position, bare = Position(state), Position(state)
        bare.shielded = set()
        seen[rules.prompt(state).type] += 1
        if seen["shields matter"] < 20:
            seen["shields matter"] += position.figures() != bare.figures()
    assert seen["shields matter"] == 20
    assert min(seen[it] for it in ("take", "epidemic", "discard", "intensify", "forecast")) >= 5


def test_look_ahead(sample):
    for state in sample[::4]:
        check_look_ahead(state)


def test_advice(sample):
    offered = {name for state in sample[::4] for name in check_advice(state)}
    assert offered == {"treat", "resilient-population", "forecast", "one-quiet-night"}


def test_advice_does_not_give_away_whether_a_private_hand_has_an_event():
    for hand, discard in (["one-quiet-night"], []), (["lima"], []), (["lima"], ["one-quiet-night"]):
        position = {"players": [{"hand": hand}, {}], "player_discard": discard}
        state = visible_state(Game(tracking="full", position=position).state, ())
        assert ("one-quiet-night" not in advice(state).events) == bool(discard)


def counted(state, viewer):
    """Every pair of cards that the viewer has not seen, for each number of epidemics."""
    seen = {*state.player_discard, *state.player_removed}
    for seat, player in enumerate(state.players):
        seen.update(player.hand if seat == viewer or state.table.hands == "open" else ())
    unseen = [COLOUR.get(card, "event") for card in {*COLOUR, *state.box.events} - seen]
    later, chances = int(state.phase != "turn"), Counter()
    if state.player_deck.left < 2:
        return chances
    for counts, chance in Position(state).epidemics(later).items():
        draws = list(combinations(unseen, 2 - counts[later]))
        for kind, ways in Counter(kind for draw in draws for kind in set(draw)).items():
            chances[kind] += chance * ways / len(draws)
    return chances


def test_player_cards(sample):
    for number, state in enumerate(sample[::3]):
        viewer = number % len(state.players)
        found = player_card_chances(visible_state(state, [viewer]))
        if state.to_name or state.outcome:
            assert found is None
        else:
            assert_same(found, counted(state, viewer))
