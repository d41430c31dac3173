"""The one live game and its only writer. Nothing is published before it is on disk."""

import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from companion import rules
from companion.boxes import Shelf, edition_box
from companion.errors import Phrase
from companion.live import dealer, privacy
from companion.live.entry import Entry, Game, GameSummary, Results, Snapshot, Source
from companion.live.errors import (
    DamagedData,
    DataInUse,
    NewerFormat,
    NoGame,
    StaleRevision,
    StorageError,
)
from companion.live.folder import DataFolder
from companion.live.log import Log
from companion.live.mend import Edit, Mend, plan_mend
from companion.live.odds_desk import OddsDesk
from companion.live.record import Record, write_record
from companion.live.store import Store
from companion.rules import Box, Command, NewGame, Refusal
from companion.typed_files import BadFile

logger = logging.getLogger(__name__)
Subscriber = Callable[[Snapshot], None]
NO_GAME_YET = Phrase("There is no game yet. Start one first.")


class LiveGame:
    """Opens the games in a data folder and resumes the last one. Safe from any thread.

    A `patient` one puts up with a folder that it cannot write: it shows what it can read, and
    tries again at each change.
    """

    def __init__(self, folder: Path, *, patient: bool = False) -> None:
        self._lock = threading.RLock()
        self._subscribers: list[Subscriber] = []
        self._folder = DataFolder(folder)
        self._log: Log | None = None
        self._snapshot: Snapshot | None = None
        self._closed = False
        self.shelf = Shelf(folder / "boxes")
        self.odds = OddsDesk(self.current)
        self.trouble: StorageError | None = None
        try:
            current = self._folder.open()
        except StorageError as error:
            if not patient or isinstance(error, DataInUse | NewerFormat):
                self._folder.close()
                raise
            self.trouble, current = error, self._folder.open_to_read()
        if current:
            self._publish(current)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._folder.close()

    @property
    def snapshot(self) -> Snapshot | None:
        """None until the first game starts. It shows no private hand, and never waits."""
        return self._snapshot

    @property
    def set_aside(self) -> Path | None:
        """Where a damaged database was moved to, if one was."""
        return self._folder.set_aside

    def current(self, token: str | None = None) -> Snapshot:
        """The snapshot, with the hands of this token's seats. Raises NoGame."""
        return self._seen(None).snapshot(token)

    def subscribe(self, subscriber: Subscriber) -> Callable[[], None]:
        """Calls back in the writer's thread after each change. Returns the way to stop."""
        with self._lock:
            self._subscribers.append(subscriber)

        def unsubscribe() -> None:
            with self._lock, suppress(ValueError):
                self._subscribers.remove(subscriber)

        return unsubscribe

    def box_for(self, new_game: NewGame) -> Box:
        if new_game.box is None:
            return edition_box(new_game.edition)
        try:
            return self.shelf.get(new_game.box)
        except BadFile:
            # The same again, after an import or after the file has gone.
            if self._log and self._log.game.box.id == new_game.box:
                return self._log.game.box
            raise

    def take_up(self, record: Record, source: Source) -> Snapshot:
        """Makes a recorded game the live one, with a new secret for the undrawn cards."""
        game = Game(0, record.box, record.new_game, dealer.new_secret())
        return self._write(
            lambda store: Log.begin(store, game, record.first, self._next(), source, record.plays)
        )

    def record(self, game_id: int | None = None) -> bytes:
        log, plays = self._plays(game_id)
        return write_record(log.game, plays)

    def preview_mend(self, edits: Sequence[Edit], revision: int | None = None) -> tuple[int, Mend]:
        """What the edits would do, and the revision for which that holds."""
        self._seen(revision)
        log, plays = self._plays(None)
        return log.last.revision, plan_mend(plays, edits)

    def mend(
        self, edits: Sequence[Edit], source: Source, revision: int | None = None
    ) -> tuple[int, Mend]:
        revision, mend = self.preview_mend(edits, revision)
        return self._write(
            lambda store: self._seen(revision).mend(store, mend, source)
        ).revision, mend

    def start(self, new_game: NewGame, source: Source) -> Snapshot:
        """Starts a game. The previous one stays in the history."""
        box = self.box_for(new_game)
        secret = dealer.new_secret(new_game.seed)
        new_game = dealer.deal_table(box, replace(new_game, seed=None), secret)
        state, game = rules.start(box, new_game), Game(0, box, new_game, secret)
        return self._write(lambda store: Log.begin(store, game, state, self._next(), source))

    def play(
        self,
        commands: Sequence[Command],
        source: Source,
        revision: int | None = None,
        token: str | None = None,
    ) -> Snapshot:
        """Applies all of the commands or none, as one undo step. Undo and redo come alone.

        `revision` is the last one that the sender saw, and `token` holds its seats.
        """
        with self._lock:
            self._write(lambda store: self._seen(revision).play(store, commands, source, token))
            return self.current(token)

    def claim(self, seat: int, token: str, *, take_over: bool = False) -> None:
        """Lets whoever has this token see a seat's hand and play it."""
        with self._lock:
            self._open()
            # The revision stays, but the phone that held the seat must stop showing its hand.
            self._publish(
                self._seen(None).claim(self._folder.store, seat, token, take_over=take_over)
            )

    def claimed(self) -> list[int]:
        return sorted(self._seen(None).game.claims)

    def resume(self, game_id: int, source: Source) -> Snapshot:
        """Makes a game from the history the live one, with its undo and redo."""
        with self._lock:
            self._open()
            earlier = Log.read(self._folder.store, self._folder.store.game(game_id))
            return self._write(lambda store: earlier.resume(store, self._next(), source))

    def timeline(
        self, limit: int | None = None, game_id: int | None = None, token: str | None = None
    ) -> list[Entry]:
        """A game's start and the plays in force, oldest first; or only the last few."""
        log, plays = self._plays(game_id, limit)
        return [privacy.visible_entry(play, log.game.seats_of(token)) for play in plays]

    def undo_preview(self, to: int | None, token: str | None = None) -> Entry:
        """All that undoing back to an earlier play would take back, as one play."""
        with self._lock:
            log = self._seen(None)
            return privacy.visible_entry(
                log.since(self._folder.store, to)[1], log.game.seats_of(token)
            )

    def games(self, limit: int, skip: int = 0) -> list[GameSummary]:
        """The most recently played games, newest first."""
        with self._lock:
            found = (
                self._folder.store.summaries(limit, skip, self._log.game.id) if self._log else []
            )
        return [replace(it, state=privacy.visible_state(it.state, ())) for it in found]

    def results(self) -> list[Results]:
        with self._lock:
            return self._folder.store.results() if self._log else []

    def delete(self, game_id: int) -> None:
        """Removes a game from the history for good."""
        with self._lock:
            self._open()
            if game_id == self._seen(None).game.id:
                raise Refusal("game-in-play")
            self._folder.store.delete(game_id)

    def reconnect(self) -> bool:
        """Tries again to open a folder that could not be written at the start."""
        with self._lock, suppress(StorageError):
            self._open()
        return self._folder.writable

    def _plays(self, game_id: int | None, limit: int | None = None) -> tuple[Log, list[Entry]]:
        with self._lock:
            log, store = self._seen(None), self._folder.store
            if game_id not in (None, log.game.id):
                log = Log.read(store, store.game(game_id or 0))
            plays = store.plays_to(log.game, log.head.revision, limit)
        return log, list(plays)

    def _seen(self, revision: int | None) -> Log:
        if self._log is None:
            raise NoGame(NO_GAME_YET)
        if revision is not None and revision != self._log.last.revision:
            raise StaleRevision(self._log.last.revision)
        return self._log

    def _next(self) -> int:
        return self._log.last.revision + 1 if self._log else 1

    def _open(self) -> None:
        if self._folder.writable or self._closed:
            return
        current = self._folder.open()
        self.trouble = None
        if current is None:
            self._carry_over()
        elif current != self._log:
            self._publish(current)

    def _write(self, change: Callable[[Store], Log]) -> Snapshot:
        self.odds.give_way()
        with self._lock:
            try:
                self._open()
                try:
                    log = change(self._folder.store)
                except DamagedData as damage:
                    self._folder.start_afresh(damage)
                    self._carry_over()
                    raise
            except StorageError as error:
                self.trouble = None if isinstance(error, DamagedData) else error
                raise
            self.trouble = None
            return self._publish(log)

    def _carry_over(self) -> None:
        """Puts the game in play into a fresh database. Only its undo history stays behind."""
        if log := self._log:
            # Until it is stored, the next change must come back here rather than append.
            self._folder.writable = False
            fresh = Log.begin(self._folder.store, log.game, log.last.state, self._next(), "panel")
            self._folder.writable = True
            self._publish(fresh)

    def _publish(self, log: Log) -> Snapshot:
        snapshot = log.snapshot()
        self._log, self._snapshot = log, snapshot
        for subscriber in tuple(self._subscribers):
            try:
                subscriber(snapshot)
            except Exception:
                # The change is on disk, and the other subscribers must still hear of it.
                logger.exception("A subscriber failed")
        return snapshot
