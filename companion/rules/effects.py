"""What happened when a command was applied, as values for the log and the screens."""

from typing import Literal

from msgspec import Struct

from companion.rules.commands import AnyCorrection, hyphenated
from companion.rules.content.base import QUIET_NIGHT
from companion.rules.model.card import CardKind, When
from companion.rules.model.state import Outcome


class BaseEffect(Struct, frozen=True, tag=hyphenated, omit_defaults=True):
    pass


class PlayerCardsTaken(BaseEffect, frozen=True):
    turn: int
    seat: int


class DrawAnnounced(BaseEffect, frozen=True):
    """A turn's two player cards: so many from the real deck, and these from the companion."""

    seat: int
    take: int
    cards: tuple[str, ...] = ()


class CardDrawn(BaseEffect, frozen=True):
    city: str
    number: int
    of: int
    setup: bool = False
    # The challenge's card just before it, which changes what it does.
    source: str | None = None


class EpidemicStruck(BaseEffect, frozen=True):
    city: str | None
    number: int
    rate: int
    # With a strain, which epidemic it is.
    card: str | None = None


class Placed(BaseEffect, frozen=True):
    city: str
    colour: str
    cubes: int
    # By its bound, the city may have had no room.
    may_overflow: bool = False
    when: When | None = None


class Worded(BaseEffect, frozen=True):
    """The box says in its own words what happens to the city, so many times over."""

    city: str
    what: Literal["infection", "epidemic"]
    times: int = 1


class Spared(BaseEffect, frozen=True):
    """No cube, because the colour is eradicated."""

    city: str
    colour: str


class BrokeOut(BaseEffect, frozen=True):
    city: str
    colour: str
    outbreaks: int
    # The players also filled the city, since it was offered several cubes.
    epidemic: bool = False
    # The serial of its card, if that is among the recent ones.
    serial: int = 0
    # How far it moved the marker.
    steps: int = 1
    # Whether it can set off another.
    chains: bool = True


class Intensified(BaseEffect, frozen=True):
    cards: int


class Reshuffled(BaseEffect, frozen=True):
    """The deck ran out, and the discards became the deck."""

    cards: int
    raised_rate: bool = False


class NightWasQuiet(BaseEffect, frozen=True):
    """A lasting effect skipped the infect step."""

    by: str = QUIET_NIGHT.id


StepSkipped = NightWasQuiet


class TurnEnded(BaseEffect, frozen=True):
    turn: int


class Cured(BaseEffect, frozen=True):
    colour: str


class Eradicated(BaseEffect, frozen=True):
    colour: str


class EventPlayed(BaseEffect, frozen=True):
    """Or a role's own action. `seat` gave up the card, and `city` left the discards."""

    card: str
    city: str | None = None
    seat: int | None = None


class ForecastOrdered(BaseEffect, frozen=True):
    cities: tuple[str, ...]


class OutbreakCounted(BaseEffect, frozen=True):
    """Where only the decks are tracked, the companion does not know the city."""

    outbreaks: int
    steps: int = 1
    # What each neighbour gets, if this is a chain's first outbreak; and whether it can set one off.
    spill: int = 1
    chains: bool = True


class BottomDrawn(BaseEffect, frozen=True):
    """The other fields are as its `Card` has them."""

    city: str
    kind: CardKind = "bottom"
    number: int = 1
    of: int = 1
    source: str | None = None


class InfectionCardMoved(BaseEffect, frozen=True):
    """A card changes piles, and infects nothing."""

    city: str
    way: Literal["bottom-aside", "aside-discard", "aside-top", "seen-discard", "discard-out"]


class SecondColour(BaseEffect, frozen=True):
    """The effects that follow are of the same card, in another colour."""

    city: str
    colour: str


class HeldCardActs(BaseEffect, frozen=True):
    """A card that was set aside infects its city, ahead of the step."""

    city: str
    source: str


class Looked(BaseEffect, frozen=True):
    """One of the top cards, which stays where it is."""

    city: str
    number: int
    of: int


