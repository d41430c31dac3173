"""Reading games without holding up the one in play, or holding a long one in memory."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import dropwhile, islice, takewhile
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from companion.live import privacy
from companion.live.deals import key_of
from companion.live.log import Log, Paced
from companion.live.recap import Recap, ToCome, recap, to_come
from companion.live.writer import Writer
from companion.rules import Refusal
from companion.storage.database import storage_errors
from companion.storage.errors import DamagedData, NoGame, StorageError
from companion.storage.model import Entry, Game, GameSummary, InCampaign, Results
from companion.storage.records.record import write_record
from companion.storage.store import Store
from companion.values import replace

Read = TypeVar("Read")
_END = object()


class Reading:
    """One game as it stood. The log only grows, so later plays change nothing here."""

    def __init__(self, log: Log, store: Store, paced: Paced) -> None:
        self.log, self._store, self._paced = log, store, paced

    def line(
        self, limit: int | None = None, before: int | None = None, after: int = 0
    ) -> list[int]:
        """The revisions of the start and the plays in force, oldest first; or the last few."""
        line: Iterator[int] = self._paced(self._store.line(self.log.game, self.log.head.revision))
        line = dropwhile(lambda it: before is not None and it >= before, line)
        return [*islice(takewhile(lambda it: it > after, line), limit)][::-1]

    def entry(self, revision: int) -> Entry:
        [entry] = self._paced(self._store.entry(self.log.game, it) for it in [revision])
        assert isinstance(entry, Entry)
        return entry

    def visible(self, revisions: list[int], token: str | None = None) -> Iterator[Entry]:
        seats = self.log.game.seats_of(token)
        return (privacy.visible_entry(self.entry(it), seats) for it in revisions)

    def since(self, to: int | None, token: str | None = None) -> Entry:
        """All that undoing back to an earlier play would take back, as one play."""
        taken_back = self.log.since(self._store, to, self._paced)[1]
        return privacy.visible_entry(taken_back, self.log.game.seats_of(token))

    def recap(self) -> Recap:
        game, line = self.log.game, self.line()
        plays = self._paced(self._store.doings(game, it)[1] for it in line)
        happened = (effect for play in plays for effect in play)
        return recap(self.entry(line[0]).state, self.log.last.state, happened)

    def to_come(self) -> ToCome:
        if self.log.deal is None:
            raise Refusal("no-deal")
        return to_come(self.log.last.state, self.log.game.secret)

    def record(self) -> bytes:
        game, line = self.log.game, self.line()
        played = self._paced(self._store.doings(game, it)[0] for it in line)
        return write_record(game, self.entry(line[0]), self.log.last.state, played)


class History(Writer):
    def read(self, read: Callable[[Reading], Read], game_id: int | None = None) -> Read:
        """Of the game in play, unless another is named. Damage is mended, and it is read again."""

        def of_the_game(store: Store) -> Read:
            with self._lock:
                log = self._seen(None)
                if game_id not in (None, log.game.id):
                    log = Log.read(store, store.game(game_id or 0))
            return read(Reading(log, store, self._paced))

        self._seen(None)
        return self._asked(of_the_game)

    def record(self, game_id: int | None = None) -> bytes:
        return self.read(Reading.record, game_id)

    def timeline(
        self, limit: int | None = None, game_id: int | None = None, token: str | None = None
    ) -> list[Entry]:
        """A game's start and the plays in force, oldest first; or only the last few."""
        return self.read(lambda it: [*it.visible(it.line(limit or None), token)], game_id)

    def undo_preview(self, to: int | None, token: str | None = None) -> Entry:
        return self.read(lambda it: it.since(to, token))

    def games(self, limit: int, skip: int = 0, campaign: str | None = None) -> list[GameSummary]:
        """The most recently played games, newest first: all, or one campaign's."""
        return list(self.each_game(campaign, slice(skip, None if limit < 0 else skip + limit)))

    def each_game(
        self, campaign: str | None = None, some: slice = slice(None)
    ) -> Iterator[GameSummary]:
        if self._log is None:
            return
        members = self.decks.members()
        keys = None if campaign is None else {k for k, it in members.items() if it.id == campaign}
        for game_id in self._locked(lambda store: store.ids(keys))[some]:
            with suppress(NoGame):
                it = self._summary(game_id)
                yield replace(it, campaign=members.get(it.key))

    def of_one_deal(self, game_id: int) -> list[GameSummary]:
        """The finished games that share a finished game's deal, itself too. Oldest first."""
        log = self.read(lambda it: it.log, game_id)
        if log.deal is None:
            return []
        games = []
        for other in self._sharing_a_deal(log.game):
            with suppress(NoGame):
                games.append(self._summary(other))
        return [it for it in games if it.state.outcome]

    def _sharing_a_deal(self, game: Game) -> list[int]:
        key = key_of(game.secret)
        return [other for other, secret in self._locked(Store.secrets) if key_of(secret) == key]

    def _campaign_replayed(self, rematch: Game) -> str | None:
        """The campaign, if any, of the game that this one plays again."""
        members = self.decks.members()
        for other in self._sharing_a_deal(rematch) if members else ():
            # A damaged older game must not stand in the way of a new one.
            with suppress(NoGame, StorageError):
                game = self._locked(partial(Store.game, game_id=other))
                if game.key in members and game.box == rematch.box:
                    return members[game.key].id
        return None

    def _summary(self, game_id: int) -> GameSummary:
        it = self._locked(lambda store: store.summary(game_id, self._seen(None).game.id))
        return replace(it, state=privacy.visible_state(it.state, ()))

    def results(self) -> list[Results]:
        return self._locked(Store.results) if self._log else []

    def in_campaign(self, game_id: int) -> InCampaign | None:
        return self.decks.members().get(self._locked(lambda store: store.game(game_id)).key)

    def download(self) -> tuple[BinaryIO, int]:
        """A backup that anyone at the table may see, and how many games it leaves out."""
        from companion.storage.backups.saving import withhold_secrets, write_own

        def write(scratch: Path | None) -> tuple[BinaryIO, int]:
            with tempfile.TemporaryDirectory(dir=scratch, prefix=".draft-") as name:
                write_own(self._folder.path, path := Path(name, "download"), self._pause)
                left_out = withhold_secrets(path, self._pause)
                # It lasts for as long as it is open.
                return path.open("rb"), left_out

        def anywhere(_store: Store) -> tuple[BinaryIO, int]:
            try:
                return write(self._folder.path)
            except DamagedData:
                raise
            except (OSError, StorageError):
                # A full or failing disk is just when it is wanted.
                with storage_errors(self.folder):
                    return write(None)

        return self._asked(anywhere)

    def _locked(self, ask: Callable[[Store], Read]) -> Read:
        self._pause()
        with self._lock:
            return self._asked(ask)

    def _asked(self, ask: Callable[[Store], Read]) -> Read:
        changes = self._history_changes
        try:
            return ask(self._folder.store)
        except StorageError as error:
            with self._lock:
                # Otherwise the games were deleted, restored or mended meanwhile.
                if changes == self._history_changes:
                    if not isinstance(error, DamagedData):
                        raise
                    self._recover(error)
        return ask(self._folder.store)

    def _paced(self, steps: Iterator[Any]) -> Iterator[Any]:
        while True:
            self._pause()
            with self._lock:
                step = next(steps, _END)
            if step is _END:
                return
            yield step
