import gzip
import re

import pytest

from tests.support.client import Client
from tests.support.daemon import Daemon

FULL_CAIRO = {"cubes": {"cairo": {"black": 3}}, "epidemics": 1, "player_deck": {"drawn": 2}}


def two_turns(client):
    client.start(infection_deck="real", players=[{"name": "Ada"}, {}], position=FULL_CAIRO)
    first = client.play("draw", city="lima")
    client.play("draw", city="paris")
    client.play("draw", city="cairo")
    client.play("outbreak")
    return first


def test_the_log_tells_each_turn_and_leaves_out_what_was_undone(client):
    two_turns(client)
    client.play("undo")
    turns = client.get("/api/log").json["turns"]
    assert [(turn["turn"], turn["seat"]) for turn in turns] == [(2, "Player 2"), (3, "Ada")]
    told = [line["text"] for turn in turns for play in turn["plays"] for line in play["lines"]]
    assert told == [
        "Lima, card 1 of 2",
        "Lima +1 yellow",
        "Paris, card 2 of 2",
        "Paris +1 blue",
        "Cairo, card 1 of 2",
        "Cairo +1 black",
    ]


def test_undo_goes_back_to_any_play_in_one_step_and_redo_returns(client):
    first = two_turns(client)
    last, to = client.state, first["latest"]
    preview = client.get(f"/api/undo-preview?to={to}").json["text"]
    assert "Paris -1 blue" in preview
    assert "Riyadh -1 black" in preview
    assert "Lima" not in preview
    back = client.play("undo", to=to)
    assert (back["cubes"], back["place"]) == (first["cubes"], first["place"])
    undone = back["narration"]["showing"]["instructions"][0]
    assert undone["steps"] == [
        "Paris -1 blue",
        "If added, take 1 black off Cairo, Algiers, Baghdad, Istanbul, Khartoum, Riyadh",
        "Outbreak marker to 0",
        "Put Cairo back on top",
        "Put Paris back on top",
    ]
    assert [client.play("redo") for _ in range(3)][-1]["cubes"] == last["cubes"]


@pytest.mark.parametrize("to", [0, 1, 3, 4, 99])
def test_undo_goes_only_to_an_earlier_play_of_this_line(client, to):
    client.start()
    client.start()
    client.play("draw")
    client.play("undo")
    before = client.play("draw")
    assert client.post("/api/commands", {"type": "undo", "to": to}).error == (
        422,
        "nothing-to-undo",
    )
    assert client.state == before


def test_an_outbreak_and_a_draw_can_be_one_undo_step(client):
    client.start(position=FULL_CAIRO | {"infection": {"groups": [["cairo"], ["lima"]]}})
    first = client.play("draw")
    both = client.ok("/api/plays", {"commands": [{"type": "outbreak"}, {"type": "draw"}]})
    assert (both["step"], both["outbreaks"]) == (["cairo", "lima"], 1)
    back = client.play("undo")
    assert (back["prompt"], back["outbreaks"]) == (first["prompt"], 0)


def test_history_recap_resume_and_delete(client):
    two_turns(client)
    client.play("set-outcome", outcome="cubes")
    for epidemics in (4, 5):
        client.start(epidemics=epidemics)
        client.play("set-outcome", outcome="won")
    client.start()
    history = client.get("/api/games").json
    assert [game["outcome"] for game in history["games"]] == [None, "won", "won", "cubes"]
    assert history["results"] == [
        {"epidemics": 4, "finished": 1, "won": 1},
        {"epidemics": 5, "finished": 2, "won": 1},
    ]
    recap = client.get("/api/games/1").json
    assert [(turn["turn"], turn["outbreaks"]) for turn in recap["turns"]] == [(2, 0), (3, 1)]

    assert Client(client.port, None).request("DELETE", "/api/games/2").status == 401
    assert client.request("DELETE", "/api/games/4").error == (422, "game-in-play")
    assert client.request("DELETE", "/api/games/2").status == 200
    assert client.get("/api/games/2").status == client.post("/api/games/2/resume").status == 404
    assert client.ok("/api/games/1/resume", {})["outbreaks"] == 1
    assert [game["id"] for game in client.get("/api/games?skip=1").json["games"]] == [4, 3]
    assert client.get("/api/games?skip=-1").status == 400


def test_a_page_from_another_build_changes_nothing(client):
    build = client.get("/").headers["X-Build"]
    assert client.post("/api/games", {}, {"X-Build": "older"}).error == (409, "page-outdated")
    assert client.post("/api/games", {}, {"X-Build": build}).json["revision"] == 1


def test_files_are_compressed_for_those_who_ask(client):
    script = re.search(r'"(/static/[^"]+panel\.css)"', client.get("/panel").body.decode())[1]
    packed = client.get(script, {"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.body) == client.get(script).body


def test_a_changed_code_is_kept_and_shuts_out_the_old_one(tmp_path):
    with Daemon(tmp_path, code=None) as daemon:
        phone = Client(daemon.port, None)
        old_cookie = {
            "Cookie": phone.get(f"/?code={daemon.code}").headers["Set-Cookie"].split(";")[0]
        }
        assert daemon.client.post("/api/code", {"code": "two words"}).status == 422
        assert daemon.client.ok("/api/code", {"code": "fresh"}) == {"code": "fresh"}
        assert daemon.client.post("/api/games").status == 401
        assert phone.post("/api/games", {}, old_cookie).status == 401
    with Daemon(tmp_path, code=None) as daemon:
        assert daemon.code == "fresh"


def test_a_code_set_by_the_owner_cannot_be_changed_from_a_phone(client):
    assert client.post("/api/code").error == (422, "code-not-changed")


def test_going_back_past_a_real_epidemic_unshuffles_its_cards_once(client):
    position = {"infection": {"discard": ["lima", "paris", "essen"]}}
    start = client.start(infection_deck="real", position=position)
    client.play("epidemic", city="cairo")
    client.play("draw", city="lima")
    assert client.get(f"/api/undo-preview?to={start['latest']}").json["cards"] == [
        "Put Lima back on top",
        "Move the top 4 cards back to the discards",
        "Put Cairo back at the bottom of the deck",
    ]


def test_the_record_counts_wins_by_players_and_the_latest_run(client):
    for players, outcome in [(2, "won"), (3, "cubes"), (2, "won"), (3, "won"), (4, None)]:
        client.start(players=players, epidemics=4)
        if outcome:
            client.play("set-outcome", outcome=outcome)
    record = client.get("/api/games").json["record"]
    cells = [(it["players"], it["won"], it["finished"]) for it in record["by_players"]]
    assert (cells, record["streak"]) == ([(2, 2, 2), (3, 1, 2)], 2)
    client.play("set-outcome", outcome="cubes")
    assert client.get("/api/games").json["record"]["streak"] == -1


def test_the_story_has_the_turns_in_which_something_happened(client):
    client.start(infection_deck="real", position={})
    client.play("draw", city="paris")
    client.play("draw", city="lima")
    client.play("outbreak")
    client.play("cure", colour="red")
    client.play("epidemic", city="cairo")
    recap = client.get("/api/games/1").json
    assert [(it["turn"], it["lines"]) for it in recap["story"]] == [
        (1, ["Outbreak in Lima"]),
        (2, ["Cured red", "Eradicated red", "Epidemic in Cairo"]),
    ]
    assert "Longest chain" not in [it["title"] for it in recap["topics"]]
