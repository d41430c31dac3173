"""What is stored: a game, the entries of its log, and what is read from them."""

import hashlib
import secrets
from pathlib import Path
from typing import Literal

from msgspec import Struct, field

from companion.rules import Box, Command, Effect, NewGame, State
from companion.rules.setup.calendar import GameDate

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
    # Its id may change as it travels to another companion. This does not, except that a copy which
    # went on differently gets "-2", "-3" and so on after it.
    key: str = field(default_factory=lambda: secrets.token_hex(8))
    # Some of its entries were lost.
    damaged: bool = False
    # Its secrets were served after it ended.
    shown: bool = False

    @property
    def copy(self) -> int:
        return int(self.key.partition("-")[2] or 1)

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
    date: GameDate | None = None


class GameSummary(Struct, frozen=True):
    id: int
    # When it began and when it last changed, by the machine's clock.
    started: str
    played: str
    state: State
    current: bool
    campaign: InCampaign | None = None
    damaged: bool = False
    copy: int = 1


class Recovery(Struct, frozen=True):
    """What came of a damaged database."""

    games: int
    # By id: those that may have lost plays, and those of which nothing could be saved.
    shortened: tuple[int, ...] = ()
    lost: tuple[int, ...] = ()
    # The latest plays of all are among what was lost.
    went_back: bool = False
    # A box or a campaign was lost, or came from a backup.
    boxes_in_doubt: bool = False
    # Where the damaged file is now.
    kept: Path | None = None

    @property
    def lost_anything(self) -> bool:
        return bool(self.shortened or self.lost or self.went_back or self.boxes_in_doubt)


class Result(Struct, frozen=True):
    """A finished game."""

    epidemics: int
    players: int
    won: bool
