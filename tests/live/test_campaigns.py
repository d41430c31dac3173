"""A campaign's deck from game to game, and its games in the history."""

import csv
import io
import json
from collections import Counter

import pytest

from companion.live import LiveGame
from companion.rules import NewGame, Position
from companion.rules.commands import NewCard, RemoveCard
from tests.support.rig import Rig, words_on

SEASON_2 = "legacy_season_2"
STARTING = dict.fromkeys(
    [
        "cairo",
        "istanbul",
        "jacksonville",
        "lagos",
        "london",
        "new-york",
        "sao-paulo",
        "tripoli",
        "washington",
    ],
    3,
)
OSLO = {"id": "oslo", "name": "Oslo", "colour": "red", "copies": 2}


def start(client, box="campaign_1", **more):
    return client.start(box=box, **{"position": {}} | more)


def next_deck(client, box="campaign_1"):
    return client.get(f"/api/boxes/{box}").json["copies"]


def destroy(client, city):
    return client.play("remove-card", city=city, group=0, destroy=True)


def test_season_2_starts_as_its_rules_have_it(client):
    state = client.start(box=SEASON_2, events=4)
    assert Counter(state["infection"]["groups"][0]) == STARTING
    assert state["player_deck"]["left"] == 36 + 8 + 4 - 4 * 2 + 5
    assert (state["settings"]["tracking"], state["campaign_id"]) == ("decks", "campaign_1")
    # A second tap on Start is no second campaign.
    assert client.start(box=SEASON_2)["campaign_id"] == "campaign_1"
    client.start(box=SEASON_2, position={})
    assert client.start(box=SEASON_2)["campaign_id"] == "campaign_2"


def test_changes_carry_once_through_undo_and_earlier_games(client):
    first = start(client, SEASON_2)["game"]
    destroy(client, "lagos")
    client.play("remove-card", city="cairo", group=0)
    client.play("new-card", **OSLO, player_cards=2)
    client.play("undo")
    assert next_deck(client) == STARTING | {"lagos": 2}
    client.play("redo")
    second = start(client)
    assert Counter(second["infection"]["groups"][0]) == STARTING | {"lagos": 2, "oslo": 2}
    assert (second["settings"]["epidemics"], "red" in second["cures"]) == (6, True)
    destroy(client, "london")
    for game in (first, second["game"], first):
        client.ok(f"/api/games/{game}/resume", {})
        assert next_deck(client) == STARTING | {"lagos": 2, "oslo": 2, "london": 2}
    client.play("undo")
    assert next_deck(client) == STARTING | {"lagos": 2, "london": 2}
    assert client.get("/api/boxes/campaign_1").json["epidemics"] == [5]
    start(client)
    client.request("DELETE", f"/api/games/{first}")
    assert next_deck(client) == STARTING | {"lagos": 2, "london": 2}


@pytest.mark.parametrize(
    ("cities", "epidemics"),
    [(36, 5), (37, 6), (44, 6), (45, 7), (51, 7), (52, 8), (57, 8), (58, 9), (62, 9), (63, 10)],
)
def test_the_epidemics_follow_the_city_cards(client, cities, epidemics):
    deck = client.get(f"/api/boxes/{SEASON_2}/deck").json["deck"]
    deck |= {"city_cards": cities, "player_cards": cities + 13}
    box = client.ok("/api/decks", {"deck": deck, "base": SEASON_2})
    assert len(client.start(box=box["id"])["piles"]) == epidemics


def test_an_edit_in_mid_game_keeps_the_games_changes_before_and_after_it(client):
    start(client, SEASON_2)
    destroy(client, "lagos")
    opened = client.get("/api/boxes/campaign_1/deck").json
    cards = [it for it in opened["deck"]["cards"] if it["id"] != "tripoli"]
    cards[0] |= {"name": "Londinium", "colour": "purple"}
    deck = opened["deck"] | {
        "name": "Ours",
        "cards": [*cards, {"name": "Bombay", "colour": "black"}],
    }
    edited = {"deck": deck, "base": "campaign_1", "version": opened["version"]}
    destroy(client, "cairo")
    assert client.post("/api/decks", edited).error == (422, "box-has-changed")
    client.play("undo")
    assert client.ok("/api/decks", edited)["id"] == "campaign_1"
    destroy(client, "tripoli")
    destroy(client, "lagos")
    expected = {it: n for it, n in STARTING.items() if it != "tripoli"} | {"lagos": 1, "mumbai": 1}
    assert next_deck(client) == expected
    box = client.get("/api/boxes/campaign_1?lang=zh").json
    assert [box["cities"][it]["name"] for it in ("london", "mumbai", "lagos")] == [
        "Londinium",
        "孟买",
        "拉各斯",
    ]
    assert (box["name"], box["marker_name"], "purple" in box["colours"]) == ("Ours", "瘟疫", True)


