"""What is still to be resolved. The state keeps these in a queue."""

from msgspec import Struct

from companion.rules.model.card import Card, CardKind


class Infect(Struct, frozen=True, tag="infect"):
    """Offers a card's city so many cubes of the card's colour."""

    card: Card
    cubes: int


class Resolve(Struct, frozen=True, tag="resolve"):
    """Does what a drawn player card says."""

    card: str


class TurnBottom(Struct, frozen=True, tag="turn-bottom"):
    """Waits for the bottom card, to offer its city cubes: by default of its own colour."""

    cubes: int
    colour: str | None = None
    # These are for its `Card`.
    kind: CardKind = "bottom"
    number: int = 1
    of: int = 1
    source: str | None = None
    # The card is set aside instead, for this lasting effect.
    held_for: str | None = None


class Reveal(Struct, frozen=True, tag="reveal"):
    """Waits for one of the top cards, which stays where it is."""

    number: int
    of: int


class NameStrain(Struct, frozen=True, tag="name-strain"):
    pass


class PickDrawn(Struct, frozen=True, tag="pick-drawn"):
    """Waits for which of these dealt player cards is resolved next."""

    cards: tuple[str, ...]


class PickSeen(Struct, frozen=True, tag="pick-seen"):
    """Waits for which of so many top cards is discarded."""

    cards: int


class PickCube(Struct, frozen=True, tag="pick-cube"):
    """Waits for each of so many cubes that leave the board."""

    source: str
    seat: int
    cubes: int
    city: str | None = None
    # With a colour, the cities must be linked to those before, and the players may stop early.
    colour: str | None = None
    cities: tuple[str, ...] = ()


Pick = NameStrain | PickDrawn | PickSeen | PickCube
Step = Infect | Resolve | TurnBottom | Reveal | Pick
