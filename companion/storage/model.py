"""One line of a game's log, and the view of the log that subscribers get."""

import hashlib
import secrets
from pathlib import Path
from typing import Literal

from msgspec import Struct, field

from companion.narration import Narration
from companion.rules import Box, Command, Effect, NewGame, State

Source = Literal["panel", "phone"]
Kind = Literal["start", "play", "undo", "redo", "resume", "mend"]


def token_hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Game(Struct, frozen=True):
    """What is stored once a game."""

    id: int
    box: Box
    # The choices it began with, less the seed and the deal.
    new_game: NewGame
    secret: bytes
    # The hash of the token of the phone that holds each seat.
    claims: dict[int, str] = {}
    # Its id may change as it travels to another companion. This does not.
    key: str = field(default_factory=lambda: secrets.token_hex(8))
    # Some of its entries were lost.
    damaged: bool = False

    def seats_of(self, token: str | None) -> tuple[int, ...]:
        held = token and token_hash(token)
        return tuple(sorted(seat for seat, claim in self.claims.items() if claim == held))

    def __repr__(self) -> str:
        return f"Game({self.id})"


class Entry(Struct, frozen=True, kw_only=True):
    """The log only grows: undo and redo are entries that move `head` along the plays."""

    revision: int
    game: int
    kind: Kind
    source: Source
    # By the machine's clock, which may be wrong. Order comes from the revision alone.
    at: str
    # The start or play whose state is in force.
    head: int
    # The furthest play that redo can reach.
    tip: int
    # For a play, the head that it was made on.
    parent: int | None = None
    # A mend and a late epidemic branch off an earlier play. Undo returns to this head.
    replaced: int | None = None
    commands: tuple[Command, ...] = ()
    effects: tuple[Effect, ...] = ()
    state: State


class InCampaign(Struct, frozen=True):
    """A game's campaign, and the note that it has there."""

    id: str
    name: str
    note: str


class GameSummary(Struct, frozen=True):
    id: int
    # When it began and when it last changed, by the machine's clock.
    started: str
    played: str
    state: State
    current: bool
    # What its campaign knows it by, and what that says of it.
    key: str = ""
    campaign: InCampaign | None = None
    damaged: bool = False


class Recovery(Struct, frozen=True):
    """What came of a damaged database."""

    games: int
    # By id: those that may have lost plays, and those of which nothing could be saved.
    shortened: tuple[int, ...] = ()
    lost: tuple[int, ...] = ()
    # The latest plays of all are among what was lost.
    went_back: bool = False
    # Where the damaged file is now.
    kept: Path | None = None


class Results(Struct, frozen=True):
    """The finished games of one difficulty."""

    epidemics: int
    finished: int
    won: int


class Snapshot(Struct, frozen=True, kw_only=True):
    """The live game at one revision."""

    revision: int
    game: int
    state: State
    # How this revision came about.
    kind: Kind
    source: Source
    # The start or play that led to the state, which the next undo takes back.
    latest: Entry
    # The play that this revision took back, if it is an undo.
    undone: Entry | None = None
    can_redo: bool = False
    # Where hands are private, the seats whose hands this snapshot shows.
    seats: tuple[int, ...] = ()
    # What the table is told, and how far it has read. It is the same for every seat.
    narration: Narration = Narration()
    # Rises whenever the narration's habits change, until a restart.
    habit_changes: int = 0
    # The same, whenever a game is deleted or a campaign changes.
    history_changes: int = 0
    # The id of the campaign that this game belongs to.
    campaign: str | None = None
    # Until another game takes this one's place.
    recovery: Recovery | None = None

    @property
    def moment(self) -> tuple[int, int, int]:
        """Rises whenever the table is to be shown something else."""
        return self.revision, self.narration.moves, self.habit_changes + self.history_changes

    @property
    def can_undo(self) -> bool:
        return self.latest.parent is not None
