"""The only writer. It holds the lock, and publishes nothing before it is on disk."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from companion.errors import CompanionError, Phrase, StorageError
from companion.live import deals, privacy
from companion.live.log import Log
from companion.live.odds_cache import OddsCache
from companion.live.snapshot import Snapshot
from companion.live.subscribers import Subscribers
from companion.narration import Habits, Narration
from companion.storage import bookmark
from companion.storage.errors import DamagedData, DataInUse, NewerFormat, NoGame
from companion.storage.folder import DataFolder
from companion.storage.model import Recovery, Source
from companion.storage.store import Store
from companion.values import replace

logger = logging.getLogger(__name__)
Result = TypeVar("Result")
NO_GAME_YET = Phrase("There is no game yet. Start one first.")


class StaleRevision(CompanionError):
    def __init__(self, current: int) -> None:
        super().__init__(f"The game has moved on to revision {current}.")
        self.current = current


class Closing(CompanionError):
    pass


class _Published(NamedTuple):
    log: Log
    # With every hand, and with no private one.
    whole: Snapshot
    public: Snapshot


class Writer:
    def __init__(self, path: Path, *, patient: bool) -> None:
        self.lock = threading.RLock()
        self.folder = DataFolder(path)
        self.subscribers = Subscribers()
        self.odds = OddsCache(self.current)
        self.habits = Habits()
        # Why the last write failed, if it did.
        self.trouble: StorageError | None = None
        self.backup_failed = False
        self.closed = False
        self.after_write: Callable[[], None] = lambda: None
        self._now: _Published | None = None
        self._habit_changes = self._history_changes = 0
        self._told_of: Recovery | None = None
        self._hurried: int | None = None
        try:
            self.open()
        except StorageError as error:
            if not patient or isinstance(error, DataInUse | NewerFormat):
                self.folder.close()
                raise
            self.trouble = error
            self.folder.open_to_read()
            with suppress(StorageError):
                self._load()

    @property
    def log(self) -> Log | None:
        return self._now.log if self._now else None

    @property
    def snapshot(self) -> Snapshot | None:
        return self._now.public if self._now else None

    def current(self, token: str | None = None) -> Snapshot:
        if (now := self._now) is None:
            raise NoGame(NO_GAME_YET)
        return privacy.visible_snapshot(now.whole, now.log.game.seats_of(token))

    def log_at(self, revision: int | None = None) -> Log:
        """The game in play. Raises StaleRevision if it is not at the revision given."""
        if (log := self.log) is None:
            raise NoGame(NO_GAME_YET)
        if revision not in (None, log.last.revision):
            raise StaleRevision(log.last.revision)
        return log

    def next_revision(self) -> int:
        return self.log.last.revision + 1 if self.log else 1

    def open(self) -> None:
        """Opens the folder for writing, unless it is open."""
        with self.lock:
            if self.folder.writable or self.closed:
                return
            self.folder.open()
            self.trouble = None
            try:
                self._load()
            except DamagedData as damage:
                self.recover(damage)

    def play(self, change: Callable[[Store], Log]) -> Snapshot:
        """Makes a change to the game in play, or puts another in its place."""
        self.odds.give_way()
        with self.lock:
            log = self._write(change)
            if self.log and self.log.game.id != log.game.id:
                self._told_of = self.folder.recovery
                self.checkpoint()
            return self.publish(log)

    def keep(self, change: Callable[[Store], Result]) -> Result:
        """Makes any other change: to the history, a box or a campaign."""
        with self.lock:
            result = self._write(change)
            self.checkpoint()
            self.history_changed()
            return result

    def keep_habits(self, habits: Habits, source: Source) -> None:
        with self.lock:
            if habits != self.habits:
                self._write(lambda store: store.keep_habits(habits))
                self.habits, self._habit_changes = habits, self._habit_changes + 1
                self.checkpoint()
                if self.log:
                    self.publish(self.log, source)

    def start_over(self, change: Callable[[Store], Log | None]) -> None:
        """For a change after which even a game with the same id may be another."""
        with self.lock:
            log = self._write(change)
            self._history_changes += 1
            self._told_of = self.folder.recovery
            self.habits = self.folder.store.habits() or Habits()
            self.checkpoint()
            if log := log or self.log:
                self.publish(log, "phone")

    def read(self, ask: Callable[[Store], Result]) -> Result:
        """Under the lock. Damage is mended, and then it is asked again."""
        with self.lock:
            return self.mending(ask)

    def mending(self, ask: Callable[[Store], Result]) -> Result:
        """The same for long work, which takes the lock itself, a step at a time."""
        changes = self._history_changes
        try:
            return ask(self.folder.store)
        except StorageError as error:
            with self.lock:
                # Otherwise the games were deleted, restored or mended meanwhile.
                if changes == self._history_changes:
                    if not isinstance(error, DamagedData):
                        raise
                    self.recover(error)
        return ask(self.folder.store)

    def recover(self, damage: DamagedData) -> None:
        with self.lock:
            if self.closed or not self.folder.writable:
                raise damage
            self.folder.recover(damage)
            if self.log and (recovery := self.folder.recovery):
                # What the table has seen is still in memory.
                self.folder.recovery = replace(recovery, went_back=False)
            self._history_changes += 1
            self._load()
            self.after_write()

    def checkpoint(self) -> None:
        """SQLite says nothing of damage to its log, and only a lost play would show otherwise."""
        with self.lock, suppress(StorageError):
            self.folder.store.checkpoint()

    def history_changed(self) -> None:
        with self.lock:
            self._history_changes += 1
            if self.log:
                self.publish(self.log, "phone")

    def publish(self, log: Log, source: Source | None = None) -> Snapshot:
        """Shows a log that is on disk, under the lock. `source` is for a change that is no play."""
        log = replace(log, narration=replace(self._narration(log), habits=self.habits))
        campaign, recovery = self.folder.store.campaign_of(log.game.key), self.folder.recovery
        whole = replace(
            log.snapshot(),
            moved_by=source or log.last.source,
            habit_changes=self._habit_changes,
            history_changes=self._history_changes,
            campaign=campaign.box.id if campaign else None,
            recovery=None if recovery is self._told_of else recovery,
            backup_failed=self.backup_failed,
        )
        if self.folder.writable:
            bookmark.keep(self.folder.path, log.last, log.narration)
        self._now = now = _Published(log, whole, privacy.visible_snapshot(whole, ()))
        self.subscribers.tell(now.public)
        return now.public

    def pause(self) -> None:
        """Lets a press go first. For between the steps of long work, without the lock."""
        if self.closed:
            raise Closing(Phrase("The companion is stopping."))
        if self._hurried != threading.get_ident():
            self.odds.wait_for_press()

    @contextmanager
    def at_once(self) -> Iterator[None]:
        with self.lock:
            earlier, self._hurried = self._hurried, threading.get_ident()
            try:
                yield
            finally:
                self._hurried = earlier

    def _write(self, change: Callable[[Store], Result]) -> Result:
        try:
            self.open()
            try:
                with self.folder.store.transaction():
                    result = change(self.folder.store)
            except DamagedData as damage:
                self.recover(damage)
                raise
        except StorageError as error:
            self.trouble = None if isinstance(error, DamagedData) else error
            raise
        self.trouble = None
        self.after_write()
        return result

    def _load(self) -> None:
        """Goes on from a database that was just opened; or from memory, if that has more."""
        store, old, is_writable = self.folder.store, self.log, self.folder.writable
        try:
            if is_writable:
                deals.replace_withheld(store)
            self.habits = store.habits() or self.habits
            # Damage to one must show now, and not once a play is on disk.
            store.campaigns()
            log = Log.current(store)
            if old and (log is None or log.last.revision < old.last.revision):
                log = old.stored_again(store, self.next_revision())
        except StorageError as error:
            # Until all is stored, the next change must come back here rather than append.
            self.folder.writable &= isinstance(error, DamagedData)
            raise
        if old and log and log.last.revision == old.last.revision:
            log = replace(log, narration=old.narration)
        if log:
            self.publish(log)

    def _narration(self, log: Log) -> Narration:
        if log.narration.revision == log.last.revision:
            return log.narration
        if self.log is None and (kept := bookmark.find(self.folder.path, log.last)):
            return kept
        try:
            return log.narrated(self.log, self.habits).narration
        except Exception:
            # The change is on disk, and the screens can still say where the game stands.
            logger.exception("The narration failed")
            return Narration(log.last.revision)
