from collections import Counter
from fractions import Fraction
from itertools import accumulate, pairwise, product

import pytest

from companion import rules
from tests.support.games import Game

# Players, epidemics, piles from the top, full turns.
PILES = [
    *((players, 4, [13, 12, 12, 12], 24) for players in (2, 4)),
    *((players, 5, [10, 10, 10, 10, 10], 25) for players in (2, 4)),
    *((players, 6, [9, 9, 9, 8, 8, 8], 25) for players in (2, 4)),
    (3, 4, [12, 12, 12, 12], 24),
    (3, 5, [10, 10, 10, 10, 9], 24),
    (3, 6, [9, 9, 8, 8, 8, 8], 25),
]
every_deck = pytest.mark.parametrize(("players", "epidemics", "piles", "turns"), PILES)


@every_deck
def test_the_piles(players, epidemics, piles, turns):
    game = Game(players=players, epidemics=epidemics)
    assert game.view["piles"] == piles
    assert game.view["player_deck"] == {"drawn": 0, "left": sum(piles)}
    assert game.view["turns_left"] == turns
    assert rules.piles_before_epidemics(game.state) == tuple(pile - 1 for pile in piles)


@every_deck
def test_epidemic_chances_match_a_count_of_the_stackings(players, epidemics, piles, turns):
    places = [range(start, end) for start, end in pairwise([0, *accumulate(piles)])]
    for drawn in range(0, 2 * turns, 2):
        near = [pile for pile in places if drawn in pile or drawn + 1 in pile]
        tallies = {}
        for stacking in product(*near):
            seen = places.index(near[0]) + sum(place < drawn for place in stacking)
            coming = sum(place in (drawn, drawn + 1) for place in stacking)
            tallies.setdefault(seen, Counter())[coming] += 1
        for seen, tally in tallies.items():
            position = {"epidemics": seen, "player_deck": {"drawn": drawn}}
            state = Game(players=players, epidemics=epidemics, position=position).state
            expected = tuple(Fraction(tally[count], tally.total()) for count in range(3))
            assert rules.epidemic_chances(state) == expected, position


def test_the_chance_of_a_second_epidemic_once_the_first_is_drawn():
    game = Game(epidemics=6, position={"player_deck": {"drawn": 8}})
    game.send("epidemic", city="lima")
    assert rules.epidemic_chances(game.state) == (Fraction(8, 9), Fraction(1, 9), 0)
