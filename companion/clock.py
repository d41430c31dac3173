"""The time of day. A Pi has no clock of its own, so without a network it has to be told."""

import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

NETWORK_TIME = Path("/run/systemd/timesync/synchronized")


class Clock:
    def __init__(self) -> None:
        # The daemon sets this on a Pi. Any other machine knows the time.
        self.may_be_behind = False
        # The latest time that it was told, counted back to when `time.monotonic` was 0.
        self._told = datetime.fromtimestamp(0, UTC)

    def now(self) -> datetime:
        if not self.may_be_behind or NETWORK_TIME.exists():
            return datetime.now(UTC)
        return max(datetime.now(UTC), self._told + timedelta(seconds=time.monotonic()))

    def not_before(self, moment: datetime) -> None:
        self._told = max(self._told, moment - timedelta(seconds=time.monotonic()))


CLOCK = Clock()
