"""A whole box on the bench: a stored game, the real panel, mock pins, a fake bus and clock.

    with PanelRig("breadboard", tmp_path) as rig:
        rig.press("draw", "menu")
        rig.frame().save("what-the-display-shows.png")

Nothing runs in the background: time passes only in press and wait.
"""

from contextlib import ExitStack
from dataclasses import replace

import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.live import LiveGame
from companion.text import Words
from hardware.boards import BOARDS
from hardware.buttons import Buttons
from hardware.display import Display
from hardware.oled import OledConnection
from hardware.panel import Panel
from hardware.signals import Signals
from tests.support.fake_bus import attach
from tests.support.panel_host import FakeHost

REAL_BOARDS = ("waveshare-hat", "adafruit-bonnet", "breadboard")
TAP = 0.08
LONG_PRESS = 1.0


class FakeClock:
    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now


class PanelRig:
    def __init__(
        self, board, folder, new_game=None, language="en", host=None, voice=None, **fitted
    ):
        self.board = replace(BOARDS[board], **fitted)
        self.clock = FakeClock()
        self.pins = MockFactory(pin_class=MockPWMPin)
        self.host = host or FakeHost()
        self.presses = 0
        words = Words(language)
        with ExitStack() as stack:
            monkeypatch = stack.enter_context(pytest.MonkeyPatch.context())
            self.oled = attach(self.board.oled, self.pins, monkeypatch)
            self.live = stack.enter_context(LiveGame(folder, patient=True))
            if new_game is not None:
                self.live.start(new_game, "panel")
            buttons = Buttons(self.board.pins, self.pins, words)
            self.display = Display(OledConnection(self.board.oled, self.pins, words), words)
            parts = buttons, self.display, Signals(self.board, self.pins, words)
            self.panel = Panel(self.live, self.board, words, *parts, self.host, self.clock, voice)
            stack.callback(self.panel.close)
            self.close = stack.pop_all().close

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    @property
    def state(self):
        return self.live.snapshot.state

    @property
    def screen(self):
        return self.panel.screen

    def frame(self):
        """What the display shows, rebuilt from the bytes that crossed the bus."""
        return self.oled.frame()

    def press(self, *keys, pause=1.0):
        """Presses and releases each key at its pin, leaving `pause` seconds after each."""
        for key in keys:
            switch = "outbreak" if key == "menu" else key
            self.push(switch)
            self.wait(LONG_PRESS if key == "menu" else TAP)
            self.release(switch)
            self.wait(pause)
            self.presses += 1

    def rows(self):
        return [row.id for row in self.screen.body.rows]

    def choose(self, *rows):
        for row in rows:
            self.move_to(row)
            self.press("outbreak")

    def move_to(self, row):
        """Walks the shorter way round."""
        if row not in self.rows() and "more" in self.rows():
            self.choose("more")
        up, down = ("up", "down") if self.board.has_stick else ("epidemic", "draw")
        ids = self.rows()
        ahead = (ids.index(row) - self.screen.body.selected) % len(ids)
        self.press(*min([down] * ahead, [up] * (len(ids) - ahead), key=len))

    def push(self, switch):
        """Closes a switch. The panel hears of it at the next wait."""
        self.pins.pin(self.board.pins.by_key()[switch]).drive_low()

    def release(self, switch):
        self.pins.pin(self.board.pins.by_key()[switch]).drive_high()

    def wait(self, seconds=0.0):
        """Lets time pass, waking the panel only at the deadlines it asks for, as run does."""
        until = self.clock.now + seconds
        while (deadline := self.panel.step()) is not None and deadline <= until:
            assert deadline > self.clock.now, "the loop would spin"
            self.clock.now = deadline
        self.clock.now = until
