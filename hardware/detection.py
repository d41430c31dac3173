"""Finds which board is fitted, on a Pi that has both buses switched on."""

import logging
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue

from companion.text import Words
from companion.typed_files.writing import write_atomically
from hardware import pi
from hardware.boards import BOARDS, I2c
from hardware.errors import HardwareError

log = logging.getLogger(__name__)

FILE_NAME = "board.txt"
ON_SPI = "waveshare-hat"
ON_I2C = [it for it in BOARDS.values() if it.oled and isinstance(it.oled.bus, I2c)]
# After this it goes on with the first of them, so that phones can play.
ASK_SECONDS = 60
CONTRAST = 255


def find_board(folder: Path, words: Words, factory: pi.PinFactory | None = None) -> str:
    """A display on SPI cannot answer. The boards on I2C differ only in their keys."""
    from gpiozero import Button

    from hardware.display import Display, Picture
    from hardware.oled import OledConnection
    from hardware.screens import Message, Screen, render

    assert ON_I2C[0].oled is not None
    with ExitStack() as parts:
        factory = factory or parts.enter_context(closing(pi.open_pin_factory(None, words)))
        connection = OledConnection(ON_I2C[0].oled, factory, words)
        try:
            connection.open()
        except HardwareError:
            return ON_SPI
        display = parts.enter_context(closing(Display(connection, words)))
        with suppress(OSError, UnicodeError):
            if (kept := (folder / FILE_NAME).read_text()) in (it.name for it in ON_I2C):
                return kept
        pressed: SimpleQueue[str] = SimpleQueue()
        for board in ON_I2C:
            button = parts.enter_context(Button(board.pins.outbreak, pin_factory=factory))
            button.when_released = partial(_put, pressed, board.name)
        asks = words.say("Press the stick in. With no stick, press key 3.")
        log.warning("%s", asks)
        display.show(
            Picture(render(Screen(Message(text=(asks,)), words.say("Which board?"))), CONTRAST)
        )
        try:
            name = pressed.get(timeout=ASK_SECONDS)
        except Empty:
            return ON_I2C[0].name
    with suppress(OSError):
        write_atomically(folder / FILE_NAME, name.encode())
    return name


def _put(pressed: SimpleQueue[str], name: str) -> None:
    """gpiozero looks at a callback's signature, which a queue's own method lacks."""
    pressed.put(name)