def test_an_ordinary_game_becomes_a_campaigns_first_and_only_its_own_games_carry(client):
    start(client, None, seed=1, challenges=["mutation"])
    destroy(client, "lima")
    client.ok("/api/box/save", {"name": "Ours", "campaign": True})
    assert client.post("/api/box/save", {"name": "ours", "campaign": True}).error == (
        422,
        "box-exists",
    )
    destroy(client, "paris")
    record = client.get("/api/record").body
    for begin in (lambda: start(client, None, seed=1), lambda: client.ok("/api/records", record)):
        begin()
        destroy(client, "tokyo")
        deck = next_deck(client)
        assert (len(deck), {"lima", "paris", "mutation"} & {*deck}) == (46, set())


def test_the_history_groups_a_campaigns_games_with_their_notes(client):
    first = start(client, SEASON_2)["game"]
    client.play("set-outcome", outcome="cards")
    other = client.start(players=[{"name": "A\x07d\u202ea"}, {}])["game"]
    client.play("set-outcome", outcome="won")
    last = start(client)["game"]
    client.ok(f"/api/games/{first}/note", {"note": " =January\n"})
    assert client.post(f"/api/games/{other}/note", {"note": "x"}).error == (
        422,
        "not-in-a-campaign",
    )
    games = client.get("/api/games?campaign=campaign_1").json["games"]
    assert [(it["id"], it["campaign"]["note"]) for it in games] == [(last, ""), (first, "=January")]
    rows = csv.DictReader(io.StringIO(client.get("/api/games.csv").body.decode("utf-8-sig")))
    assert [(it["result"], it["campaign"], it["note"], it["names"][:3]) for it in rows] == [
        ("", "Legacy Season 2 #1", "", "Pla"),
        ("won", "", "", "Ada"),
        ("lost", "Legacy Season 2 #1", "'=January", "Pla"),
    ]


def test_a_campaign_moves_to_another_companion_as_a_box(client):
    start(client, SEASON_2)
    client.play("new-card", **OSLO)
    file = client.get("/api/boxes/campaign_1/file").body
    client.request("DELETE", "/api/boxes/campaign_1")
    assert client.state["campaign_id"] is None
    state = start(client, client.ok("/api/boxes", file)["id"])
    assert next_deck(client, state["campaign_id"]) == STARTING | {"oslo": 2}


def test_the_panel_goes_on_with_the_deck_after_a_restart(tmp_path):
    with LiveGame(tmp_path) as live:
        live.start(NewGame(box=SEASON_2, position=Position()), "phone")
        live.play([RemoveCard("lagos", 0, destroy=True), NewCard(**OSLO, player_cards=1)], "phone")
    with LiveGame(tmp_path) as live:
        rig = Rig(live)
        rig.press("draw", "menu")
        rig.choose("new-game")
        assert "Campaign's next game" in words_on(rig.screen)
        rig.press("draw")
        assert Counter(rig.state.infection.cards) == STARTING | {"lagos": 2, "oslo": 2}
        assert (rig.state.phase, rig.state.table.epidemics) == ("setup", 6)


def test_an_import_keeps_its_date_and_can_be_told_from_one_that_is_there(client):
    client.start(position={})
    client.play("draw")
    record = json.loads(client.get("/api/record").body) | {"started": "2024-03-01T20:00:00+01:00"}
    client.play("draw")
    game = client.ok("/api/records?once", record)["game"]
    assert client.get(f"/api/games/{game}").json["started"] == "2024-03-01T19:00:00+00:00"
    assert client.post("/api/records?once", record | {"started": None}).error == (
        422,
        "already-imported",
    )
    client.play("draw")
    assert client.post("/api/records?once", record).error == (422, "already-imported")
    assert client.post("/api/records", record).status == 200


