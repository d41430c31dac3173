"""A whole data folder of 0.1, with its boxes, campaign and habits beside the database."""

import os
import shutil
from collections import Counter
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from companion.live import LiveGame
from companion.narration import Habits
from companion.rules.commands import Undo
from companion.storage import database
from companion.storage.backups.saving import save
from tests.live.test_campaigns import STARTING
from tests.support.disks import read_only

SAMPLES = Path(__file__).parent / "3"
# Tripoli went in the first game, London was edited, and Lagos went in the game in play.
DECK = STARTING | {"tripoli": 2, "london": 5, "lagos": 2}
HABITS = Habits(pace="step", hints=False, voice="off")


def released(place):
    return shutil.copytree(
        SAMPLES / "folder", place, copy_function=shutil.copyfile, dirs_exist_ok=True
    )


def check_whole(live, habits=HABITS):
    boxes = live.boxes.all()
    assert (boxes["ours"].outbreak_limit, boxes["ours-faster"].outbreak_limit) == (9, 9)
    assert Counter(boxes["nord"].infection_cards).total() == 10
    assert Counter(boxes["campaign_1"].infection_cards) == DECK
    notes = [game.campaign and game.campaign.note for game in live.games(9)]
    assert (notes, live.habits, live.snapshot.campaign) == (
        ["", "January", None],
        habits,
        "campaign_1",
    )


def test_all_of_it_moves_into_the_database_and_the_old_files_are_kept(tmp_path):
    with LiveGame(folder := released(tmp_path / "data")) as live:
        check_whole(live)
        assert live.recovery is None
    for name in ("habits.json", "campaigns/campaign_1.json", "boxes/ours.toml"):
        kept = folder / "earlier-format-1" / name
        assert kept.read_bytes() == (SAMPLES / "folder" / name).read_bytes()
        assert not (folder / name).exists()
    (tmp_path / "alone").mkdir()
    shutil.copy(folder / database.FILE_NAME, tmp_path / "alone")
    with LiveGame(tmp_path / "alone") as live:
        check_whole(live)
        live.play([Undo()], "panel")
        assert live.boxes.get("campaign_1").infection_cards.count("lagos") == 3


def test_a_box_with_faults_stays_where_it_can_be_mended(tmp_path):
    (released(tmp_path) / "boxes/half.toml").write_text("extends = 3")
    with LiveGame(tmp_path) as live:
        (tmp_path / "boxes/half.toml").write_text('extends = "ours"')
        assert live.boxes.get("half").outbreak_limit == 9


@pytest.mark.parametrize(
    ("typed", "encoding", "city"),
    [
        ("北京", "gb18030", "beijing"),
        ("開羅", "cp950", "cairo"),
        ("São Paulo", "mac-roman", "sao-paulo"),
        ("São Paulo", "cp1252", "sao-paulo"),
        ("São Paulo", "utf-16", "sao-paulo"),
        ("São Paulo", "utf-32", "sao-paulo"),
    ],
)
def test_a_box_in_any_encoding_that_was_read_still_plays(tmp_path, typed, encoding, city):
    text = f'extends = "second-edition"\n[copies]\n"{typed}" = 3\n'
    (file := released(tmp_path) / "boxes/old.toml").write_bytes(text.encode(encoding))
    with LiveGame(tmp_path) as live:
        assert (live.boxes.get("old").infection_cards.count(city), file.exists()) == (3, False)


def test_a_kill_at_any_step_loses_nothing(tmp_path):
    for step in count():
        released(place := tmp_path / str(step))
        if not (child := os.fork()):
            calls, rename = count(), Path.rename
            Path.rename = lambda *paths, at=step, calls=calls, rename=rename: (
                os._exit(1) if next(calls) == at else rename(*paths)
            )
            with suppress(Exception):
                LiveGame(place).close()
                os._exit(0)
            os._exit(2)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        with LiveGame(place) as live:
            check_whole(live)
            assert live.recovery is None
        if status != 1:
            break
    assert (status, step > 6) == (0, True)


@pytest.mark.parametrize("has_backup", [True, False])
def test_an_emptied_campaign_file_is_told_and_comes_from_a_backup(tmp_path, has_backup):
    (released(tmp_path) / "campaigns/campaign_1.json").write_bytes(b"")
    if not has_backup:
        shutil.rmtree(tmp_path / "backups")
    with LiveGame(tmp_path) as live:
        assert (live.recovery.boxes_in_doubt, live.recovery.games) == (True, 3)
        assert ("campaign_1" in live.boxes.all()) == has_backup
        has_backup and check_whole(live)


def test_a_damaged_database_is_filled_from_its_old_backup(tmp_path):
    content = (path := released(tmp_path) / database.FILE_NAME).read_bytes()
    path.write_bytes(content[: len(content) // 2])
    with LiveGame(tmp_path) as live:
        assert [game.state.outcome for game in live.games(9)] == [None, "won", None]
        assert (live.habits, live.boxes.get("ours").outbreak_limit) == (HABITS, 9)


def test_on_a_read_only_disk_it_is_shown_and_can_be_downloaded(folder, tmp_path):
    with read_only(released(folder)), LiveGame(folder, patient=True) as live:
        check_whole(live)
        with live.backups.download()[0] as file:
            content = file.read()
    (tmp_path / database.FILE_NAME).write_bytes(content)
    with LiveGame(tmp_path) as live:
        check_whole(live)


def test_it_can_be_backed_up_before_it_has_been_opened(tmp_path):
    (tmp_path / "new").mkdir()
    saved = save(released(tmp_path / "old"), tmp_path / "new" / database.FILE_NAME)
    assert saved == (3, 3, 1, None)
    with LiveGame(tmp_path / "new") as live:
        check_whole(live)


@pytest.mark.parametrize("merge", [True, False])
def test_its_download_restores_and_adds_nothing_to_the_folder_that_it_came_from(tmp_path, merge):
    file = SAMPLES / "download.sqlite3"
    with LiveGame(tmp_path / "new") as live:
        live.backups.restore(file, file, "phone", merge=merge)
        check_whole(live, Habits())
    with LiveGame(released(tmp_path / "old")) as live:
        for backup in (file, SAMPLES / "folder/backups/games-1.sqlite3"):
            added = live.backups.restore(backup, backup, "phone", merge=True)
            assert (added.games, added.boxes, added.campaigns) == (0, 0, 0)
        check_whole(live)
