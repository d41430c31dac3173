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

from companion.errors import CompanionError, Phrase
from companion.live import LiveGame, Snapshot
from companion.storage.errors import DamagedData, NotAllowed
from companion.storage.model import Recovery
from companion.text import Words
from companion.text.storage import recovery_lines
from hardware.boards import Board
from hardware.buttons import Buttons
from hardware.controller import (
    ChangeHabits,
    Controller,
    GoBack,
    GoOn,
    Keep,
    Play,
    PlayAgain,
    PowerOff,
    Request,
    Resume,
    Rewind,
    Start,
    SwitchHotspot,
)
from hardware.controller.controller import UNGUARDED
from hardware.display import Output, Picture
from hardware.errors import PanelBusy, UnknownKey
from hardware.gestures import HOLD, Edge, Gestures, Press
from hardware.host import Host, NoHost
from hardware.idle import Idle
from hardware.keys import KEYS, Key
from hardware.lookups import lookups_for
from hardware.screens import Screen, lines, render
from hardware.signals import Signals, cue_for
from hardware.voice import Voice

log = logging.getLogger(__name__)

PRESS_WITHIN = 5.0
DRAWN_WITHIN = 1.0
PAUSE_AFTER_FAULT = 1.0


class Panel:
    """Owns the buttons, display, signals and voice that it is given, and closes them."""

    def __init__(
        self,
        live: LiveGame,
        board: Board,
        words: Words,
        buttons: Buttons,
        display: Output,
        signals: Signals,
        host: Host | None = None,
        clock: Callable[[], float] = time.monotonic,
        voice: Voice | None = None,
    ) -> None:
        self.board = board
        self._live = live
        self._words = words
        self._display = display
        self._signals = signals
        self._host = host or NoHost()
        self._clock = clock
        self._voice = voice or Voice(None)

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
        self._reached = _position(None)
        self._told_of: Recovery | None = None
        self._told_of_backup = False
        self._owned = contextlib.ExitStack()
        self._owned.callback(live.subscribe(self._on_change))
        self._owned.callback(buttons.close)
        self._owned.callback(display.close)
        self._owned.callback(signals.close)
        self._owned.callback(self._voice.close)
        self._voice.on_trouble = lambda: self._bell.put(None)
        self._start_controller()
        self._announce_at_start()
        self._screen = self._controller.screen()
        self._note_frame(self._screen)
        self._picture = Picture(render(self._screen), self._contrast)
        display.show(self._picture)
        buttons.listen(self._on_edge)

    @property
    def labels(self) -> Mapping[Key, str]:
        return self.board.labels

    @property
    def hold_seconds(self) -> float:
        return HOLD

    @property
    def screen(self) -> Screen:
        """The description of the current frame."""
        return self._screen

    def frame_png(self) -> bytes:
        """The current frame, even while the display sleeps."""
        png = io.BytesIO()
        self._picture.frame.copy().save(png, "PNG")  # Saving writes to the image's attributes.
        return png.getvalue()

    def describe(self) -> dict[str, object]:
        """The current frame in words, and what a page needs to guard its keys as the pins are."""
        screen, moment, guard, language = self._described
        guards = {key: 0 if key in UNGUARDED else guard for key in KEYS}
        return {"lines": lines(screen), "moment": moment, "guards": guards, "language": language}

    def _note_frame(self, screen: Screen) -> None:
        """In one assignment, since other threads read it."""
        controller = self._controller
        self._described = screen, controller.moment, controller.guard, controller.words.language

    def watch(self, on_frame: Callable[[], None]) -> None:
        """Calls back, in the panel's thread, whenever the picture changes."""
        self._watchers.append(on_frame)

    def press(self, key: str) -> None:
        """One press from any thread, with no timing guard. Returns once handled and drawn."""
        known = next((name for name in KEYS if name == key), None)
        if known is None:
            raise UnknownKey(
                self._controller.words.say(
                    "There is no such key. The keys are: {keys}.", keys=", ".join(KEYS)
                )
            )
        if self._stopping or not self._lock.acquire(timeout=PRESS_WITHIN):
            raise PanelBusy(
                self._controller.words.say("The panel is not taking presses. Try again.")
            )
        try:
            self._catch_up()
            self._run_timers(self._clock())
            self._idle.wake(self._clock())
            self._handle(Press(known, self._clock()), at_pins=False)
            self._show_before_more_keys()
        finally:
            self._lock.release()
            self._bell.put(None)  # The loop's next deadline may have moved.

    def run(self, pulse: Callable[[], None] | None = None, every: float = 10) -> None:
        """Serves the panel until stop is called, asleep between events and deadlines.

        `pulse` is called at least every `every` seconds for as long as the loop keeps turning.
        """
        pulse_due = -math.inf if pulse else math.inf
        while not self._stopping:
            deadline = self.step()
            if pulse and self._clock() >= pulse_due:
                pulse_due = self._clock() + every / 2  # Half, so that a slow step makes none late.
                try:
                    pulse()
                except Exception:
                    log.exception("The pulse failed")
            wait = min(pulse_due, math.inf if deadline is None else deadline) - self._clock()
            with contextlib.suppress(Empty):
                self._bell.get(timeout=None if wait == math.inf else max(0.0, wait))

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
            if not self._edges and not self._changes:
                self._live.odds.go_on()
            self._signals.advance(self._clock())
            deadlines = (
                self._gestures.deadline,
                self._timer_deadline(),
                self._idle.deadline,
                self._signals.deadline,
            )
            return min((at for at in deadlines if at is not None), default=None)

    def announce(self, title: Phrase, message: Phrase | str) -> None:
        """From any thread. It stays over the game until a key is pressed."""
        with self._lock:
            worded = self._controller.words.render
            log.warning("%s", worded(message))
            self._controller.announce(worded(title), worded(message), self._clock())
            self._idle.wake(self._clock())
            self._show_before_more_keys()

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
        self._live.odds.give_way()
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
            closed_at = press.at if at_pins else None
            self._serve(self._controller.press(press.key, self._clock(), closed_at=closed_at))
        self._catch_up()

    def _serve(self, request: Request | None) -> None:
        try:
            match request:
                case Play(commands, revision, whole_step):
                    self._live.play(commands, "panel", revision, whole_step=whole_step)
                case GoOn(revision, to):
                    self._live.go_on("panel", revision, to)
                case GoBack(revision):
                    self._live.go_back("panel", revision)
                case Rewind(revision):
                    self._live.rewind_for_epidemic("panel", revision)
                case Start(new_game):
                    self._live.start(new_game, "panel")
                case ChangeHabits(changes):
                    self._live.change_habits(changes, "panel")
                    self._controller.refresh(self._clock())
                case Resume(game):
                    self._live.resume(game, "panel")
                case PlayAgain(game):
                    self._live.play_again(game, "panel")
                case Keep(preferences):
                    if preferences.sound and not self._host.preferences.sound:
                        self._signals.start("test", self._clock(), audible=True)
                    is_new_volume = preferences.volume != self._host.preferences.volume
                    self._host.keep(preferences)
                    if is_new_volume:
                        self._voice.try_out(self._controller.words)
                    self._controller.refresh(self._clock())
                case SwitchHotspot(wish, leaving) if self._host.hotspot:
                    self._host.hotspot.ask(wish, leaving)
                    self._controller.refresh(self._clock())
                case PowerOff():
                    self._host.power_off()
        except CompanionError as error:
            assert request is not None
            if isinstance(error, DamagedData) and self._live.recovery is not self._told_of:
                # The notice of it says all.
                return self._catch_up()
            self._controller.refused(request, error, self._clock())

    def _catch_up(self) -> None:
        """Tells the controller of each change that has reached the disk, the panel's own too."""
        from_elsewhere = False
        while self._changes:
            snapshot = self._changes.popleft()
            by_phone = snapshot.moved_by == "phone"
            from_elsewhere |= by_phone
            earlier, self._reached = self._reached, max(self._reached, _position(snapshot))
            if self._reached == earlier:
                continue
            if snapshot.revision == earlier[0]:
                with self._surviving():
                    self._controller.went_on(snapshot, self._clock(), by_phone=by_phone)
            else:
                with self._surviving():
                    self._controller.changed(snapshot, self._clock())
                if cue := cue_for(snapshot):
                    self._signals.start(cue, self._clock(), audible=self._host.preferences.sound)
            self._voice.follow(
                snapshot, self._controller.words, fresh=snapshot.revision != earlier[0]
            )
        self._announce_damage()
        self._announce_failed_backup()
        if trouble := self._voice.take_trouble():
            words = self._controller.words
            self._controller.announce(words.say("No voice"), words.render(trouble), self._clock())
            from_elsewhere = True
        if from_elsewhere:
            self._idle.wake(self._clock())
            self._show_before_more_keys()

    def _announce_at_start(self) -> None:
        say, now = self._controller.words.say, self._clock()
        if isinstance(self._live.trouble, NotAllowed):
            why = say("The games belong to another user. See Troubleshooting in the manual.")
            self._controller.announce(say("Cannot save"), why, now)
        elif self._live.trouble:
            why = say("The disk is full or read-only. Until it is fixed, presses are refused.")
            self._controller.announce(say("Cannot save"), why, now)
        self._announce_damage(in_play=False)

    def _announce_damage(self, *, in_play: bool = True) -> None:
        if (recovery := self._live.recovery) is None or recovery is self._told_of:
            return
        self._told_of, words = recovery, self._controller.words
        lines = [words.say("This game goes on. Check the last press.")] * in_play
        what = " ".join([*lines, *recovery_lines(words, recovery)])
        self._controller.announce(words.say("Saved games damaged"), what, self._clock())

    def _announce_failed_backup(self) -> None:
        told, snapshot = self._told_of_backup, self._live.snapshot
        self._told_of_backup = bool(snapshot and snapshot.backup_failed)
        if self._told_of_backup and not told:
            say = self._controller.words.say
            why = say("The game is saved, but its backup failed. The disk may be nearly full.")
            self._controller.announce(say("No backup"), why, self._clock())

    @property
    def _contrast(self) -> int | None:
        return self._idle.contrast(self._host.preferences.brightness)

    def _timer_deadline(self) -> float | None:
        if (deadline := self._controller.deadline) is None:
            return None
        return max(deadline, self._timers_from)

    def _run_timers(self, now: float) -> None:
        if (deadline := self._timer_deadline()) is not None and deadline <= now:
            with self._surviving():
                self._serve(self._controller.tick(now))
            self._catch_up()

    def _show(self) -> None:
        frame = self._picture.frame
        for _attempt in range(2):  # After a fault, the second draws the fresh controller's screen.
            with self._surviving():
                if (screen := self._controller.screen()) != self._screen:
                    frame, self._screen = render(screen), screen
                self._note_frame(screen)
                break
        if frame is not self._picture.frame or self._contrast != self._picture.brightness:
            self._picture = Picture(frame, self._contrast)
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
        lookups = lookups_for(self._live, self._host, self._voice)
        self._controller = Controller(self.board, self._words, snapshot, self._clock(), lookups)
        self._reached = _position(snapshot)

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


def _position(snapshot: Snapshot | None) -> tuple[int, int, int]:
    return snapshot.moment if snapshot else (-1, 0, 0)
