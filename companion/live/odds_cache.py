"""Works out the live game's odds once a revision, and never at the expense of a press."""

import contextlib
import math
import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from companion.live.snapshot import Snapshot
from companion.odds import Advice, LookAhead, Odds, advice, card_odds, look_ahead, odds
from companion.rules import State

# The longest that odds wait for a press to reach the disk and the display.
PAUSE_SECONDS = 0.03
# A caller is answered in the end, however fast the game moves.
MOST_RESTARTS = 3

Result = TypeVar("Result")
Checkpoint = Callable[[], None]


class _Superseded(Exception):
    pass


class _Job(Generic[Result]):
    def __init__(self, work: Callable[[State, Checkpoint], Result]) -> None:
        self.work = work
        self.lock = threading.Lock()
        self.done: tuple[int, Result] | None = None


class OddsCache:
    def __init__(self, current: Callable[[], Snapshot]) -> None:
        self._current = current
        self._odds = _Job(odds)
        self._card_odds = _Job(lambda state, _wait: card_odds(state))
        self._look_ahead = _Job(look_ahead)
        self._advice = _Job(advice)
        self._calm = threading.Event()
        self._pressed_at = -math.inf

    def odds(self) -> tuple[int, Odds]:
        """The current revision and its odds. It takes the caller's time, and nobody else's."""
        return self._run(self._odds)

    def card_odds(self) -> tuple[int, Odds]:
        return self._run(self._card_odds)

    def card_odds_at(self, snapshot: Snapshot) -> Odds:
        """For the panel, whose press is waiting: it neither pauses nor queues behind a phone."""
        done = self._card_odds.done
        if done is None or done[0] != snapshot.revision:
            done = self._card_odds.done = snapshot.revision, card_odds(snapshot.state)
        return done[1]

    def look_ahead(self) -> tuple[int, LookAhead]:
        return self._run(self._look_ahead)

    def advice(self) -> tuple[int, Advice]:
        return self._run(self._advice)

    def ready(self, revision: int) -> Odds | None:
        """Never waits. If they are not ready, they are started on another thread."""
        done = self._odds.done
        if done and done[0] == revision:
            return done[1]
        if not self._odds.lock.locked():
            starter = threading.Timer(PAUSE_SECONDS, self.odds)
            starter.daemon = True
            starter.start()
        return None

    def give_way(self) -> None:
        """Says that a press is on its way. Python runs one thread at a time, so odds must pause."""
        self._pressed_at = time.monotonic()
        self._calm.clear()

    def go_on(self) -> None:
        """Says that the press has been drawn, or has come to nothing."""
        self._calm.set()

    def _run(self, job: _Job[Result]) -> tuple[int, Result]:
        with job.lock:
            for restarts in range(MOST_RESTARTS + 1):
                self.wait_for_press()
                snapshot = self._current()
                if job.done and job.done[0] == snapshot.revision:
                    break
                revision = snapshot.revision if restarts < MOST_RESTARTS else None
                with contextlib.suppress(_Superseded):
                    job.done = (
                        snapshot.revision,
                        job.work(snapshot.state, self._checkpoint(revision)),
                    )
                    break
            assert job.done is not None
            return job.done

    def wait_for_press(self) -> None:
        if not self._calm.is_set():
            self._calm.wait(self._pressed_at + PAUSE_SECONDS - time.monotonic())

    def _checkpoint(self, revision: int | None) -> Checkpoint:
        def checkpoint() -> None:
            self.wait_for_press()
            # Asked every time, since a slow disk can outlast the pause.
            if revision not in (None, self._current().revision):
                raise _Superseded

        return checkpoint
