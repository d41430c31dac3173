"""Damage costs only what it touched, and is always told."""

import random
import shutil
import sqlite3
import threading
from contextlib import closing

import pytest

from companion.live import LiveGame, idle_task
from companion.live.backups import Backups
from companion.rules import NewGame, Refusal
from companion.rules.commands import Draw, SetOutcome, Undo
from companion.storage import folder
from companion.storage.backups import rotation
from companion.storage.database import FILE_NAME, PAGE
from companion.storage.errors import DamagedData
from tests.live.test_disk_faults import three_cards
from tests.support.damage import LOG_NAME, judge, six_games, spoil
from tests.support.repeats import some_of
from tests.support.server import serving


def sql(place, statement):
    with closing(sqlite3.connect(place / FILE_NAME)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def states(tmp_path):
    """Three games, at revisions 1 to 4, 5 to 8 and 9 to 12."""
    found = {}
    with LiveGame(tmp_path) as live:
        live.subscribe(lambda it: found.update({it.revision: it.state}))
        for _ in range(3):
            three_cards(live)
    return found


@some_of("backed_up", [False, True], keep=[1])
def test_random_flips_and_cuts(tmp_path, backed_up):
    played, dice = six_games(tmp_path, backed_up=backed_up), random.Random(backed_up)
    seen = set()
    for number in range(10):
        copy = shutil.copytree(played.folder, tmp_path / str(number))
        seen.add(judge(played, copy, spoil(copy, dice)))
    assert seen >= {"mended whole", "lost plays"}


@pytest.mark.parametrize("page", [3, 15, 27])
def test_a_bad_page_costs_only_the_plays_on_it(tmp_path, page):
    played = six_games(tmp_path, backed_up=False)
    content = bytearray((path := played.folder / FILE_NAME).read_bytes())
    leaves = [
        at for at in range(0, len(content), PAGE) if b'"type":"draw"' in content[at : at + PAGE]
    ]
    at = leaves[page * len(leaves) // 41]
    content[at : at + PAGE] = bytes(PAGE)
    path.write_bytes(content)
    with LiveGame(played.folder) as live:
        assert (live.recovery.games, live.recovery.lost) == (6, ())
        assert 1 <= len(live.recovery.shortened) <= 2


def test_a_flip_in_the_write_ahead_log_is_told(tmp_path):
    played = six_games(tmp_path, backed_up=False)
    content = bytearray((path := played.folder / LOG_NAME).read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)
    with LiveGame(played.folder) as live:
        assert live.recovery.went_back
        assert live.snapshot.state in played.states[6][:-1]


@pytest.mark.parametrize(
    "change", ["state = x'00'", "format = 65", "parent = revision", "at = 'x'", "game = 2"]
)
def test_a_damaged_last_entry_falls_back_and_says_so(tmp_path, states, change):
    sql(tmp_path, f"UPDATE entries SET {change} WHERE revision = 12")
    damaged = (tmp_path / FILE_NAME).read_bytes()
    with serving(tmp_path) as client:
        assert [it.state for it in client.live.games(9)] == [states[11], states[8], states[4]]
        assert "The last plays were lost" in client.state["recovery"]["lines"][1]
        assert (client.live.recovery.kept / FILE_NAME).read_bytes() == damaged
        client.play("draw")
        assert client.live.snapshot.state == states[12]
        assert client.start()["recovery"] is None
    with LiveGame(tmp_path) as live:
        assert live.recovery is None


def test_a_hole_in_a_game_stops_its_undo_there_and_it_can_be_deleted(tmp_path, states):
    sql(tmp_path, "DELETE FROM entries WHERE revision = 6")
    with LiveGame(tmp_path) as live:
        assert [(it.id, it.damaged) for it in live.games(9)] == [(3, False), (2, True), (1, False)]
        assert live.resume(2, "panel").state == states[8]
        assert live.play([Undo()], "panel").state == states[7]
        with pytest.raises(Refusal, match="nothing-to-undo"):
            live.play([Undo()], "panel")
        with pytest.raises(Refusal, match="history-is-lost"):
            live.record()
        live.resume(3, "panel")
        live.delete(2)
        assert [it.id for it in live.games(9)] == [3, 1]


@pytest.mark.parametrize(
    "statement",
    ["DROP TABLE games", "DELETE FROM spare_games", "UPDATE games SET secret = x'00'"],
)
def test_a_games_own_row_is_kept_twice(tmp_path, states, statement):
    sql(tmp_path, statement)
    with LiveGame(tmp_path) as live:
        assert [it.state for it in live.games(9)] == [states[12], states[8], states[4]]
        assert (live.recovery.shortened, live.recovery.lost) == ((), ())


@pytest.mark.parametrize("change", ["parent = revision", "effects = '?'"])
@pytest.mark.parametrize("path", ["log", "games/3", "record", "undo-preview?to=9", "backup"])
def test_damage_that_a_reader_meets_is_mended_and_the_read_goes_on(tmp_path, states, change, path):
    with serving(tmp_path) as client:
        sql(tmp_path, f"UPDATE entries SET {change} WHERE revision = 10")
        assert client.get(f"/api/{path}").status in (200, 422)
        assert (client.live.recovery.shortened, client.live.snapshot.state) == ((3,), states[12])


def test_damage_in_mid_game_loses_nothing_that_the_table_has_seen(tmp_path, states):
    with LiveGame(tmp_path) as live:
        sql(tmp_path, "UPDATE entries SET effects = '?' WHERE revision > 10")
        with pytest.raises(DamagedData):
            live.play([Undo()], "panel")
        assert (live.snapshot.game, live.snapshot.state) == (3, states[12])
    with LiveGame(tmp_path) as live:
        assert (live.snapshot.state, len(live.games(9))) == (states[12], 3)


def test_a_large_file_is_checked_once_the_table_is_idle(tmp_path, states, monkeypatch):
    monkeypatch.setattr(folder, "CHECKED_AT_THE_START", 0)
    sql(tmp_path, "UPDATE entries SET effects = '?' WHERE revision = 2")
    with LiveGame(tmp_path) as live:
        live.backups.refresh()
        assert live.recovery.shortened == (1,)


@pytest.mark.parametrize(
    "left", [None, b"", b"not a database" * 500], ids=["gone", "empty", "junk"]
)
def test_beyond_salvage_the_backups_give_all_but_what_was_deleted(tmp_path, states, left):
    with LiveGame(tmp_path) as live:
        live.backups.refresh()
        live.delete(1)
        live.backups.refresh()
        live.play([SetOutcome("won")], "panel")
        live.change_habits({"pace": "step"}, "panel")
        live.backups.refresh()
    rotation.backups(tmp_path)[0].write_bytes(b"\0" * 9000)
    (tmp_path / FILE_NAME).unlink() if left is None else (tmp_path / FILE_NAME).write_bytes(left)
    with LiveGame(tmp_path) as live:
        assert [it.state for it in live.games(9)] == [states[12], states[8]]
        assert live.recovery.went_back


def test_a_game_deleted_since_the_last_backup_stays_deleted(tmp_path, states):
    with LiveGame(tmp_path) as live:
        live.backups.refresh()
        live.delete(1)
    sql(tmp_path, "DELETE FROM entries WHERE revision = 6")
    with LiveGame(tmp_path) as live:
        assert [(it.id, it.damaged) for it in live.games(9)] == [(3, False), (2, False)]


def test_the_log_is_emptied_at_a_new_game_and_when_the_table_is_idle(tmp_path, monkeypatch):
    def without_its_log(name):
        (tmp_path / name).mkdir()
        shutil.copy(tmp_path / "data" / FILE_NAME, tmp_path / name)
        return sql(tmp_path / name, "SELECT count(*) FROM entries")[0][0]

    tidied, refresh = threading.Event(), Backups.refresh
    monkeypatch.setattr(Backups, "refresh", lambda backups: (refresh(backups), tidied.set()))
    with LiveGame(tmp_path / "data") as live:
        three_cards(live)
        live.start(NewGame(), "panel")
        assert without_its_log("first") == 5
        monkeypatch.setattr(idle_task, "IDLE_SECONDS", 0)
        live.play([Draw()], "panel")
        assert tidied.wait(20)
        assert (without_its_log("idle"), (tmp_path / "data" / LOG_NAME).stat().st_size) == (6, 0)
