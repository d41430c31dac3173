"""The first release's database becomes the present one: whole, through kills and through damage."""

import json
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

import msgspec
import pytest

from companion.live import LiveGame
from companion.storage import database
from companion.storage.database import FILE_NAME
from companion.storage.recovery import salvage
from tests.formats.test_stored_samples import FIRST
from tests.support.disks import read_only
from tests.support.server import serving

LINKS = ("revision", "game", "kind", "source", "at", "head", "tip", "parent", "replaced")


def released(folder, *statements):
    """As a kill leaves it, with the last game in the write-ahead log."""
    scratch = folder / "scratch"
    scratch.mkdir(parents=True)
    shutil.copyfile(FIRST / FILE_NAME, scratch / FILE_NAME)
    with closing(sqlite3.connect(scratch / FILE_NAME, isolation_level=None)) as old:
        old.executescript("""
            CREATE TEMP TABLE last AS SELECT * FROM entries WHERE game = 3;
            DELETE FROM entries WHERE game = 3;
            PRAGMA journal_mode = WAL;
        """)
        for (revision,) in old.execute("SELECT revision FROM last").fetchall():
            old.execute("INSERT INTO entries SELECT * FROM last WHERE revision = ?", (revision,))
        old.executescript(";".join(statements))
        for path in scratch.iterdir():
            shutil.copy(path, folder)
    shutil.rmtree(scratch)


def holds(now, then):
    """A later release may add fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], it) for key, it in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def as_now(row):
    """The sample asked about Cairo and was told yes: that is a cube offered, then an outbreak."""
    then = {it: json.loads(row[it]) for it in ("commands", "effects", "state")}
    state, card = then["state"], then["state"].get("card") or {}
    card.pop("reply", None)
    if then["commands"] == [{"type": "answer", "yes": True}]:
        then["commands"] = [{"type": "outbreak", "city": "cairo"}]
    if card.pop("questions", None):
        cube = {"city": "cairo", "colour": "black", "cubes": 1}
        then["effects"] += [{"type": "placed", **cube}, {"type": "turn-ended", "turn": 2}]
        state |= {"place": [cube], "phase": "turn", "active": 0, "confirmed": []}
    return then


def check_whole(live):
    with closing(sqlite3.connect(f"file:{FIRST / FILE_NAME}?immutable=1", uri=True)) as old:
        old.row_factory = sqlite3.Row
        for row in old.execute("SELECT * FROM entries"):
            entry = live.history.read(lambda it, at=row["revision"]: it.entry(at), row["game"])
            now = json.loads(msgspec.json.encode(entry))
            assert [now[it] for it in LINKS] == [row[it] for it in LINKS]
            assert holds(now, as_now(row))
        for row in old.execute("SELECT * FROM games"):
            assert live.history.read(lambda it: it.log.game.secret, row["id"]) == row["secret"]


def test_every_entry_comes_through_and_the_old_file_is_kept(tmp_path):
    released(tmp_path)
    with LiveGame(tmp_path) as live:
        check_whole(live)
        assert live.recovery is None
    kept = f"file:{tmp_path / 'earlier-format-1' / FILE_NAME}?immutable=1"
    with closing(sqlite3.connect(kept, uri=True)) as old:
        assert old.execute("SELECT count(DISTINCT game) FROM entries").fetchone() == (3,)


def test_a_kill_at_any_step_loses_nothing(tmp_path):
    def die_at(step):
        calls = count()

        def mortal(function):
            return lambda *given: os._exit(1) if next(calls) == step else function(*given)

        Path.rename, database.sync = mortal(Path.rename), mortal(database.sync)
        salvage.relink = mortal(salvage.relink)

    for step in count():
        released(place := tmp_path / str(step))
        if not (child := os.fork()):
            with suppress(Exception):
                die_at(step)
                LiveGame(place).close()
                os._exit(0)
            os._exit(2)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        with LiveGame(place) as live:
            check_whole(live)
            assert live.recovery is None
        if status != 1:
            break
    assert (status, step > 8) == (0, True)


def test_on_a_read_only_disk_it_is_shown_and_migrates_later(folder):
    shutil.copy(FIRST / FILE_NAME, folder)
    with read_only(folder):
        live = LiveGame(folder, patient=True)
        assert live.snapshot.state.step == ("jakarta", "cairo")
    with live:
        assert live.reconnect()
        check_whole(live)


SECOND_OF_GAME_1 = "WHERE revision = (SELECT min(revision) + 1 FROM entries WHERE game = 1)"


@pytest.mark.parametrize(
    ("statement", "shortened"),
    [
        (f"UPDATE entries SET parent = revision {SECOND_OF_GAME_1}", (1,)),
        (f"UPDATE entries SET state = replace(state, 'tokyo', 'toky/') {SECOND_OF_GAME_1}", (1,)),
        (f"UPDATE entries SET effects = '?' {SECOND_OF_GAME_1}", (1,)),
        ("UPDATE entries SET format = 65", None),
        ("UPDATE games SET format = 3", None),
        ("PRAGMA user_version = 17", ()),
    ],
)
def test_damage_from_before_the_checksums_costs_only_its_own_game(tmp_path, statement, shortened):
    released(tmp_path, statement)
    with serving(tmp_path) as client:
        assert (client.live.recovery and client.live.recovery.shortened) == shortened
        for game in (1, 2, 3):
            client.ok(f"/api/games/{game}/resume", {})
            assert client.get("/api/log").status == 200
