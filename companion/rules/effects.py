"""What happened when a command was applied, as values for the log and the screens."""

from msgspec import Struct

from companion.rules.commands import AnyCorrection, hyphenated
from companion.rules.content.base import QUIET_NIGHT
from companion.rules.model.state import Outcome


class BaseEffect(Struct, frozen=True, tag=hyphenated, omit_defaults=True):
    pass


class PlayerCardsTaken(BaseEffect, frozen=True):
    turn: int
    seat: int


class CardDrawn(BaseEffect, frozen=True):
    city: str
    number: int
    of: int
    setup: bool = False


class EpidemicStruck(BaseEffect, frozen=True):
    city: str | None
    number: int
    rate: int


class Placed(BaseEffect, frozen=True):
    city: str
    colour: str
    cubes: int
    # Nothing was asked, and the city may have had no room.
    may_overflow: bool = False


class Spared(BaseEffect, frozen=True):
    """No cube, because the colour is eradicated."""

    city: str
    colour: str


class NoOutbreak(BaseEffect, frozen=True):
    """Answered no: the players added the cubes, or for an epidemic filled the city."""

    city: str
    colour: str
    epidemic: bool = False
    cubes: int = 1


class BrokeOut(BaseEffect, frozen=True):
    city: str
    colour: str
    outbreaks: int
    # The players also filled the city, since it was offered several cubes.
    epidemic: bool = False
    # The serial of its card, if that is among the recent ones.
    serial: int = 0


class SupplyHeld(BaseEffect, frozen=True):
    colour: str


class Intensified(BaseEffect, frozen=True):
    cards: int


class Reshuffled(BaseEffect, frozen=True):
    """The deck ran out, and the discards became the deck."""

    cards: int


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


class BottomDrawn(BaseEffect, frozen=True):
    city: str


class Mended(BaseEffect, frozen=True):
    pass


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
    | CardDrawn
    | EpidemicStruck
    | Placed
    | Spared
    | NoOutbreak
    | BrokeOut
    | SupplyHeld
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
    | Mended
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
