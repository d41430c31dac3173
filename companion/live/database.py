"""The SQLite file: opening it, holding it alone, and turning its errors into ours."""

import itertools
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from companion.errors import Phrase
from companion.live.errors import DamagedData, DataInUse, NewerFormat, StorageError
from companion.live.formats import FIRST_FORMAT, NEWEST_FORMAT

FORMAT = NEWEST_FORMAT
FILE_NAME = "games.sqlite3"
LOCK_NAME = "daemon.lock"
# The queries are fixed, so a plain error means that a table or a column has gone.
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    format INTEGER NOT NULL,
    box TEXT NOT NULL,
    new_game TEXT NOT NULL,
    secret BLOB NOT NULL,
    claims TEXT NOT NULL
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
    replaced INTEGER,
    commands TEXT NOT NULL,
    effects TEXT NOT NULL,
    state TEXT NOT NULL
);
CREATE INDEX entries_by_game ON entries (game);
PRAGMA user_version = {FIRST_FORMAT};
COMMIT;
"""


def hold_folder(folder: Path) -> sqlite3.Connection:
    """Keeps other daemons out until it is closed or the process dies.

    The lock is on a file of its own, so that a backup can still read the games.
    """
    with storage_errors(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # The lock holds nothing, so one that a power cut filled with junk is emptied.
        if (folder / LOCK_NAME).exists() and (folder / LOCK_NAME).stat().st_size:
            (folder / LOCK_NAME).write_bytes(b"")
        lock = _connect(folder / LOCK_NAME)
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            lock.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise DataInUse(
                    Phrase("Another pandemic-companion is using {folder}.", folder=folder)
                ) from None
            raise
        return lock


def open_database(folder: Path) -> sqlite3.Connection:
    with storage_errors(folder):
        connection = _connect(folder / FILE_NAME)
        try:
            # A backup holds a lock for a moment when it opens or closes.
            connection.execute("PRAGMA busy_timeout = 1000")
            version = connection.execute("PRAGMA user_version").fetchone()[0]
            check_format(version)
            connection.execute("PRAGMA journal_mode = WAL")
            # Anything less can lose the last presses in a power cut.
            connection.execute("PRAGMA synchronous = FULL")
            # A press reads only the last few pages.
            connection.execute("PRAGMA cache_size = -256")
            if version == 0:
                connection.executescript(SCHEMA)
        except BaseException:
            connection.close()
            raise
        return connection


def open_to_read(folder: Path) -> sqlite3.Connection:
    """For a disk that cannot be written."""
    path = folder / FILE_NAME
    log = path.with_name(f"{FILE_NAME}-wal")
    with storage_errors(folder):
        # Reading normally needs scratch files. Doing without is safe only if no log is waiting.
        mode = "mode=ro" if log.exists() and log.stat().st_size else "immutable=1"
        connection = _connect(f"{path.absolute().as_uri()}?{mode}")
        try:
            check_format(connection.execute("PRAGMA user_version").fetchone()[0])
        except BaseException:
            connection.close()
            raise
        return connection


def set_aside(folder: Path) -> Path:
    """Moves the database to a new folder beside it, and returns that folder."""
    with storage_errors(folder):
        names = (folder / f"damaged-{number}" for number in itertools.count(1))
        shelf = next(name for name in names if not name.exists())
        shelf.mkdir()
        # The main file goes last: a fresh one must never meet the old one's log.
        for path in sorted(folder.glob(f"{FILE_NAME}*"), reverse=True):
            path.rename(shelf / path.name)
        return shelf


def check_format(version: int) -> None:
    if not isinstance(version, int):
        raise DamagedData(Phrase("The saved games have lost their format number."))
    if version > FORMAT:
        raise NewerFormat(
            Phrase(
                "The saved games are in format {theirs}, from a newer pandemic-companion. "
                "This one reads up to format {ours}: please upgrade.",
                theirs=version,
                ours=FORMAT,
            )
        )


def damaged(folder: Path, reason: object) -> DamagedData:
    return DamagedData(
        Phrase("The saved games in {folder} are damaged: {reason}.", folder=folder, reason=reason)
    )


@contextmanager
def storage_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, UnicodeError) as error:
        raise damaged(folder, error) from error
    except sqlite3.ProgrammingError as error:
        raise _unwritable(folder, error) from error
    except sqlite3.Error as error:
        # Without a code, it is Python failing to decode stored text.
        primary_code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        raise (damaged if primary_code in DAMAGE else _unwritable)(folder, error) from error
    except OSError as error:
        raise _unwritable(folder, error.strerror) from error


def _unwritable(folder: Path, reason: object) -> StorageError:
    return StorageError(
        Phrase("Cannot save games in {folder}: {reason}.", folder=folder, reason=reason)
    )


def _connect(path: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        path, timeout=0, isolation_level=None, check_same_thread=False, uri=isinstance(path, str)
    )
    connection.row_factory = sqlite3.Row
    return connection
