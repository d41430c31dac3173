"""The dealt player deck, and positions in `full`."""

from collections import Counter

import pytest
from msgspec.structs import replace

from companion import rules
from companion.boxes import edition_box
from companion.live import dealer, state_view
from companion.rules import Refusal
from companion.rules.commands import Draw
from tests.support.games import new_game
from tests.support.rulebook import CITIES, HANDS

BOX = edition_box(2)
CARDS = sorted((*CITIES, *BOX.events))


def start(seed, **fields):
    secret, fields = dealer.new_secret(seed), {"tracking": "full", "player_deck": "dealt"} | fields
    return rules.start(BOX, dealer.deal_table(BOX, new_game(**fields), secret)), secret


def draws(state, secret):
    """Each pair of cards that the dealer would give, with the rest of the game left out."""
    state = replace(state, phase="turn", table=replace(state.table, infection_deck="real"))
    while state.player_deck.left >= 2:
        cards = dealer.deal(state, Draw(), secret).cards
        yield cards
        state = replace(
            state,
            player_deck=replace(state.player_deck, drawn=state.player_deck.drawn + 2),
            player_discard=(*state.player_discard, *cards),
            epidemics=state.epidemics + cards.count("epidemic"),
        )


def is_even(counts, cells):
    """Chi-squared stays within four standard deviations of its mean."""
    mean = counts.total() / cells
    spread = sum((count - mean) ** 2 / mean for count in counts.values())
    return len(counts) == cells and spread < cells - 1 + 4 * (2 * (cells - 1)) ** 0.5


@pytest.mark.parametrize(
    ("players", "piles"),
    [(2, [13, 12, 12, 12]), (4, [10] * 5), (4, [9, 9, 9, 8, 8, 8]), (3, [9, 9, 8, 8, 8, 8])],
)
def test_each_pile_holds_one_epidemic_and_no_card_comes_twice(players, piles):
    for seed in range(10):
        state, secret = start(seed, players=players, epidemics=len(piles))
        assert {len(it.hand) for it in state.players} == {HANDS[players]}
        pairs = list(draws(state, secret))
        turns = [turn for turn, pair in enumerate(pairs) for it in pair if it == "epidemic"]
        assert len(piles) - sum(piles) % 2 <= len(turns) <= len(piles)
        for pile, turn in enumerate(turns):
            assert sum(piles[:pile]) // 2 <= turn <= (sum(piles[: pile + 1]) - 1) // 2
        dealt = [*pairs, *(it.hand for it in state.players)]
        cards = [card for some in dealt for card in some if card != "epidemic"]
        assert len(set(cards)) == len(cards) == 53 + len(piles) - len(turns) - sum(piles) % 2


def test_roles_cards_and_epidemics_fall_evenly():
    roles, dealt, drawn, turns = Counter(), Counter(), Counter(), Counter()
    for seed in range(400):
        state, secret = start(seed)
        roles[state.players[0].role] += 1
        dealt.update(state.players[3].hand)
        for turn, pair in zip(range(10), draws(state, secret), strict=False):
            turns.update([turn] * pair.count("epidemic"))
            drawn.update(card for card in pair if card != "epidemic" and turn < 2)
    assert is_even(roles, 7)
    assert is_even(dealt, 53)
    assert is_even(drawn, 53)
    assert is_even(turns, 10)


def test_a_pile_that_ends_mid_draw_gives_a_double_epidemic_one_time_in_nine():
    position = {"player_deck": {"drawn": 8}}
    games = (start(seed, epidemics=6, position=position) for seed in range(360))
    found = Counter(next(draws(*game)).count("epidemic") for game in games)
    assert set(found) == {1, 2}
    assert 22 <= found[2] <= 58


def test_a_position_is_honoured_and_the_other_cards_are_shared_out():
    players = [
        {"role": "medic", "city": "lima", "hand": ["paris", "airlift"]},
        {"role": "scientist", "city": "cairo", "hand": []},
    ]
    given = {"stations": ["lima", "tokyo"], "active": 1, "actions_left": 2, "epidemics": 2}
    state, secret = start(1, position=given | {"players": players, "player_deck": {"drawn": 20}})
    view = state_view(state)
    assert {key: view[key] for key in given} == given
    assert [{key: it[key] for key in players[0]} for it in view["players"]] == players
    assert (view["turn"], view["player_deck"]) == (11, {"drawn": 20, "left": 30})
    rest = [card for pair in draws(state, secret) for card in pair]
    everything = [*rest, *view["player_discard"], "paris", "airlift"]
    assert sorted(everything) == sorted(CARDS + ["epidemic"] * 3)


@pytest.mark.parametrize(
    ("position", "code"),
    [
        ({"players": [{"hand": ["lima"]}, {"hand": ["lima"]}]}, "card-is-elsewhere"),
        ({"players": [{"hand": ["epidemic"]}, {}]}, "unknown-card"),
        ({"players": [{"city": "rome"}, {}]}, "unknown-city"),
        ({"players": [{"role": "medic"}, {"role": "medic"}]}, "role-twice"),
        ({"players": [{"role": "medic", "stored": "airlift"}, {}]}, "cannot-store"),
        ({"stations": ["lima", "lima"]}, "station-already"),
        ({"stations": list(CITIES)[:7]}, "out-of-range"),
        ({"actions_left": 5}, "out-of-range"),
        ({"cubes": {city: {"red": 3} for city in list(CITIES)[:9]}}, "out-of-range"),
    ],
)
def test_an_impossible_position_is_refused(position, code):
    with pytest.raises(Refusal) as caught:
        start(0, position=position)
    assert caught.value.code == code
