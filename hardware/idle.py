"""Dims the display, then switches it off, because a still picture burns into an OLED."""

BRIGHT = 207
DIM = 16
DIM_AFTER = 2 * 60.0
SLEEP_AFTER = 20 * 60.0


class Idle:
    def __init__(self, now: float) -> None:
        self.wake(now)

    def wake(self, now: float) -> None:
        self._since = now
        self.brightness: int | None = BRIGHT

    @property
    def asleep(self) -> bool:
        return self.brightness is None

    @property
    def deadline(self) -> float | None:
        if self.asleep:
            return None
        return self._since + (SLEEP_AFTER if self.brightness == DIM else DIM_AFTER)

    def advance(self, now: float) -> None:
        if now >= self._since + SLEEP_AFTER:
            self.brightness = None
        elif now >= self._since + DIM_AFTER:
            self.brightness = DIM
