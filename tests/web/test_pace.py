"""Going on and back, a late epidemic, and the panel's words, over HTTP."""

from contextlib import ExitStack, closing

import pytest

from companion.storage.records.record import read_record
from tests.support.client import Client
from tests.support.server import serving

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
    assert lines(client)[1:] == ["Lima", "Add 1 yellow", "D Next O Outbreak M Menu"]
    assert Client(client.port, code=None).get("/api/panel/screen").status == 401


@pytest.mark.parametrize("by", ["phone", "panel"])
def test_going_on_moves_every_screen_and_is_no_change(client, last_card, by):
    with closing(client.stream()) as paced:
        assert paced.next_state() == last_card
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
        assert lines(client)[1] == "Player 2"


def test_going_on_from_an_older_revision_is_refused(client, last_card):
    reply = client.post("/api/go-on", {"revision": last_card["revision"] - 1})
    assert reply.error == (409, "stale-revision")


@pytest.mark.parametrize("by", ["phone", "panel"])
def test_going_back_moves_every_screen_to_a_card_that_was_shown_before(client, last_card, by):
    (card,) = last_card["narration"]["showing"]["instructions"]
    assert (card["title"], card["repeated"]) == ("Lima", False)
    gone_on = client.ok("/api/go-on", {})
    assert gone_on["narration"]["keys"]["undo"]["does"] == "go-back"
    with ExitStack() as opened:
        paths = ("/api/stream", "/api/stream?ping")
        streams = [opened.enter_context(closing(client.stream(path))) for path in paths]
        assert [stream.next_state() for stream in streams] == [gone_on] * 2
        if by == "phone":
            client.ok("/api/go-back", {"revision": last_card["revision"]})
        else:
            client.press("undo")
        back = client.state
        assert [stream.next_state() for stream in streams] == [back] * 2
    assert back["narration"]["showing"]["instructions"] == [card | {"repeated": True}]
    assert (back["revision"], back["cubes"]) == (last_card["revision"], last_card["cubes"])
    assert back["narration"]["keys"]["undo"]["command"] == {"type": "undo"}
    client.press("up"), client.press("undo")
    assert "Lima" in lines(client)
    assert client.ok("/api/go-back", {}) == back, "a second one takes back no play"


def test_going_back_does_nothing_where_nobody_has_gone_on(client, last_card):
    assert client.ok("/api/go-back", {}) == last_card
    client.ok("/api/go-on", {})
    next_card = client.play("draw")
    assert client.ok("/api/go-back", {}) == next_card


def test_going_back_from_an_older_revision_is_refused(client, last_card):
    gone_on = client.ok("/api/go-on", {})
    reply = client.post("/api/go-back", {"revision": last_card["revision"] - 1})
    assert reply.error == (409, "stale-revision")
    assert client.state == gone_on


def test_the_epidemic_command_still_takes_the_next_turn(client, last_card):
    assert last_card["narration"]["keys"]["epidemic"]["does"] == "ask"
    assert client.play("epidemic")["player_deck"]["drawn"] == 4


def test_a_late_epidemic_rewinds_only_this_turns_step(client, last_card):
    back = client.ok("/api/late-epidemic", {"revision": last_card["revision"]})
    assert (back["cubes"], back["player_deck"]["drawn"]) == ({}, 0)
    assert back["narration"]["keys"]["draw"]["command"] == {"type": "epidemic"}
    assert client.post("/api/late-epidemic").error == (422, "no-step-to-rewind")


def game_in(state):
    """Without what says how it was reached."""
    passing = ("revision", "change", "text", "narration", "can_redo")
    return {key: value for key, value in state.items() if key not in passing}


@pytest.mark.parametrize("restarts", [False, True])
def test_one_undo_takes_a_late_epidemic_back_and_redo_makes_it_due_again(tmp_path, restarts):
    with ExitStack() as running:

        def restarted(client=None):
            if client and not restarts:
                return client
            running.close()
            return running.enter_context(serving(tmp_path))

        client = restarted()
        client.start(position=CARDS, seed=1)
        client.play("set-outbreaks", outbreaks=2)
        client.play("draw")
        before = client.play("draw")
        due = client.ok("/api/late-epidemic", {})
        client = restarted(client)
        assert client.state["narration"]["keys"]["draw"]["command"] == {"type": "epidemic"}
        undone = client.play("undo")
        assert game_in(undone) == game_in(before)
        client = restarted(client)
        assert client.state["narration"]["keys"]["draw"]["command"] != {"type": "epidemic"}
        assert game_in(client.play("redo")) == game_in(due)
        client = restarted(client)
        assert client.state["narration"]["keys"]["draw"]["command"] == {"type": "epidemic"}
        struck = client.play("epidemic")
        assert (struck["turn"], struck["active"], struck["outbreaks"]) == (1, 0, 2)


def test_the_record_of_a_game_with_a_late_epidemic_replays(client, last_card):
    def replayed():
        record = client.get("/api/record")
        assert read_record(record.body, "record").state == client.live.snapshot.state
        return [play["type"] for play in record.json["plays"]]

    client.ok("/api/late-epidemic", {})
    assert replayed() == []
    client.play("epidemic")
    client.play("draw")
    assert replayed() == ["epidemic", "draw"]
    for _ in range(3):
        client.play("undo")
    assert replayed() == ["draw", "draw"]


def test_the_notes_for_playing_on_name_every_card_of_a_step(client):
    client.ok("/api/habits", {"pace": "step"})
    client.start(position=CARDS | {"epidemics": 3, "player_deck": {"drawn": 22}})
    state = client.ok("/api/plays", {"commands": [{"type": "draw"}], "whole_step": True})
    (owed,) = (line for line in state["narration"]["playing_on"] if line.startswith("If not done"))
    assert owed.endswith("Cairo: +1 black; Lima: +1 yellow; Paris: +1 blue")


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
