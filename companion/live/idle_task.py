"""Work that waits until the table is idle, on a thread that lives only while there is some."""

import logging
import threading
import time
from collections.abc import Callable

IDLE_SECONDS = 2.0
# A table that never rests still gets its work done.
LONGEST_WAIT = 30.0

log = logging.getLogger(__name__)


class IdleTask:
    def __init__(self, work: Callable[[], None]) -> None:
        self._work = work
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._due: float | None = None
        self._asked_at = 0.0
        self._thread: threading.Thread | None = None

    def schedule(self) -> None:
        """Each call puts it off again."""
        with self._lock:
            now = time.monotonic()
            self._asked_at = now if self._due is None else self._asked_at
            self._due = min(now + IDLE_SECONDS, self._asked_at + LONGEST_WAIT)
            if self._thread is None and not self._closed.is_set():
                self._thread = threading.Thread(target=self._run, name="idle", daemon=True)
                self._thread.start()

    def close(self) -> None:
        self._closed.set()
        if (thread := self._thread) and thread is not threading.current_thread():
            thread.join()

    def _run(self) -> None:
        while True:
            with self._lock:
                if self._due is None or self._closed.is_set():
                    self._thread = None
                    return
                if (wait := self._due - time.monotonic()) <= 0:
                    self._due = None
            if wait > 0:
                self._closed.wait(wait)
                continue
            try:
                self._work()
            except Exception:
                log.exception("The idle task failed")
