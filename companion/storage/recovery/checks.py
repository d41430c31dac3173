"""Whether a database is whole. Each check raises DamagedData, within `storage_errors`."""

import sqlite3
import struct
from collections.abc import Callable
from pathlib import Path

from companion.errors import Phrase
from companion.storage import database, rows
from companion.storage.database import PAGE, SCHEMA, damaged
from companion.storage.migrations import has_checksums
from companion.storage.rows import EntryRow

MAGIC = b"SQLite format 3\0"
HEADER = 100
LOOSE_ENDS = """
    SELECT 1 FROM entries WHERE parent NOT IN (SELECT revision FROM entries)
        OR head NOT IN (SELECT revision FROM entries)
    UNION ALL SELECT 1 FROM games WHERE NOT EXISTS (SELECT 1 FROM entries WHERE game = games.id)
    UNION ALL SELECT 1 FROM games WHERE id NOT IN (SELECT id FROM spare_games)
    UNION ALL SELECT 1 FROM spare_games WHERE id NOT IN (SELECT id FROM games)
"""
# Called between the steps of long work, to let a press go first.
Pause = Callable[[], None]


def read_header(path: Path) -> bytes:
    """Not of a file that this process has open as a database, whose locks it would drop."""
    with path.open("rb") as file:
        return file.read(HEADER)


def check_header(path: Path) -> None:
    """Finds what SQLite would pass over, or take for a disk that cannot be written."""
    usual = [MAGIC + struct.pack(">H6B", PAGE, mode, mode, 0, 64, 32, 32) for mode in (1, 2)]
    header = read_header(path)
    if header[:24] not in usual or path.stat().st_size % PAGE or is_cut_short(path, header):
        raise damaged(path.parent, Phrase("the file is cut short, or its start is wrong"))


def is_cut_short(path: Path, header: bytes) -> bool:
    """Whether it has fewer pages than its header says, with no log that could hold the rest."""
    page, pages = struct.unpack(">16xH10xI", header.ljust(32, b"\0")[:32])
    log = database.log_of(path)
    has_log = log.exists() and log.stat().st_size > 0
    return len(header) < HEADER or (path.stat().st_size < page * pages and not has_log)


def check_format(connection: sqlite3.Connection, folder: Path) -> int:
    """Returns the format's number. Raises NewerFormat too."""
    pragmas = ("user_version", "application_id")
    found = database.format_of(
        *(connection.execute(f"PRAGMA {pragma}").fetchone()[0] for pragma in pragmas)
    )
    tables = dict(connection.execute("SELECT name, sql FROM sqlite_master").fetchall())
    if found and ({*tables.values()} == {*SCHEMA} if has_checksums(found) else "entries" in tables):
        return found
    raise damaged(folder, Phrase("its tables are not those of its format"))


def check_whole(connection: sqlite3.Connection, folder: Path, pause: Pause = lambda: None) -> int:
    """Checks the format, every page and every row. Returns the format's number."""
    found = check_format(connection, folder)
    if (said := connection.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise damaged(folder, " ".join(str(said).split()))
    if not has_checksums(found):
        return found
    keys = dict(connection.execute("SELECT id, key FROM games").fetchall())
    for kind, tables in rows.TABLES.items():
        for row in (it for table in tables for it in connection.execute(f"SELECT * FROM {table}")):
            pause()
            if not rows.is_intact(row, keys.get(row[1], "none") if kind is EntryRow else ""):
                raise damaged(folder, Phrase("a row fails its check"))
    if connection.execute(LOOSE_ENDS).fetchone():
        raise damaged(folder, Phrase("a row is missing"))
    return found


def check_file(path: Path) -> int:
    with database.storage_errors(path.parent), database.reading(path) as connection:
        return check_whole(connection, path.parent)


def check_reaches(connection: sqlite3.Connection, folder: Path, revision: int) -> None:
    """SQLite drops all that follows a bad frame of its log, and says nothing."""
    if (
        revision
        > connection.execute("SELECT coalesce(max(revision), 0) FROM entries").fetchone()[0]
    ):
        raise damaged(folder, Phrase("the latest plays are missing"))
