"""What the case files cannot say: null values, and positions that name nearly every card."""

import pytest

from companion.rules import Refusal
from tests.support.games import Game
from tests.support.rulebook import CITIES


def with_deck(*cards, **choices):
    discard = [city for city in CITIES if city not in cards]
    return Game(position={"infection": {"discard": discard}}, **choices)


def test_a_loss_entered_by_mistake_is_taken_up_where_it_fell():
    full = {city: {"red": 3} for city in list(CITIES)[:8]}
    game = Game(position={"cubes": full})
    game.send("draw", city="tokyo")
    assert game.send("set-outcome", outcome="cubes")["outcome"] == "cubes"
    prompt = game.send("set-outcome", outcome=None)["prompt"]
    assert prompt == {"type": "infect", "number": 2, "of": 2}


def test_an_ending_that_follows_from_a_count_cannot_just_be_waved_away():
    with pytest.raises(Refusal, match="ending-stands"):
        Game(position={"outbreaks": 8}).send("set-outcome", outcome=None)


def test_ruling_34_forecast_reorders_what_there_is():
    game = with_deck("lima", "paris", infection_deck="dealt")
    assert sorted(game.send("event", card="forecast")["prompt"]["cities"]) == ["lima", "paris"]
    game.send("forecast-order", cities=["paris", "lima"])
    assert game.send("draw")["card"]["city"] == "paris"


def test_a_forced_forecast_of_a_short_deck_can_be_put_back():
    game = with_deck("lima", "paris")
    view = game.send("event", card="forecast", cities=["lima", "cairo"], force=True)
    assert view["prompt"]["of"] == 2
    view = game.send("forecast-order", cities=["cairo", "lima"])
    assert view["infection"]["groups"] == [["cairo"], ["lima"], ["paris"]]


@pytest.mark.parametrize(("deck", "city"), [("dealt", None), ("real", "lima")])
def test_an_empty_deck_is_reshuffled_if_the_players_insist(deck, city):
    game = with_deck(infection_deck=deck)
    with pytest.raises(Refusal, match="deck-is-empty"):
        game.send("draw", city=city)
    infection = game.send("draw", city=city, force=True)["infection"]
    assert (len(infection["groups"][0]), len(infection["discard"])) == (47, 1)


@pytest.mark.parametrize("challenge", ["superbug", "mutation"])
def test_a_deck_left_with_only_a_challenges_cards_ends_the_step(client, challenge):
    position = {"infection": {"removed": list(CITIES)}}
    turn = client.start(tracking="decks", challenges=[challenge], position=position)["turn"]
    assert turn + 1 in [client.play("draw", force=True)["turn"] for _ in range(3)]
