"""The database's rows. Each ends in a checksum of the rest, so that damage cannot pass for data."""

import sqlite3
import zlib
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import asdict

from companion.rules import Box, NewGame, State
from companion.storage.model import Entry, Game
from companion.storage.packing import pack, unpack
from companion.values import replace

FORMAT = 5
# A larger state drifts too far from the game's first, so it is packed against a recent one.
LARGE_STATE = 8 * 1024
ENTRIES_A_BASE = 64
# In front of a secret that was served. So the mark goes wherever the secret does.
SHOWN = b"shown: "


class GameRow(NamedTuple):
    id: int
    format: int
    key: str
    box: bytes
    new_game: str
    # Empty in a download, for a game under way.
    secret: bytes
    claims: str
    # The state that its entries are packed against.
    opening: bytes
    damaged: int
    checksum: int = 0


class EntryRow(NamedTuple):
    revision: int
    game: int
    format: int
    kind: str
    source: str
    at: str
    head: int
    tip: int
    parent: int | None
    replaced: int | None
    commands: str
    effects: str
    state: bytes
    # The entry that its state is packed against, if not the game's opening.
    base: int | None
    epidemics: int
    outcome: str | None
    checksum: int = 0


class DeletedRow(NamedTuple):
    """Keeps a backup from bringing the game back."""

    game: int
    key: str
    checksum: int = 0


class FileRow(NamedTuple):
    """A box, a campaign or the habits."""

    id: int
    name: str
    content: bytes
    checksum: int = 0


Row = TypeVar("Row", GameRow, EntryRow, DeletedRow, FileRow)
TABLES: dict[type, tuple[str, ...]] = {
    # A game cannot do without its row, so that is kept twice.
    GameRow: ("games", "spare_games"),
    EntryRow: ("entries",),
    DeletedRow: ("deleted",),
    FileRow: ("files",),
}


def sealed(row: Row, key: str = "") -> Row:
    """An entry is sealed with its game's key, so it can never pass for another game's."""
    return row._replace(checksum=_checksum(row, key))


def is_intact(row: tuple[Any, ...], key: str = "") -> bool:
    return bool(row[-1] == _checksum(row, key))


def put(connection: sqlite3.Connection, row: Row, key: str = "", clash: str = "ABORT") -> None:
    marks = ", ".join("?" * len(row))
    for table in TABLES[type(row)]:
        connection.execute(f"INSERT OR {clash} INTO {table} VALUES ({marks})", sealed(row, key))


def marked_secret(game: Game) -> bytes:
    return SHOWN * game.shown + game.secret


def game_row(game: Game, opening: State) -> GameRow:
    return GameRow(
        id=game.id,
        format=FORMAT,
        key=game.key,
        box=packed_box(game.box),
        new_game=as_json(game.new_game),
        secret=marked_secret(game),
        claims=as_json(game.claims),
        opening=pack(state_json(opening)),
        damaged=int(game.damaged),
    )


class GameCodec:
    """Turns one game's entries into rows and back. `fetch` gives an intact row by its revision."""

    def __init__(self, row: GameRow, fetch: Callable[[Game, int], EntryRow]) -> None:
        self.row, self._fetch = row, fetch
        self.game = Game(
            row.id,
            _box(row.box),
            msgspec.json.decode(row.new_game, type=NewGame),
            row.secret.removeprefix(SHOWN),
            msgspec.json.decode(row.claims, type=dict[int, str]),
            row.key,
            bool(row.damaged),
            row.secret.startswith(SHOWN),
        )
        self._opening = unpack(row.opening)
        self._base: tuple[int, bytes] | None = None

    def encode(self, entry: Entry) -> EntryRow:
        """The row must then be stored, since later ones may be packed against it."""
        text, base = state_json(entry.state), self._base
        if len(text) <= LARGE_STATE:
            base = None
        elif base is None or not 0 < entry.revision - base[0] < ENTRIES_A_BASE:
            base, self._base = None, (entry.revision, text)
        fields: dict[str, Any] = asdict(entry) | {
            "commands": as_json(entry.commands),
            "effects": as_json(entry.effects),
            "state": pack(text, base[1] if base else self._opening),
        }
        return EntryRow(
            **fields,
            format=FORMAT,
            base=base[0] if base else None,
            epidemics=entry.state.table.epidemics,
            outcome=entry.state.outcome,
        )

    def decode(self, row: EntryRow) -> Entry:
        """It plays no command again, so no rule fix can break an old game."""
        return self.entry(self.fields(row))

    def fields(self, row: EntryRow) -> dict[str, Any]:
        """The entry as plain JSON values."""
        return row._asdict() | {
            "commands": msgspec.json.decode(row.commands),
            "effects": msgspec.json.decode(row.effects),
            "state": msgspec.json.decode(self._state_text(row), type=dict) | {"box": self.game.box},
        }

    def entry(self, fields: dict[str, Any]) -> Entry:
        # JSON has made every key a string.
        entry = msgspec.convert(fields, Entry, str_keys=True)
        if newcomers := entry.state.newcomers:
            box = self.game.box.joined_by(newcomers)
            return replace(entry, state=replace(entry.state, box=box))
        return entry

    def _state_text(self, row: EntryRow) -> bytes:
        if row.base is None:
            return unpack(row.state, self._opening)
        if self._base is None or self._base[0] != row.base:
            self._base = row.base, unpack(self._fetch(self.game, row.base).state, self._opening)
        return unpack(row.state, self._base[1])


def state_json(state: State) -> bytes:
    fields = asdict(state)
    del fields["box"]
    return msgspec.json.encode(fields)


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def packed_box(box: Box) -> bytes:
    return pack(msgspec.json.encode(box))


@lru_cache(maxsize=2)
def _box(packed: bytes) -> Box:
    """Most games have the same one, and can share it."""
    return msgspec.json.decode(unpack(packed), type=Box)


def _checksum(row: tuple[Any, ...], key: str) -> int:
    return zlib.crc32(msgspec.msgpack.encode((key, *row[:-1])))
