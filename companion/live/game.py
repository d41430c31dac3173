"""The one live game."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any, Self, TypeVar

from companion import rules
from companion.boxes import edition_box
from companion.boxes.campaigns import box_again
from companion.clock import CLOCK
from companion.errors import StorageError
from companion.live import campaigns, dealer, deals
from companion.live.backups import Backups
from companion.live.boxes import Boxes
from companion.live.history import History, Reading
from companion.live.log import Log
from companion.live.mend import Edit, Mend, plan_mend
from companion.live.secrets import Secrets
from companion.live.snapshot import Snapshot
from companion.live.subscribers import Subscriber
from companion.live.writer import Writer
from companion.narration import Habits, Narration, gone_back, gone_on
from companion.rules import Box, Command, NewGame, Refusal
from companion.rules.setup.calendar import dated, redated
from companion.rules.setup.defaults import FIRST_GAME, on_a_screen
from companion.storage.model import Entry, Game, GameSummary, Recovery, Result, Source
from companion.storage.records.record import Record
from companion.storage.store import Store
from companion.typed_files import BadFile
from companion.values import replace

TRIES_UNLOCKED = 2
Read = TypeVar("Read")


class LiveGame:
    """Opens the games in a data folder and resumes the last one. Safe from any thread.

    A `patient` one puts up with a folder that it cannot write: it shows what it can read, and
    tries again at each change.
    """

    def __init__(self, folder: Path, *, patient: bool = False) -> None:
        self.folder = folder
        self._writer = writer = Writer(folder, patient=patient)
        self.history = History(writer)
        self.secrets = Secrets(writer, self.history)
        self.boxes = Boxes(writer)
        self.backups = Backups(writer)
        self.shelf = self.boxes.shelf
        self.odds = writer.odds
        if CLOCK.may_be_behind:
            with suppress(StorageError, ValueError):
                CLOCK.not_before(datetime.fromisoformat(writer.read(Store.last_time) or ""))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._writer.closed = True
        self.backups.close()
        with self._writer.lock:
            self._writer.folder.close()

    def reconnect(self) -> bool:
        """Tries again to open a folder that could not be written at the start."""
        with suppress(StorageError):
            self._writer.open()
        return self._writer.folder.writable

    @property
    def snapshot(self) -> Snapshot | None:
        """None until the first game starts. It shows no private hand, and never waits."""
        return self._writer.snapshot

    @property
    def habits(self) -> Habits:
        return self._writer.habits

    @property
    def trouble(self) -> StorageError | None:
        """Why the last write failed, if it did."""
        return self._writer.trouble

    @property
    def recovery(self) -> Recovery | None:
        """What came of the last damage that was found since the start."""
        return self._writer.folder.recovery

    def current(self, token: str | None = None) -> Snapshot:
        """The snapshot, with the hands of this token's seats. Raises NoGame."""
        return self._writer.current(token)

    def subscribe(self, subscriber: Subscriber) -> Callable[[], None]:
        """Calls back with each new snapshot, in the writer's thread. Returns the way to stop."""
        return self._writer.subscribers.add(subscriber)

    def at_once(self) -> AbstractContextManager[None]:
        """For reads that a press waits on: they make way neither for it nor for other plays."""
        return self._writer.at_once()

    def at_one_revision(self, read: Callable[[Snapshot], Read], token: str | None = None) -> Read:
        """For what reads the game more than once. Plays wait only if they keep outrunning it."""
        for _ in range(TRIES_UNLOCKED):
            result = read(snapshot := self.current(token))
            if self.current().revision == snapshot.revision:
                return result
        with self._writer.lock:
            return read(self.current(token))

    def box_for(self, new_game: NewGame) -> Box:
        """The box that a game with these choices would begin with."""
        if new_game.box is None:
            return edition_box(new_game.edition)
        try:
            return self.boxes.get(new_game.box)
        except BadFile:
            # The same again, after an import or after the box has gone.
            log = self._writer.log
            if log and (again := box_again(log.game.box, log.last.state)).id == new_game.box:
                return again
            raise

    def next_game(self) -> tuple[NewGame, Box]:
        """What screens offer to start: the choices that the last game began with, and its box."""
        with self._writer.lock:
            box, log = self.boxes.next() or edition_box(2), self._writer.log
        if log is None:
            return on_a_screen(FIRST_GAME, box), box
        again = rules.same_again(rules.start(log.game.box, log.game.new_game))
        again = redated(replace(again, month=log.game.new_game.month), box, self.boxes.due(box))
        # It is a setting, so it stays as it was last set.
        return on_a_screen(replace(again, assistance=log.last.state.table.assistance), box), box

    def start(self, new_game: NewGame, source: Source) -> Snapshot:
        """Starts a game. The previous one stays in the history."""
        # Reading a box can be slow, and a play must not wait for it.
        self.box_for(new_game)

        def begin(store: Store) -> Log:
            chosen = self.box_for(new_game)
            box = campaigns.to_play(store, self.shelf, chosen, self._writer.log)
            secret = deals.secret_for(new_game)
            choices = dated(replace(new_game, seed=None, deal=None), self.boxes.due(chosen))
            choices = dealer.deal_table(box, choices, secret)
            state = rules.start(box, choices)
            campaigns.enrol(store, box, game := Game(0, state.box, choices, secret))
            return Log.begin(store, game, state, self._writer.next_revision(), source)

        return self._writer.play(begin)

    def play_again(self, game_id: int, source: Source) -> Snapshot:
        """Starts a finished game's deal again, with its own box. It joins no campaign."""
        old = self.history.read(lambda reading: reading.log, game_id)
        if not old.has_deal:
            raise Refusal("no-deal")
        state = rules.start(old.game.box, old.game.new_game)
        game = Game(0, state.box, old.game.new_game, old.game.secret)
        self.secrets.replay(old)
        return self._writer.play(
            lambda store: Log.begin(store, game, state, self._writer.next_revision(), source)
        )

    def take_up(self, record: Record, source: Source, *, only_once: bool = False) -> Snapshot:
        """Makes a recorded game the live one, with a new secret for the undrawn cards."""
        game = Game(0, record.first.box, record.new_game, deals.new_secret())

        def begin(store: Store) -> Log:
            given = record.started, record.first, record.state if record.plays else None
            if only_once and any(store.holds(game_id, *given) for game_id in store.ids()):
                raise Refusal("already-imported", forceable=True)
            revision, plays = self._writer.next_revision(), record.plays
            return Log.begin(
                store, game, record.first, revision, source, plays, started=record.started
            )

        return self._writer.play(begin)

    def resume(self, game_id: int, source: Source) -> Snapshot:
        """Makes a game from the history the live one, with its undo and redo."""
        with self._writer.lock:
            self._writer.open()
            earlier = self._writer.read(lambda store: Log.read(store, store.game(game_id)))
            revision = self._writer.next_revision()
            return self._writer.play(lambda store: earlier.resume(store, revision, source))

    def play(
        self,
        commands: Sequence[Command],
        source: Source,
        revision: int | None = None,
        token: str | None = None,
        *,
        whole_step: bool = False,
    ) -> Snapshot:
        """Applies all of the commands or none, as one undo step. Undo and redo come alone.

        `revision` is the last one that the sender saw, and `token` holds its seats. With
        `whole_step`, a last Draw of a dealt card brings the rest of its step.
        """
        with self._writer.lock:
            self._writer.play(
                lambda store: self._writer.log_at(revision).play(
                    store, commands, source, token, whole_step=whole_step
                )
            )
            return self.current(token)

    def go_on(self, source: Source, revision: int | None = None, to: int | None = None) -> Snapshot:
        """Moves every screen past what is on show, or only as far as the beat `to`."""
        return self._pace(source, revision, lambda log: gone_on(log.narration, log.last.state, to))

    def go_back(self, source: Source, revision: int | None = None) -> Snapshot:
        """Takes the last going on back, on every screen."""
        return self._pace(source, revision, lambda log: gone_back(log.narration))

    def rewind_for_epidemic(self, source: Source, revision: int | None = None) -> Snapshot:
        """Takes the latest infect step back, for an epidemic that should have come before it."""
        writer = self._writer
        return writer.play(lambda store: writer.log_at(revision).rewind_step(store, source))

    def preview_mend(self, edits: Sequence[Edit], revision: int | None = None) -> tuple[int, Mend]:
        """What the edits would do, and the revision for which that holds."""

        def plan(reading: Reading) -> tuple[int, Mend]:
            self._writer.log_at(revision)
            return reading.log.last.revision, plan_mend(reading.line(), reading.entry, edits)

        return self.history.read(plan)

    def mend(
        self, edits: Sequence[Edit], source: Source, revision: int | None = None
    ) -> tuple[int, Mend]:
        writer, (revision, mend) = self._writer, self.preview_mend(edits, revision)
        mended = writer.play(lambda store: writer.log_at(revision).mend(store, mend, source))
        return mended.revision, mend

    def change_habits(self, changes: dict[str, Any], source: Source) -> Habits:
        """Every screen follows them at once."""
        with self._writer.lock:
            habits = replace(self.habits, **changes)
            caller = habits.caller if habits.voice == "caller" else ""
            self._writer.keep_habits(replace(habits, caller=caller), source)
            return self.habits

    def claim(self, seat: int, token: str, *, take_over: bool = False) -> None:
        """Lets whoever has this token see a seat's hand and play it."""
        writer = self._writer
        # The revision stays, but the phone that held the seat must stop showing its hand.
        writer.play(lambda store: writer.log_at().claim(store, seat, token, take_over=take_over))

    def claimed(self) -> list[int]:
        return sorted(self._writer.log_at().game.claims)

    def games(self, limit: int, skip: int = 0, campaign: str | None = None) -> list[GameSummary]:
        """The most recently played games, newest first: all, or one campaign's."""
        return list(
            self.history.each_game(campaign, slice(skip, None if limit < 0 else skip + limit))
        )

    def results(self) -> list[Result]:
        return self._writer.read(Store.results)

    def timeline(
        self, limit: int | None = None, game_id: int | None = None, token: str | None = None
    ) -> list[Entry]:
        """A game's start and the plays in force, oldest first; or only the last few."""
        return self.history.read(lambda it: [*it.visible(it.line(limit or None), token)], game_id)

    def record(self, game_id: int | None = None) -> bytes:
        return self.secrets.record(game_id)

    def delete(self, game_id: int) -> None:
        """Removes a game from the history for good."""
        with self._writer.lock:
            if game_id == self._writer.log_at().game.id:
                raise Refusal("game-in-play")
            self._writer.keep(lambda store: store.delete(store.game(game_id)))

    def _pace(
        self, source: Source, revision: int | None, moved: Callable[[Log], Narration]
    ) -> Snapshot:
        with self._writer.lock:
            log = self._writer.log_at(revision)
            if (narration := moved(log)).moves == log.narration.moves:
                return self.current()
            return self._writer.publish(replace(log, narration=narration), source)
