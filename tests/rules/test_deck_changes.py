"""Tracking the decks alone, and changing them in mid-game."""

from math import comb

import pytest

# No epidemic can come for four turns.
CALM = {"epidemics": 1, "player_deck": {"drawn": 2}}


def real(client, *groups, discard=(), **choices):
    position = CALM | {"infection": {"groups": groups, "discard": discard}} | choices.pop("at", {})
    return client.start(infection_deck="real", position=position, **choices)


def refusal(client, kind, **fields):
    return client.post("/api/commands", {"type": kind, **fields}).json["error"]["code"]


def test_at_decks_there_are_no_cubes(client):
    client.start(tracking="decks", seed=5)
    state, prompts = client.state, set()
    while not state["outcome"]:
        prompts.add(state["prompt"]["type"])
        state = client.advance(state)
        assert (state["cubes"], state["supply"]) == ({}, {})
    assert (state["outcome"], prompts) == ("cards", {"setup", "turn", "infect", "intensify"})


def test_at_decks_each_outbreak_is_one_press_and_the_eighth_loses(client):
    real(client, ["lima"], tracking="decks")
    client.play("draw", city="lima")
    assert client.play("cure", colour="red")["cures"]["red"] == "cured"
    assert refusal(client, "set-cubes", city="lima", colour="yellow", cubes=1) == "not-tracked"
    counted = [client.play("outbreak") for _ in range(8)]
    assert [it["outcome"] for it in counted] == [None] * 7 + ["outbreaks"]
    assert counted[-1]["lost_to"] == "lima"


def test_at_decks_the_odds_give_cards_and_leave_cubes_null(client):
    real(client, ["lima", "paris", "essen", "osaka"], tracking="decks")
    odds = client.get("/api/odds").json
    assert [odds[it] for it in ("outbreak", "expected_outbreaks", "loss")] == [None] * 3
    assert (odds["cities"]["lima"]["drawn"], odds["cities"]["lima"]["outbreak"]) == (0.5, None)


def test_a_game_can_drop_to_decks(client):
    real(client, at={"cubes": {"lima": {"yellow": 3}}})
    client.play("set-tracking", tracking="decks")
    state = client.play("draw", city="lima")
    assert (state["prompt"]["type"], state["cubes"]) == ("infect", {})


def test_cards_are_added_removed_restored_and_destroyed(client):
    real(client, ["lima"], ["paris"], discard=["essen"])
    client.play("add-card", city="lima", group=0)
    client.play("add-card", city="essen")
    client.play("remove-card", city="paris", group=1)
    deck = client.play("remove-card", city="essen", destroy=True)["infection"]
    assert (deck["groups"][0], len(deck["groups"])) == (["lima", "lima"], 2)
    assert (deck["discard"], deck["removed"]) == (["essen"], ["paris"])
    assert refusal(client, "remove-card", city="paris", group=0) == "not-in-that-pile"
    deck = client.play("add-card", city="paris", restore=True)["infection"]
    assert (deck["discard"], deck["removed"]) == (["essen", "paris"], [])


def test_the_chance_of_one_or_more_copies(client):
    client.start(box="nine-cities", position=CALM)
    oslo = client.get("/api/odds").json["cities"]["oslo"]
    assert oslo["drawn"] == pytest.approx(1 - comb(24, 2) / comb(27, 2), abs=1e-12)
    assert oslo["copies"] == pytest.approx(2 * 3 / 27, abs=1e-12)


def test_a_bottom_card_is_discarded_with_no_intensify(client):
    real(client, ["paris"], discard=["essen"], at={"cubes": {"santiago": {"yellow": 1}}})
    assert client.play("draw-bottom", city="tokyo")["place"] == []
    placed = client.play("draw-bottom", city="santiago", cubes=3)["place"]
    assert placed == [{"city": "santiago", "colour": "yellow", "cubes": 3}]
    state = client.play("outbreak")
    assert state["infection"]["discard"] == ["essen", "tokyo", "santiago"]
    assert (state["prompt"]["type"], state["turn"], state["epidemics"]) == ("turn", 2, 1)
    assert state["cubes"] == {"lima": {"yellow": 1}, "santiago": {"yellow": 3}}


def test_the_dealer_gives_the_same_bottom_card_as_an_epidemic_would(client):
    client.start(seed=8, position={})
    struck = client.play("epidemic")["card"]["city"]
    client.play("undo")
    assert client.play("draw-bottom")["infection"]["discard"] == [struck]


def test_an_exhausted_deck_is_reshuffled(client):
    cards = sorted(client.get("/api/boxes/second-edition").json["cities"])
    real(client, cards[:1], discard=cards[1:], at={"epidemics": 2})
    assert refusal(client, "reshuffle") == "deck-not-exhausted"
    client.play("draw", city=cards[0])
    assert refusal(client, "draw", city="lima") == "deck-is-empty"
    assert {"type": "reshuffle"} in client.get("/api/legal").json["commands"]
    state = client.play("reshuffle", raise_rate=True)
    assert (state["infection"]["groups"], state["rate"]) == ([cards], 3)


def test_a_changed_rate_lasts_its_turns_and_the_odds_know(client):
    real(client, ["lima", "paris", "essen", "osaka"], players=3)
    client.play("set-rate", rate=1, turns=2)
    assert client.get("/api/odds").json["cities"]["lima"]["drawn"] == 0.25
    # One, one and two cards before this player's next turn.
    assert client.get("/api/look-ahead").json["cities"]["lima"]["drawn"] == 1
    assert [client.play("draw", city=it)["rate"] for it in ("lima", "paris")] == [1, 2]


def test_the_player_deck_can_take_any_number_of_epidemics(client):
    real(client)
    state = client.play("set-player-deck", left=20, epidemics=10)
    assert (state["player_deck"], state["epidemic_chance"]) == ({"drawn": 2, "left": 20}, 1)
    assert client.play("set-drawn", drawn=2)["piles"] == [2] * 11
    assert client.play("set-player-deck", left=20, epidemics=0)["epidemic_chance"] == 0


def test_a_box_too_large_for_exact_odds_gives_the_card_chances_and_says_so(client):
    cities = "".join(
        f'c{n} = {{colour = "red", copies = 3, links = ["c{(n + 1) % 300}"]}}\n' for n in range(300)
    )
    client.ok("/api/boxes?name=huge.toml", f"rate_track = [12]\n[cities]\n{cities}".encode())
    client.start(box="huge", position=CALM | {"cubes": {"c1": {"red": 3}}})
    odds = client.get("/api/odds").json
    assert (odds["absent"], odds["outbreak"]) == ("too-large", None)
    assert odds["cities"]["c1"]["drawn"] == pytest.approx(1 - comb(897, 12) / comb(900, 12))
