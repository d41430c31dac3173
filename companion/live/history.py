"""Reading games without holding up the one in play, or holding a long one in memory."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import dropwhile, islice, takewhile
from typing import Any, TypeVar

from companion.live import privacy
from companion.live.deals import key_of
from companion.live.log import Log, Paced
from companion.live.recap import Recap, recap
from companion.live.writer import Writer
from companion.storage.errors import NoGame
from companion.storage.model import Entry, GameSummary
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

    def record(self) -> bytes:
        game, line = self.log.game, self.line()
        played = self._paced(self._store.doings(game, it)[0] for it in line)
        return write_record(game, self.entry(line[0]), played)


class History:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer

    def read(self, read: Callable[[Reading], Read], game_id: int | None = None) -> Read:
        """Of the game in play, unless another is named. Damage is mended, and it is read again."""

        def of_the_game(store: Store) -> Read:
            with self._writer.lock:
                log = self._writer.log_at()
                if game_id not in (None, log.game.id):
                    log = Log.read(store, store.game(game_id or 0))
            return read(Reading(log, store, self._paced))

        return self._writer.mending(of_the_game)

    def each_game(
        self, campaign: str | None = None, some: slice = slice(None)
    ) -> Iterator[GameSummary]:
        """The most recently played first: all games, or one campaign's."""

        def ids(store: Store) -> list[int]:
            if campaign is None:
                return store.ids()
            found = store.campaigns().get(campaign)
            return store.ids([*filter(found.has, found.games)] if found else [])

        return self._summaries(self._step(ids)[some])

    def of_one_deal(self, game_id: int) -> list[GameSummary]:
        """The finished games that share a finished game's deal, itself too. Oldest first."""
        log = self.read(lambda reading: reading.log, game_id)
        if not log.has_deal:
            return []
        key = key_of(log.game.secret)
        ids = [other for other, secret in self._step(Store.secrets) if key_of(secret) == key]
        return [game for game in self._summaries(ids) if game.state.outcome]

    def summary(self, game_id: int) -> GameSummary:
        current = self._writer.log_at().game.id
        game = self._step(lambda store: store.summary(game_id, current))
        return replace(game, state=privacy.visible_state(game.state, ()))

    def _summaries(self, ids: list[int]) -> Iterator[GameSummary]:
        for game_id in ids:
            # It may have been deleted meanwhile.
            with suppress(NoGame):
                yield self.summary(game_id)

    def _step(self, ask: Callable[[Store], Read]) -> Read:
        self._writer.pause()
        return self._writer.read(ask)

    def _paced(self, steps: Iterator[Any]) -> Iterator[Any]:
        while True:
            self._writer.pause()
            with self._writer.lock:
                step = next(steps, _END)
            if step is _END:
                return
            yield step
