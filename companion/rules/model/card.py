"""An infection card as it is resolved: what it places and has offered."""

from typing import Literal

from msgspec import Struct

from companion.rules.model.box import CITY_LIMIT

CardKind = Literal["setup", "infect", "epidemic", "bottom", "effect"]
# What the cubes depend on, where the companion cannot see it. "if-any", "two-if-none" and
# "if-gone" are about their own colour: in the city, or for the last on the whole board.
# "if-had-fifth-two" is "if-had-fifth" and "two-if-none" together.
When = Literal[
    "if-any", "two-if-none", "if-had-fifth", "if-had-fifth-two", "unless-full", "if-gone"
]


class Placement(Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True):
    city: str
    colour: str
    cubes: int
    when: When | None = None


class Offered(Struct, frozen=True, array_like=True):
    """Cubes that a card offered a city, which then `held` at most so many."""

    city: str
    cubes: int
    held: int

    @property
    def may_overflow(self) -> bool:
        return self.held + self.cubes > CITY_LIMIT


class Card(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The infection card being resolved, or the last one."""

    kind: CardKind
    # For an "effect", the id of the player card that places the cubes.
    city: str
    colour: str | None
    # "Card 2 of 3" in its step; for an epidemic, of the game's epidemics.
    number: int
    of: int
    # The challenge's card that called for it.
    source: str | None = None
    # It adds to the card before it, as a city's second colour does.
    is_extra: bool = False
    # One of the box's own that uses none of the step's draws.
    is_free: bool = False
    when: When | None = None
    # The rules for its outbreaks as they stood when it was turned, since one can be entered late.
    outbreak_weight: int = 1
    spill: int = 1
    chains: bool = True
    # Since then, every city with so many cubes has gained one.
    topped_up: int | None = None
    eradicated: bool = False
    # The cubes that the box's own words take the place of.
    worded: int = 0
    # The certain cubes of the card's latest instruction.
    place: tuple[Placement, ...] = ()
    # The cities that have broken out for this card, in order.
    outbreaks: tuple[str, ...] = ()
    # The cities that a shield spared, each with the seat that guarded it.
    blocked: tuple[tuple[str, int], ...] = ()
    # In `full`, the cities that had no room and have yet to break out.
    overflowing: tuple[str, ...] = ()
    # The outbreak that ended the game, whose cubes are owed if a correction revives it.
    unspread: str | None = None
    resolved: bool = False
    # The rest is for a recent card. Serials rise from 1, in the order of turning.
    serial: int = 0
    turn: int = 0
    offered: tuple[Offered, ...] = ()

    @property
    def is_held(self) -> bool:
        """Whether it lies aside and acts ahead of the step, even if its colour is eradicated."""
        return self.kind == "infect" and self.number == 0
