"""The narration's values: beats, the scenes that group them, and how far the table has read."""

from typing import Literal, get_args

from msgspec import Struct

from companion.narration.habits import Habits
from companion.rules import Card, Caveat, Command, Effect, State
from companion.rules.commands import Choose, Draw, Epidemic, Event
from companion.rules.content import DRAWN
from companion.rules.effects import BrokeOut, OutbreakCounted
from companion.rules.model.card import CardKind, When

Do = Literal[
    "add", "remove", "fill", "spare", "outbreak", "shuffle",
    "pawn", "station", "card", "marker", "note",
]  # fmt: skip
# "has-room": a full city breaks out instead. "if-done": it reverses what may not have been done.
Condition = Caveat | When | Literal["has-room", "if-done"]
SceneKind = Literal[
    "card", "step", "outbreak", "counted", "shuffle", "quiet",
    "cleared", "notice", "take", "undo", "redo", "mended", "spoiled",
]  # fmt: skip


class CardPlace(Struct, frozen=True):
    """Which card a scene belongs to, such as the second of three."""

    kind: CardKind
    number: int = 1
    of: int = 1
    # Its serial among the state's recent cards, if it is one.
    serial: int = 0
    # The challenge's card that called for it.
    source: str | None = None
    # It uses none of the step's draws, so its number comes again.
    is_free: bool = False

    @classmethod
    def of_card(cls, card: Card) -> "CardPlace":
        return cls(card.kind, card.number, card.of, card.serial, card.source, card.is_free)


class Beat(Struct, frozen=True, omit_defaults=True):
    """One thing to do or know."""

    do: Do
    city: str | None = None
    colour: str | None = None
    cubes: int = 0
    conditions: tuple[Condition, ...] = ()
    # What happened, or in an undo's list what is taken back.
    about: Effect | None = None
    # What the city holds afterwards, where the players need that to be sure.
    total: int | None = None
    # Player cards that were spent face up.
    cards: tuple[str, ...] = ()
    # Conditions that hold too, and that this table needs no reminder of.
    unsaid: tuple[Condition, ...] = ()
    # In a step's list, the card that it is for.
    card: CardPlace | None = None

    @property
    def when(self) -> When | None:
        return next((it for it in get_args(When) if it in self.conditions), None)

    @property
    def moves_cubes(self) -> bool:
        return self.do in ("add", "remove", "fill")


class Scene(Struct, frozen=True, omit_defaults=True):
    """Beats that are read together, under one heading."""

    kind: SceneKind
    beats: tuple[Beat, ...]
    card: CardPlace | None = None
    city: str | None = None
    colour: str | None = None
    # For a notice, the player card that it is about, if any.
    source: str | None = None
    # The revision that first told it, and the play that it rests on.
    told: int = 0
    play: int = 0
    # It was on show in an earlier revision, so the players may have done it.
    seen: bool = False
    # It was then the first on show, so even the smallest screen has shown its start.
    led: bool = False
    # A later instruction has overtaken it, and it is kept for whoever had not read it all.
    overtaken: bool = False
    # It is an undo's list that led under its heading, and has since lost that.
    was_headed: bool = False
    # What an undo took back.
    undone: tuple[Effect, ...] = ()

    @property
    def is_open(self) -> bool:
        """Whether it is left to the players to say that one of its cities was full."""
        return self.card is not None and self.card.serial > 0

    @property
    def may_break_out(self) -> bool:
        unsure = ("has-room" in (*beat.conditions, *beat.unsaid) for beat in self.beats)
        return self.kind == "counted" or (self.is_open and any(unsure))

    @property
    def chains(self) -> bool:
        """Whether an outbreak that it tells can set off another."""
        counted = (it.about for it in self.beats)
        return all(it.chains for it in counted if isinstance(it, BrokeOut | OutbreakCounted))


class Narration(Struct, frozen=True, omit_defaults=True):
    """What one revision tells the table, and how far the table has read it."""

    revision: int = 0
    # What this revision tells, and what earlier ones told that nobody has gone on from.
    scenes: tuple[Scene, ...] = ()
    # What this revision did that needs no going on, mostly because a player has just chosen it.
    news: tuple[Beat, ...] = ()
    # How many of the scenes' beats the table has gone on from.
    at: int = 0
    # Where that stood before each going on, for Undo; and how often it has moved either way.
    stops: tuple[int, ...] = ()
    moves: int = 0
    # The turn was rewound for an epidemic, which comes next.
    epidemic_due: bool = False
    habits: Habits = Habits()
    # For each piece of small print, the player cards drawn by the turn in which it first applied.
    taught: dict[str, int] = {}

    def is_fresh(self, scene: Scene) -> bool:
        return scene.told == self.revision


class Change(Struct, frozen=True, kw_only=True):
    """A revision, and what led to it. It holds no private card."""

    kind: Literal["start", "play", "undo", "redo", "resume", "mend"]
    revision: int
    # The play in force.
    head: int
    # The same state twice, where the earlier one is not known.
    before: State
    state: State
    # Of the play that was made, redone or taken back.
    commands: tuple[Command, ...] = ()
    effects: tuple[Effect, ...] = ()
    # It is an undo that makes way for a late epidemic; the play in force is one that did.
    for_epidemic: bool = False
    epidemic_due: bool = False
    # The game goes on after its secrets were shown, and the table has yet to be told.
    spoiled: bool = False

    def sent(self, *kinds: type) -> bool:
        return any(isinstance(it, kinds) for it in self.commands)

    @property
    def goes_on(self) -> bool:
        """Whether its commands dismiss the scenes on show, as turning a card or choosing does."""
        drawn = any(isinstance(it, Event) and it.card in DRAWN for it in self.commands)
        return drawn or self.sent(Draw, Epidemic, Choose)

    def caused(self, kind: type) -> bool:
        return any(isinstance(it, kind) for it in self.effects)
