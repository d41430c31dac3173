"""Going on, a late epidemic, and the panel's words, over HTTP."""

from contextlib import closing

import pytest

from tests.support.client import Client

CARDS = {"infection": {"groups": [["cairo"], ["lima"], ["paris"]]}}


@pytest.fixture
def last_card(client):
    client.start(position=CARDS, seed=1)
    client.play("draw")
    return client.play("draw")


def lines(client):
    return client.get("/api/panel/screen").json["lines"]


def test_the_frame_in_words_needs_the_code(client, last_card):
    client.press("up"), client.press("undo")
    assert lines(client)[1:] == ["Lima", "Add 1 yellow", "D Next O Outbreak U Undo"]
    assert Client(client.port, code=None).get("/api/panel/screen").status == 401


@pytest.mark.parametrize("by", ["phone", "panel"])
def test_going_on_moves_every_screen_and_is_no_change(client, last_card, by):
    with closing(client.stream()) as plain, closing(client.stream("/api/stream?pace")) as paced:
        assert plain.next_state() == paced.next_state() == last_card
        if by == "phone":
            client.ok("/api/go-on", {"revision": last_card["revision"]})
        else:
            client.press("draw")
        after = paced.next_state()
        assert after["narration"]["showing"]["instructions"][0]["title"] == "Player 2"
        assert after["revision"] == last_card["revision"]
        assert after["narration"]["beats"] == last_card["narration"]["beats"]
        assert client.ok("/api/go-on", {}) == after, "a second Done does nothing"
        client.press("down"), client.press("undo")
        assert lines(client)[0].startswith("Player 2")
        assert client.play("draw") == plain.next_state()


def test_going_on_from_an_older_revision_is_refused(client, last_card):
    reply = client.post("/api/go-on", {"revision": last_card["revision"] - 1})
    assert reply.error == (409, "stale-revision")


def test_the_epidemic_command_still_takes_the_next_turn(client, last_card):
    assert last_card["narration"]["keys"]["epidemic"]["does"] == "ask"
    assert client.play("epidemic")["player_deck"]["drawn"] == 4


def test_a_late_epidemic_rewinds_only_this_turns_step(client, last_card):
    back = client.ok("/api/late-epidemic", {"revision": last_card["revision"]})
    assert (back["cubes"], back["player_deck"]["drawn"]) == ({}, 0)
    assert back["narration"]["keys"]["draw"]["command"] == {"type": "epidemic"}
    assert client.post("/api/late-epidemic").error == (422, "no-step-to-rewind")


def test_going_back_lists_pawns_apart_from_cards(client):
    seats = [{"name": "Ana", "hand": ["osaka"]}, {"hand": []}]
    start = client.start(tracking="full", players=2, hands="open", position={"players": seats})
    client.play("direct-flight", city="osaka")
    client.play("drive", city="tokyo")
    preview = client.get(f"/api/undo-preview?to={start['latest']}").json
    assert preview["pieces"] == ["Ana goes back to Atlanta"]
    assert preview["cards"] == ["From the player discards, take back Osaka"]


def test_an_error_names_a_number_as_the_screens_do(client, last_card):
    reply = client.post("/api/commands", {"type": "set-drawn", "drawn": 99})
    assert reply.json["error"]["message"] == "The player cards drawn must be from 0 to 50."
