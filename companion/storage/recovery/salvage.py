"""A new database from the good rows of a damaged one and its backups, or of an older format."""

import sqlite3
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from companion.live.damage.pages import carved
from companion.storage import database, rows
from companion.storage.errors import DamagedData, NoGame, StorageError
from companion.storage.migrations import unsealed_rows as earlier
from companion.storage.model import Game, Recovery
from companion.storage.recovery import checks as checking
from companion.storage.recovery.relinking import relink
from companion.storage.rows import DeletedRow, EntryRow, FileRow, GameRow
from companion.storage.store import Store

Columns = tuple[Any, ...]
# Gives all of a file's rows, as often as it is asked. Their lengths tell them apart.
Source = Callable[[], Iterator[Columns]]
NONSENSE = (
    msgspec.DecodeError, ValueError, TypeError, LookupError, AttributeError, zlib.error,
    OverflowError, RuntimeError,
)  # fmt: skip


def listed(connection: sqlite3.Connection) -> Source:
    """For a file whose format and pages have been checked."""
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'sqlite_sequence'"
    tables = [name for (name,) in connection.execute(query).fetchall()]
    return lambda: (it for name in tables for it in connection.execute(f"SELECT * FROM {name}"))


def remains(path: Path, backups: Sequence[Path]) -> list[Source]:
    """A damaged file, and its backups from the newest as far as one that is whole."""
    sources: list[Source] = [partial(carved, path)]
    for backup in backups:
        sources.append(partial(carved, backup))
        if _is_whole(backup):
            break
    return sources


def rebuild(store: Store, sources: Sequence[Source], last_known: int = 0) -> Recovery:
    """Into an empty store. Where sources differ, the first is right."""
    with store.transaction():
        gathered = _Gathered(store)
        for source in sources:
            gathered.take_games(source)
        gathered.forget_the_deleted()
        for source in sources:
            gathered.take_entries(source)
        return gathered.finish(last_known)


class _Gathered:
    def __init__(self, store: Store) -> None:
        self._store, self._connection = store, store.connection
        self._keys: dict[int, str] = {}
        # Games of an earlier format, which are stored with the first of their entries.
        self._earlier: dict[int, Columns] = {}
        self._deleted: dict[int, str] = {}
        self._in_hand: Game | None = None
        self._connection.execute(
            "CREATE TEMP TABLE heard_of (revision INTEGER PRIMARY KEY, game INTEGER)"
        )

    def take_games(self, source: Source) -> None:
        # A game that a newer file holds was put back, whatever this one says of it.
        newer = dict(self._keys)
        for row in source():
            if len(row) == len(earlier.GAME_COLUMNS) and row[0] not in self._keys:
                with suppress(*NONSENSE):
                    self._keys[row[0]] = earlier.earlier_game(row).key
                    self._earlier[row[0]] = row
            elif len(row) == len(GameRow._fields) and rows.is_intact(row):
                game = GameRow(*row)
                if game.id not in self._keys and game.key not in newer.values():
                    self._keys[game.id] = game.key
                    rows.put(self._connection, game)
            elif len(row) == len(DeletedRow._fields) and rows.is_intact(row):
                if row[0] not in newer:
                    self._deleted.setdefault(row[0], row[1])
            elif len(row) == len(FileRow._fields) and rows.is_intact(row):
                rows.put(self._connection, FileRow(*row), clash="IGNORE")

    def forget_the_deleted(self) -> None:
        for game_id, key in self._deleted.items():
            if self._keys.get(game_id) == key:
                del self._keys[game_id]
                self._drop(game_id)
            rows.put(self._connection, DeletedRow(game_id, key))

    def take_entries(self, source: Source) -> None:
        for row in source():
            if len(row) == len(("game", "revision")):
                self._hear_of(*row)
            elif len(row) == len(EntryRow._fields):
                key = self._keys.get(row[1])
                if key and rows.is_intact(row, key):
                    rows.put(self._connection, EntryRow(*row), key, clash="IGNORE")
                else:
                    self._hear_of(row[1], row[0])
            elif len(row) == len(earlier.ENTRY_COLUMNS):
                self._hear_of(row[1], row[0])
                with suppress(*NONSENSE):
                    self._take_earlier(row)

    def finish(self, last_known: int) -> Recovery:
        self._connection.execute(
            "DELETE FROM heard_of WHERE revision IN (SELECT revision FROM entries) "
            "OR game IN (SELECT game FROM deleted EXCEPT SELECT id FROM games)"
        )
        missing = dict(
            self._connection.execute("SELECT game, max(revision) FROM heard_of GROUP BY 1")
        )
        self._connection.execute("DROP TABLE heard_of")
        last = self._store.last_revision()
        shortened, whole = set[int](), set[int]()
        for game_id in self._keys:
            try:
                is_whole = relink(self._store, game_id) and game_id not in missing
                (whole if is_whole else shortened).add(game_id)
            except (DamagedData, NoGame):
                self._drop(game_id)
        went_back = max(last, last_known, *missing.values()) > self._store.last_revision()
        for game_id in shortened:
            marked = self._store.game_row(game_id)._replace(damaged=1)
            rows.put(self._connection, marked, clash="REPLACE")
        lost = {*self._keys, *missing} - whole - shortened
        return Recovery(
            len(whole | shortened), tuple(sorted(shortened)), tuple(sorted(lost)), went_back
        )

    def _hear_of(self, game: object, revision: object) -> None:
        if all(type(it) is int and 0 < it < 2**40 for it in (game, revision)):
            self._connection.execute(
                "INSERT OR IGNORE INTO heard_of VALUES (?, ?)", (revision, game)
            )

    def _take_earlier(self, row: Columns) -> None:
        is_there = self._connection.execute("SELECT 1 FROM entries WHERE revision = ?", row[:1])
        if row[1] not in self._earlier or is_there.fetchone():
            return
        if self._in_hand is None or self._in_hand.id != row[1]:
            self._in_hand = earlier.earlier_game(self._earlier[row[1]])
        if earlier.makes_sense(entry := earlier.earlier_entry(row, self._in_hand.box)):
            if not self._connection.execute(
                "SELECT 1 FROM games WHERE id = ?", row[1:2]
            ).fetchone():
                rows.put(self._connection, rows.game_row(self._in_hand, entry.state))
            self._store.append([entry])

    def _drop(self, game_id: int) -> None:
        self._connection.execute("DELETE FROM entries WHERE game = ?", (game_id,))
        for table in rows.TABLES[GameRow]:
            self._connection.execute(f"DELETE FROM {table} WHERE id = ?", (game_id,))


def _is_whole(backup: Path) -> bool:
    with (
        suppress(StorageError),
        database.storage_errors(backup.parent),
        closing(database.open_to_read(backup)) as connection,
    ):
        checking.check_format(connection, backup.parent)
        checking.check_rows(connection, backup.parent)
        return True
    return False
