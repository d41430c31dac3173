"""The SQLite file: opening it, holding it alone, and turning its errors into ours."""

import os
import shutil
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import msgspec

from companion.errors import Phrase, StorageError
from companion.storage.errors import DamagedData, DataInUse, NewerFormat, NotAllowed
from companion.storage.rows import FORMAT as FORMAT

FILE_NAME = "games.sqlite3"
LOCK_NAME = "daemon.lock"
PAGE = 4096
LARGEST_ROW = 16 * 1024 * 1024
# The format is kept twice, the second time added to this, so that damage is not taken for news.
APPLICATION = 0x50430000
# The queries are fixed, so a plain error means that a table or a column has gone.
DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_TOOBIG,
)
CANNOT_WRITE = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)
_GAME = """(
    id INTEGER PRIMARY KEY, format INTEGER, key TEXT, box BLOB, new_game TEXT, secret BLOB,
    claims TEXT, opening BLOB, damaged INTEGER, checksum INTEGER
)"""
SCHEMA = (
    f"CREATE TABLE games {_GAME}",
    """CREATE TABLE entries (
    revision INTEGER PRIMARY KEY, game INTEGER, format INTEGER, kind TEXT, source TEXT, at TEXT,
    head INTEGER, tip INTEGER, parent INTEGER, replaced INTEGER, commands TEXT, effects TEXT,
    state BLOB, base INTEGER, epidemics INTEGER, outcome TEXT, checksum INTEGER
)""",
    "CREATE INDEX entries_by_game ON entries (game)",
    f"CREATE TABLE spare_games {_GAME}",
    "CREATE TABLE deleted (game INTEGER PRIMARY KEY, key TEXT, checksum INTEGER)",
    "CREATE TABLE files (id INTEGER PRIMARY KEY, name TEXT, content BLOB, checksum INTEGER)",
)


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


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


def create(path: Path | None) -> sqlite3.Connection:
    """An empty one, in memory for None. It is not synced until it is finished."""
    if path:
        path.unlink(missing_ok=True)
        # It holds the dealer's secrets.
        path.touch(mode=0o600)
    connection = _connect(path or ":memory:")
    with closed_on_failure(connection):
        # A deleted game gives its space back.
        settings = f"page_size = {PAGE}", "auto_vacuum = FULL", "journal_mode = MEMORY"
        formats = f"user_version = {FORMAT}", f"application_id = {APPLICATION + FORMAT}"
        for pragma in (*settings, "synchronous = OFF", "cache_size = -256", *formats):
            connection.execute(f"PRAGMA {pragma}")
        for statement in SCHEMA:
            connection.execute(statement)
    return connection


def open_database(folder: Path) -> sqlite3.Connection:
    with storage_errors(folder), closed_on_failure(_connect(folder / FILE_NAME)) as connection:
        for pragma in (
            # A backup holds a lock for a moment when it opens or closes.
            "busy_timeout = 1000",
            "journal_mode = WAL",
            # Anything less can lose the last presses in a power cut.
            "synchronous = FULL",
            # No old row is left lying about, for a salvage to find.
            "secure_delete = ON",
            "journal_size_limit = 0",
            # A press reads only the last few pages.
            "cache_size = -256",
        ):
            connection.execute(f"PRAGMA {pragma}")
        return connection


def open_copy(path: Path) -> sqlite3.Connection:
    """Of a file that is not in use yet, and is synced when it is finished."""
    with closed_on_failure(_connect(path)) as connection:
        for pragma in ("synchronous = OFF", "secure_delete = ON", "cache_size = -256"):
            connection.execute(f"PRAGMA {pragma}")
        return connection


def open_to_read(path: Path, *, alone: bool = False) -> sqlite3.Connection:
    """It changes neither the file nor its log. `alone` says that no daemon has it open."""
    # Reading normally needs scratch files. Doing without is safe only if no log is or can be begun.
    needs_log = log_of(path).exists() and (not alone or log_of(path).stat().st_size)
    mode = "mode=ro" if needs_log else "immutable=1"
    with closed_on_failure(_connect(f"{path.absolute().as_uri()}?{mode}")) as connection:
        # With a writable schema, SQLite still reads the rest of a file that is cut short.
        lenient = "writable_schema = ON", "trusted_schema = OFF"
        for pragma in (*lenient, "busy_timeout = 1000", "cache_size = -256"):
            connection.execute(f"PRAGMA {pragma}")
        return connection


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """`open_to_read`, for any file. A log in a read-only folder can be read only from a copy."""
    with ExitStack() as stack:
        try:
            connection = stack.enter_context(closing(open_to_read(path)))
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF not in CANNOT_WRITE or not log_of(path).exists():
                raise
            copy = Path(stack.enter_context(tempfile.TemporaryDirectory()), FILE_NAME)
            shutil.copyfile(path, copy)
            shutil.copyfile(log_of(path), log_of(copy))
            connection = stack.enter_context(closing(open_to_read(copy)))
        yield connection


def format_of(version: int, application: int) -> int | None:
    """By a file's two numbers; None if they are damaged. Raises NewerFormat."""
    echoed = (application - APPLICATION,) if application else (1, 2)
    if version in echoed and 0 < version <= FORMAT:
        return version
    is_flipped = any(it <= FORMAT and (version ^ it).bit_count() == 1 for it in echoed)
    if version > FORMAT and not is_flipped:
        raise NewerFormat(
            Phrase(
                "The saved games are in format {theirs}, from a newer pandemic-companion. "
                "This one reads up to format {ours}: please upgrade.",
                theirs=version,
                ours=FORMAT,
            )
        )
    return None


def sync(path: Path) -> None:
    """A folder, or a file that this process does not have open as a database."""
    if os.name == "posix" or path.is_file():
        handle = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def damaged(folder: Path, reason: object) -> DamagedData:
    return DamagedData(
        Phrase("The saved games in {folder} are damaged: {reason}.", folder=folder, reason=reason)
    )


@contextmanager
def storage_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, UnicodeError, zlib.error) as error:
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
    paths = (folder, folder / FILE_NAME, folder / LOCK_NAME)
    if os.name == "posix" and (other := next(filter(_is_anothers, paths), None)):
        return NotAllowed(Phrase("Cannot save games: {path} belongs to another user.", path=other))
    return StorageError(
        Phrase("Cannot save games in {folder}: {reason}.", folder=folder, reason=reason)
    )


def _is_anothers(path: Path) -> bool:
    try:
        is_foreign = path.stat().st_uid != os.geteuid()
    except OSError:
        return False
    return is_foreign and not os.access(path, os.W_OK, effective_ids=True)


@contextmanager
def closed_on_failure(connection: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    try:
        yield connection
    except BaseException:
        connection.close()
        raise


def _connect(path: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        path, timeout=0, isolation_level=None, check_same_thread=False, uri=isinstance(path, str)
    )
    connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LARGEST_ROW)
    return connection
