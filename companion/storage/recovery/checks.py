"""Whether a database is whole. Each check raises DamagedData, within `storage_errors`."""

import sqlite3
import struct
from collections.abc import Callable
from pathlib import Path

from companion.errors import Phrase
from companion.live.damage.frames import committed_frames
from companion.storage import database, rows
from companion.storage.database import PAGE, SCHEMA, damaged
from companion.storage.rows import EntryRow

MAGIC = b"SQLite format 3\0"
HEADER = 100
# The first format with these tables, and with checksums.
FIRST_SEALED = 3
EARLIER_TABLES = {"games", "entries", "entries_by_game", "sqlite_sequence"}
LOOSE_ENDS = """
    SELECT 1 FROM entries WHERE parent NOT IN (SELECT revision FROM entries)
        OR head NOT IN (SELECT revision FROM entries)
    UNION ALL SELECT 1 FROM games WHERE NOT EXISTS (SELECT 1 FROM entries WHERE game = games.id)
    UNION ALL SELECT 1 FROM games WHERE id NOT IN (SELECT id FROM spare_games)
    UNION ALL SELECT 1 FROM spare_games WHERE id NOT IN (SELECT id FROM games)
"""


def read_header(path: Path) -> bytes:
    """Not of a file that this process has open as a database, whose locks it would drop."""
    with path.open("rb") as file:
        return file.read(HEADER)


def was_in_use(header: bytes) -> bool:
    """A backup was not, even if someone has put it in the games' place."""
    return header[18:19] == b"\2"


def check_outline(path: Path, header: bytes) -> None:
    """What SQLite would pass over, or take for a disk that cannot be written."""
    usual = [MAGIC + struct.pack(">H6B", PAGE, it, it, 0, 64, 32, 32) for it in (1, 2)]
    if header[:24] not in usual or path.stat().st_size % PAGE:
        raise damaged(path.parent, Phrase("the file is cut short, or its start is wrong"))
    check_log(path)


def check_log(path: Path) -> None:
    if not all(it.is_good for it in committed_frames(database.log_of(path))):
        raise damaged(path.parent, Phrase("its log of the latest plays fails its check"))


def check_format(connection: sqlite3.Connection, folder: Path) -> int:
    """Returns it. Raises NewerFormat too."""
    pragmas = ("user_version", "application_id")
    found = database.format_of(
        *(connection.execute(f"PRAGMA {it}").fetchone()[0] for it in pragmas)
    )
    tables = dict(connection.execute("SELECT name, sql FROM sqlite_master").fetchall())
    if found and found >= FIRST_SEALED and {*tables.values()} == {*SCHEMA}:
        return found
    is_plain = all(str(it).startswith(("CREATE TABLE", "CREATE INDEX")) for it in tables.values())
    if found and found < FIRST_SEALED and tables.keys() == EARLIER_TABLES and is_plain:
        return found
    raise damaged(folder, Phrase("its tables are not those of its format"))


def check_pages(connection: sqlite3.Connection, folder: Path) -> None:
    if (said := connection.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise damaged(folder, " ".join(str(said).split()))


def check_rows(
    connection: sqlite3.Connection, folder: Path, pause: Callable[[], None] = lambda: None
) -> None:
    """Of a format with checksums."""
    check_pages(connection, folder)
    keys = dict(connection.execute("SELECT id, key FROM games").fetchall())
    for kind, tables in rows.TABLES.items():
        for row in (it for table in tables for it in connection.execute(f"SELECT * FROM {table}")):
            pause()
            if not rows.is_intact(row, keys.get(row[1], "none") if kind is EntryRow else ""):
                raise damaged(folder, Phrase("a row fails its check"))
    if connection.execute(LOOSE_ENDS).fetchone():
        raise damaged(folder, Phrase("a row is missing"))
