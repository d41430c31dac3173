"""Fairness is judged over fixed seeds, so these tests cannot flicker."""

from collections import Counter
from itertools import permutations

import pytest

from companion.live import dealer
from companion.rules.model.infection_deck import Group
from tests.support.games import Game
from tests.support.rulebook import CITIES

# The chi-squared that a fair deal exceeds once in 1,000, by the number of outcomes.
CHI_SQUARED_LIMIT = {12: 31.26, 24: 49.73, 36: 66.62, 48: 82.72}
SECRETS = [dealer.new_secret(seed) for seed in range(2400)]


def assert_even(results, outcomes):
    tally, expected = Counter(results), len(results) / len(outcomes)
    assert set(tally) == set(outcomes)
    chi_squared = sum((count - expected) ** 2 / expected for count in tally.values())
    assert chi_squared < CHI_SQUARED_LIMIT[len(outcomes)]


@pytest.mark.parametrize("cards", ["abcd", "aabc"])
def test_every_order_is_as_likely(cards):
    orders = [tuple(dealer.order(Group(tuple(cards), 0), secret)) for secret in SECRETS]
    assert_even(orders, set(permutations(cards)))


def test_one_shuffle_says_nothing_of_the_next():
    pairs = [
        tuple(tuple(dealer.order(Group(tuple("abc"), shuffle), secret)) for shuffle in (0, 1))
        for secret in SECRETS
    ]
    assert_even(pairs, {(a, b) for a in permutations("abc") for b in permutations("abc")})


@pytest.mark.parametrize("type", ["draw", "epidemic"])
def test_any_city_is_as_likely_at_either_end(type):
    cities = [
        Game(infection_deck="dealt", seed=seed, position={}).send(type)["card"]["city"]
        for seed in range(720)
    ]
    assert_even(cities, CITIES)


def test_copies_keep_their_places_as_cards_leave_both_ends():
    for secret in SECRETS[:100]:
        group = Group(tuple("aaabbbcc"), 0)
        cards = dealer.order(group, secret)
        for end in ("top", "bottom", "top", "top", "bottom", "top", "bottom"):
            group = group.without(cards.pop(0 if end == "top" else -1), end)
            assert dealer.order(group, secret) == cards


def test_a_secret_without_a_seed_is_new_each_time():
    assert dealer.new_secret() != dealer.new_secret()
    assert len({dealer.new_secret(seed) for seed in (0, 0, 1, -1, 2**80)}) == 4
