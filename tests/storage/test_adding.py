"""Adding a backup never merges two histories, and replacing can be taken back."""

import os
import random
import sqlite3
from contextlib import suppress
from itertools import count

import pytest

from companion.live import LiveGame
from companion.narration import Habits
from companion.storage import rows
from companion.storage.backups import rotation
from tests.live.test_campaigns import SEASON_2, STARTING, destroy, next_deck, start
from tests.storage.test_backups import BOX, PRIVATE, draw, everything, games
from tests.support.server import serving

NO_TRIPOLI = STARTING | {"tripoli": 2}


@pytest.fixture
def other(tmp_path):
    with serving(tmp_path / "other") as client:
        yield client


def send(giver, taker, how=""):
    return taker.ok(f"/api/restore{how}", giver.get("/api/backup").body)


def campaigns(client):
    """Each one's deck, by its name."""
    kept = (box for box in client.get("/api/boxes").json["boxes"] if box["campaign"] == "kept")
    return {box["name"]: next_deck(client, box["id"]) for box in kept}


def offered_deck(client):
    return next_deck(client, client.get("/api/next-game").json["choices"]["box"])


@pytest.fixture
def shared(client, other):
    start(client, SEASON_2)
    send(client, other)
    return "Legacy Season 2 #1", "Legacy Season 2 #1 (2)"


def test_a_city_that_was_destroyed_stays_so_beside_a_copy_that_played_on(client, other, shared):
    destroy(client, "tripoli")
    client.play("set-outcome", outcome="won")
    start(other)
    files = client.get("/api/backup").body, other.get("/api/backup").body
    for _ in range(2):
        client.ok("/api/restore", files[1])
        other.ok("/api/restore", files[0])
        assert campaigns(client) == dict(zip(shared, (NO_TRIPOLI, STARTING), strict=True))
        assert campaigns(other) == dict(zip(shared, (STARTING, NO_TRIPOLI), strict=True))
        assert (offered_deck(client), offered_deck(other)) == (NO_TRIPOLI, STARTING)
    # The first game now belongs to just one of them.
    [won] = (game["id"] for game in other.get("/api/games").json["games"] if game["outcome"])
    other.ok(f"/api/games/{won}/resume", {})
    assert list(campaigns(other).values()) == [STARTING, NO_TRIPOLI]
    assert len(games(client)) == len(games(other)) == 2


def test_a_draw_and_an_undo_here_do_not_lose_the_backups_changes(client, other, shared):
    destroy(other, "tripoli")
    client.play("draw"), client.play("undo")
    lines = send(other, client)["lines"]
    assert campaigns(client) == dict(zip(shared, (STARTING, NO_TRIPOLI), strict=True))
    listed = client.get("/api/games").json["games"]
    assert [(game["copy"], game["campaign"]["name"]) for game in listed] == [
        (1, shared[0]),
        (2, shared[1]),
    ]
    assert any(shared[1] in line for line in lines)


@pytest.mark.parametrize("seed", range(4))
def test_whatever_two_tables_do_adding_loses_no_deck_and_is_done_once(client, other, shared, seed):
    dice, cities = random.Random(seed), iter([*STARTING] * 2)

    def edit(table):
        name = table.state["campaign_id"]
        opened = table.get(f"/api/boxes/{name}/deck").json
        opened["deck"]["cards"][0]["copies"] += 1
        table.ok("/api/decks", {"deck": opened["deck"], "base": name, "version": opened["version"]})

    moves = (
        lambda table: destroy(table, next(cities)),
        lambda table: start(table, table.state["campaign_id"]),
        lambda table: (table.play("draw"), table.play("undo")),
        edit,
    )
    for _ in range(5):
        moved = dice.sample([client, other], dice.randint(1, 2))
        for table in moved:
            dice.choice(moves)(table)
        decks = [offered_deck(table) for table in moved]
        giver, taker = dice.sample([client, other], 2)
        send(giver, taker), send(taker, giver)
        for table in (giver, taker):
            assert all(deck in campaigns(table).values() for deck in decks)
        again = send(giver, taker)
        assert (again["games"], again["campaigns"]) == (0, 0)
        assert len(campaigns(giver)) == len(campaigns(taker))


