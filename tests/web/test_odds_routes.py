import pytest

from companion.rules.commands import SetDrawn
from tests.support.rulebook import CITIES

POSITION = {
    "cubes": {"cairo": {"black": 3}},
    "epidemics": 1,
    "infection": {"groups": [["cairo", "lima", "paris", "tokyo"]], "discard": ["essen"]},
    "player_deck": {"drawn": 2},
}


@pytest.mark.parametrize("path", ["/api/odds", "/api/card-odds", "/api/look-ahead", "/api/advice"])
def test_there_are_no_odds_before_the_first_game(client, path):
    assert client.get(path).error == (404, "no-game")


def test_anyone_may_read_the_odds_whatever_the_assistance(client):
    state = client.start(position=POSITION, assistance="off")
    client.code = None
    reply = client.get("/api/odds")
    assert reply.headers["Content-Type"] == "application/json"
    odds = reply.json
    cities = odds.pop("cities")
    assert set(cities) == set(CITIES)
    assert cities["cairo"] == {
        "drawn": 0.5,
        "copies": 0.5,
        "epidemic": 0,
        "outbreak": 0.5,
        "at_least": [0.5],
    }
    assert odds.pop("shown")["outbreak"] == "50%"
    assert odds == {
        "range": {"outbreak": [0.5, 0.5], "outbreak_loss": [0, 0]},
        "player_cards": None,
        "revision": state["revision"],
        "epidemics": [1, 0, 0],
        "outbreak": 0.5,
        "expected_outbreaks": 0.5,
        "outbreaks": [0.5, 0.5],
        "loss": 0,
        "losses": {"outbreaks": 0, "cubes": 0, "cards": 0},
        "at_most": False,
    }


def test_the_look_ahead(client):
    state = client.start(position=POSITION)
    ahead = client.get("/api/look-ahead").json
    assert ahead["revision"] == state["revision"]
    assert ahead["epidemic_by"][3:5] == [{"turn": 5, "chance": 0}, {"turn": 6, "chance": 0.2}]
    assert ahead["cities"]["cairo"] == {"drawn": 1}


def test_the_advice(client):
    state = client.start(position=POSITION)
    advice = client.get("/api/advice").json
    assert (advice["revision"], advice["too_large"]) == (state["revision"], False)
    changes = [
        {"label": "An outbreak", "before": "50%", "after": "0%"},
        {"label": "Outbreaks on average", "before": "0.50", "after": "0"},
    ]
    assert advice["tips"][0] == {
        "title": "Treat one cube",
        "assumes_epidemic": False,
        "options": [{"city": "cairo", "colour": "black", "cities": [], "changes": changes}],
    }


def test_the_odds_follow_a_card_and_its_undoing(client):
    client.start(position=POSITION, infection_deck="real")
    before = client.get("/api/odds").json
    client.play("draw", city="cairo")
    after = client.get("/api/odds").json
    assert (after["outbreak"], after["cities"]["lima"]["drawn"]) == (0, 1 / 3)
    state = client.play("undo")
    assert client.get("/api/odds").json == before | {"revision": state["revision"]}


def test_a_forced_card_leaves_its_place_in_the_deck(client):
    client.start(position=POSITION, infection_deck="real")
    client.play("draw", city="miami", force=True)
    cities = client.get("/api/odds").json["cities"]
    assert (cities["miami"]["drawn"], cities["cairo"]["drawn"]) == (0, 0.25)


def test_at_set_up_the_odds_cover_the_remaining_set_up_cards(client):
    client.start()
    (first,) = client.play("draw")["infection"]["discard"]
    odds = client.get("/api/odds").json
    assert odds["cities"].pop(first)["drawn"] == 0
    assert {it["drawn"] for it in odds["cities"].values()} == {8 / 47}
    assert (odds["epidemics"], odds["outbreak"], odds["loss"]) == ([1, 0, 0], 0, 0)
    assert client.get("/api/advice").json["tips"] == []


def test_with_too_few_player_cards_the_loss_is_certain_and_nothing_else_happens(client):
    client.start(position=POSITION | {"epidemics": 5, "player_deck": {"left": 1}})
    odds = client.get("/api/odds").json
    assert (odds["loss"], odds["outbreak"], odds["expected_outbreaks"]) == (1, 0, 0)
    assert odds["epidemics"] == [1, 0, 0]
    assert all(figure in (0, [0]) for it in odds["cities"].values() for figure in it.values())


@pytest.mark.parametrize("outcome", ["won", "outbreaks", "cubes", "cards"])
def test_after_the_ending_only_the_ending_counts(client, outcome):
    client.start(position=POSITION)
    client.play("set-outcome", outcome=outcome)
    odds = client.get("/api/odds").json
    assert odds["losses"] == {way: way == outcome for way in ("outbreaks", "cubes", "cards")}
    assert (odds["loss"], odds["outbreak"], odds["at_most"]) == (outcome != "won", 0, False)
    assert client.get("/api/look-ahead").json["epidemic_by"] == []
    assert client.get("/api/advice").json["tips"] == []


@pytest.mark.parametrize("overtakings", [1, 2])
def test_odds_that_a_play_overtakes_are_all_of_one_revision(client, monkeypatch, overtakings):
    client.start(tracking="full", player_deck="dealt", hands="open", position={})
    work_out, left = client.live.odds.odds, [SetDrawn(40), SetDrawn(50)][-overtakings:]

    def overtaken():
        result = work_out()
        if left:
            client.live.play([left.pop(0)], "phone")
        return result

    monkeypatch.setattr(client.live.odds, "odds", overtaken)
    raced = client.get("/api/odds").json
    assert (raced["revision"], raced["loss"]) == (client.state["revision"], 1)
    assert raced == client.get("/api/odds").json
