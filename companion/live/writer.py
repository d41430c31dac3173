"""The only writer. Nothing is published before it is on disk."""

import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self, TypeVar

from companion.errors import Phrase
from companion.live import bookmark, habits
from companion.live.decks import Decks
from companion.live.entry import Game, Snapshot, Source
from companion.live.errors import (
    DamagedData,
    DataInUse,
    NewerFormat,
    NoGame,
    StaleRevision,
    StorageError,
)
from companion.live.folder import DataFolder
from companion.live.log import Log
from companion.live.odds_desk import OddsDesk
from companion.live.store import Store
from companion.narration import Habits, Narration, gone_on
from companion.rules import State
from companion.values import replace

logger = logging.getLogger(__name__)
Subscriber = Callable[[Snapshot], None]
PaceWatcher = Callable[[Snapshot, Source], None]
Listener = TypeVar("Listener")
NO_GAME_YET = Phrase("There is no game yet. Start one first.")


class Writer:
    """Opens the games in a data folder and resumes the last one. Safe from any thread.

    A `patient` one puts up with a folder that it cannot write: it shows what it can read, and
    tries again at each change.
    """

    def __init__(self, folder: Path, *, patient: bool = False) -> None:
        self._lock = threading.RLock()
        self._subscribers: list[Subscriber] = []
        self._pace_watchers: list[PaceWatcher] = []
        self._folder = DataFolder(folder)
        self._log: Log | None = None
        self._snapshot: Snapshot | None = None
        self._closed = False
        self.habits = habits.read(folder)
        self._habit_changes = self._history_changes = 0
        self.decks = Decks(folder, self._lock, self._in_play, self._history_changed)
        self.odds = OddsDesk(self.current)
        self.trouble: StorageError | None = None
        try:
            current = self._folder.open()
        except StorageError as error:
            if not patient or isinstance(error, DataInUse | NewerFormat):
                self._folder.close()
                raise
            self.trouble, current = error, self._folder.open_to_read()
        if current:
            self._publish(current)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._folder.close()

    @property
    def snapshot(self) -> Snapshot | None:
        """None until the first game starts. It shows no private hand, and never waits."""
        return self._snapshot

    @property
    def set_aside(self) -> Path | None:
        """Where a damaged database was moved to, if one was."""
        return self._folder.set_aside

    def current(self, token: str | None = None) -> Snapshot:
        """The snapshot, with the hands of this token's seats. Raises NoGame."""
        return self._seen(None).snapshot(token)

    def subscribe(self, subscriber: Subscriber) -> Callable[[], None]:
        """Calls back in the writer's thread after each change. Returns the way to stop."""
        return self._listen(self._subscribers, subscriber)

    def watch_pace(self, watcher: PaceWatcher) -> Callable[[], None]:
        """The same for going on, a new habit and a changed history: the revision stays."""
        return self._listen(self._pace_watchers, watcher)

    def go_on(self, source: Source, revision: int | None = None, to: int | None = None) -> Snapshot:
        """Moves every screen past what is on show, or only as far as the beat `to`."""
        with self._lock:
            log = self._seen(revision)
            narration = gone_on(log.narration, log.last.state, to)
            if narration.at == log.narration.at:
                return log.snapshot()
            snapshot = self._adopt(replace(log, narration=narration))
            _tell_each(self._pace_watchers, snapshot, source)
            return snapshot

    def keep_habits(self, wanted: Habits, source: Source) -> None:
        """Every screen follows them at once. The game in play keeps its own questions."""
        with self._lock:
            if wanted == self.habits:
                return
            habits.keep(self._folder.path, wanted)
            self.habits, self._habit_changes = wanted, self._habit_changes + 1
            if self._log:
                _tell_each(self._pace_watchers, self._adopt(self._log), source)

    def reconnect(self) -> bool:
        """Tries again to open a folder that could not be written at the start."""
        with self._lock, suppress(StorageError):
            self._open()
        return self._folder.writable

    def _in_play(self) -> tuple[Game, State] | None:
        return (self._log.game, self._log.last.state) if self._log else None

    def _history_changed(self) -> None:
        self._history_changes += 1
        if self._log:
            _tell_each(self._pace_watchers, self._adopt(self._log), "phone")

    def _listen(self, listeners: list[Listener], listener: Listener) -> Callable[[], None]:
        with self._lock:
            listeners.append(listener)

        def stop() -> None:
            with self._lock, suppress(ValueError):
                listeners.remove(listener)

        return stop

    def _seen(self, revision: int | None) -> Log:
        if self._log is None:
            raise NoGame(NO_GAME_YET)
        if revision is not None and revision != self._log.last.revision:
            raise StaleRevision(self._log.last.revision)
        return self._log

    def _next(self) -> int:
        return self._log.last.revision + 1 if self._log else 1

    def _open(self) -> None:
        if self._folder.writable or self._closed:
            return
        current = self._folder.open()
        self.trouble = None
        if current is None:
            self._carry_over()
        elif self._log is None or current.last != self._log.last:
            self._publish(current)

    def _write(self, change: Callable[[Store], Log]) -> Snapshot:
        self.odds.give_way()
        with self._lock:
            try:
                self._open()
                try:
                    log = change(self._folder.store)
                except DamagedData as damage:
                    self._folder.start_afresh(damage)
                    self._carry_over()
                    raise
            except StorageError as error:
                self.trouble = None if isinstance(error, DamagedData) else error
                raise
            self.trouble = None
            return self._publish(log)

    def _carry_over(self) -> None:
        """Puts the game in play into a fresh database. Only its undo history stays behind."""
        if log := self._log:
            # Until it is stored, the next change must come back here rather than append.
            self._folder.writable = False
            fresh = Log.begin(
                self._folder.store, log.game, log.last.state, self._next(), "panel", kind="resume"
            )
            self._folder.writable = True
            self._publish(fresh)

    def _publish(self, log: Log) -> Snapshot:
        if log.narration.revision != log.last.revision:
            log = self._narrated(log)
        snapshot = self._adopt(log)
        _tell_each(self._subscribers, snapshot)
        return snapshot

    def _narrated(self, log: Log) -> Log:
        if self._log is None and (kept := bookmark.find(self._folder.path, log.last)):
            return replace(log, narration=kept)
        try:
            return log.narrated(self._log, self.habits)
        except Exception:
            # The change is on disk, and the screens can still say where the game stands.
            logger.exception("The narration failed")
            return replace(log, narration=Narration(log.last.revision))

    def _adopt(self, log: Log) -> Snapshot:
        told = replace(log.narration, habits=self.habits)
        old, changes = self._log, self._history_changes
        if old and old.game.id == log.game.id and old.history_changes == changes:
            campaign = old.campaign
        else:
            found = self.decks.members().get(log.game.key)
            campaign = found.id if found else None
        log = replace(log, narration=told, habit_changes=self._habit_changes)
        log = replace(log, history_changes=changes, campaign=campaign)
        if self._folder.writable:
            bookmark.keep(self._folder.path, log.last, log.narration)
        snapshot = log.snapshot()
        self._log, self._snapshot = log, snapshot
        return snapshot


def _tell_each(listeners: Sequence[Callable[..., None]], *news: object) -> None:
    for listener in tuple(listeners):
        try:
            listener(*news)
        except Exception:
            # It has happened, and the others must still hear of it.
            logger.exception("A subscriber failed")
