"""The panel's one loop: keys in, through the controller and the live game, pictures out."""

import contextlib
import io
import logging
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from queue import Empty, SimpleQueue

from companion.errors import CompanionError
from companion.live import LiveGame, Snapshot
from companion.text import Words
from hardware.boards import Board
from hardware.buttons import Buttons
from hardware.controller import Controller, Start
from hardware.display import Output, Picture
from hardware.errors import PanelBusy, UnknownKey
from hardware.gestures import Edge, Gestures, Press
from hardware.idle import Idle
from hardware.keys import KEYS, Key
from hardware.screens import Screen, render

log = logging.getLogger(__name__)

PRESS_WITHIN = 5.0
DRAWN_WITHIN = 1.0
PAUSE_AFTER_FAULT = 1.0


class Panel:
    """Owns the buttons and the display that it is given, and closes them."""

    def __init__(
        self,
        live: LiveGame,
        board: Board,
        words: Words,
        buttons: Buttons,
        display: Output,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.board = board
        self._live = live
        self._words = words
        self._buttons = buttons
        self._display = display
        self._clock = clock

        # Other threads only append to these and ring. A SimpleQueue may be rung from a signal.
        self._edges: deque[Edge] = deque()
        self._changes: deque[Snapshot] = deque()
        self._bell: SimpleQueue[None] = SimpleQueue()
        self._stopping = False
        self._watchers: list[Callable[[], None]] = []

        self._lock = threading.Lock()  # Guards everything below.
        self._gestures = Gestures(board)
        self._idle = Idle(clock())
        self._seen_from = -math.inf  # A key that closed earlier was aimed at another screen.
        self._timers_from = -math.inf
        self._revision = -1
        self._owned = contextlib.ExitStack()
        self._owned.callback(live.subscribe(self._on_change))
        self._owned.callback(buttons.close)
        self._owned.callback(display.close)
        self._start_controller()
        self._screen = self._controller.screen()
        self._picture = Picture(render(self._screen), self._idle.brightness)
        display.show(self._picture)
        buttons.listen(self._on_edge)

    @property
    def labels(self) -> Mapping[Key, str]:
        return self.board.labels

    @property
    def screen(self) -> Screen:
        """The description of the current frame."""
        return self._screen

    def frame_png(self) -> bytes:
        """The current frame, even while the display sleeps."""
        png = io.BytesIO()
        self._picture.frame.copy().save(png, "PNG")  # Saving writes to the image's attributes.
        return png.getvalue()

    def watch(self, on_frame: Callable[[], None]) -> None:
        """Calls back, in the panel's thread, whenever the picture changes."""
        self._watchers.append(on_frame)

    def press(self, key: str) -> None:
        """One press from any thread, with no timing guard. Returns once handled and drawn."""
        known = next((name for name in KEYS if name == key), None)
        if known is None:
            raise UnknownKey(
                self._words.say("There is no such key. The keys are: {keys}.", keys=", ".join(KEYS))
            )
        if self._stopping or not self._lock.acquire(timeout=PRESS_WITHIN):
            raise PanelBusy(self._words.say("The panel is not taking presses. Try again."))
        try:
            self._catch_up()
            self._run_timers(self._clock())
            self._idle.wake(self._clock())
            self._handle(Press(known, self._clock()), at_pins=False)
            self._show_before_more_keys()
        finally:
            self._lock.release()
            self._bell.put(None)  # The loop's next deadline may have moved.

    def run(self) -> None:
        """Serves the panel until stop is called, asleep between events and deadlines."""
        while not self._stopping:
            deadline = self.step()
            with contextlib.suppress(Empty):
                self._bell.get(
                    timeout=None if deadline is None else max(0.0, deadline - self._clock())
                )

    def step(self) -> float | None:
        """Handles all that is queued or due, and returns when something next falls due."""
        with self._lock:
            now = self._clock()
            self._catch_up()
            while self._edges:
                self._take_edge(self._edges.popleft())
            self._take_presses(self._gestures.advance(now))
            self._run_timers(now)
            self._idle.advance(now)
            self._show()
            deadlines = (self._gestures.deadline, self._timer_deadline(), self._idle.deadline)
            return min((at for at in deadlines if at is not None), default=None)

    def stop(self) -> None:
        """Makes run return. Safe from any thread and from a signal handler."""
        self._stopping = True
        self._bell.put(None)

    def close(self) -> None:
        """Blanks the display and frees the pins."""
        self.stop()
        self._owned.close()

    def _on_edge(self, switch: Key, closed: bool) -> None:
        self._edges.append(Edge(switch, closed, self._clock()))
        self._bell.put(None)

    def _on_change(self, snapshot: Snapshot) -> None:
        self._changes.append(snapshot)
        self._bell.put(None)

    def _take_edge(self, edge: Edge) -> None:
        presses = self._gestures.feed(edge)
        if edge.closed:
            was_asleep = self._idle.asleep
            self._idle.wake(self._clock())
            if was_asleep:
                self._show_before_more_keys()
                return
        self._take_presses(presses)
        if edge.at < self._seen_from:
            self._gestures.cancel()

    def _take_presses(self, presses: list[Press]) -> None:
        for press in presses:
            self._catch_up()
            if press.at >= self._seen_from:
                self._run_timers(press.at)
                self._handle(press, at_pins=True)
                self._show()

    def _handle(self, press: Press, *, at_pins: bool) -> None:
        with self._surviving():
            request = self._controller.press(press.key, press.at, at_pins=at_pins)
            if request is None:
                return
            try:
                if isinstance(request, Start):
                    self._live.start(request.new_game, "panel")
                else:
                    self._live.play(request.commands, "panel", request.revision)
            except CompanionError as error:
                self._controller.refused(request, error, self._clock())
        self._catch_up()

    def _catch_up(self) -> None:
        """Tells the controller of each change that has reached the disk, the panel's own too."""
        from_elsewhere = False
        while self._changes:
            snapshot = self._changes.popleft()
            from_elsewhere |= snapshot.source != "panel"
            if snapshot.revision > self._revision:
                self._revision = snapshot.revision
                with self._surviving():
                    self._controller.changed(snapshot, self._clock())
        if from_elsewhere:
            self._idle.wake(self._clock())
            self._show_before_more_keys()

    def _timer_deadline(self) -> float | None:
        # A city must not time out from under a finger that is already on Outbreak.
        if self._gestures.deciding or (deadline := self._controller.deadline) is None:
            return None
        return max(deadline, self._timers_from)

    def _run_timers(self, now: float) -> None:
        if (deadline := self._timer_deadline()) is not None and deadline <= now:
            with self._surviving():
                self._controller.tick(now)

    def _show(self) -> None:
        frame = self._picture.frame
        for _attempt in range(2):  # After a fault, the second draws the fresh controller's screen.
            with self._surviving():
                if (screen := self._controller.screen()) != self._screen:
                    frame, self._screen = render(screen), screen
                break
        if frame is not self._picture.frame or self._idle.brightness != self._picture.brightness:
            self._picture = Picture(frame, self._idle.brightness)
            self._display.show(self._picture)
            for on_frame in self._watchers:
                on_frame()

    def _show_before_more_keys(self) -> None:
        """Draws a screen that those at the pins did not expect, and drops what they had begun."""
        self._show()
        self._display.wait_until_drawn(DRAWN_WITHIN)
        self._seen_from = self._clock()
        self._gestures.cancel()

    def _start_controller(self) -> None:
        snapshot = self._live.snapshot
        self._controller = Controller(self.board, self._words, snapshot, self._clock())
        self._revision = -1 if snapshot is None else snapshot.revision

    @contextlib.contextmanager
    def _surviving(self) -> Iterator[None]:
        """A bug costs one press: the controller starts again from the stored game."""
        try:
            yield
        except Exception:
            log.exception("The panel hit a fault, and carries on from the stored game")
            self._timers_from = self._clock() + PAUSE_AFTER_FAULT
            try:
                self._start_controller()
            except Exception:
                log.exception("The controller could not start again")