class Reminded(BaseEffect, frozen=True):
    """A lasting effect has something for the players to do before the step."""

    effect: str


class CardResolved(BaseEffect, frozen=True):
    """A player card that acts as it is drawn. The effects that follow say what came of it."""

    card: str
    # It would have acted, in another position.
    idle: bool = False


class StrainNamed(BaseEffect, frozen=True):
    colour: str


class ToppedUp(BaseEffect, frozen=True):
    """Each city that has so many cubes gains one. The companion does not know which they are."""

    colour: str
    has: int


class CubesLost(BaseEffect, frozen=True):
    """From the supply, as far as it has so many."""

    colour: str
    cubes: int


class Resurfaced(BaseEffect, frozen=True):
    """An eradicated colour is merely cured again."""

    colour: str


class EpidemicsPlaced(BaseEffect, frozen=True):
    """Among so many top player cards, counting from 1."""

    cards: int
    places: tuple[int, ...]


class Mended(BaseEffect, frozen=True):
    pass


class Rewound(BaseEffect, frozen=True):
    """An infect step was taken back, for an epidemic that should have come before it."""


class ShuffledAnew(BaseEffect, frozen=True):
    """The game went on after its deal was shown, so the dealer took a new secret."""


class GoesFirst(BaseEffect, frozen=True):
    seat: int


class Received(BaseEffect, frozen=True):
    seat: int
    cards: tuple[str, ...]


class Discarded(BaseEffect, frozen=True):
    seat: int
    card: str


class Moved(BaseEffect, frozen=True):
    pawn: int
    origin: str
    city: str
    # The command's type, or the event's id.
    way: str
    # The card that paid for it.
    card: str | None = None


class Built(BaseEffect, frozen=True):
    city: str
    relocated: str | None = None


class Treated(BaseEffect, frozen=True):
    seat: int
    city: str
    colour: str
    cubes: int
    # The role or event that did it unbidden.
    by: str | None = None


class SamplesChanged(BaseEffect, frozen=True):
    """Cubes went on a role's card, or below 0 from it to the supply."""

    seat: int
    colour: str
    cubes: int


class Recovered(BaseEffect, frozen=True):
    """From the player discards."""

    seat: int
    card: str


class RoleChanged(BaseEffect, frozen=True):
    seat: int
    role: str


class Shared(BaseEffect, frozen=True):
    giver: int
    receiver: int
    card: str


class Stored(BaseEffect, frozen=True):
    seat: int
    card: str


class Passed(BaseEffect, frozen=True):
    seat: int


class Blocked(BaseEffect, frozen=True):
    """A seat's role kept a cube, or an outbreak, from a city."""

    city: str
    colour: str
    seat: int


class Corrected(BaseEffect, frozen=True):
    correction: AnyCorrection


class Overruled(BaseEffect, frozen=True):
    """The players forced an entry past this refusal."""

    code: str


class Ended(BaseEffect, frozen=True):
    outcome: Outcome
    card: str | None = None


Effect = (
    PlayerCardsTaken
    | DrawAnnounced
    | CardDrawn
    | EpidemicStruck
    | Placed
    | Worded
    | Spared
    | BrokeOut
    | Intensified
    | Reshuffled
    | NightWasQuiet
    | TurnEnded
    | Cured
    | Eradicated
    | EventPlayed
    | ForecastOrdered
    | OutbreakCounted
    | BottomDrawn
    | InfectionCardMoved
    | SecondColour
    | HeldCardActs
    | Looked
    | Reminded
    | CardResolved
    | StrainNamed
    | ToppedUp
    | CubesLost
    | Resurfaced
    | EpidemicsPlaced
    | SamplesChanged
    | Recovered
    | RoleChanged
    | Mended
    | Rewound
    | ShuffledAnew
    | GoesFirst
    | Received
    | Discarded
    | Moved
    | Built
    | Treated
    | Shared
    | Stored
    | Passed
    | Blocked
    | Corrected
    | Overruled
    | Ended
)
