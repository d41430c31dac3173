"""Slows down guessing of the table code, one client address at a time."""

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass

FREE_GUESSES = 10
SECONDS_A_GUESS = 6.0
MOST_CLIENTS = 1024


@dataclass
class _Client:
    # When its wrong guesses will all have been forgiven.
    clear_at: float = -math.inf
    proved_code: str | None = None


class RateLimit:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._clients: OrderedDict[str, _Client] = OrderedDict()

    def wait_needed(self, address: str, code: str, *, right: bool) -> int:
        """Records an attempt at `code`. Unless 0, it must be refused for that many seconds.

        A client that must wait is refused even when right, or its guessing would go on at full
        speed. One that has given this code before has nothing to learn, and is never kept out.
        """
        with self._lock:
            client, now = self._client(address), self._clock()
            if right and client.proved_code == code:
                return 0
            wait = client.clear_at - now - (FREE_GUESSES - 1) * SECONDS_A_GUESS
            if wait > 0:
                return math.ceil(wait)
            if right:
                client.proved_code = code
            else:
                client.clear_at = max(client.clear_at, now) + SECONDS_A_GUESS
            return 0

    def _client(self, address: str) -> _Client:
        client = self._clients.setdefault(address, _Client())
        self._clients.move_to_end(address)
        if len(self._clients) > MOST_CLIENTS:
            self._clients.popitem(last=False)
        return client
