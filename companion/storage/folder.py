"""The data folder, through a full or read-only disk, a damaged database and an older format."""

import logging
import shutil
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from companion.errors import Phrase
from companion.live import deals
from companion.live.log import Log
from companion.storage import bookmark, database
from companion.storage.backups import rotation
from companion.storage.database import FILE_NAME, FORMAT, storage_errors
from companion.storage.errors import DamagedData, StorageError
from companion.storage.model import Recovery
from companion.storage.recovery import checks as checking
from companion.storage.store import Store
from companion.values import replace

log = logging.getLogger(__name__)
# A larger file is checked once the table is idle, so that the start stays quick.
CHECKED_AT_THE_START = 1024 * 1024


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.writable = False
        self.recovery: Recovery | None = None
        self.is_checked = False
        self._file = path / FILE_NAME
        # A new database is built under the first name, and has the second once it is whole.
        self._draft, self._ready = path / "games.draft", path / "games.ready"
        self._lock: sqlite3.Connection | None = None
        self._store: Store | None = None

    @property
    def store(self) -> Store:
        if self._store is None:
            raise StorageError(Phrase("Cannot read the games in {folder}.", folder=self.path))
        return self._store

    def open(self) -> Log | None:
        """Opens it for writing, and gives the current game. A failure leaves it as it was."""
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
            return self._open_to_write()
        except DamagedData as damage:
            return self.recover(damage)

    def open_to_read(self) -> Log | None:
        """The current game, if it can at least be shown."""
        with suppress(StorageError), storage_errors(self.path):
            try:
                if self._is_usable():
                    return self._adopt(database.open_to_read(self._file, alone=True))
                damage = None
            except DamagedData as found:
                damage = found
            self._rebuild(connection := database.create(None), damage)
            connection.execute("PRAGMA query_only = ON")
            return self._adopt(connection)
        return None

    def recover(self, damage: DamagedData) -> Log | None:
        """Saves all that it can into a new database, and sets the damaged one aside."""
        if self.writable:
            self._close_store()
        with storage_errors(self.path):
            self._replace(damage)
        return self._open_to_write()

    def is_backed_up(self) -> bool:
        """Whether the newest backup reaches as far as the games do."""
        for path in rotation.backups(self.path)[:1]:
            with suppress(StorageError, sqlite3.Error), closing(database.open_to_read(path)) as it:
                return Store(self.path, it).last_revision() == self.store.last_revision()
        return False

    def close(self) -> None:
        self._close_store()
        if self._lock:
            self._lock.close()

    def _is_usable(self) -> bool:
        """False if it has yet to be made, or is of an earlier format. Raises DamagedData."""
        if not self._file.exists():
            if rotation.backups(self.path):
                raise database.damaged(self.path, Phrase("the file is missing"))
            return False
        header = checking.read_header(self._file)
        checking.check_outline(self._file, header)
        with closing(database.open_to_read(self._file, alone=True)) as connection:
            if (found := checking.check_format(connection, self.path)) < checking.FIRST_SEALED:
                checking.check_pages(connection, self.path)
                return False
            last = Store(self.path, connection).last_revision()
            if checking.was_in_use(header) and bookmark.revision(self.path) > last:
                raise database.damaged(self.path, Phrase("the latest plays are missing"))
            # A draft that is still there was cut off in the middle of a salvage.
            self.is_checked = self._file.stat().st_size <= CHECKED_AT_THE_START
            if self.is_checked or self._draft.exists() or found < FORMAT:
                checking.check_rows(connection, self.path)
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
        is_damaged = damage or recovery.shortened or recovery.lost
        self._close_store()
        self._draft.rename(self._ready)
        kept = self._finish_swap("damaged" if is_damaged else "earlier-format")
        if kept and not is_damaged:
            # Opening it takes its log in, so that the one file is enough to go back with.
            with suppress(sqlite3.Error):
                database.open_copy(kept / FILE_NAME).close()
        if is_damaged:
            self.recovery = replace(recovery, kept=kept)
            damage = damage or database.damaged(self.path, Phrase("a row fails its check"))
            log.warning("%s%s", damage, f" The file is kept in {kept}." if kept else "")

    def _rebuild(self, connection: sqlite3.Connection, damage: DamagedData | None) -> Recovery:
        if not (damage or self._file.exists()):
            return Recovery(0)
        # Few tables ever need it, and memory is short.
        from companion.storage.recovery import salvage

        store = Store(self.path, connection)
        if damage:
            sources = salvage.remains(self._file, rotation.backups(self.path))
            recovery = salvage.rebuild(store, sources, bookmark.revision(self.path))
        else:
            with closing(database.open_to_read(self._file, alone=True)) as old:
                recovery = salvage.rebuild(store, [salvage.listed(old)])
        connection.execute("DELETE FROM files")
        return recovery

    def _finish_swap(self, why: str = "set-aside") -> Path | None:
        """Puts a whole new database in the old one's place. Returns where that one is kept."""
        if not self._ready.exists():
            return None
        database.sync(self.path)
        shelf = None
        # The main file goes last: a fresh one must never meet the old one's log.
        if old := sorted(self.path.glob(f"{FILE_NAME}*"), reverse=True):
            names = (self.path / f"{why}-{number}" for number in count(1))
            (shelf := next(it for it in names if not it.exists())).mkdir()
            for path in old:
                path.rename(shelf / path.name)
        self._ready.rename(self._file)
        database.sync(self.path)
        self.is_checked = True
        return shelf

    def _open_to_write(self) -> Log | None:
        store = Store(self.path, connection := database.open_database(self.path))
        with storage_errors(self.path), database.closed_on_failure(connection):
            self._draft.unlink(missing_ok=True)
            bookmark.forget_after(self.path, store.last_revision())
            # A download that was put in place by hand has games with no deal.
            for (game,) in connection.execute("SELECT id FROM games WHERE secret = x''").fetchall():
                store.keep_game(replace(store.game(game), secret=deals.new_secret()))
        current = self._adopt(connection)
        self.writable = True
        return current

    def _adopt(self, connection: sqlite3.Connection) -> Log | None:
        store = Store(self.path, connection)
        with database.closed_on_failure(connection):
            game = store.current_game()
            current = Log.read(store, game) if game else None
        self._close_store()
        self._store = store
        return current

    def _close_store(self) -> None:
        if self._store:
            self._store.close()
        self._store, self.writable = None, False
