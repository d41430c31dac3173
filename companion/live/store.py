"""Games and their logs on disk. Reading runs no rule, so no rule fix can break an old game."""

import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec.structs import asdict

from companion.errors import Phrase
from companion.live.database import check_format, damaged, storage_errors
from companion.live.entry import Entry, Game, GameSummary, Results, game_key
from companion.live.errors import DamagedData, NoGame
from companion.live.formats import FIRST_FORMAT, format_of_entry, format_of_game, stored_choices
from companion.rules import Box, NewGame, State
from companion.values import replace

NO_SUCH_GAME = Phrase("There is no such game.")
# The plays from a given one back to the game's start, newest first.
ANCESTORS = """
WITH RECURSIVE line (revision) AS (
    VALUES (:from)
    UNION ALL
    SELECT parent FROM entries JOIN line USING (revision) WHERE parent > :after LIMIT :limit
)
"""


class Store:
    """Not thread-safe: the live game lets one caller in at a time."""

    def __init__(self, folder: Path, connection: sqlite3.Connection) -> None:
        self.folder = folder
        self._connection = connection

    def close(self) -> None:
        self._connection.close()

    def summaries(
        self, limit: int, skip: int, current: int | None, among: Sequence[int] | None = None
    ) -> list[GameSummary]:
        """The most recently played games, less any that can no longer be read."""
        query = """
            SELECT id, (SELECT max(revision) FROM entries WHERE game = id) AS last,
                (SELECT at FROM entries WHERE game = id ORDER BY revision LIMIT 1) AS started
            FROM games WHERE :among = 'null' OR id IN (SELECT value FROM json_each(:among))
            ORDER BY last DESC LIMIT :limit OFFSET :skip
        """
        found = []
        for row in self._select(query, limit=limit, skip=skip, among=_json(among)):
            with suppress(DamagedData):
                last = self.entry(game := self.game(row["id"]), row["last"])
                is_current = game.id == current
                found.append(
                    GameSummary(game.id, row["started"], last.at, last.state, is_current, game.key)
                )
        return found

    def with_keys(self, keys: Collection[str]) -> list[int]:
        query = "SELECT id, secret, json_extract(box, '$.id') FROM games WHERE json_valid(box)"
        return [it for it, secret, box in self._select(query) if game_key(secret, str(box)) in keys]

    def holds(self, started: str | None, first: State, last: State | None) -> bool:
        """Whether some game began like this at that time, or has come to just this."""
        query = """
            SELECT 1 FROM games JOIN entries ON revision IN (
                (SELECT min(revision) FROM entries WHERE game = games.id),
                (SELECT max(revision) FROM entries WHERE game = games.id)
            )
            WHERE (kind = 'start' AND at = :started AND state = :first) OR state = :last LIMIT 1
        """
        first_json, last_json = (it and _state_json(it) for it in (first, last))
        return bool(self._select(query, started=started, first=first_json, last=last_json))

    def results(self) -> list[Results]:
        query = """
            SELECT json_extract(state, '$.table.epidemics') AS epidemics,
                count(*) AS finished, sum(json_extract(state, '$.outcome') = 'won') AS won
            FROM games JOIN entries
                ON revision = (SELECT max(revision) FROM entries WHERE game = games.id)
            WHERE CASE WHEN json_valid(state) THEN json_extract(state, '$.outcome') END IS NOT NULL
            GROUP BY 1 ORDER BY 1
        """
        return [Results(*row) for row in self._select(query)]

    def delete(self, game_id: int) -> None:
        with self._transaction() as connection:
            connection.execute("DELETE FROM entries WHERE game = ?", (game_id,))
            if not connection.execute("DELETE FROM games WHERE id = ?", (game_id,)).rowcount:
                raise NoGame(NO_SUCH_GAME)

    def current_game(self) -> Game | None:
        rows = self._select("SELECT game FROM entries ORDER BY revision DESC LIMIT 1")
        try:
            return self.game(rows[0]["game"]) if rows else None
        except NoGame:
            raise damaged(self.folder, Phrase("the current game is missing")) from None

    def game(self, game_id: int) -> Game:
        rows = self._select("SELECT * FROM games WHERE id = :id", id=game_id)
        if not rows:
            raise NoGame(NO_SUCH_GAME)
        check_format(rows[0]["format"])
        with storage_errors(self.folder):
            box = msgspec.json.decode(rows[0]["box"], type=Box)
            new_game = msgspec.json.decode(rows[0]["new_game"], type=NewGame)
            claims = msgspec.json.decode(rows[0]["claims"], type=dict[int, str])
        return Game(game_id, box, new_game, rows[0]["secret"], claims)

    def last_entry(self, game: Game) -> Entry:
        query = "SELECT * FROM entries WHERE game = :game ORDER BY revision DESC LIMIT 1"
        return self._one(game, self._select(query, game=game.id))

    def entry(self, game: Game, revision: int) -> Entry:
        query = "SELECT * FROM entries WHERE revision = :revision"
        return self._one(game, self._select(query, revision=revision))

    def plays_to(
        self, game: Game, head: int, limit: int | None = None, after: int = 0
    ) -> Iterator[Entry]:
        """The start and plays that led to `head`, oldest first; or only the later ones.

        The rows are read at once and decoded on demand, which needs no lock.
        """
        query = f"{ANCESTORS} SELECT * FROM entries JOIN line USING (revision) ORDER BY revision"
        rows = self._select(query, **{"from": head, "after": after, "limit": limit or -1})
        return (self._decode(game, row) for row in rows)

    def play_after(self, game: Game, head: int, tip: int) -> Entry:
        """The play that follows `head` on the way to `tip`, by the way that undo came."""
        query = """
            WITH RECURSIVE line (revision) AS (
                VALUES (:tip)
                UNION ALL
                SELECT iif(replaced >= :head, replaced, parent) AS earlier
                FROM entries JOIN line USING (revision) WHERE earlier > :head
            )
            SELECT * FROM entries WHERE revision = (SELECT min(revision) FROM line)
        """
        return self._one(game, self._select(query, head=head, tip=tip))

    def add_game(self, game: Game, entries: Sequence[Entry]) -> tuple[Game, Entry]:
        """Stores a game with its first entries. Returns it and the last, under their new id."""
        with self._transaction() as connection:
            _raise_format(connection, needed := format_of_game(game.new_game, game.box))
            cursor = connection.execute(
                "INSERT INTO games (format, box, new_game, secret, claims) VALUES (?, ?, ?, ?, ?)",
                (
                    needed,
                    _json(game.box),
                    _json(stored_choices(game.new_game)),
                    game.secret,
                    _json(game.claims),
                ),
            )
            for entry in entries:
                _insert(connection, last := replace(entry, game=cursor.lastrowid or 0))
        return replace(game, id=last.game), last

    def keep_claims(self, game: Game) -> None:
        with self._transaction() as connection:
            connection.execute(
                "UPDATE games SET claims = ? WHERE id = ?", (_json(game.claims), game.id)
            )

    def append(self, *entries: Entry) -> None:
        with self._transaction() as connection:
            for entry in entries:
                _insert(connection, entry)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with storage_errors(self.folder), self._connection as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def _select(self, query: str, **values: object) -> list[sqlite3.Row]:
        with storage_errors(self.folder):
            return self._connection.execute(query, values).fetchall()

    def _one(self, game: Game, rows: list[sqlite3.Row]) -> Entry:
        if not rows:
            raise damaged(self.folder, Phrase("an entry of game {game} is missing", game=game.id))
        return self._decode(game, rows[0])

    def _decode(self, game: Game, row: sqlite3.Row) -> Entry:
        check_format(row["format"])
        with storage_errors(self.folder):
            fields = dict(row) | {
                "commands": msgspec.json.decode(row["commands"]),
                "effects": msgspec.json.decode(row["effects"]),
                "state": msgspec.json.decode(row["state"], type=dict) | {"box": game.box},
            }
            # JSON has made every key a string.
            entry = msgspec.convert(fields, Entry, str_keys=True)
        if newcomers := entry.state.newcomers:
            return replace(entry, state=replace(entry.state, box=game.box.joined_by(newcomers)))
        return entry


def _insert(connection: sqlite3.Connection, entry: Entry) -> None:
    needed = format_of_entry(entry.state, entry.commands)
    row = asdict(entry) | {
        "format": needed,
        "commands": _json(entry.commands),
        "effects": _json(entry.effects),
        "state": _state_json(entry.state),
    }
    connection.execute(
        f"INSERT INTO entries ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})",
        tuple(row.values()),
    )
    _raise_format(connection, needed)


def _raise_format(connection: sqlite3.Connection, needed: int) -> None:
    # The file's own number makes an older release refuse it at the start, not in mid-game.
    if needed > FIRST_FORMAT:
        stored = connection.execute("PRAGMA user_version").fetchone()[0]
        connection.execute(f"PRAGMA user_version = {max(stored, needed)}")


def _state_json(state: State) -> str:
    fields = asdict(state)
    del fields["box"]
    return _json(fields)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
