"""Dims the display, then switches it off, because a still picture burns into an OLED."""

# The display's contrast, awake and dimmed, at each brightness that players can choose.
CONTRAST = {1: (16, 0), 2: (56, 4), 3: (120, 8), 4: (207, 16)}
DIM_AFTER = 2 * 60.0
SLEEP_AFTER = 20 * 60.0


class Idle:
    def __init__(self, now: float) -> None:
        self.wake(now)

    def wake(self, now: float) -> None:
        self._since = now
        self._dimmed = self.asleep = False

    def contrast(self, brightness: int) -> int | None:
        return None if self.asleep else CONTRAST[brightness][self._dimmed]

    @property
    def deadline(self) -> float | None:
        if self.asleep:
            return None
        return self._since + (SLEEP_AFTER if self._dimmed else DIM_AFTER)

    def advance(self, now: float) -> None:
        self._dimmed = now >= self._since + DIM_AFTER
        self.asleep = now >= self._since + SLEEP_AFTER
