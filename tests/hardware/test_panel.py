import io
import signal
import threading

import pytest
from gpiozero.pins.mock import MockFactory
from PIL import Image

from companion.live import LiveGame, StorageError
from companion.rules import NewGame
from companion.rules.commands import Draw
from companion.storage.store import Store
from companion.text import Words
from hardware import panel as panel_module
from hardware.assembly import open_panel
from hardware.boards import BOARDS
from hardware.controller import Controller
from hardware.errors import PanelBusy, UnknownKey
from hardware.screens import render
from tests.hardware.controller.frames import named
from tests.support.fake_bus import attach
from tests.support.rig import REAL_BOARDS, TAP, Rig

MINUTE = 60


@pytest.fixture
def rig(tmp_path):
    """Set-up is under way, so each Draw that gets through turns one card."""
    with Rig.wired("adafruit-bonnet", tmp_path, NewGame(seed=1)) as rig:
        rig.press("draw")
        assert cards(rig) == 1
        yield rig


def cards(rig):
    return len(rig.state.infection.discard)


def pixels(png):
    return Image.open(io.BytesIO(png)).tobytes()


def shows_last_card(rig):
    return named(rig.screen) == [rig.state.card.city] and rig.frame() == render(rig.screen)


def fail(*_, **__):
    raise RuntimeError("a bug")


@pytest.mark.parametrize("board", REAL_BOARDS)
def test_a_pin_turns_a_card_and_another_takes_it_back(tmp_path, board):
    with Rig.wired(board, tmp_path, NewGame(seed=1)) as rig:
        rig.press("draw", "draw")
        assert cards(rig) == 2
        assert shows_last_card(rig)
        assert pixels(rig.panel.frame_png()) == rig.frame().tobytes()
        rig.press("undo")
        assert cards(rig) == 1
    assert not rig.oled.lit


@pytest.mark.parametrize("board", ["waveshare-hat", "adafruit-bonnet"])
def test_the_sticks_right_opens_the_menu(tmp_path, board):
    with Rig.wired(board, tmp_path, NewGame(seed=1)) as rig:
        rig.push("menu"), rig.wait(TAP), rig.release("menu"), rig.wait(TAP)
        assert (rig.screen.kind, rig.frame()) == ("menu", render(rig.screen))


def test_a_press_that_cannot_be_stored_shows_no_card(rig, monkeypatch):
    def full_disk(*_):
        raise StorageError("The disk is full.")

    before = rig.frame()
    with monkeypatch.context() as patch:
        patch.setattr(Store, "append", full_disk)
        rig.press("draw")
    assert cards(rig) == 1
    assert rig.frame() != before
    assert rig.screen.kind == "refusal"


def test_presses_that_queue_behind_a_slow_disk_were_aimed_at_the_card_before(rig):
    for _ in range(3):
        rig.push("draw")
        rig.clock.now += 0.3
        rig.release("draw")
        rig.clock.now += 0.3
    rig.wait()
    assert cards(rig) == 2


def test_a_phones_change_is_drawn(rig):
    rig.live.play([Draw()], "phone")
    rig.wait()
    assert shows_last_card(rig)


@pytest.mark.parametrize("pressed", ["before the change", "before it is drawn"])
def test_a_press_made_before_a_phones_change_was_shown_is_dropped(rig, pressed):
    acts = [lambda: rig.push("draw"), lambda: rig.live.play([Draw()], "phone")]
    for act in acts if pressed == "before the change" else reversed(acts):
        act()
        rig.clock.now += 0.01
    rig.wait(0.1)
    rig.release("draw")
    rig.wait(2)
    assert cards(rig) == 2
    rig.press("draw")
    assert cards(rig) == 3


@pytest.mark.parametrize("key", ["draw", "down"])
def test_a_key_that_closes_while_a_phones_change_is_on_the_wire_is_dropped(rig, monkeypatch, key):
    def slow_bus(_timeout):
        rig.clock.now += 0.05
        rig.push(key)
        rig.clock.now += 0.05

    monkeypatch.setattr(rig.display, "wait_until_drawn", slow_bus)
    rig.live.play([Draw()], "phone")
    rig.wait()
    heard = []
    monkeypatch.setattr(Controller, "press", lambda *press, **_: heard.append(press))
    rig.wait(2)
    assert (cards(rig), heard) == (2, [])


def test_a_key_held_across_a_phones_change_does_nothing_on_release(rig):
    rig.push("undo")
    rig.wait(0.1)
    rig.live.play([Draw()], "phone")
    rig.wait(0.1)
    rig.release("undo")
    rig.wait(1)
    assert cards(rig) == 2


def test_a_phone_that_wins_the_race_to_the_store_is_not_doubled(rig, monkeypatch):
    play = rig.live.play

    def overtaken(*arguments, **options):
        play([Draw()], "phone")
        return play(*arguments, **options)

    monkeypatch.setattr(rig.live, "play", overtaken)
    rig.press("draw")
    assert cards(rig) == 2
    assert shows_last_card(rig)


