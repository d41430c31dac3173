"""The one live game and its only writer. Nothing is published before it is on disk."""

import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from companion import rules
from companion.boxes import edition_box
from companion.live import dealer
from companion.live.entry import Entry, Game, Kind, Snapshot, Source
from companion.live.errors import NoGame, StaleRevision
from companion.live.store import Store
from companion.rules import Command, Effect, NewGame, Refusal
from companion.rules.commands import Redo, Undo

log = logging.getLogger(__name__)
Subscriber = Callable[[Snapshot], None]


class LiveGame:
    """Opens the games in a data folder and resumes the last one. Safe from any thread."""

    def __init__(self, folder: Path) -> None:
        self._lock = threading.RLock()
        self._subscribers: list[Subscriber] = []
        self._store = Store(folder)
        self._game: Game | None = None
        self._tip = 0
        self._snapshot: Snapshot | None = None
        try:
            if game := self._store.current_game():
                last = self._store.last_entry(game)
                self._adopt(game, last, self._store.entry(game, last.head))
        except BaseException:
            self._store.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._store.close()

    @property
    def snapshot(self) -> Snapshot | None:
        """None until the first game starts. Never waits for a write."""
        return self._snapshot

    def subscribe(self, subscriber: Subscriber) -> Callable[[], None]:
        """Calls back in the writer's thread after each change. Returns the way to stop."""
        with self._lock:
            self._subscribers.append(subscriber)

        def unsubscribe() -> None:
            with self._lock, suppress(ValueError):
                self._subscribers.remove(subscriber)

        return unsubscribe

    def start(self, new_game: NewGame, source: Source) -> Snapshot:
        """Starts a game. The previous one stays in the store."""
        box = edition_box(new_game.edition)
        state = rules.start(box, new_game)
        game = Game(0, box, replace(new_game, seed=None), dealer.new_secret(new_game.seed))
        with self._lock:
            revision = self._next_revision()
            first = Entry(
                revision=revision,
                game=game.id,
                kind="start",
                source=source,
                at=_now(),
                head=revision,
                tip=revision,
                state=state,
            )
            game, first = self._store.add_game(game, first)
            return self._publish(game, first, first)

    def play(
        self, commands: Sequence[Command], source: Source, revision: int | None = None
    ) -> Snapshot:
        """Applies all of the commands or none, as one undo step. Undo and redo come alone.

        `revision` is the last one that the sender saw.
        """
        with self._lock:
            game, snapshot = self._current(revision)
            match commands:
                case [Undo()]:
                    return self._undo(game, snapshot, source)
                case [Redo()]:
                    return self._redo(game, snapshot, source)
            state, named = snapshot.state, []
            effects: list[Effect] = []
            for command in commands:
                named.append(dealer.deal(state, command, game.secret))
                state, happened = rules.apply(state, named[-1])
                effects += happened
            revision = self._next_revision()
            entry = Entry(
                revision=revision,
                game=game.id,
                kind="play",
                source=source,
                at=_now(),
                head=revision,
                tip=revision,
                parent=snapshot.latest.revision,
                commands=tuple(named),
                effects=tuple(effects),
                state=state,
            )
            self._store.append(entry)
            return self._publish(game, entry, entry)

    def timeline(self, limit: int | None = None) -> list[Entry]:
        """The start and the plays in force, oldest first; or only the last few."""
        with self._lock:
            game, snapshot = self._current()
            return self._store.plays_to(game, snapshot.latest.revision, limit)

    def _current(self, revision: int | None = None) -> tuple[Game, Snapshot]:
        if self._game is None or self._snapshot is None:
            raise NoGame
        if revision is not None and revision != self._snapshot.revision:
            raise StaleRevision(self._snapshot.revision)
        return self._game, self._snapshot

    def _undo(self, game: Game, snapshot: Snapshot, source: Source) -> Snapshot:
        if snapshot.latest.parent is None:
            raise Refusal("nothing-to-undo")
        head = self._store.entry(game, snapshot.latest.parent)
        return self._move_head(game, head, "undo", source, undone=snapshot.latest)

    def _redo(self, game: Game, snapshot: Snapshot, source: Source) -> Snapshot:
        if not snapshot.can_redo:
            raise Refusal("nothing-to-redo")
        head = self._store.play_after(game, snapshot.latest.revision, self._tip)
        return self._move_head(game, head, "redo", source)

    def _move_head(
        self, game: Game, head: Entry, kind: Kind, source: Source, undone: Entry | None = None
    ) -> Snapshot:
        entry = Entry(
            revision=self._next_revision(),
            game=game.id,
            kind=kind,
            source=source,
            at=_now(),
            head=head.revision,
            tip=self._tip,
            state=head.state,
        )
        self._store.append(entry)
        return self._publish(game, entry, head, undone)

    def _next_revision(self) -> int:
        return self._snapshot.revision + 1 if self._snapshot else 1

    def _adopt(self, game: Game, last: Entry, head: Entry, undone: Entry | None = None) -> Snapshot:
        self._game, self._tip = game, last.tip
        self._snapshot = Snapshot(
            revision=last.revision,
            game=game.id,
            state=last.state,
            kind=last.kind,
            source=last.source,
            latest=head,
            undone=undone,
            can_redo=last.tip != last.head,
        )
        return self._snapshot

    def _publish(
        self, game: Game, last: Entry, head: Entry, undone: Entry | None = None
    ) -> Snapshot:
        snapshot = self._adopt(game, last, head, undone)
        for subscriber in tuple(self._subscribers):
            try:
                subscriber(snapshot)
            except Exception:
                # The change is on disk, and the other subscribers must still hear of it.
                log.exception("A subscriber failed")
        return snapshot


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