def test_two_boxes_of_one_name_get_two_names_and_each_game_keeps_its_own(client, other):
    for table, limit in ((client, 9), (other, 10)):
        table.ok("/api/boxes", BOX % limit)
        table.start(box="ours")
    other.ok("/api/boxes", b'extends = "ours"\nname = "Faster"\nrate_track = [3]')
    for boxes in (2, 0):
        assert send(other, client)["boxes"] == boxes
    own = [box for box in client.get("/api/boxes").json["boxes"] if not box["shipped"]]
    limits = {
        box["name"]: client.get(f"/api/boxes/{box['id']}").json["outbreak_limit"] for box in own
    }
    assert limits == {"Ours": 9, "Ours (2)": 10, "Faster": 10}
    for game, limit in ((2, 10), (1, 9)):
        client.ok(f"/api/games/{game}/resume", {})
        again = client.ok("/api/games", client.get("/api/next-game").json["choices"])
        assert again["settings"]["outbreak_limit"] == limit
    assert send(client, other)["boxes"] == 1


@pytest.mark.parametrize("merge", [True, False])
def test_a_kill_during_a_restore_leaves_all_of_it_or_none(client, tmp_path, merge):
    start(client, SEASON_2)
    (before := tmp_path / "before").write_bytes(client.get("/api/backup").body)
    destroy(client, "tripoli")
    client.ok("/api/boxes", BOX % 9)
    (after := tmp_path / "after").write_bytes(client.get("/api/backup").body)
    with LiveGame(folder := tmp_path / "killed") as live:
        live.backups.restore(before, "before", "phone", merge=True)

    def held(live):
        has_box, deck = "ours" in live.boxes.all(), live.boxes.get("campaign_1").infection_cards
        return live.snapshot.state.infection.cards.count("tripoli"), deck.count("tripoli"), has_box

    for step in count():
        if not (child := os.fork()):
            calls, put = count(), rows.put
            with suppress(Exception), LiveGame(folder) as live:
                rows.put = lambda *row, at=step, calls=calls, put=put, **more: (
                    os._exit(1) if next(calls) == at else put(*row, **more)
                )
                live.backups.restore(after, "after", "phone", merge=merge)
                os._exit(0)
            os._exit(2)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        with LiveGame(folder) as live:
            assert held(live) == ((3, 3, False) if status else (2, 2, True))
        if status != 1:
            break
    assert (status, step > 8) == (0, True)


def test_a_preview_says_what_each_way_would_do_and_changes_nothing(client, other, shared):
    destroy(other, "tripoli")
    other.ok("/api/boxes", BOX % 9)
    client.start()
    file, before = other.get("/api/backup").body, everything(client)
    found = client.ok("/api/restore/preview", file)
    assert everything(client) == before
    assert found["holds"] == ["1 game", f"Campaigns: {shared[0]}", "Boxes: Ours"]
    assert found["replace"][0] == "1 game here is removed, or loses plays."
    assert "Games: 1. Boxes: 1. Campaigns: 1." in found["add"][0]
    assert found["add"][1:] == client.ok("/api/restore", file)["lines"][1:]
    assert client.ok("/api/restore/preview", file)["add"] == ["All of it is here already."]


def test_replacing_can_be_taken_back_as_often_as_it_was_done(client, other):
    client.ok("/api/habits", {"pace": "step"})
    client.start()
    other.ok("/api/boxes", BOX % 9)
    start(other, SEASON_2)
    destroy(other, "tripoli")
    stream, before = other.stream(), everything(other)
    [coming] = draw(other, 1)
    revision = other.play("undo")["revision"]
    assert other.get("/api/games").json["replaced"] is None
    send(client, other, "?replace")
    assert everything(other)[:2] == everything(client)[:2]
    while (told := stream.next_state())["revision"] <= revision:
        pass
    assert (told["settings"]["tracking"], told["habits"]["pace"]) == ("cubes", "step")
    other.ok("/api/restore?replace", client.get("/api/backup").body)
    for _ in range(2):
        number = other.get("/api/games").json["replaced"]
        other.ok(f"/api/restore?replace&replaced={number}", {})
    assert everything(other)[:2] == before[:2]
    assert (other.get("/api/games").json["replaced"], other.live.habits) == (None, Habits())
    assert (next_deck(other), draw(other, 1)) == (NO_TRIPOLI, [coming])
    assert other.post(f"/api/restore?replace&replaced={number}").status == 404


