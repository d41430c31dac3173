"""What the daemon calls. Importing this is cheap: gpiozero, luma and Pillow load in open_panel."""

from __future__ import annotations

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from companion.text import Words
from hardware import pi
from hardware.boards import BOARDS, Board
from hardware.errors import HardwareError
from hardware.host import Host

if TYPE_CHECKING:
    from companion.live import LiveGame
    from hardware.panel import Panel
    from hardware.voice import Voice


def choose_board(name: str, words: Words | None = None, root: Path = pi.ROOT) -> Board:
    """The named board. "auto" is the simulated one, except on a Pi, where guessing could harm."""
    words = words or Words()
    if name in BOARDS:
        return BOARDS[name]
    choices = ", ".join(BOARDS)
    if name != "auto":
        raise HardwareError(
            words.say(
                "There is no board called {name}. Choose from: {choices}.",
                name=repr(name),
                choices=choices,
            )
        )
    if pi.is_pi(root):
        raise HardwareError(
            words.say(
                "Say which board is fitted, with --hardware NAME or make run BOARD=NAME. "
                "Choose from: {choices}.",
                choices=choices,
            )
        )
    return BOARDS["simulated"]


def open_panel(
    live: LiveGame,
    board: Board,
    words: Words,
    host: Host | None = None,
    factory: pi.PinFactory | None = None,
    voice: Voice | None = None,
) -> Panel:
    """Opens the pins and the display. The caller runs the panel, then closes it.

    Pins that cannot be had raise HardwareError. A missing display is only logged, and is taken
    up when it appears.
    """
    from hardware.buttons import Buttons
    from hardware.display import Display, DisplayThread
    from hardware.oled import DummyConnection, OledConnection
    from hardware.panel import Panel
    from hardware.signals import Signals

    if factory is None:
        factory = _mock_pins() if board.simulated else pi.open_pin_factory(board.gpio_chip, words)
    with ExitStack() as on_failure:
        buttons = Buttons(board.pins, factory, words)
        on_failure.callback(buttons.close)
        link = OledConnection(board.oled, factory, words) if board.oled else DummyConnection()
        display = DisplayThread(Display(link, words))
        on_failure.callback(display.close)
        signals = Signals(board, factory, words)
        on_failure.callback(signals.close)
        panel = Panel(live, board, words, buttons, display, signals, host, voice=voice)
        on_failure.pop_all()
    return panel


def _mock_pins() -> pi.PinFactory:
    from gpiozero.pins.mock import MockFactory, MockPWMPin

    return MockFactory(pin_class=MockPWMPin)
