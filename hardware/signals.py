"""The optional buzzer and LED. The panel's loop times each note, so nothing ever waits for one."""

import logging
from collections import deque
from functools import partial
from typing import Any, Literal, NamedTuple

from gpiozero import LED, PWMOutputDevice

from companion import narration
from companion.live import Snapshot
from companion.text import Words
from hardware.boards import Board
from hardware.errors import HardwareError
from hardware.pi import PinFactory, claiming

log = logging.getLogger(__name__)

Cue = narration.Cue | Literal["test"]


class Note(NamedTuple):
    hertz: int  # 0 is a rest, with the LED off.
    seconds: float


REST = Note(0, 0.08)
TUNES: dict[Cue, tuple[Note, ...]] = {
    "epidemic": (Note(880, 0.25), REST, Note(659, 0.25), REST) * 2,
    "outbreak": (Note(1319, 0.09), REST) * 3,
    "won": (Note(523, 0.12), REST, Note(659, 0.12), REST, Note(784, 0.12), REST, Note(1047, 0.6)),
    "lost": (Note(587, 0.3), REST, Note(523, 0.3), REST, Note(392, 0.9)),
    "test": (Note(880, 0.12),),
}


def cue_for(snapshot: Snapshot) -> Cue | None:
    return narration.cue_for(snapshot.kind, snapshot.state, snapshot.latest.effects)


class Signals:
    """A part that is absent, busy or failing is left out, and the game goes on."""

    def __init__(self, board: Board, factory: PinFactory, words: Words) -> None:
        self._buzzer = _claim(
            partial(PWMOutputDevice, frequency=None), board.buzzer_pin, factory, words
        )
        self._led = _claim(LED, board.led_pin, factory, words)
        self._notes: deque[Note] = deque()
        self._audible = False
        self.deadline: float | None = None

    def start(self, cue: Cue, now: float, *, audible: bool) -> None:
        """Replaces any tune under way. The first note sounds at the next `advance`."""
        if self._buzzer is not None or self._led is not None:
            self._notes, self._audible, self.deadline = deque(TUNES[cue]), audible, now

    def advance(self, now: float) -> None:
        if self.deadline is None or now < self.deadline:
            return
        note = self._notes.popleft() if self._notes else None
        self.deadline = now + note.seconds if note else None
        try:
            self._sound(note.hertz if note else 0)
        except Exception:  # lgpio's error class derives from nothing narrower.
            log.exception("The buzzer or the LED failed")

    def close(self) -> None:
        parts, self._buzzer, self._led = (self._buzzer, self._led), None, None
        for part in parts:
            if part is not None:
                part.close()

    def _sound(self, hertz: int) -> None:
        if self._led is not None:
            self._led.value = hertz > 0
        if self._buzzer is None:
            return
        if hertz and self._audible:
            self._buzzer.frequency = hertz
            self._buzzer.value = 0.5
        else:
            # PWM is timed in software, and would go on waking the processor in silence.
            self._buzzer.frequency = None
            self._buzzer.value = 0


def _claim(device: Any, pin: int | None, factory: PinFactory, words: Words) -> Any:
    if pin is None:
        return None
    try:
        with claiming(pin, words):
            return device(pin, pin_factory=factory)
    except HardwareError as error:
        log.warning("%s", error)
        return None