@pytest.mark.parametrize("has_ended", [False, True])
@pytest.mark.parametrize("is_alone", [False, True])
def test_replacing_keeps_a_game_that_the_download_had_to_leave_out(client, is_alone, has_ended):
    for _ in range(0 if is_alone else 2):
        client.start()
    client.start(**PRIVATE)
    file = client.get("/api/backup").body
    if has_ended:
        client.play("set-outcome", outcome="won")
    before = games(client)
    assert "with private hands" in client.ok("/api/restore?replace", file)["lines"][1]
    assert games(client) == before


def private_campaign_game(client):
    client.start(position={})
    client.ok("/api/box/save", {"name": "Ours", "campaign": True})
    earlier = client.get("/api/backup").body
    client.start(box="campaign_1", **PRIVATE)
    return earlier


def test_a_game_that_replace_keeps_stays_in_its_campaign(client):
    earlier = private_campaign_game(client)
    destroy(client, "lima")
    client.ok("/api/restore?replace", earlier)
    destroy(client, "paris")
    assert [len(deck) for deck in campaigns(client).values()] == [46]


def test_a_download_that_left_a_campaigns_game_out_is_still_its_beginning(client, other):
    private_campaign_game(client)
    destroy(client, "lima")
    other.ok("/api/restore", halfway := client.get("/api/backup").body)
    destroy(client, "paris")
    client.play("set-outcome", outcome="won")
    send(client, other)
    client.ok("/api/restore", halfway)
    for table in (client, other):
        assert [len(deck) for deck in campaigns(table).values()] == [46]


def test_a_deleted_game_that_comes_back_shorter_brings_no_card_back(client, shared):
    earlier = client.get("/api/backup").body
    destroy(client, "tripoli")
    start(client)
    client.request("DELETE", "/api/games/1")
    client.ok("/api/restore", earlier)
    client.ok("/api/games/3/resume", {})
    assert campaigns(client) == {shared[0]: NO_TRIPOLI}


def test_a_game_played_on_outside_its_campaign_leaves_the_deck_alone(client, other, shared):
    other.request("DELETE", "/api/boxes/campaign_1")
    destroy(other, "tripoli")
    send(other, client)
    assert (games(client), campaigns(client)) == (games(other), {shared[0]: STARTING})


def test_a_note_counts_as_a_change(client, other, shared):
    client.ok("/api/games/1/note", {"note": "January"})
    found = client.ok("/api/restore/preview", other.get("/api/backup").body)
    assert found["replace"] == [f"Removed or changed: {shared[0]}."]
    assert send(client, other)["campaigns"] == 1


def test_a_game_whose_box_was_deleted_does_not_go_on_with_a_namesake(client, other):
    for table, limit in ((client, 9), (other, 12)):
        table.ok("/api/boxes", BOX % limit)
    client.start(box="ours")
    client.request("DELETE", "/api/boxes/ours")
    send(client, other)
    again = other.ok("/api/games", other.get("/api/next-game").json["choices"])
    assert again["settings"]["outbreak_limit"] == 9


def test_odd_files_in_boxes_neither_spoil_a_download_nor_multiply(client, other, tmp_path):
    (folder := tmp_path / "data/boxes").mkdir()
    for name, content in (("a\\b", BOX % 9), ("half", b"extends = 3"), ("\udcff", BOX % 10)):
        (folder / f"{name}.toml").write_bytes(content)
    assert (send(client, client)["boxes"], len(send(client, other)["lines"])) == (0, 1)
    assert other.get("/api/boxes/a-b").json["outbreak_limit"] == 9


def test_a_replace_that_fails_at_its_last_step_changes_nothing(client, other, tmp_path):
    start(client, SEASON_2), start(other, "legacy_season_1")
    before, connection = everything(other), other.live._writer.folder.store.connection
    connection.set_authorizer(
        lambda _, what, *rest: sqlite3.SQLITE_DENY if what == "COMMIT" else sqlite3.SQLITE_OK
    )
    refused = other.post("/api/restore?replace", client.get("/api/backup").body)
    assert (refused.status, everything(other)) == (507, before)
    assert other.get("/api/games").json["replaced"] is None
    assert len(rotation.backups(tmp_path / "other")) == 1
