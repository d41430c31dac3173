import os

import pytest

from companion.live import LiveGame, StorageError
from companion.rules import NewGame
from companion.rules.commands import Draw, Redo, Undo
from companion.storage.errors import NotAllowed
from tests.support.disks import full_disk, read_only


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
        assert (live.trouble, live.recovery) == (None, None)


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


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can play another user")
def test_another_users_games_are_not_taken_for_a_full_disk(folder):
    with LiveGame(folder) as live:
        three_cards(live)
    with read_only(folder), pytest.raises(NotAllowed, match="another user"):
        LiveGame(folder)
