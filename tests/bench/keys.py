"""From a key to its frame. Run as `python -m tests.bench.keys`.

The real panel loop, buttons and luma driver run on mock pins and a stand-in bus as slow as I2C at
400 kHz. Between presses the panel's clock skips a second, so that no guard swallows one.
"""

import gc
import queue
import sqlite3
import statistics
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from unittest.mock import patch

from gpiozero.pins.mock import MockFactory
from luma.core.interface.serial import i2c
from luma.oled.device import ssd1306
from PIL import Image

from companion import rules
from companion.live import LiveGame
from companion.narration.pacing import draw_only_goes_on
from companion.text import Words
from hardware.boards import BOARDS
from hardware.buttons import Buttons
from hardware.display import Display, DisplayThread
from hardware.oled import OledConnection
from hardware.panel import Panel
from hardware.signals import Signals
from hardware.speech import Speech
from hardware.voice import Voice
from tests.bench.report import WHILE_SPEAKING, p99, progress, shown, unheard_speech

PRESSES = 600
BOARD = BOARDS["breadboard"]
SECONDS_A_BYTE = 9 / 400_000
FRAME_SECONDS = 1024 * SECONDS_A_BYTE


class SlowBus:
    def __init__(self):
        self.frames_sent = queue.SimpleQueue()

    def write_i2c_block_data(self, _address, _control, values):
        time.sleep((len(values) + 2) * SECONDS_A_BYTE)

    def i2c_rdwr(self, message):
        time.sleep((message.len + 1) * SECONDS_A_BYTE)
        self.frames_sent.put(time.perf_counter())

    def close(self):
        pass


class Bench:
    def __init__(self, live, parts):
        self.live, self.pins, self.bus, self.skipped = live, MockFactory(), SlowBus(), 0.0
        self.handed = queue.SimpleQueue()
        parts.enter_context(patch("smbus2.SMBus", lambda _port: self.bus))
        words = Words()
        display = DisplayThread(Display(OledConnection(BOARD.oled, self.pins, words), words))
        buttons = Buttons(BOARD.pins, self.pins, words)
        self.panel = Panel(
            live,
            BOARD,
            words,
            buttons,
            display,
            Signals(BOARD, self.pins, words),
            clock=lambda: time.monotonic() + self.skipped,
            voice=Voice(Speech(unheard_speech())),
        )
        self.panel.watch(lambda: self.handed.put(time.perf_counter()))
        self.display = display
        loop = threading.Thread(target=parts.enter_context(closing(self.panel)).run)
        loop.start()
        parts.callback(loop.join)
        parts.callback(self.panel.stop)

    def press(self, meanwhile=lambda: None):
        """Milliseconds until the next stored press is handed over, and until its last byte."""
        while True:
            if self.live.snapshot is None or self.live.snapshot.state.outcome:
                self.live.start(rules.NewGame(epidemics=6, assistance="all"), "panel")
            self._settle()
            state, revision = self.live.snapshot.state, self.live.snapshot.revision
            due = rules.prompt(state).type != "setup" and rules.epidemic_chance(state) == 1
            due = (
                due
                and state.phase == "turn"
                and not draw_only_goes_on(self.live.snapshot.narration, state)
            )
            pin = self.pins.pin(BOARD.pins.epidemic if due else BOARD.pins.draw)
            meanwhile()
            start = time.perf_counter()
            pin.drive_low()
            handed, sent = self.handed.get(timeout=10), self.bus.frames_sent.get(timeout=10)
            self.skipped += 0.1
            pin.drive_high()
            if self.live.snapshot.revision != revision:
                return (handed - start) * 1000, (sent - start) * 1000

    def _settle(self):
        # A new game is drawn first, so that its guard is over too.
        self.panel.step()
        self.skipped += 1
        self.panel.step()
        self.display.wait_until_drawn(10)
        for moments in (self.handed, self.bus.frames_sent):
            while not moments.empty():
                moments.get()


@contextmanager
def bench(folder):
    with ExitStack() as parts:
        yield Bench(parts.enter_context(LiveGame(folder)), parts)


@contextmanager
def bare_work(folder):
    """Gives a timer of the least that a press can cost: a synced insert, then one frame."""
    with closing(sqlite3.connect(folder / "bare.sqlite3", isolation_level=None)) as database:
        database.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE t (x)"
        )
        with patch("smbus2.SMBus", lambda _port: SlowBus()):
            device, frame = ssd1306(i2c()), Image.new("1", (128, 64))
        device.persist = True

        def milliseconds():
            start = time.perf_counter()
            database.execute("INSERT INTO t VALUES (1)")
            device.display(frame)
            return (time.perf_counter() - start) * 1000

        yield milliseconds


def start_odds(live):
    """As a phone on the Decks view would, just before the key closes."""
    time.sleep(WHILE_SPEAKING - FRAME_SECONDS)
    odds = live.odds
    threading.Thread(target=lambda: (odds.look_ahead(), odds.advice(), odds.odds())).start()


def main():
    with (
        tempfile.TemporaryDirectory() as name,
        bench(Path(name)) as box,
        bare_work(Path(name)) as bare,
    ):
        gc.freeze()
        handed = [
            box.press(lambda: start_odds(box.live))[0] for _ in progress(range(PRESSES), "presses")
        ]
        sent, least = zip(
            *((box.press()[1], bare()) for _ in progress(range(PRESSES // 2), "more presses")),
            strict=True,
        )
    ratio = statistics.median(sent) / statistics.median(least)
    return all(
        [
            shown(
                "Key to frame handed over, with odds and speech running, median",
                statistics.median(handed),
                " ms",
                5,
            ),
            shown("  p99", p99(handed), " ms", 15),
            shown("Key to the frame's last byte, median", statistics.median(sent), " ms"),
            shown("  as a ratio to a bare insert and frame", ratio, "", 1.2),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
