"""The chances of several cards of a city, against every order that a small deck can have."""

import random
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import pytest

from companion import rules
from companion.boxes import shipped_box
from companion.odds import card_odds
from companion.rules import NewGame
from companion.rules.model.new_game import InfectionPosition, PlayerDeckPosition, Position
from companion.values import replace

RATES = [2, 2, 2, 3, 3, 4, 4, 5]
FREE = "raid"


def shuffles(cards):
    orders = Counter(permutations(cards))
    return [(list(order), Fraction(n, orders.total())) for order, n in orders.items()]


def turned(deck, discard, marker, epidemics, wanted=None):
    """Each way that the turn can go, as the infect step's cards and their chance."""
    if not deck and (epidemics or wanted != 0):
        wanted = RATES[marker] if wanted is None and not epidemics else wanted
        for order, share in shuffles(discard):
            for cards, chance in turned(order, [], marker + 1, epidemics, wanted):
                yield cards, share * chance
    elif epidemics:
        for order, share in shuffles([*discard, deck[-1]]):
            for cards, chance in turned(order + deck[:-1], [], marker + 1, epidemics - 1):
                yield cards, share * chance
    elif wanted == 0:
        yield [], 1
    else:
        left = (RATES[marker] if wanted is None else wanted) - (deck[0] != FREE)
        for cards, chance in turned(deck[1:], [*discard, deck[0]], marker, 0, left):
            yield [deck[0], *cards], chance


@pytest.mark.parametrize("seed", range(40))
def test_the_chances_match_an_enumeration(seed):
    dice = random.Random(seed)
    cards = ["lagos"] * 3 + ["cairo"] * 2 + [dice.choice(["london", FREE])]
    dice.shuffle(cards)
    top, end = sorted(dice.choices(range(len(cards) + 1), k=2))
    groups, discard = [it for it in (cards[:top], cards[top:end]) if it], cards[end:]
    box = replace(
        shipped_box("legacy_season_2"),
        infection_cards=tuple(sorted(cards)),
        other_cards={FREE: {"en": "Raid"}},
        free_cards=(FREE,),
        setup_draw=(1,),
    )
    epidemics, drawn = dice.choice([(0, 0), (1, 10), (2, 18), (2, 22), (3, 26), (3, 30)])
    position = Position(
        epidemics=epidemics,
        infection=InfectionPosition(groups=tuple(map(tuple, groups)), discard=tuple(discard)),
        player_deck=PlayerDeckPosition(drawn=drawn),
    )
    state = rules.start(box, NewGame(position=position, tracking="decks"))
    expected = Counter()
    for more, likely in enumerate(rules.epidemic_chances(state)):
        for orders in product(*map(shuffles, groups)) if likely else ():
            deck, share = [card for order, _ in orders for card in order], likely
            for _, it in orders:
                share *= it
            for step, chance in turned(deck, discard, epidemics, more):
                for city in ("lagos", "cairo"):
                    for count in range(step.count(city)):
                        expected[city, count] += share * chance
    odds = card_odds(state).cities
    for city in ("lagos", "cairo"):
        given = [*odds[city].at_least, 0, 0, 0, 0][:5]
        assert given == pytest.approx([float(expected[city, count]) for count in range(5)])


def test_the_api_gives_them_for_any_deck(client):
    client.start(box="legacy_season_2")
    # Nine of 27 cards: all three of a city come with the chance 9·8·7 / (27·26·25).
    assert client.get("/api/odds").json["cities"]["lagos"]["at_least"][2] == pytest.approx(28 / 975)
    client.start()
    assert client.get("/api/odds").json["cities"]["lagos"]["at_least"] == pytest.approx([9 / 48])
