"""The board's switches as gpiozero buttons that report edges and do nothing else."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

from gpiozero import Button

from companion.text import Words
from hardware.boards import Pins
from hardware.keys import Key
from hardware.pi import PinFactory, claiming

log = logging.getLogger(__name__)

# lgpio delays every edge by this much, so it only filters spikes. Gestures does the debouncing.
SPIKE_FILTER = 0.003


class _Switch(Button):  # type: ignore[misc]
    def __init__(self, pin: int, factory: PinFactory) -> None:
        super().__init__(pin, pull_up=True, bounce_time=SPIKE_FILTER, pin_factory=factory)
        # Each Button's hold thread wakes ten times a second, and when_held is not used here.
        if (hold_thread := getattr(self, "_hold_thread", None)) is not None:
            hold_thread.stopping.set()
            hold_thread.holding.set()

    def _pin_changed(self, ticks: float, state: Any) -> None:
        # One unguarded lgpio thread serves every pin: an exception here would silence them all.
        try:
            super()._pin_changed(ticks, state)
        except Exception:
            log.exception("A key's callback failed")


class Buttons:
    """Owns the buttons, which go silent if nothing refers to them."""

    def __init__(self, pins: Pins, factory: PinFactory, words: Words) -> None:
        self._switches: dict[Key, _Switch] = {}
        try:
            for key, pin in pins.by_key().items():
                with claiming(pin, words):
                    self._switches[key] = _Switch(pin, factory)
        except BaseException:
            self.close()
            raise

    def listen(self, on_edge: Callable[[Key, bool], None]) -> None:
        """Calls on_edge(key, closed) in the pin library's thread, so it should only queue."""
        for key, switch in self._switches.items():
            switch.when_pressed = partial(on_edge, key, True)
            switch.when_released = partial(on_edge, key, False)

    def close(self) -> None:
        while self._switches:
            self._switches.popitem()[1].close()
