"""The only writer. Nothing is published before it is on disk."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self, TypeVar

from companion.errors import CompanionError, Phrase
from companion.live import habits
from companion.live.boxes import Decks
from companion.live.log import Log
from companion.live.odds_cache import OddsCache
from companion.live.upkeep import Upkeep
from companion.narration import Habits, Narration, gone_back, gone_on
from companion.rules import State
from companion.storage import bookmark
from companion.storage.backups import rotation
from companion.storage.errors import (
    DamagedData,
    DataInUse,
    NewerFormat,
    NoGame,
    StaleRevision,
    StorageError,
)
from companion.storage.folder import DataFolder
from companion.storage.model import Game, Recovery, Snapshot, Source
from companion.storage.store import Store
from companion.values import replace

logger = logging.getLogger(__name__)
Subscriber = Callable[[Snapshot], None]
PaceWatcher = Callable[[Snapshot, Source], None]
Listener = TypeVar("Listener")
NO_GAME_YET = Phrase("There is no game yet. Start one first.")


class _Closing(CompanionError):
    pass


class Writer:
    """Opens the games in a data folder and resumes the last one. Safe from any thread.

    A `patient` one puts up with a folder that it cannot write: it shows what it can read, and
    tries again at each change.
    """

    def __init__(self, folder: Path, *, patient: bool = False) -> None:
        self._lock = threading.RLock()
        self._hurried: int | None = None
        self._subscribers: list[Subscriber] = []
        self._pace_watchers: list[PaceWatcher] = []
        self.folder, self._folder = folder, DataFolder(folder)
        self._log: Log | None = None
        self._snapshot: Snapshot | None = None
        self._closed = False
        self.habits = habits.read(folder)
        self._habit_changes = self._history_changes = 0
        self.decks = Decks(folder, self._lock, self._in_play, self._history_changed)
        self.odds = OddsCache(self.current)
        self.trouble: StorageError | None = None
        self._upkeep, self._backup_due = Upkeep(self.tidy), False
        self._told_of: Recovery | None = None
        self._tidying = threading.Lock()
        try:
            current = self._folder.open()
        except StorageError as error:
            if not patient or isinstance(error, DataInUse | NewerFormat):
                self._folder.close()
                raise
            self.trouble, current = error, self._folder.open_to_read()
        if current:
            self._publish(current)
            # Making one also checks a file that was too large to check just now.
            is_safe = self._folder.is_checked and self._folder.is_backed_up()
            self._backup_due = not is_safe or bool(self.recovery)
            self._upkeep.when_idle()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._closed = True
        self._upkeep.close()
        with self._lock:
            self._folder.close()

    @property
    def snapshot(self) -> Snapshot | None:
        """None until the first game starts. It shows no private hand, and never waits."""
        return self._snapshot

    @property
    def set_aside(self) -> Path | None:
        """Where a damaged database was moved to, if one was."""
        return self.recovery.kept if self.recovery else None

    @property
    def recovery(self) -> Recovery | None:
        """What came of the last damage that was found since the start."""
        return self._folder.recovery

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
        return self._pace(source, revision, lambda log: gone_on(log.narration, log.last.state, to))

    def go_back(self, source: Source, revision: int | None = None) -> Snapshot:
        """Takes the last going on back, on every screen."""
        return self._pace(source, revision, lambda log: gone_back(log.narration))

    def keep_habits(self, wanted: Habits, source: Source) -> None:
        """Every screen follows them at once."""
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

    def tidy(self) -> None:
        """Empties the write-ahead log, and makes a backup if one is due. Idleness calls it."""
        from companion.storage.backups.saving import write_own

        with self._tidying, suppress(_Closing):
            try:
                with self._lock:
                    if self._closed or not self._folder.writable:
                        return
                    self._folder.store.checkpoint()
                    is_due, self._backup_due = self._backup_due, False
                if is_due:
                    folder = self._folder.path
                    rotation.rotate(folder, lambda path: write_own(folder, path, self._pause))
            except DamagedData as damage:
                with self._lock, suppress(StorageError):
                    self._recover(damage)
            except (StorageError, OSError) as error:
                logger.warning("No backup was made: %s", error)

    def _pace(
        self, source: Source, revision: int | None, moved: Callable[[Log], Narration]
    ) -> Snapshot:
        with self._lock:
            log = self._seen(revision)
            if (narration := moved(log)).moves == log.narration.moves:
                return log.snapshot()
            snapshot = self._adopt(replace(log, narration=narration))
            _tell_each(self._pace_watchers, snapshot, source)
            return snapshot

    def _pause(self) -> None:
        """Between the steps of long work, without the lock."""
        if self._closed:
            raise _Closing(Phrase("The companion is stopping."))
        if self._hurried != threading.get_ident():
            self.odds.wait_for_press()

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """For reads that a press waits on: they make way neither for it nor for other plays."""
        with self._lock:
            earlier, self._hurried = self._hurried, threading.get_ident()
            try:
                yield
            finally:
                self._hurried = earlier

    def _in_play(self) -> tuple[Game, State] | None:
        return (self._log.game, self._log.last.state) if self._log else None

    def _history_changed(self) -> None:
        self._history_changes += 1
        self._backup_due = True
        self._upkeep.when_idle()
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
        self._go_on_from(current)

    def _write(self, change: Callable[[Store], Log]) -> Snapshot:
        self.odds.give_way()
        with self._lock:
            try:
                self._open()
                try:
                    log = change(self._folder.store)
                except DamagedData as damage:
                    self._recover(damage)
                    raise
            except StorageError as error:
                self.trouble = None if isinstance(error, DamagedData) else error
                raise
            self.trouble, old = None, self._log
            if old and old.game.id != log.game.id:
                self._told_of = self.recovery
            # Backups are made between games.
            ended = log.last.state.outcome and not (old and old.last.state.outcome)
            self._backup_due |= bool(ended or (old and old.game.id != log.game.id))
            snapshot = self._publish(log)
            self._upkeep.when_idle()
            return snapshot

    def _recover(self, damage: DamagedData) -> None:
        if self._closed or not self._folder.writable:
            raise damage
        current = self._folder.recover(damage)
        if self._log and (recovery := self._folder.recovery):
            self._folder.recovery = replace(recovery, went_back=False)
        self._go_on_from(current)
        self._history_changed()

    def _go_on_from(self, current: Log | None) -> None:
        """From what a database that was just opened holds; or from memory, if that has more."""
        old = self._log
        if old and (current is None or current.last.revision < old.last.revision):
            # Until it is stored, the next change must come back here rather than append.
            self._folder.writable = False
            current = old.stored_again(self._folder.store, self._next())
            self._folder.writable = True
        if old and current and current.last.revision == old.last.revision:
            self._adopt(replace(current, narration=old.narration))
        elif current:
            self._publish(current)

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
        recovery = None if self.recovery is self._told_of else self.recovery
        log = replace(log, history_changes=changes, campaign=campaign, recovery=recovery)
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
