"""The data folder, through a full or read-only disk, a damaged database and an older format."""

import logging
import shutil
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from companion.errors import Phrase, StorageError
from companion.storage import bookmark, database
from companion.storage.backups import rotation
from companion.storage.database import FILE_NAME, FORMAT, storage_errors
from companion.storage.errors import DamagedData
from companion.storage.migrations import side_files
from companion.storage.model import Recovery
from companion.storage.recovery import checks
from companion.storage.store import Store
from companion.values import replace

log = logging.getLogger(__name__)
# A larger file is checked once the table is idle, so that the start stays quick.
CHECKED_AT_THE_START = 1024 * 1024


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.store = _empty_store(path)
        self.writable = False
        self.recovery: Recovery | None = None
        self.is_checked = False
        self._file = path / FILE_NAME
        # A new database is built under the first name, and has the second once it is whole.
        self._draft, self._ready = path / "games.draft", path / "games.ready"
        self._lock: sqlite3.Connection | None = None

    def open(self) -> None:
        """Opens it for writing, converted or mended if need be. A failure leaves it as it was."""
        if self._lock is None:
            self._lock = database.hold_folder(self.path)
            # What a kill left of a backup or a restore.
            for draft in (*self.path.glob(".draft-*"), *self.path.glob("backups/.draft-*")):
                shutil.rmtree(draft, ignore_errors=True)
        try:
            with storage_errors(self.path):
                self._finish_swap()
                if not self._is_usable():
                    self._replace(None)
            self._open_to_write()
        except DamagedData as damage:
            self.recover(damage)

    def open_to_read(self) -> None:
        """So that the games can at least be shown. What needs rebuilding is rebuilt in memory."""
        with suppress(StorageError), storage_errors(self.path):
            try:
                if self._is_usable():
                    self._use(database.open_to_read(self._file, alone=True))
                    return
                damage = None
            except DamagedData as found:
                damage = found
            self._rebuild(connection := database.create(None), damage)
            connection.execute("PRAGMA query_only = ON")
            self._use(connection)

    def recover(self, damage: DamagedData) -> None:
        """Saves all that it can into a new database, and sets the damaged one aside."""
        if self.writable:
            self._let_go()
        with storage_errors(self.path):
            self._replace(damage)
        self._open_to_write()

    def close(self) -> None:
        self.store.close()
        self.writable = False
        if self._lock:
            self._lock.close()

    def _is_usable(self) -> bool:
        """False if it has yet to be made, or is of an earlier format. Raises DamagedData."""
        side_files.check(self.path)
        if not self._file.exists():
            if rotation.backups(self.path):
                raise database.damaged(self.path, Phrase("the file is missing"))
            return False
        checks.check_header(self._file)
        # A backup that someone has put in the games' place may well be behind the bookmark.
        was_in_use = checks.read_header(self._file)[18] == 2
        with closing(database.open_to_read(self._file, alone=True)) as connection:
            found = checks.check_format(connection, self.path)
            checks.check_reaches(connection, self.path, was_in_use * bookmark.revision(self.path))
            self.is_checked = self._file.stat().st_size <= CHECKED_AT_THE_START
            # A draft that is still there was cut off in the middle of a salvage.
            if self.is_checked or self._draft.exists() or found != FORMAT:
                checks.check_whole(connection, self.path)
        return found == FORMAT

    def _replace(self, damage: DamagedData | None) -> None:
        """A kill at any point leaves the old database, or a whole new one."""
        try:
            with closing(database.create(self._draft)) as connection:
                recovery = self._rebuild(connection, damage)
            database.sync(self._draft)
        except (StorageError, OSError, sqlite3.Error):
            with suppress(OSError):
                self._draft.unlink()
            raise
        is_damaged = damage or recovery.lost_anything
        self._let_go()
        self._draft.rename(self._ready)
        kept = self._finish_swap("damaged" if is_damaged else "earlier-format")
        if is_damaged:
            self.recovery = replace(recovery, kept=kept)
            damage = damage or database.damaged(self.path, Phrase("a row fails its check"))
            log.warning("%s%s", damage, f" The file is kept in {kept}." if kept else "")
        elif kept and (kept / FILE_NAME).exists():
            # Opening it takes its log in, so that the one file is enough to go back with.
            with suppress(sqlite3.Error):
                database.open_copy(kept / FILE_NAME).close()

    def _rebuild(self, connection: sqlite3.Connection, damage: DamagedData | None) -> Recovery:
        if not (damage or self._file.exists() or side_files.read(self.path)):
            return Recovery(0)
        # Few tables ever need it, and memory is short.
        from companion.storage.recovery.salvage import rebuild_folder

        return rebuild_folder(Store(self.path, connection), self.path, is_damaged=bool(damage))

    def _finish_swap(self, why: str = "set-aside") -> Path | None:
        """Puts a whole new database in the old one's place. Returns where that one is kept."""
        if not self._ready.exists():
            return None
        database.sync(self.path)
        with closing(database.open_to_read(self._ready)) as ready:
            old = [*side_files.moved(self.path, Store(self.path, ready))]
        # The main file goes last: a fresh one must never meet the old one's log.
        old += sorted(self.path.glob(f"{FILE_NAME}*"), reverse=True)
        names = (self.path / f"{why}-{number}" for number in count(1))
        kept = next(name for name in names if not name.exists())
        for path in old:
            (target := kept / path.relative_to(self.path)).parent.mkdir(parents=True, exist_ok=True)
            path.rename(target)
        self._ready.rename(self._file)
        database.sync(self.path)
        self.is_checked = True
        return kept if old else None

    def _open_to_write(self) -> None:
        store = Store(self.path, connection := database.open_database(self.path))
        with storage_errors(self.path), database.closed_on_failure(connection):
            self._draft.unlink(missing_ok=True)
            bookmark.forget_after(self.path, store.last_revision())
        self._use(connection)
        self.writable = True

    def _use(self, connection: sqlite3.Connection) -> None:
        self.store.close()
        self.store, self.writable = Store(self.path, connection), False

    def _let_go(self) -> None:
        self._use(_empty_store(self.path).connection)


def _empty_store(folder: Path) -> Store:
    """Stands in while the folder cannot be read."""
    (connection := database.create(None)).execute("PRAGMA query_only = ON")
    return Store(folder, connection)
