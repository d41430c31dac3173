"""The SQLite file: opening it, holding it alone, and turning its errors into ours."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from companion.live.errors import DamagedData, DataInUse, NewerFormat, StorageError

FORMAT = 1
FILE_NAME = "games.sqlite3"
LOCK_NAME = "daemon.lock"
SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    format INTEGER NOT NULL,
    box TEXT NOT NULL,
    new_game TEXT NOT NULL,
    secret BLOB NOT NULL
);
CREATE TABLE entries (
    revision INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games (id),
    format INTEGER NOT NULL,
    kind TEXT NOT NULL,
    source TEXT NOT NULL,
    at TEXT NOT NULL,
    head INTEGER NOT NULL,
    tip INTEGER NOT NULL,
    parent INTEGER,
    commands TEXT NOT NULL,
    effects TEXT NOT NULL,
    state TEXT NOT NULL
);
CREATE INDEX entries_by_game ON entries (game);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


def hold_folder(folder: Path) -> sqlite3.Connection:
    """Keeps other daemons out until it is closed or the process dies.

    The lock is on a file of its own, so that a backup can still read the games.
    """
    with storage_errors(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = _connect(folder / LOCK_NAME)
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            lock.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise DataInUse(f"Another pandemic-companion is using {folder}.") from None
            raise
        return lock


def open_database(folder: Path) -> sqlite3.Connection:
    with storage_errors(folder):
        connection = _connect(folder / FILE_NAME)
        try:
            version = connection.execute("PRAGMA user_version").fetchone()[0]
            check_format(version)
            connection.execute("PRAGMA journal_mode = WAL")
            # Anything less can lose the last presses in a power cut.
            connection.execute("PRAGMA synchronous = FULL")
            if version == 0:
                connection.executescript(SCHEMA)
        except BaseException:
            connection.close()
            raise
        return connection


def check_format(version: int) -> None:
    if version > FORMAT:
        raise NewerFormat(
            f"The saved games are in format {version}, from a newer pandemic-companion. "
            f"This one reads up to format {FORMAT}: please upgrade."
        )


@contextmanager
def storage_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if primary_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise DamagedData(f"The saved games in {folder} are damaged: {error}.") from error
        raise StorageError(f"Cannot save games in {folder}: {error}.") from error
    except msgspec.DecodeError as error:
        raise DamagedData(f"The saved games in {folder} are damaged: {error}.") from error
    except OSError as error:
        raise StorageError(f"Cannot save games in {folder}: {error.strerror}.") from error


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    return connection
