"""The one live game."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from companion import rules
from companion.boxes import Shelf, edition_box
from companion.boxes.campaigns import box_again
from companion.live import dealer, deals, habits
from companion.live.history import History, Reading
from companion.live.log import Log
from companion.live.mend import Edit, Mend, plan_mend
from companion.narration import Habits
from companion.rules import Box, Command, NewGame, Refusal
from companion.rules.setup.defaults import FIRST_GAME, on_a_screen
from companion.storage.errors import StorageError
from companion.storage.model import Game, Snapshot, Source
from companion.storage.records.record import Record
from companion.storage.store import Store
from companion.typed_files import BadFile
from companion.values import replace

if TYPE_CHECKING:
    from companion.storage.backups.restoring import Restored

TRIES_UNLOCKED = 2
Read = TypeVar("Read")


class LiveGame(History):
    """All that front ends can do with the game in play and the games before it."""

    @property
    def shelf(self) -> Shelf:
        return self.decks.shelf

    def box_for(self, new_game: NewGame) -> Box:
        if new_game.box is None:
            return edition_box(new_game.edition)
        try:
            return self.decks.get(new_game.box)
        except BadFile:
            # The same again, after an import or after the file has gone.
            again = self._log and box_again(self._log.game, self._log.last.state)
            if again and again.id == new_game.box:
                return again
            raise

    def next_box(self) -> Box | None:
        """The last game's campaign or box, as it now stands."""
        if (log := self._log) is None:
            return None
        again = box_again(log.game, log.last.state)
        campaign = log.campaign or self._campaign_replayed(log.game)
        box = self.decks.boxes().get(campaign or again.id)
        return box if isinstance(box, Box) else again

    def next_game(self) -> tuple[NewGame, Box]:
        """What screens offer to start: the choices that the last game began with, and its box."""
        with self._lock:
            box, log = self.next_box() or edition_box(2), self._log
        if log is None:
            return on_a_screen(FIRST_GAME, box), box
        again = rules.same_again(rules.start(log.game.box, log.game.new_game))
        # It is a setting, so it stays as it was last set.
        return on_a_screen(replace(again, assistance=log.last.state.table.assistance), box), box

    def take_up(self, record: Record, source: Source, *, only_once: bool = False) -> Snapshot:
        """Makes a recorded game the live one, with a new secret for the undrawn cards."""
        game = Game(0, record.first.box, record.new_game, deals.new_secret())

        def begin(store: Store) -> Log:
            given = record.started, record.first, record.state if record.plays else None
            if only_once and any(store.holds(it, *given) for it in store.ids()):
                raise Refusal("already-imported", forceable=True)
            store.checkpoint()
            self.decks.carry()
            return Log.begin(
                store,
                game,
                record.first,
                self._next(),
                source,
                record.plays,
                started=record.started,
            )

        snapshot = self._write(begin)
        self._backup_due = True
        return snapshot

    def preview_mend(self, edits: Sequence[Edit], revision: int | None = None) -> tuple[int, Mend]:
        """What the edits would do, and the revision for which that holds."""

        def plan(reading: Reading) -> tuple[int, Mend]:
            self._seen(revision)
            return reading.log.last.revision, plan_mend(reading.line(), reading.entry, edits)

        return self.read(plan)

    def mend(
        self, edits: Sequence[Edit], source: Source, revision: int | None = None
    ) -> tuple[int, Mend]:
        revision, mend = self.preview_mend(edits, revision)
        mended = self._write(lambda store: self._seen(revision).mend(store, mend, source))
        return mended.revision, mend

    def start(self, new_game: NewGame, source: Source) -> Snapshot:
        """Starts a game. The previous one stays in the history."""
        # Reading a box can be slow, and a play must not wait for it.
        self.box_for(new_game)
        with self._lock:
            box = self.decks.to_play(self.box_for(new_game))
            secret = deals.secret_for(new_game)
            new_game = dealer.deal_table(box, replace(new_game, seed=None, deal=None), secret)
            state = rules.start(box, new_game)
            game = Game(0, state.box, new_game, secret)

            def begin(store: Store) -> Log:
                store.checkpoint()
                self.decks.enrol(box, game)
                return Log.begin(store, game, state, self._next(), source)

            return self._write(begin)

    def play_again(self, game_id: int, source: Source) -> Snapshot:
        """Starts a finished game's deal again, with its own box. It joins no campaign."""
        with self._lock:
            self._open()
            old = self._asked(lambda store: Log.read(store, store.game(game_id)))
            if old.deal is None:
                raise Refusal("no-deal")
            new_game = old.game.new_game
            state = rules.start(old.game.box, new_game)
            game = Game(0, state.box, new_game, old.game.secret)

            def begin(store: Store) -> Log:
                store.checkpoint()
                self.decks.carry()
                return Log.begin(store, game, state, self._next(), source)

            return self._write(begin)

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
        with self._lock:
            self._write(
                lambda store: self._seen(revision).play(
                    store, commands, source, token, whole_step=whole_step
                )
            )
            return self.current(token)

    def change_habits(self, changes: dict[str, Any], source: Source) -> Habits:
        with self._lock:
            self.keep_habits(habits.changed(self.habits, changes), source)
            return self.habits

    def rewind_for_epidemic(self, source: Source, revision: int | None = None) -> Snapshot:
        """Takes the latest infect step back, for an epidemic that should have come before it."""
        return self._write(lambda store: self._seen(revision).rewind_step(store, source))

    def claim(self, seat: int, token: str, *, take_over: bool = False) -> None:
        """Lets whoever has this token see a seat's hand and play it."""
        with self._lock:
            self._open()
            # The revision stays, but the phone that held the seat must stop showing its hand.
            self._publish(
                self._seen(None).claim(self._folder.store, seat, token, take_over=take_over)
            )

    def at_one_revision(self, read: Callable[[Snapshot], Read], token: str | None = None) -> Read:
        """For what reads the game more than once. Plays wait only if they keep outrunning it."""
        for _ in range(TRIES_UNLOCKED):
            result = read(snapshot := self.current(token))
            if self.current().revision == snapshot.revision:
                return result
        with self._lock:
            return read(self.current(token))

    def claimed(self) -> list[int]:
        return sorted(self._seen(None).game.claims)

    def resume(self, game_id: int, source: Source) -> Snapshot:
        """Makes a game from the history the live one, with its undo and redo."""
        with self._lock:
            self._open()
            earlier = self._asked(lambda store: Log.read(store, store.game(game_id)))
            self.decks.carry()
            return self._write(lambda store: earlier.resume(store, self._next(), source))

    def delete(self, game_id: int) -> None:
        """Removes a game from the history for good."""
        with self._lock:
            self._open()
            if game_id == self._seen(None).game.id:
                raise Refusal("game-in-play")
            self._asked(lambda store: store.delete(game_id))
            with suppress(StorageError):
                self._folder.store.checkpoint()
            self._history_changed()

    def keep_note(self, game_id: int, note: str) -> None:
        """Beside a campaign's game in the history."""
        with self._lock:
            self._seen(None)
            self.decks.keep_note(self._asked(lambda store: store.game(game_id)), note)

    def restore(
        self, file: Path, name: object, source: Source, *, merge: bool, salvage: bool = False
    ) -> "Restored":
        """Adds a backup's games, boxes and campaigns, or puts them in the place of these.

        With `salvage`, a damaged file gives what it can. Otherwise it raises BadFile.
        """
        # Few tables ever need it, and memory is short.
        from companion.storage.backups.restoring import read_backup, restore

        with self._lock:
            self._open()
        folder = self._folder.path
        with read_backup(file, name, folder, salvage=salvage) as backup, self._tidying, self._lock:
            self.decks.carry()
            restored, log = self._asked(
                lambda store: restore(store, backup, self._log, source, merge=merge)
            )
            if log:
                # Even a game with the same id may be another.
                self._history_changes += 1
                self._told_of = self.recovery
                self._publish(log if merge else log.narrated(None, self.habits))
            self._history_changed()
        self.tidy()
        return restored
