"""Whatever rows SQLite can still read from a file. Their checksums decide which are good."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from companion.storage import database

Columns = tuple[Any, ...]
# After a bad page, rows are looked up one by one until so many in a row are not there.
LONGEST_GAP = 20_000
# A damaged schema can come back in an error as text that is not UTF-8.
UNREADABLE = (sqlite3.Error, UnicodeError)


class Remains:
    def __init__(self, path: Path, open_files: ExitStack) -> None:
        self._connection: sqlite3.Connection | None = None
        self._tables: list[str] = []
        # The tables that could not be read to their end.
        self.broken: set[str] = set()
        with suppress(OSError, *UNREADABLE):
            self._connection = open_files.enter_context(database.reading(path))
            self._connection.text_factory = lambda text: text.decode(errors="replace")
            query = "SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE TABLE%'"
            self._tables.extend(name for (name,) in self._connection.execute(query))

    def rows(self, table: str) -> Iterator[Columns]:
        """A row may come twice."""
        if self._connection is None or table not in self._tables:
            return
        with suppress(*UNREADABLE):
            yield from self._connection.execute(f"SELECT * FROM {table}")
            return
        self.broken.add(table)
        rowid = last_found = 0
        while (rowid := rowid + 1) <= last_found + LONGEST_GAP:
            for row in self._some(f"SELECT * FROM {table} WHERE rowid = ?", rowid):
                last_found = rowid
                yield row

    def indexed_entries(self) -> Iterator[Columns]:
        """The revision and game of each entry that the index lists, whether or not it is left."""
        return self._some("SELECT revision, game FROM entries INDEXED BY entries_by_game")

    def _some(self, query: str, *values: object) -> Iterator[Columns]:
        with suppress(*UNREADABLE):
            yield from self._connection.execute(query, values) if self._connection else ()