def test_it_dims_and_a_press_then_counts(rig):
    bright = rig.oled.contrast
    rig.wait(19 * MINUTE)
    assert rig.oled.lit
    assert rig.oled.contrast < bright / 4
    rig.press("draw")
    assert (cards(rig), rig.oled.contrast) == (2, bright)


@pytest.mark.parametrize("key", ["draw", "epidemic", "outbreak", "undo", "down", "menu"])
def test_a_press_that_wakes_it_does_nothing_else(rig, key):
    before, revision = rig.frame(), rig.live.snapshot.revision
    rig.wait(20 * MINUTE)
    assert not rig.oled.lit
    assert rig.panel.step() is None
    rig.press(key)
    assert (rig.frame(), rig.live.snapshot.revision) == (before, revision)
    rig.press("draw")
    assert cards(rig) == 2


def test_a_stuck_key_neither_blocks_play_nor_keeps_it_awake(rig):
    rig.push("up")
    rig.wait(20 * MINUTE + 1)
    assert not rig.oled.lit
    rig.press("epidemic", "menu")
    assert rig.screen.kind == "menu"


@pytest.mark.parametrize("route", ["command", "key"])
def test_a_phone_wakes_it_and_is_obeyed(rig, route):
    rig.wait(21 * MINUTE)
    rig.live.play([Draw()], "phone") if route == "command" else rig.panel.press("draw")
    rig.wait()
    assert cards(rig) == 2
    assert shows_last_card(rig)


def test_remote_presses_are_never_too_soon(rig):
    for expected in (2, 3, 4):
        rig.panel.press("draw")
        assert cards(rig) == expected
        assert shows_last_card(rig)


def test_an_unknown_key_or_a_closed_panel_is_refused(rig):
    with pytest.raises(UnknownKey, match="draw, epidemic"):
        rig.panel.press("left")
    rig.panel.close()
    with pytest.raises(PanelBusy):
        rig.panel.press("draw")
    assert cards(rig) == 1


def test_the_game_goes_on_while_the_display_is_unplugged(rig):
    rig.oled.unplug()
    rig.press("draw", "draw")
    rig.oled.plug_in()
    rig.display.check()
    assert cards(rig) == 3
    assert shows_last_card(rig)


@pytest.mark.parametrize(
    ("owner", "name"),
    [
        (Controller, "press"),
        (Controller, "changed"),
        (Controller, "screen"),
        (LiveGame, "play"),
        (panel_module, "render"),
    ],
)
def test_a_bug_is_logged_and_the_next_press_works(rig, monkeypatch, caplog, owner, name):
    with monkeypatch.context() as patch:
        patch.setattr(owner, name, fail)
        rig.press("draw")
    assert "a bug" in caplog.text
    before = cards(rig)
    rig.press("draw")
    assert cards(rig) == before + 1
    assert shows_last_card(rig)


def test_a_timer_that_always_fails_does_not_spin_the_loop(rig, monkeypatch, caplog):
    monkeypatch.setattr(Controller, "deadline", rig.clock.now + 1)
    monkeypatch.setattr(Controller, "tick", fail)
    rig.wait(5)
    assert 1 <= len(caplog.records) <= 5


def test_with_real_threads_pins_and_remote_presses_reach_the_display(tmp_path, monkeypatch):
    board, pins, stored = BOARDS["waveshare-hat"], MockFactory(), threading.Event()
    oled = attach(board.oled, pins, monkeypatch)
    with LiveGame(tmp_path) as live:
        live.start(NewGame(seed=1), "panel")
        panel = open_panel(live, board, Words(), factory=pins)
        live.subscribe(lambda _: stored.set())
        loop = threading.Thread(target=panel.run, daemon=True)
        loop.start()
        pins.pin(board.pins.draw).drive_low()
        assert stored.wait(10)
        phones = [threading.Thread(target=panel.press, args=("draw",)) for _ in range(6)]
        for phone in phones:
            phone.start()
        for phone in phones:
            phone.join(10)
        assert len(live.snapshot.state.infection.discard) == 7
        assert oled.frame() == render(panel.screen)
        panel.close()
        loop.join(10)
    assert not loop.is_alive()
    assert not oled.lit


def test_a_signal_handler_stops_the_simulated_panel(tmp_path):
    with LiveGame(tmp_path) as live:
        panel = open_panel(live, BOARDS["simulated"], Words())
        previous = signal.signal(signal.SIGUSR1, lambda *_: panel.stop())
        target = (threading.get_ident(), signal.SIGUSR1)
        threading.Timer(0.05, signal.pthread_kill, target).start()
        try:
            panel.run()
        finally:
            signal.signal(signal.SIGUSR1, previous)
        with pytest.raises(PanelBusy):
            panel.press("draw")
        panel.close()
