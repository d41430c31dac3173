"""The real panel on the bench, on a live game and a clock that moves only in press and wait.

    with Rig.wired("breadboard", tmp_path) as rig:
        rig.press("draw", "menu")
        rig.frame().save("what-the-display-shows.png")

A wired rig closes mock pins and draws over a fake bus. A plain one is quicker: its presses take
no time, its odds are ready at once, and a fault in the panel fails the test.
"""

from contextlib import ExitStack, nullcontext
from dataclasses import astuple, replace

import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.live import LiveGame
from companion.rules import Box
from companion.text import Words
from hardware.boards import BOARDS
from hardware.buttons import Buttons
from hardware.display import Display
from hardware.gestures import Press
from hardware.oled import OledConnection
from hardware.panel import Panel
from hardware.screens import Choices, faults
from hardware.screens.lettering import JOINER, NO_BREAK
from hardware.signals import Signals
from tests.support.fake_bus import attach
from tests.support.panel_host import FakeHost
from tests.support.screen_kinds import NamedScreen, kind_of, row_ids

REAL_BOARDS = ("waveshare-hat", "adafruit-bonnet", "breadboard")
PHONE = "the-phone"
TAP = 0.08
LONG_PRESS = 1.0


def words_on(screen):
    """All of a screen's text, as one string."""

    def strings(value):
        if isinstance(value, str):
            yield value
        elif isinstance(value, tuple):
            for each in value:
                yield from strings(each)

    parts = (screen.title, screen.corner, screen.done, *strings(astuple(screen.body)))
    return " | ".join(filter(None, parts)).replace(NO_BREAK, " ").replace(JOINER, "")


class FakeClock:
    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now


class Unplugged:
    """Stands for the buttons, and for the display."""

    listen = show = wait_until_drawn = close = lambda *_: True


class Rig:
    def __init__(
        self,
        live,
        game=None,
        board="waveshare-hat",
        words=None,
        host=None,
        voice=None,
        patch=None,
        **fitted,
    ):
        self.live, self.board = live, replace(BOARDS[board], **fitted)
        self.words, self.host, self.voice = words or Words(), host or FakeHost(), voice
        self.clock, self.pins = FakeClock(), MockFactory(pin_class=MockPWMPin)
        self.oled = patch and attach(self.board.oled, self.pins, patch)
        self.presses, self.panel = 0, None
        self.seen = {}  # In order, each once.
        self.odds = lambda: live.odds.odds()[1]
        if game:
            live.start(game, "panel")
        self.restart()

    @classmethod
    def wired(cls, board, folder, game=None, language="en", **more):
        with ExitStack() as stack:
            monkeypatch = stack.enter_context(pytest.MonkeyPatch.context())
            live = stack.enter_context(LiveGame(folder, patient=True))
            rig = cls(live, game, board, Words(language), patch=monkeypatch, **more)
            stack.callback(rig.panel.close)
            rig.close = stack.pop_all().close
        return rig

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def restart(self):
        if self.panel:
            self.panel.close()
        board, pins, words = self.board, self.pins, self.words
        buttons = self.display = Unplugged()
        if self.oled:
            buttons = Buttons(board.pins, pins, words)
            self.display = Display(OledConnection(board.oled, pins, words), words)
        else:
            self.live.odds.ready = lambda _: self.odds()
        parts = buttons, self.display, Signals(board, pins, words), self.host, self.clock
        self.panel = Panel(self.live, board, words, *parts, self.voice)
        if not self.oled:
            self.panel._surviving = nullcontext

    @property
    def controller(self):
        return self.panel._controller

    @property
    def state(self):
        return self.live.snapshot.state

    @property
    def screen(self):
        screen = self.panel.screen if self.oled else self.controller.screen()
        screen = NamedScreen(**vars(screen), kind=kind_of(self.controller, screen))
        self.seen[screen] = None
        return screen

    def frame(self):
        """What the display shows, rebuilt from the bytes that crossed the bus."""
        return self.oled.frame()

    def press(self, *keys, after=1.0, pause=1.0, at_pins=True):
        """A plain rig presses each key `after` so many seconds. A wired one leaves a `pause`."""
        for key in keys:
            self.presses += 1
            if self.oled:
                switch = "outbreak" if key == "menu" else key
                self.push(switch)
                self.wait(LONG_PRESS if key == "menu" else TAP)
                self.release(switch)
                self.wait(pause)
            else:
                self.wait(after)
                self.panel._handle(Press(key, self.clock.now), at_pins=at_pins)
        return self.screen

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

    def habits(self, **changes):
        self.live.change_habits(changes, "panel")
        self.wait()
        self.controller.refresh(self.clock.now)

    def phone(self, *commands, pause=1.0):
        """After the `pause`, and their own before a key, players have seen what it did."""
        self.live.play(commands, "phone", token=PHONE)
        self.wait(pause)

    def claim_seats(self):
        for seat in range(len(self.state.players)):
            self.live.claim(seat, PHONE)

    def boxes(self):
        return [it for it in self.live.shelf.boxes().values() if isinstance(it, Box)]

    def rows(self):
        assert isinstance(self.screen.body, Choices), words_on(self.screen)
        return row_ids(self.controller)

    def details(self):
        """What stands at the right of each row, by the row's id."""
        details = (row.detail for row in self.screen.body.rows)
        return dict(zip(self.rows(), details, strict=True))

    def hinted_keys(self, screen=None):
        keys = {label: key for key, label in self.board.labels.items() if key != "menu"}
        return [keys.get(hint.label) for hint in (screen or self.screen).hints]

    def choose(self, *rows):
        for row in rows:
            self.move_to(row)
            self.press("outbreak")

    def menu(self, *rows):
        self.press("menu")
        self.choose(*rows)
        return self.screen

    def move_to(self, row):
        """Walks the shorter way round."""
        up, down = ("up", "down") if self.board.has_stick else ("epidemic", "draw")
        ids = self.rows()
        if self.screen.body.selected is None:
            self.press(down if 2 * ids.index(row) < len(ids) else up)
        ahead = (ids.index(row) - self.screen.body.selected) % len(ids)
        self.press(*min([down] * ahead, [up] * (len(ids) - ahead), key=len))

    def turn_to(self, kind):
        """Turns the pages as far as one of this kind."""
        for _ in range(20):
            if self.press("down" if self.board.has_stick else "draw").kind == kind:
                return
        raise AssertionError(f"no {kind} page")

    def follow(self, *steps):
        """Each step is (action, the screen's kind, then text that it must show).

        An action is a key, ">row>row" to choose from lists, "menu>row", or seconds to wait.
        """
        for number, (action, kind, *texts) in enumerate(steps, 1):
            if not isinstance(action, str):
                self.wait(action)
            else:
                key, *rows = action.split(">")
                self.press(*filter(None, [key]))
                self.choose(*rows)
            shown = words_on(self.screen)
            where = f"step {number} ({action}) shows {self.screen.kind}: {shown}"
            assert self.screen.kind == kind, where
            assert [text for text in texts if text not in shown] == [], where
            assert faults(self.screen) == [], where
