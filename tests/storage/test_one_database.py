"""Boxes, campaigns and habits share the games' fate on a bad disk, and their backups."""

import shutil
import time
from collections import Counter

import pytest

from companion.live import LiveGame, idle_task
from companion.rules.commands import Draw
from companion.storage.backups import rotation
from companion.storage.database import FILE_NAME
from tests.live.test_campaigns import SEASON_2, STARTING, destroy, next_deck, start
from tests.live.test_disk_faults import three_cards
from tests.storage.test_backups import BOX, everything
from tests.storage.test_damage import sql
from tests.support.disks import full_disk
from tests.support.server import serving


def wait_until(has_happened):
    assert any(has_happened() or time.sleep(0.01) for _ in range(3000))


def edit_deck(client):
    opened = client.get("/api/boxes/campaign_1/deck").json
    opened["deck"]["cards"][0]["copies"] = 5
    edited = {"deck": opened["deck"], "base": "campaign_1", "version": opened["version"]}
    return client.post("/api/decks", edited)


CHANGES = {
    "habit": lambda client: client.post("/api/habits", {"pace": "step"}),
    "box": lambda client: client.post("/api/boxes", BOX % 9),
    "edit": edit_deck,
    "note": lambda client: client.post("/api/games/1/note", {"note": "January"}),
    "campaign": lambda client: client.post("/api/games", {"box": "legacy_season_1"}),
    "deletion": lambda client: client.request("DELETE", "/api/boxes/campaign_1"),
    "card": lambda client: client.post("/api/commands", {"type": "draw"}),
}


def stored(client):
    history = client.get("/api/games").json["games"]
    decks = client.get("/api/boxes/campaign_1").body
    return everything(client)[:2], history, decks, client.get("/api/habits").json


@pytest.mark.parametrize("change", CHANGES)
def test_a_full_disk_refuses_every_change_whole(client, change):
    start(client, SEASON_2)
    before = stored(client)
    with full_disk():
        assert CHANGES[change](client).error == (507, "not-saved")
    assert stored(client) == before
    assert CHANGES[change](client).status == 200
    assert stored(client) != before


@pytest.mark.parametrize("change", CHANGES)
def test_every_change_reaches_a_backup_once_the_table_is_idle(tmp_path, monkeypatch, change):
    with serving(tmp_path) as client:
        start(client, SEASON_2)
        client.live.backups.refresh()
    with serving(tmp_path) as client:
        monkeypatch.setattr(idle_task, "IDLE_SECONDS", 0)
        was = rotation.backups(tmp_path)[0].read_bytes()
        CHANGES[change](client)
        wait_until(lambda: rotation.backups(tmp_path)[0].read_bytes() != was)
        now = stored(client)
    (tmp_path / FILE_NAME).unlink()
    with serving(tmp_path) as client:
        assert stored(client) == now


def test_plays_are_added_to_the_newest_backup_and_three_are_kept(tmp_path):
    with LiveGame(tmp_path) as live:
        for _ in range(5):
            three_cards(live)
            for _ in range(3):
                state = live.play([Draw()], "panel").state
                live.backups.refresh()
    assert [path.stem for path in rotation.backups(tmp_path)] == ["games-5", "games-4", "games-3"]
    (tmp_path / FILE_NAME).unlink()
    with LiveGame(tmp_path) as live:
        assert (live.snapshot.state, live.recovery.went_back) == (state, False)


def test_a_table_that_never_rests_is_backed_up_too(tmp_path, monkeypatch):
    monkeypatch.setattr(idle_task, "IDLE_SECONDS", 3600)
    with LiveGame(tmp_path) as live:
        three_cards(live)
    monkeypatch.setattr(idle_task, "LONGEST_WAIT", 0)
    with LiveGame(tmp_path):
        wait_until(lambda: rotation.backups(tmp_path))
    assert sql(tmp_path, "SELECT count(*) FROM entries") == [(4,)]


def test_a_file_that_is_deleted_in_mid_game_is_made_again(tmp_path):
    with LiveGame(tmp_path) as live:
        three_cards(live)
        live.backups.refresh()
        (tmp_path / FILE_NAME).unlink()
        live.play([Draw()], "panel")
        live.backups.refresh()
        state = live.play([Draw()], "panel").state
    with LiveGame(tmp_path) as live:
        assert (live.snapshot.state, live.recovery) == (state, None)


def test_a_backup_that_fails_is_told_until_one_is_made(client, tmp_path):
    client.start()
    (in_the_way := tmp_path / "data/backups").touch()
    client.live.backups.refresh()
    assert client.state["backup_failed"]
    client.panel.step()
    assert client.get("/api/panel/screen").json["lines"][0] == "No backup"
    in_the_way.unlink()
    client.live.backups.refresh()
    assert not client.state["backup_failed"]


@pytest.mark.parametrize("is_running", [False, True])
def test_an_emptied_campaign_is_mended_and_told_and_spoils_no_backup(tmp_path, is_running):
    def empty():
        sql(tmp_path, "UPDATE files SET content = x''")

    with serving(tmp_path) as client:
        start(client, SEASON_2)
        destroy(client, "tripoli")
        client.live.backups.refresh()
    is_running or empty()
    with serving(tmp_path) as client:
        is_running and empty()
        for _ in range(4):
            client.start()
            client.live.backups.refresh()
        assert next_deck(client) == STARTING | {"tripoli": 2}
        assert "boxes and campaigns" in client.get("/api/games").json["recovery"]["lines"][-1]
    for number, backup in enumerate(rotation.backups(tmp_path)):
        (place := tmp_path / str(number)).mkdir()
        shutil.copy(backup, place / FILE_NAME)
        with LiveGame(place) as live:
            assert Counter(live.boxes.get("campaign_1").infection_cards)["tripoli"] == 2


def test_a_file_put_in_boxes_is_read_backed_up_and_taken_in_by_an_edit(client, tmp_path):
    client.ok("/api/boxes", BOX % 9)
    (file := tmp_path / "data/boxes/ours.toml").parent.mkdir()
    file.write_bytes(BOX % 10)
    assert client.start(box="ours")["settings"]["outbreak_limit"] == 10
    with serving(tmp_path / "other") as other:
        other.ok("/api/restore", client.get("/api/backup").body)
        assert other.get("/api/boxes/ours").json["outbreak_limit"] == 10
    client.ok("/api/boxes?force", BOX % 11)
    assert (client.get("/api/boxes/ours").json["outbreak_limit"], file.exists()) == (11, False)
    file.write_bytes(BOX % 12)
    client.request("DELETE", "/api/boxes/ours")
    assert client.get("/api/boxes/ours").status == 404
