"""One game's log: appending plays, and moving along them with undo and redo."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count, pairwise, takewhile
from typing import Any

from msgspec import Struct

from companion.clock import CLOCK
from companion.live import deals, privacy
from companion.live.mend import Mend
from companion.live.playing import Play
from companion.live.snapshot import Snapshot
from companion.narration import Change, Habits, Narration, narrate
from companion.narration.late_epidemics import begins_step, late_seat
from companion.rules import Command, Effect, Refusal, State
from companion.rules.commands import Redo, Undo
from companion.rules.effects import Mended, Rewound, ShuffledAnew
from companion.rules.flow import hands
from companion.storage.model import Entry, Game, Kind, Source, token_hash
from companion.storage.records.record import RecordedPlay
from companion.storage.store import Store
from companion.values import replace

# Lets others in between the steps of a long read.
Paced = Callable[[Iterator[Any]], Iterator[Any]]


class Log(Struct, frozen=True):
    """Where a game's log stands. Each change is stored first, and then gives a new Log."""

    game: Game
    last: Entry
    head: Entry
    undone: Entry | None = None
    narration: Narration = Narration()
    # The plays that this revision took back for a late epidemic, or has now put back.
    rewound: Entry | None = None

    @classmethod
    def current(cls, store: Store) -> "Log | None":
        game = store.current_game()
        return cls.read(store, game) if game else None

    @classmethod
    def read(cls, store: Store, game: Game) -> "Log":
        last = store.last_entry(game)
        log = cls(game, last, store.entry(game, last.head))
        if last.kind != "undo":
            return log._with_rewound(store)
        # The players may not have taken the cubes off yet.
        earlier = store.entry(game, last.revision - 1)
        before = cls(game, earlier, store.entry(game, earlier.head))
        one_step = last.head == (before.head.replaced or before.head.parent)
        with suppress(Refusal):
            log = replace(log, undone=before.since(store, None if one_step else last.head)[1])
        return log._with_rewound(store)

    @classmethod
    def begin(
        cls,
        store: Store,
        game: Game,
        state: State,
        revision: int,
        source: Source,
        plays: Iterable[RecordedPlay] = (),
        kind: Kind = "start",
        started: str | None = None,
    ) -> "Log":
        first = _root(game, state, revision, kind, source, started)

        def later(entry: Entry) -> Iterator[Entry]:
            for play in plays:
                yield (entry := _played(entry, entry.revision + 1, source, *play))

        game, last = store.add_game(game, first, later(first))
        # A record's last play was made long ago, so it is not told.
        change = Change(
            kind="resume",
            revision=last.revision,
            head=last.head,
            before=last.state,
            state=last.state,
        )
        return cls(game, last, last, narration=narrate(Narration(), change))

    @property
    def has_deal(self) -> bool:
        """Whether it has ended, on a deal that can be shown or played again."""
        return bool(self.last.state.outcome and deals.deal_of(self.game.secret))

    @property
    def is_spoiled(self) -> bool:
        """Whether it goes on after cards that matter were shown."""
        table = self.last.state.table
        matters = table.deals_cards or table.hands == "private"
        return self.game.shown and matters and not self.last.state.outcome

    def snapshot(self) -> Snapshot:
        """With every hand."""
        return Snapshot(
            revision=self.last.revision,
            game=self.game.id,
            state=self.last.state,
            kind=self.last.kind,
            source=self.last.source,
            latest=self.head,
            undone=self.undone,
            can_redo=self.last.tip != self.last.head,
            narration=self.narration,
        )

    def narrated(self, earlier: "Log | None", habits: Habits) -> "Log":
        """With its narration, given the log as it stood one change ago."""
        kind, state = self.last.kind, self.last.state
        if earlier and earlier.game.id != self.game.id:
            earlier = None
        head = self.head.revision
        # Making way for a late epidemic is told as an undo, and taking that back as a redo.
        if self.rewound and kind == "undo":
            kind = "redo"
        elif self.rewound:
            kind, head = "undo", self.head.parent or head
        play = privacy.public_entry(self.rewound or self.undone or self.head)
        before = earlier.last.state if earlier else self.undone.state if self.undone else state
        change = Change(
            kind=kind,
            revision=self.last.revision,
            head=head,
            before=before,
            state=state,
            commands=play.commands,
            effects=play.effects,
            for_epidemic=kind == "undo" and self.rewound is not None,
            epidemic_due=Rewound() in self.head.effects,
            spoiled=(self.is_spoiled or (kind == "play" and ShuffledAnew() in play.effects))
            and not (earlier and earlier.is_spoiled),
        )
        told = replace(earlier.narration if earlier else Narration(), habits=habits)
        return replace(self, narration=narrate(told, change))

    def claim(self, store: Store, seat: int, token: str, *, take_over: bool) -> "Log":
        hands.check_seat(self.last.state, seat)
        if self.game.claims.get(seat) not in (None, token_hash(token)) and not take_over:
            raise Refusal("seat-is-taken", forceable=True)
        game = replace(self.game, claims={**self.game.claims, seat: token_hash(token)})
        store.keep_game(game)
        return replace(self, game=game)

    def play(
        self,
        store: Store,
        commands: Sequence[Command],
        source: Source,
        token: str | None,
        *,
        whole_step: bool = False,
    ) -> "Log":
        match commands:
            case [Undo(to)]:
                return self._undo(store, source, to)
            case [Redo()]:
                return self._redo(store, source)
        game = self.game
        if game.shown:
            game = replace(game, secret=deals.shuffled_anew(game.secret), shown=False)
        history = partial(store.plays_to, game, self.head.revision)
        play = Play(self.last.state, game.secret, game.seats_of(token), history)
        play.make(commands, whole_step=whole_step)
        # Until a card is dealt the game keeps its deal, so a stray Undo costs nothing.
        if self.game.shown and play.has_dealt:
            store.keep_game(game)
            play.effects.insert(0, ShuffledAnew())
        revision = self.last.revision + 1
        entry = _played(self.head, revision, source, play.commands, play.effects, play.state)
        store.append([entry])
        return Log(game if play.has_dealt else self.game, entry, entry)

    def mend(self, store: Store, mend: Mend, source: Source) -> "Log":
        """Appends the line that was run again, closed by the one entry that undo takes back."""
        made = [mend.base]

        def line() -> Iterator[Entry]:
            revisions = count(self.last.revision + 1)
            for old, play in mend.plays():
                again = _played(made[0], next(revisions), old.source, *play[1:])
                made[0] = replace(again, at=old.at)
                yield made[0]
            closing = _played(made[0], next(revisions), source, (), (Mended(),), mend.after)
            made[0] = replace(closing, kind="mend", replaced=self.head.revision)
            yield made[0]

        store.append(line())
        return Log(self.game, made[0], made[0])

    def stored_again(self, store: Store, revision: int) -> "Log":
        """For a state that the disk has lost. Undo stops there."""
        if not (ids := store.ids([self.game.key])):
            game = replace(self.game, damaged=True)
            return Log.begin(store, game, self.last.state, revision, "panel", kind="resume")
        entry = _root(game := store.game(ids[0]), self.last.state, revision, "resume", "panel")
        store.append([entry])
        return Log(game, entry, entry)

    def rewind_step(self, store: Store, source: Source) -> "Log":
        """Branches off from before the latest infect step, in one entry that undo takes back."""
        if late_seat(self.narration, self.last.state) is None:
            raise Refusal("no-step-to-rewind")
        line = (store.entry(self.game, it) for it in store.line(self.game, self.head.revision))
        # After a free card, the step's first number comes again.
        fresh = (pair for pair in pairwise(line) if not pair[1].state.step_has_begun)
        base = next((before for play, before in fresh if begins_step(play.effects)), None)
        if base is None:
            raise Refusal("no-step-to-rewind")
        entry = _played(base, self.last.revision + 1, source, (), (Rewound(),), base.state)
        store.append([entry := replace(entry, kind="mend", replaced=self.head.revision)])
        return Log(self.game, entry, entry)._with_rewound(store)

    def resume(self, store: Store, revision: int, source: Source) -> "Log":
        return self._move(store, self.head, "resume", source, revision)

    def since(self, store: Store, revision: int | None, paced: Paced = iter) -> tuple[Entry, Entry]:
        """The play that an undo would return to, and all that it would take back as one play."""
        if self.head.parent is None:
            raise Refusal("nothing-to-undo")
        if revision is None:
            heads = [self.head.replaced or self.head.parent]
            return next(paced(store.entry(self.game, it) for it in heads)), self.head
        line = paced(store.line(self.game, self.head.revision))
        later = [*takewhile(lambda it: it > revision, line)][::-1]
        firsts = paced(store.entry(self.game, it) for it in (*later[:1], revision))
        if not later or next(firsts).parent != revision:
            raise Refusal("nothing-to-undo")
        doings = [*paced(store.doings(self.game, it) for it in later)]
        taken_back = replace(
            self.head,
            parent=revision,
            commands=tuple(it for commands, _ in doings for it in commands),
            effects=tuple(it for _, effects in doings for it in effects),
        )
        return next(firsts), taken_back

    def _undo(self, store: Store, source: Source, to: int | None) -> "Log":
        head, undone = self.since(store, to)
        return replace(self._move(store, head, "undo", source), undone=undone)._with_rewound(store)

    def _redo(self, store: Store, source: Source) -> "Log":
        if self.last.tip == self.last.head:
            raise Refusal("nothing-to-redo")
        head = store.play_after(self.game, self.last.head, self.last.tip)
        return self._move(store, head, "redo", source)._with_rewound(store)

    def _with_rewound(self, store: Store) -> "Log":
        entry = self.undone if self.last.kind == "undo" else self.head
        if self.last.kind == "resume" or not (entry and entry.replaced):
            return self
        if entry.effects != (Rewound(),):
            return self
        earlier = replace(self, head=store.entry(self.game, entry.replaced))
        return replace(self, rewound=earlier.since(store, entry.parent)[1])

    def _move(
        self, store: Store, head: Entry, kind: Kind, source: Source, revision: int | None = None
    ) -> "Log":
        entry = Entry(
            revision=revision or self.last.revision + 1,
            game=self.game.id,
            kind=kind,
            source=source,
            at=_now(),
            head=head.revision,
            tip=self.last.tip,
            state=head.state,
        )
        store.append([entry])
        return Log(self.game, entry, head)


def _root(
    game: Game, state: State, revision: int, kind: Kind, source: Source, at: str | None = None
) -> Entry:
    """One that is a "resume" has lost the plays before it."""
    return Entry(
        revision=revision,
        game=game.id,
        kind=kind,
        source=source,
        at=at or _now(),
        head=revision,
        tip=revision,
        state=state,
    )


def _played(
    parent: Entry,
    revision: int,
    source: Source,
    commands: Sequence[Command],
    effects: Sequence[Effect],
    state: State,
) -> Entry:
    return Entry(
        revision=revision,
        game=parent.game,
        kind="play",
        source=source,
        at=_now(),
        head=revision,
        tip=revision,
        parent=parent.revision,
        commands=tuple(commands),
        effects=tuple(effects),
        state=state,
    )


def _now() -> str:
    return CLOCK.now().isoformat(timespec="seconds")
