"""The data folder, through a full or read-only disk and a damaged database."""

import logging
import sqlite3
from pathlib import Path

from companion.errors import Phrase
from companion.live import database
from companion.live.errors import DamagedData, StorageError
from companion.live.log import Log
from companion.live.store import Store

log = logging.getLogger(__name__)


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.writable = False
        self.set_aside: Path | None = None
        self._lock: sqlite3.Connection | None = None
        self._store: Store | None = None

    @property
    def store(self) -> Store:
        if self._store is None:
            raise StorageError(Phrase("Cannot read the games in {folder}.", folder=self.path))
        return self._store

    def open(self) -> Log | None:
        """Opens it for writing, and gives the current game. A failure leaves it as it was."""
        self._lock = self._lock or database.hold_folder(self.path)
        try:
            current = self._adopt(database.open_database(self.path))
        except DamagedData as error:
            self.start_afresh(error)
            return None
        self.writable = True
        return current

    def open_to_read(self) -> Log | None:
        """The current game, if it can at least be shown."""
        try:
            return self._adopt(database.open_to_read(self.path))
        except StorageError:
            return None

    def start_afresh(self, damage: DamagedData) -> None:
        self._close_store()
        self.set_aside = database.set_aside(self.path)
        log.warning("%s They are kept in %s.", damage, self.set_aside)
        self._adopt(database.open_database(self.path))
        self.writable = True

    def close(self) -> None:
        self._close_store()
        if self._lock:
            self._lock.close()

    def _adopt(self, connection: sqlite3.Connection) -> Log | None:
        store = Store(self.path, connection)
        try:
            game = store.current_game()
            current = Log.read(store, game) if game else None
        except BaseException:
            store.close()
            raise
        self._close_store()
        self._store = store
        return current

    def _close_store(self) -> None:
        if self._store:
            self._store.close()
        self._store, self.writable = None, False
