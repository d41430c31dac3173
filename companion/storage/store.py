"""Reads and writes the one database. No row is believed before its checksum is."""

import sqlite3
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

import msgspec

from companion.boxes.campaigns import Campaign
from companion.errors import Phrase
from companion.narration import Habits
from companion.rules import Command, Effect, NewGame, State
from companion.storage import rows
from companion.storage.database import damaged, storage_errors
from companion.storage.errors import DamagedData, NoGame
from companion.storage.files import BOXES, CAMPAIGNS, HABITS, Files, decode_campaign
from companion.storage.model import Entry, Game, GameSummary, InCampaign, Result
from companion.storage.rows import DeletedRow, EntryRow, GameCodec, GameRow
from companion.values import replace

NO_SUCH_GAME = Phrase("There is no such game.")
LINKS_AT_A_TIME = 100
LAST = "(SELECT max(revision) FROM entries WHERE game = games.id)"


class Store:
    """Not thread-safe: the live game lets one caller in at a time."""

    def __init__(self, folder: Path, connection: sqlite3.Connection) -> None:
        self.folder = folder
        self.connection = connection
        self.files, self.boxes = Files(self), Files(self, BOXES)
        # Caches, which a rollback empties.
        self._latest: GameCodec | None = None
        self._campaigns: dict[str, Campaign] | None = None

    def close(self) -> None:
        self.connection.close()

    def checkpoint(self) -> None:
        """Empties the write-ahead log into the file, as far as a backup under way allows."""
        self.select("PRAGMA busy_timeout = 0")
        try:
            self.select("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            self.select("PRAGMA busy_timeout = 1000")

    def ids(self, keys: Collection[str] | None = None) -> list[int]:
        """The most recently played first."""
        found = self.select(f"SELECT id, key FROM games ORDER BY {LAST} DESC")
        return [it for it, key in found if keys is None or key in keys]

    def is_empty(self) -> bool:
        return not self.select("SELECT 1 FROM games UNION ALL SELECT 1 FROM files LIMIT 1")

    def keys(self) -> dict[str, int]:
        """Each game's id by its key."""
        return dict(self.select("SELECT key, id FROM games ORDER BY id"))

    def secrets(self) -> list[tuple[int, bytes]]:
        """By id, oldest first."""
        with storage_errors(self.folder):
            found = self.connection.execute("SELECT * FROM games ORDER BY id")
            intact = (GameRow(*it) for it in found if rows.is_intact(it))
            return [(row.id, row.secret.removeprefix(rows.SHOWN)) for row in intact]

    def summary(self, game_id: int, current: int | None) -> GameSummary:
        last = self.last_entry(game := self.game(game_id))
        started, is_current = self.started(game), game.id == current
        found, campaign = self.campaign_of(game.key), None
        if found:
            played = found.games[game.key]
            campaign = InCampaign(found.box.id, found.box.name, played.note, played.date)
        return GameSummary(
            game.id, started, last.at, last.state, is_current, campaign, game.damaged, game.copy
        )

    def started(self, game: Game) -> str:
        return self._end(game, "ASC").at

    def holds(self, game_id: int, started: str | None, first: State, last: State | None) -> bool:
        """Whether that game began like this at that time, or has come to just this."""
        game = self.game(game_id)
        begin, end = (self.decode(self._end(game, it)) for it in ("ASC", "DESC"))
        if begin.at == started and rows.state_json(begin.state) == rows.state_json(first):
            return True
        return last is not None and rows.state_json(end.state) == rows.state_json(last)

    def results(self) -> list[Result]:
        """In the order that the games began."""
        query = f"SELECT key, new_game, entries.* FROM games JOIN entries ON revision = {LAST}"
        found = []
        for key, choices, *columns in self.select(f"{query} ORDER BY id"):
            if (row := self._checked(columns, key)).outcome:
                with storage_errors(self.folder):
                    seats = msgspec.json.decode(choices, type=NewGame).seat_count
                found.append(Result(row.epidemics, seats, row.outcome == "won"))
        return found

    def delete(self, game: Game) -> None:
        """Within a transaction. No salvage will bring it back from a backup."""
        self.drop(game.id)
        rows.put(self.connection, DeletedRow(game.id, game.key), clash="REPLACE")

    def drop(self, game_id: int) -> None:
        self._latest = None
        self.select("DELETE FROM entries WHERE game = ?", game_id)
        for table in rows.TABLES[GameRow]:
            self.select(f"DELETE FROM {table} WHERE id = ?", game_id)

    def current_game(self) -> Game | None:
        found = self.select("SELECT game FROM entries ORDER BY revision DESC LIMIT 1")
        try:
            return self.game(found[0][0]) if found else None
        except NoGame:
            raise damaged(self.folder, Phrase("the current game is missing")) from None

    def last_revision(self) -> int:
        return int(self.select("SELECT coalesce(max(revision), 0) FROM entries")[0][0])

    def last_time(self) -> str | None:
        """Of several entries, since an imported game begins with its own old date."""
        latest = "SELECT at FROM entries ORDER BY revision DESC LIMIT 100"
        return cast(str | None, self.select(f"SELECT max(at) FROM ({latest})")[0][0])

    def unused_id(self) -> int:
        query = "SELECT max(id) FROM games UNION SELECT max(game) FROM deleted"
        return max(int(it or 0) for (it,) in self.select(query)) + 1

    def game(self, game_id: int) -> Game:
        return self._codec(game_id).game

    def game_row(self, game_id: int) -> GameRow:
        return self._codec(game_id).row

    def rows_of(self, game: Game) -> Iterator[EntryRow]:
        """Oldest first."""
        query, after = "SELECT * FROM entries WHERE game = ? AND revision > ? ORDER BY revision", 0
        while found := self.select(f"{query} LIMIT {LINKS_AT_A_TIME}", game.id, after):
            for columns in found:
                yield (row := self._checked(columns, game.key))
                after = row.revision

    def last_entry(self, game: Game) -> Entry:
        return self.decode(self._end(game, "DESC"))

    def entry(self, game: Game, revision: int) -> Entry:
        return self.decode(self._row(game, revision))

    def decode(self, row: EntryRow) -> Entry:
        with storage_errors(self.folder):
            return self._codec(row.game).decode(row)

    def doings(self, game: Game, revision: int) -> tuple[tuple[Command, ...], tuple[Effect, ...]]:
        """A play without its state, which is most of the work."""
        row = self._row(game, revision)
        with storage_errors(self.folder):
            commands = msgspec.json.decode(row.commands, type=tuple[Command, ...])
            return commands, msgspec.json.decode(row.effects, type=tuple[Effect, ...])

    def line(self, game: Game, head: int) -> Iterator[int]:
        """The revisions of the plays that led to `head`, newest first, and of the start."""
        query = "SELECT revision, parent FROM entries WHERE game = ? AND revision <= ?"
        query += f" ORDER BY revision DESC LIMIT {LINKS_AT_A_TIME}"
        parents: dict[int, Any] = {}
        revision: int | None = head
        while revision is not None:
            parents = (
                parents if revision in parents else dict(self.select(query, game.id, revision))
            )
            parent = parents.get(revision, revision)
            # Links only ever lead back, so that no damage can make this endless.
            if not (parent is None or (isinstance(parent, int) and parent < revision)):
                raise self._missing(game)
            yield revision
            revision = parent

    def plays_to(self, game: Game, head: int) -> Iterator[Entry]:
        """The start and plays that led to `head`, oldest first, each read as it is wanted."""
        return (self.entry(game, it) for it in reversed([*self.line(game, head)]))

    def play_after(self, game: Game, head: int, tip: int) -> Entry:
        """The play that follows `head` on the way to `tip`, by the way that undo came."""
        while True:
            row = self._row(game, tip)
            earlier = row.replaced if (row.replaced or 0) >= head else row.parent
            if earlier is None or not head < earlier < tip:
                return self.decode(row)
            tip = earlier

    def add_game(self, game: Game, first: Entry, later: Iterable[Entry]) -> tuple[Game, Entry]:
        """Stores a game with its first entries. Returns it and the last, under their new id."""
        with self.transaction():
            game = replace(game, id=self.unused_id())
            rows.put(self.connection, rows.game_row(game, first.state))
            self.insert(last := replace(first, game=game.id))
            for entry in later:
                self.insert(last := replace(entry, game=game.id))
        return game, last

    def keep_game(self, game: Game) -> None:
        """Its claims and its secret."""
        claims, secret = rows.as_json(game.claims), rows.marked_secret(game)
        row = self.game_row(game.id)._replace(claims=claims, secret=secret)
        with self.transaction():
            rows.put(self.connection, row, clash="REPLACE")
            self._latest = None

    def append(self, entries: Iterable[Entry]) -> None:
        """Stores entries of one game. Its campaign's deck changes in the same transaction."""
        with self.transaction():
            for entry in entries:
                self.insert(entry)
            self.carry(self.game(entry.game), entry.state)

    def insert(self, entry: Entry) -> None:
        """Within a transaction."""
        codec = self._codec(entry.game)
        rows.put(self.connection, codec.encode(entry), codec.game.key)

    def carry(self, game: Game, state: State) -> None:
        """Gives the game's campaign, if it has one, the deck changes that this state holds."""
        if campaign := self.campaign_of(game.key):
            self.keep_campaign(campaign.carrying(game.key, game.box, state))

    def campaigns(self) -> dict[str, Campaign]:
        """By id, oldest first."""
        if self._campaigns is None:
            names = [CAMPAIGNS + name for name in Files(self, CAMPAIGNS).stamps()]
            names.sort(key=lambda name: (len(name), name))
            found = (decode_campaign(name, self.files.read(name)) for name in names)
            self._campaigns = {campaign.box.id: campaign for campaign in found}
        return self._campaigns

    def campaign_of(self, game_key: str) -> Campaign | None:
        campaigns = reversed(self.campaigns().values())
        return next((campaign for campaign in campaigns if campaign.has(game_key)), None)

    def keep_campaign(self, campaign: Campaign) -> None:
        if campaign is not self.campaigns().get(name := campaign.box.id):
            self.files.write(f"{CAMPAIGNS}{name}.json", msgspec.json.encode(campaign))
            self._campaigns = self.campaigns() | {name: campaign}

    def delete_campaign(self, name: str) -> None:
        self.files.delete(f"{CAMPAIGNS}{name}.json")
        self._campaigns = None

    def habits(self) -> Habits | None:
        """None until the table has changed one."""
        if HABITS not in self.files.stamps():
            return None
        return msgspec.json.decode(self.files.read(HABITS), type=Habits)

    def keep_habits(self, habits: Habits) -> None:
        self.files.write(HABITS, msgspec.json.encode(habits))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """One within another is part of it."""
        with storage_errors(self.folder):
            is_inner, written = self.connection.in_transaction, self.connection.total_changes
        if is_inner:
            yield
            return
        try:
            with storage_errors(self.folder), self.connection:
                self.connection.execute("BEGIN IMMEDIATE")
                yield
        except BaseException:
            if written != self.connection.total_changes:
                self._latest = self._campaigns = None
            raise

    def _codec(self, game_id: int) -> GameCodec:
        if self._latest and self._latest.game.id == game_id:
            return self._latest
        found = self.select("SELECT * FROM games WHERE id = ?", game_id)
        if not found and not self.select("SELECT 1 FROM spare_games WHERE id = ?", game_id):
            raise NoGame(NO_SUCH_GAME)
        if not (found and rows.is_intact(found[0])):
            raise damaged(self.folder, Phrase("game {game} fails its check", game=game_id))
        with storage_errors(self.folder):
            self._latest = GameCodec(GameRow(*found[0]), self._row)
        return self._latest

    def _row(self, game: Game, revision: int) -> EntryRow:
        return self._one(game, self.select("SELECT * FROM entries WHERE revision = ?", revision))

    def _end(self, game: Game, order: str) -> EntryRow:
        query = f"SELECT * FROM entries WHERE game = ? ORDER BY revision {order} LIMIT 1"
        return self._one(game, self.select(query, game.id))

    def _one(self, game: Game, found: list[tuple[Any, ...]]) -> EntryRow:
        if not found:
            raise self._missing(game)
        return self._checked(found[0], game.key)

    def _checked(self, columns: Iterable[Any], key: str) -> EntryRow:
        if not rows.is_intact(row := EntryRow(*columns), key):
            raise damaged(self.folder, Phrase("game {game} fails its check", game=row.game))
        return row

    def _missing(self, game: Game) -> DamagedData:
        return damaged(self.folder, Phrase("an entry of game {game} is missing", game=game.id))

    def select(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        with storage_errors(self.folder):
            return self.connection.execute(query, values).fetchall()
