"""Those who hear of each snapshot."""

import logging
from collections.abc import Callable
from contextlib import suppress

from companion.live.snapshot import Snapshot

log = logging.getLogger(__name__)
Subscriber = Callable[[Snapshot], None]


class Subscribers:
    def __init__(self) -> None:
        self._all: list[Subscriber] = []

    def add(self, subscriber: Subscriber) -> Callable[[], None]:
        """Returns the way to stop."""
        self._all.append(subscriber)

        def stop() -> None:
            with suppress(ValueError):
                self._all.remove(subscriber)

        return stop

    def tell(self, snapshot: Snapshot) -> None:
        for subscriber in tuple(self._all):
            try:
                subscriber(snapshot)
            except Exception:
                # It has happened, and the others must still hear of it.
                log.exception("A subscriber failed")