def test_a_city_added_in_the_editor_and_in_the_game_is_one_city(client):
    start(client, SEASON_2)
    opened = client.get("/api/boxes/campaign_1/deck").json
    opened["deck"]["cards"].append(OSLO | {"copies": 3})
    edited = {"deck": opened["deck"], "base": "campaign_1", "version": opened["version"]}
    client.ok("/api/decks", edited)
    first = client.play("new-card", **OSLO, player_cards=2)["game"]
    start(client)
    assert next_deck(client) == STARTING | {"oslo": 2}
    client.ok(f"/api/games/{first}/resume", {})
    client.play("undo")
    assert next_deck(client) == STARTING | {"oslo": 3}
    assert client.get("/api/boxes/campaign_1/deck").json["deck"]["city_cards"] == 36


def test_a_game_whose_campaign_is_elsewhere_or_gone_goes_on_with_its_own_deck(client):
    first = start(client, SEASON_2)["game"]
    destroy(client, "lagos")
    record = client.get("/api/record").body
    client.request("DELETE", "/api/boxes/campaign_1")
    assert start(client, "legacy_season_1")["campaign_id"] == "campaign_1"
    for path, body in ((f"/api/games/{first}/resume", {}), ("/api/records", record)):
        client.ok(path, body)
        listed = client.get("/api/boxes").json
        assert [it["id"] for it in listed["unshelved"]] == [listed["next"]]
        campaign = start(client, listed["next"])["campaign_id"]
        assert next_deck(client, campaign) == STARTING | {"lagos": 2}


def test_the_editors_faults_use_its_own_labels(client):
    deck = client.get(f"/api/boxes/{SEASON_2}/deck").json["deck"]
    deck |= {"rate_track": [0], "cards": [*deck["cards"], {"name": "Epidemic", "colour": "red"}]}
    refused = client.post("/api/decks", {"deck": deck}).json["error"]["message"]
    assert [it.partition(":")[0] for it in refused.split("\n")] == ["Epidemic", "Rate track"]


def test_at_a_step_a_press_the_outbreak_key_counts_plague_and_no_cure_is_offered(tmp_path):
    with LiveGame(tmp_path) as live:
        live.start(NewGame(box=SEASON_2, position=Position()), "phone")
        rig = Rig(live)
        rig.habits(pace="step")
        rig.press("draw", "outbreak", "outbreak")
        assert rig.state.outbreaks == 2
        rig.press("menu")
        assert not [it for it in rig.rows() if "cure" in it or "eradicate" in it]


def test_two_games_with_one_seed_are_two_games_of_the_campaign(client):
    for box in (SEASON_2, "campaign_1"):
        start(client, box, seed=1)
        destroy(client, "lagos")
    client.ok("/api/games/1/resume", {})
    assert next_deck(client) == STARTING | {"lagos": 1}


def test_after_a_rematch_the_campaign_goes_on_from_its_own_last_game(client):
    start(client, SEASON_2)
    destroy(client, "cairo")
    client.play("set-outcome", outcome="won")
    client.ok("/api/games/1/again", {})
    destroy(client, "lagos")
    assert client.get("/api/boxes").json["next"] == "campaign_1"
    client.play("set-outcome", outcome="won")
    panel = Rig(client.live)
    panel.press("menu"), panel.choose("new-game")
    assert "Campaign's next game" in words_on(panel.screen)
    panel.press("draw")
    assert client.live.snapshot.campaign == "campaign_1"
    assert Counter(panel.state.box.infection_cards) == STARTING | {"cairo": 2}


@pytest.mark.parametrize("is_deleted", [False, True])
def test_importing_a_campaigns_old_game_leaves_it_one_campaign(client, is_deleted):
    first = start(client, SEASON_2)["game"]
    destroy(client, "lagos")
    record = client.get("/api/record").body
    start(client)
    destroy(client, "tripoli")
    if is_deleted:
        client.request("DELETE", f"/api/games/{first}")
    client.ok("/api/records", record)
    listed = client.get("/api/boxes").json
    assert (listed["next"], listed["unshelved"]) == ("campaign_1", [])
    state = client.ok("/api/games", client.get("/api/next-game").json["choices"])
    assert state["campaign_id"] == "campaign_1"
    assert Counter(state["infection"]["groups"][0]) == STARTING | {"lagos": 2, "tripoli": 2}
