"""What cards and roles are made of. It is all plain data, which the engine and the odds read."""

from typing import ClassVar, Literal

from msgspec import Struct

from companion.errors import Phrase

Tracking = Literal["decks", "cubes", "full"]


class LastingDef(Struct, frozen=True, kw_only=True):
    """A change to the rules, for a while."""

    id: str
    name: Phrase
    # For a line of the panel, and in full.
    brief: Phrase
    summary: Phrase
    # Without them, it lasts until it has skipped a step, or else for good.
    rounds: int | None = None
    rate: int | None = None
    skips_step: bool = False


class Deed(Struct, frozen=True):
    """A kind of thing that an event can do."""

    # Those of its command that it reads.
    fields: ClassVar[tuple[str, ...]] = ()


class MovePawn(Deed, frozen=True):
    fields = ("city", "pawn")


class BuildStation(Deed, frozen=True):
    fields = ("city", "relocate")


class ReorderTop(Deed, frozen=True):
    fields = ("cities",)


class RemoveDiscard(Deed, frozen=True):
    fields = ("city",)


class Begin(Deed, frozen=True):
    lasting: LastingDef


class InfectBottom(Deed, frozen=True):
    """Turns a bottom card for each count, and offers its city so many cubes."""

    cubes: tuple[int, ...]
    # By default the city's own.
    colour: str | None = None


class EventDef(Struct, frozen=True, kw_only=True):
    id: str
    name: Phrase
    summary: Phrase
    does: MovePawn | BuildStation | ReorderTop | RemoveDiscard | Begin | InfectBottom
    # It matters only where pawns and hands are tracked.
    needs_full: bool = False
    # It can come between an epidemic's cubes and its Intensify.
    before_intensify: bool = False


class Powers(Struct, frozen=True, kw_only=True):
    actions: int = 4
    hand_limit: int = 7
    cards_to_cure: int = 5
    moves_others: bool = False
    treats_all: bool = False
    # Removes cubes of cured colours from its city, and keeps them out.
    clears_cured: bool = False
    # Keeps every cube out of its city and the neighbouring ones.
    quarantines: bool = False
    builds_free: bool = False
    flies_from_stations: bool = False
    gives_any_city: bool = False
    gives_events: bool = False
    stores_events: bool = False

    def shields(self, *, cured: bool = True) -> bool:
        return self.quarantines or (cured and self.clears_cured)


class RoleDef(Struct, frozen=True, kw_only=True):
    id: str
    name: Phrase
    summary: tuple[Phrase, ...]
    powers: Powers = Powers()
    # Each is played as an event is, but once a turn, for an action and with no card.
    actions: tuple[EventDef, ...] = ()
    # For one that shields: the hint that says where.
    shield_hint: Phrase | None = None
