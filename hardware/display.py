"""Keeps the display showing the newest picture, whatever happens to its wires."""

import logging
import threading
from dataclasses import dataclass
from typing import Protocol

from PIL.Image import Image

from companion.text import Words
from hardware.errors import HardwareError
from hardware.oled import BUS_ERRORS, Connection, Device

log = logging.getLogger(__name__)

CHECK_EVERY = 1.0
REVIVE_EVERY = 5  # checks
CLOSE_WITHIN = 2.0


@dataclass(frozen=True)
class Picture:
    frame: Image
    brightness: int | None  # 0 to 255, where 0 is still lit. None switches the display off.


class Output(Protocol):
    """Where the panel sends its pictures."""

    def show(self, picture: Picture) -> None: ...

    def wait_until_drawn(self, timeout: float) -> bool: ...

    def close(self) -> None: ...


class Display:
    """Draws in the caller's thread. A missing display is reported once and never raises."""

    def __init__(self, connection: Connection, words: Words) -> None:
        self.problem: str | None = None
        self._connection = connection
        self._words = words
        self._device: Device | None = None
        self._wanted: Picture | None = None
        self._drawn: Picture | None = None
        self._checks = 0

    def show(self, picture: Picture) -> None:
        self._wanted = picture
        was_connected = self._device is not None
        self._update()
        if was_connected and self._device is None:
            self._update()  # One garbled transfer should not cost the players a frame.

    def check(self) -> None:
        """Notices a display that has gone, and restores one that is back."""
        if self._device is not None and self._connection.bears_checks:
            try:
                self._connection.probe()
                self._checks += 1
                if self._checks % REVIVE_EVERY == 0:
                    self._revive()
            except BUS_ERRORS:
                self._disconnect()
        self._update()

    def wait_until_drawn(self, timeout: float) -> bool:
        return True

    def close(self) -> None:
        if self._device is not None:
            try:
                self._device.hide()
                self._device.clear()
            except BUS_ERRORS as error:
                log.debug("Could not blank the display: %s", error)
        self._wanted = None
        self._disconnect()

    def _update(self) -> None:
        if self._wanted is None or self._wanted is self._drawn:
            return
        try:
            self._draw(self._wanted)
        except HardwareError as error:
            self._report(str(error))
        except BUS_ERRORS as error:
            self._disconnect()
            self._report(self._words.say("The display stopped answering: {reason}.", reason=error))
        else:
            self._drawn, self.problem = self._wanted, None

    def _draw(self, picture: Picture) -> None:
        if picture.brightness is None:
            if self._device is not None:
                self._device.hide()
            return
        # Waking starts afresh too, which revives a display whose loss of power went unseen.
        if self._device is None or self._drawn is None or self._drawn.brightness is None:
            self._device = self._drawn = None
            self._device = self._connection.open()
        if self._drawn is None or picture.brightness != self._drawn.brightness:
            self._device.contrast(picture.brightness)
        if self._drawn is None or picture.frame is not self._drawn.frame:
            self._device.display(picture.frame)

    def _revive(self) -> None:
        """SPI cannot report a loss of power, and on I2C a short one falls between two checks.

        A healthy display is sent only what it already holds, and is never switched off.
        """
        if self._device is None or self._drawn is None or self._drawn.brightness is None:
            return
        self._connection.set_up_again()
        self._device.contrast(self._drawn.brightness)
        self._device.display(self._drawn.frame)
        self._device.show()

    def _disconnect(self) -> None:
        self._device = self._drawn = None
        self._connection.close()

    def _report(self, problem: str) -> None:
        if problem != self.problem:
            log.warning("%s", problem)
        self.problem = problem


class DisplayThread:
    """Draws in a thread of its own, newest picture only: a frame takes 23 to 98 ms on I2C."""

    def __init__(self, display: Display, check_every: float = CHECK_EVERY) -> None:
        self._display = display
        self._check_every = check_every
        self._changed = threading.Condition()
        self._newest: Picture | None = None
        self._given = self._done = 0
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="display", daemon=True)
        self._thread.start()

    def show(self, picture: Picture) -> None:
        with self._changed:
            self._newest = picture
            self._given += 1
            self._changed.notify_all()

    def wait_until_drawn(self, timeout: float) -> bool:
        """Waits for the last picture given, or a newer one. A missing display holds nobody up."""
        with self._changed:
            given = self._given
            return self._changed.wait_for(lambda: self._done >= given or self._closing, timeout)

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        self._thread.join(CLOSE_WITHIN)

    def _run(self) -> None:
        while True:
            with self._changed:
                lit = self._newest is not None and self._newest.brightness is not None
                fresh = self._changed.wait_for(
                    lambda: self._given > self._done or self._closing,
                    self._check_every if lit else None,
                )
                if self._closing:
                    break
                picture, given = self._newest, self._given
            try:
                if fresh and picture is not None:
                    self._display.show(picture)
                else:
                    self._display.check()
            except Exception:
                log.exception("Drawing failed")
            with self._changed:
                self._done = given
                self._changed.notify_all()
        self._display.close()
