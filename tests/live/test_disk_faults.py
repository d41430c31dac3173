import os
import random
import resource
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from companion.live import LiveGame, StorageError
from companion.live.database import FILE_NAME
from companion.live.errors import DamagedData
from companion.rules import NewGame, Refusal
from companion.rules.commands import Draw, Redo, Undo

NOBODY = 65534


@contextmanager
def full_disk(_folder=None):
    """No file can take another byte."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def read_only(folder):
    user = os.geteuid()
    for path in (*folder.iterdir(), folder):
        path.chmod(0o555)
    os.seteuid(user or NOBODY)  # Root writes whatever the mode says.
    try:
        yield
    finally:
        os.seteuid(user)
        for path in (folder, *folder.iterdir()):
            path.chmod(0o755)


@pytest.fixture
def folder():
    # Unlike tmp_path, this can be reached by another user.
    with tempfile.TemporaryDirectory() as name:
        yield Path(name)


def three_cards(live):
    live.start(NewGame(seed=1), "panel")
    return [live.play([Draw()], "panel") for _ in range(3)][-1]


def test_a_full_disk_refuses_the_press_until_there_is_room(folder):
    with LiveGame(folder) as live:
        before, heard = three_cards(live), []
        live.subscribe(heard.append)
        with full_disk():
            for _ in range(2):
                with pytest.raises(StorageError):
                    live.play([Draw()], "panel")
        assert (live.snapshot, heard) == (before, [])
        assert live.trouble
        after = live.play([Draw()], "panel")
        assert (len(after.state.step), live.trouble) == (4, None)
    with LiveGame(folder) as live:
        assert live.snapshot.state == after.state


@pytest.mark.parametrize("fault", [full_disk, read_only])
def test_a_box_that_starts_on_a_bad_disk_shows_the_game_and_then_recovers(folder, fault):
    with LiveGame(folder) as live:
        before = three_cards(live)
    with fault(folder):
        live = LiveGame(folder, patient=True)
        assert live.snapshot.state == before.state
        assert not live.reconnect()
        with pytest.raises(StorageError):
            live.play([Draw()], "panel")
    with live:
        assert live.play([Draw()], "panel", before.revision).revision == before.revision + 1
        assert (live.trouble, live.set_aside) == (None, None)


def test_a_folder_that_turns_up_late_brings_its_game(folder):
    with LiveGame(folder / "elsewhere") as live:
        before = three_cards(live)
    (folder / "games").touch()
    with LiveGame(folder / "games", patient=True) as live:
        assert live.snapshot is None
        (folder / "games").unlink()
        (folder / "elsewhere").rename(folder / "games")
        assert live.reconnect()
        assert live.snapshot.state == before.state


def run_sql(folder, statement):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection, connection:
        connection.execute(statement)


DAMAGE = {
    "junk": lambda path: path.write_bytes(b"not a database" * 500),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:6000]),
    "zeroed": lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(40_960, b"\0")),
    "broken state": lambda path: run_sql(path.parent, "UPDATE entries SET state = '{'"),
    "empty state": lambda path: run_sql(path.parent, "UPDATE entries SET state = '{}'"),
    "lost table": lambda path: run_sql(path.parent, "DROP TABLE games"),
    "lost game": lambda path: run_sql(path.parent, "DELETE FROM games"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_set_aside_whole(folder, damage):
    for round_ in (1, 2):
        with LiveGame(folder) as live:
            three_cards(live)
        DAMAGE[damage](folder / FILE_NAME)
        damaged = (folder / FILE_NAME).read_bytes()
        with LiveGame(folder) as live:
            assert (live.snapshot, live.set_aside) == (None, folder / f"damaged-{round_}")
            assert (live.set_aside / FILE_NAME).read_bytes() == damaged


def test_no_scrambled_byte_keeps_the_box_from_starting(folder):
    with LiveGame(folder / "good") as live:
        three_cards(live)
    good, dice = (folder / "good" / FILE_NAME).read_bytes(), random.Random(4)
    for attempt in range(60):
        scrambled = bytearray(good)
        for _ in range(dice.choice([1, 5, 50])):
            scrambled[dice.randrange(100, len(good))] = dice.randrange(256)
        copy = folder / str(attempt)
        copy.mkdir()
        (copy / FILE_NAME).write_bytes(scrambled)
        with LiveGame(copy) as live:
            assert live.snapshot or live.set_aside


def test_damage_found_in_mid_game_costs_only_the_undo_history(folder):
    with LiveGame(folder) as live:
        before = three_cards(live)
        next_card = live.play([Draw()], "panel").state.card
        live.play([Undo()], "panel")
        run_sql(folder, "UPDATE entries SET effects = '?' WHERE revision = 3")
        with pytest.raises(DamagedData):
            live.play([Undo()], "panel")
        assert live.snapshot.state == before.state
        assert live.snapshot.revision > before.revision
        assert (live.set_aside / FILE_NAME).exists()
        with pytest.raises(Refusal, match="history-is-lost"):
            live.record()
    with LiveGame(folder) as live:
        assert live.play([Draw()], "panel").state.card == next_card


def test_an_earlier_game_resumes_with_its_undo_and_redo(folder):
    with LiveGame(folder) as live:
        first = three_cards(live)
        undone = live.play([Undo()], "panel")
        second = live.start(NewGame(players=2), "panel")
        assert [(it.id, it.current) for it in live.games(9)] == [(2, True), (1, False)]
        resumed = live.resume(first.game, "panel")
        assert (resumed.state, resumed.revision) == (undone.state, second.revision + 1)
    with LiveGame(folder) as live:
        assert live.play([Redo()], "panel").state == first.state
        assert [(it.id, it.current) for it in live.games(9)] == [(1, True), (2, False)]
