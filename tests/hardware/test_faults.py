"""The disk, the display's power, the clock and the machine, going wrong under a game."""

import threading
import time

import pytest

from companion.errors import CompanionError
from companion.live import LiveGame, StorageError
from companion.rules import NewGame
from companion.rules.commands import Draw
from companion.storage.errors import DamagedData
from companion.storage.folder import DataFolder
from companion.storage.store import Store
from companion.text import Words
from hardware.assembly import open_panel
from hardware.boards import BOARDS
from hardware.display import REVIVE_EVERY
from hardware.screens import faults, render
from tests.support.positions import position
from tests.support.rig import Rig, words_on

GAME = position(["cairo", "lima"])


def raising(error):
    def fail(*_):
        raise error

    return fail


def says(rig, kind, text):
    assert (rig.screen.kind, faults(rig.screen)) == (kind, [])
    assert text in words_on(rig.screen)
    assert rig.frame() == render(rig.screen)


@pytest.mark.parametrize("key", ["outbreak", "draw"])
def test_a_full_disk_refuses_on_screen_until_a_retry_gets_through(tmp_path, monkeypatch, key):
    with Rig.wired("breadboard", tmp_path, GAME) as rig:
        with monkeypatch.context() as patch:
            patch.setattr(Store, "append", raising(StorageError("full")))
            rig.press("draw", key, key, pause=60)
            says(rig, "refusal", "Not saved")
            assert rig.screen.hints[0].text == "Try again"
        rig.press(key)
        says(rig, "card", "Cairo")
        assert rig.state.step == ("cairo",)


def test_a_disk_that_cannot_be_written_at_start(tmp_path, monkeypatch):
    Rig.wired("breadboard", tmp_path, GAME).close()
    with monkeypatch.context() as patch:
        patch.setattr(DataFolder, "open", raising(StorageError("read-only")))
        rig = Rig.wired("breadboard", tmp_path)
        says(rig, "notice", "read-only")
        rig.wait(1)
        rig.press("draw")
        says(rig, "turn", "Player 1")
        rig.press("draw")
        says(rig, "refusal", "Not saved")
    with rig:
        rig.press("outbreak")
        says(rig, "card", "Cairo")


def test_a_database_found_damaged_at_start_is_announced_once(tmp_path):
    (tmp_path / "games.sqlite3").write_bytes(b"not a database" * 500)
    with Rig.wired("breadboard", tmp_path) as rig:
        rig.wait(60)
        says(rig, "notice", "set aside")
        rig.press("outbreak")
        says(rig, "new-game", "New game")
        rig.press("draw")
        says(rig, "list", "Deal")


def test_damage_in_mid_game_is_announced_and_the_game_stays_where_it_was(tmp_path, monkeypatch):
    with Rig.wired("breadboard", tmp_path, GAME) as rig:
        rig.press("draw")
        with monkeypatch.context() as patch:
            patch.setattr(Store, "append", raising(DamagedData("malformed")))
            rig.press("draw")
        says(rig, "notice", "This game goes on")
        rig.press("draw")
        says(rig, "card", "Cairo")
        rig.press("draw")
        says(rig, "card", "Lima")


def test_the_menu_and_pages_open_when_history_cannot_be_read(tmp_path, monkeypatch):
    for name in ("games", "timeline"):
        monkeypatch.setattr(LiveGame, name, raising(StorageError("unreadable")))
    with Rig.wired("breadboard", tmp_path, GAME) as rig:
        rig.menu("pages")
        says(rig, "on-top", "Cairo")
        rig.menu("new-game")
        rig.press("outbreak")
        says(rig, "choices", "Players")


# The HAT's SH1106 is sent nothing that it did not need.
REVIVED = ("adafruit-bonnet", "breadboard")


@pytest.mark.parametrize("board", REVIVED)
def test_a_display_that_lost_power_unnoticed_comes_back_with_no_press(tmp_path, board):
    with Rig.wired(board, tmp_path, GAME) as rig:
        contrast = rig.oled.contrast
        rig.oled.power_on()
        for _ in range(REVIVE_EVERY):
            rig.display.check()
        assert (rig.frame(), rig.oled.contrast) == (render(rig.screen), contrast)


@pytest.mark.parametrize("board", REVIVED)
def test_reviving_a_healthy_display_changes_nothing_at_any_moment(tmp_path, monkeypatch, board):
    with Rig.wired(board, tmp_path, GAME) as rig:
        steady, seen = (rig.frame().tobytes(), rig.oled.contrast), set()
        sent = rig.oled.data_bytes

        def watched(transfer):
            return lambda it: (transfer(it), seen.add((rig.frame().tobytes(), rig.oled.contrast)))

        with monkeypatch.context() as patch:
            for name in ("command", "data"):
                patch.setattr(rig.oled, name, watched(getattr(rig.oled, name)))
            for _ in range(REVIVE_EVERY):
                rig.display.check()
        assert (seen, rig.oled.data_bytes) == ({steady}, sent + 1024)


@pytest.mark.parametrize("jump", [-(10**8), 10**8])
def test_a_jump_of_the_wall_clock_moves_no_timer(tmp_path, monkeypatch, jump):
    with LiveGame(tmp_path) as live:
        live.start(GAME, "panel")
        panel = open_panel(live, BOARDS["simulated"], Words())
        panel.press("draw"), panel.press("draw")
        due, jumped = panel.step(), time.time() + jump
        monkeypatch.setattr(time, "time", lambda: jumped)
        assert (panel.step(), panel.screen.body.name) == (due, "Lima")
        assert due <= time.monotonic() + 20 * 60
        panel.close()


def test_a_bouncing_key_turns_one_card(tmp_path):
    with Rig.wired("waveshare-hat", tmp_path, NewGame(seed=1)) as rig:
        for _ in range(6):
            rig.push("draw"), rig.wait(0.004), rig.release("draw"), rig.wait(0.004)
        rig.wait(1)
        assert len(rig.state.step) == 1


def confirm_shutdown(rig):
    rig.press("menu")
    rig.choose("shut-down")
    rig.press("outbreak")


def test_shutdown_is_confirmed_then_says_when_to_unplug_before_it_begins(tmp_path):
    with Rig.wired("breadboard", tmp_path, GAME) as rig:
        rig.press("menu")
        rig.choose("shut-down")
        rig.press("draw", pause=10)
        confirm_shutdown(rig)
        rig.press("undo", pause=10)
        confirm_shutdown(rig)
        rig.live.play([Draw()], "phone")
        rig.wait()
        says(rig, "goodbye", "Safe to unplug")
        assert rig.host.powered_off == 0
        rig.wait(60)
        assert rig.host.powered_off == 1


def test_a_shutdown_that_fails_says_why_and_the_game_goes_on(tmp_path):
    with Rig.wired("breadboard", tmp_path, GAME) as rig:
        rig.host.power_off = raising(CompanionError("Not allowed to power off."))
        confirm_shutdown(rig)
        rig.wait(5)
        says(rig, "refusal", "Not allowed")
        rig.press("draw", "draw")
        says(rig, "card", "Cairo")


def test_an_idle_loop_keeps_pulsing_even_if_a_pulse_fails(tmp_path):
    pulses = []

    def pulse():
        pulses.append(threading.current_thread())
        if len(pulses) == 3:
            panel.stop()
        raise OSError("nobody listens")

    with LiveGame(tmp_path) as live:
        panel = open_panel(live, BOARDS["simulated"], Words())
        loop = threading.Thread(target=panel.run, args=(pulse, 0.01), daemon=True)
        loop.start()
        loop.join(10)
        panel.close()
    assert pulses == [loop] * 3
