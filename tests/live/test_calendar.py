"""A Legacy campaign's months and funding. The expected dates are worked out from the rules."""

import shutil
from pathlib import Path

import pytest

from companion.live import LiveGame
from companion.rules import NewGame

SEASON_2_DECK = 36 + 8


def date(client):
    game = client.get(f"/api/games/{client.get('/api/state').json['game']}").json
    return (
        game["month"],
        game["attempt"],
        client.get("/api/state").json["settings"]["chosen_events"],
    )


def offered(client):
    return client.get("/api/next-game").json["lines"][0]


def play(client, outcome, **choices):
    client.start(box="campaign_1", **choices)
    client.play("set-outcome", outcome=outcome)
    return date(client)


@pytest.mark.parametrize("box", ["legacy_season_1", "legacy_season_2"])
def test_a_year_follows_its_wins_and_losses(client, box):
    client.start(box=box)
    client.play("set-outcome", outcome="won")
    assert date(client) == (1, 1, 4)
    year = [
        ("won", (2, 1, 2)), ("won", (3, 1, 0)), ("cards", (4, 1, 0)), ("cards", (4, 2, 2)),
        ("cubes", (5, 1, 4)), ("cubes", (5, 2, 6)), ("cards", (6, 1, 8)), ("cards", (6, 2, 10)),
        ("cards", (7, 1, 10)), ("won", (7, 2, 10)), ("won", (8, 1, 8)), ("won", (9, 1, 6)),
        ("won", (10, 1, 4)), ("won", (11, 1, 2)), ("won", (12, 1, 0)), ("won", (0, 1, 0)),
    ]  # fmt: skip
    assert [play(client, outcome) for outcome, _ in year] == [it for _, it in year]
    results = client.get("/api/games").json["years"]["campaign_1"]["results"]
    assert results[2:7] == [[True], [False] * 2, [False] * 2, [False] * 2, [False, True]]


def test_the_player_deck_has_the_funded_events(client):
    state = client.start(box="legacy_season_2", players=4)
    assert state["player_deck"]["left"] == SEASON_2_DECK + 4 - 4 * 2 + 5
    client.play("set-outcome", outcome="cards")
    assert offered(client) == "January, second try, 6 events"
    again = client.ok("/api/games", client.get("/api/next-game").json["choices"])
    assert again["player_deck"]["left"] == state["player_deck"]["left"] + 2


def test_an_undone_ending_takes_the_calendar_back_but_not_past_later_games(client):
    first = client.start(box="legacy_season_1")["game"]
    client.play("set-outcome", outcome="won")
    assert offered(client) == "February, first try, 2 events"
    client.start(box="campaign_1")
    client.ok(f"/api/games/{first}/resume", {})
    client.play("undo")
    assert offered(client) == "January, first try, 4 events"
    client.play("redo")
    play(client, "won")
    client.ok(f"/api/games/{first}/resume", {})
    client.play("undo")
    assert offered(client) == "March, first try, 0 events"


def test_players_overrule_it_and_a_deleted_game_still_counts(client):
    game = client.start(box="legacy_season_1", month=6, attempt=2, events=7)["game"]
    assert offered(client) == "June, second try, 7 events"
    client.play("set-outcome", outcome="cards")
    client.start(box="campaign_1")
    client.request("DELETE", f"/api/games/{game}")
    assert (date(client), offered(client)) == ((7, 1, 9), "July, first try, 9 events")


def test_a_start_that_is_given_up_moves_no_calendar(client):
    first = client.start(box="legacy_season_1")["game"]
    client.start(box="campaign_1", month=9)
    client.ok(f"/api/games/{first}/resume", {})
    client.play("set-outcome", outcome="won")
    assert offered(client) == "February, first try, 2 events"
    client.start(box="campaign_1")
    assert client.start(box="legacy_season_1")["campaign_id"] == "campaign_2"
    assert client.get("/api/boxes/campaign_1").json["due"]["month"] == 2


def test_a_practice_game_changes_nothing(client):
    client.start(box="legacy_season_2", month=0, position={})
    client.play("remove-card", city="lagos", group=0, destroy=True)
    client.play("set-outcome", outcome="won")
    assert (date(client), offered(client)) == ((0, 1, 4), "January, first try, 4 events")
    assert client.get("/api/boxes/campaign_1").json["copies"]["lagos"] == 3


def test_only_a_legacy_campaign_has_months(client):
    assert client.post("/api/games", {"month": 3}).json["error"]["code"] == "unused-field"
    assert client.post("/api/games", {"box": "legacy_season_1", "month": 13}).status == 400
    client.start()
    assert date(client) == (None, None, None)


def test_a_released_campaign_is_asked_once_and_gains_its_rule(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "formats/3/folder", tmp_path, dirs_exist_ok=True)
    with LiveGame(tmp_path) as live:
        box = next(it for it in live.boxes.campaigns().values() if it.up_to_city_cards)
        assert (live.boxes.due(box), box.reshuffle_raises_rate) == (None, True)
        live.start(NewGame(box=box.id, tracking="decks", month=3, attempt=2, events=6), "phone")
    with LiveGame(tmp_path) as live:
        choices, _ = live.next_game()
        assert (choices.month, choices.attempt, choices.events) == (3, 2, 6)
