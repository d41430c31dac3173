"""What players can tell the game. Each class's JSON `type` is its name, hyphenated."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.rules.content import DRAWN, EVENTS, LASTING, ROLE_ACTIONS
from companion.rules.content.base import QUIET_NIGHT
from companion.rules.content.kinds import EventDef, LastingDef
from companion.rules.model.fields import Count, Id, Ids, Name, check_known
from companion.rules.model.state import Assistance, CureStatus, Outcome


def hyphenated(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", class_name).lower()


class BaseCommand(
    Struct,
    frozen=True,
    kw_only=True,
    tag=hyphenated,
    forbid_unknown_fields=True,
    omit_defaults=True,
):
    # Accept the entry although it contradicts what the companion knows.
    force: bool = False


class Draw(BaseCommand, frozen=True):
    city: Id | None = None
    # The player cards, which only the dealer names.
    cards: Ids = ()


class Epidemic(BaseCommand, frozen=True):
    city: Id | None = None
    # With a strain, which of its epidemics this is.
    card: Id | None = None


class Choose(BaseCommand, frozen=True):
    """One of the things that a `choice` prompt offers. With no field, none of them."""

    colour: Id | None = None
    city: Id | None = None
    card: Id | None = None


class Outbreak(BaseCommand, frozen=True):
    """A city had no room for its cubes; by default the last card's city."""

    city: Id | None = None
    # By default it belongs to the latest card that offered the city a cube.
    colour: Id | None = None
    card: Id | None = None


class CountOutbreak(BaseCommand, frozen=True):
    """One that no card caused, in a space that is not a city or spreading from one."""

    colour: Id


class Look(BaseCommand, frozen=True):
    """Shows so many top infection cards, and leaves them in their order."""

    cards: Count


class NoneLeft(BaseCommand, frozen=True):
    """The fifth disease is off the board, which wins once the others are cured."""


class Intensify(BaseCommand, frozen=True):
    pass


class Cure(BaseCommand, frozen=True):
    colour: Id
    # In `full`, the cards to pay with. Not needed if the hand holds just enough.
    cards: Ids = ()
    # Samples on the role's card stand for some of them.
    samples: bool = False


class Eradicate(BaseCommand, frozen=True):
    colour: Id


class Event(BaseCommand, frozen=True):
    card: Id
    # The discard that is removed, or where the pawn or the station goes.
    city: Id | None = None
    # The cards that Forecast turns up. With a real deck they can wait for the order.
    cities: Ids = ()
    pawn: Count | None = None
    relocate: Id | None = None
    colour: Id | None = None
    role: Id | None = None
    # Where the epidemics now lie among the top player cards, counting from 1.
    places: Annotated[tuple[Count, ...], Meta(max_length=100)] = ()

    def __post_init__(self) -> None:
        if self.card not in DRAWN:
            check_known("card", self.card, EVENTS)

    @property
    def definition(self) -> EventDef:
        return EVENTS.get(self.card) or DRAWN[self.card]


class ForecastOrder(BaseCommand, frozen=True):
    # Top first.
    cities: Ids


class Reshuffle(BaseCommand, frozen=True):
    """The deck has run out, and the discards become the deck."""

    raise_rate: bool = False


class Take(BaseCommand, frozen=True):
    """Names a card drawn from a real player deck."""

    card: Id
    seat: Count | None = None


class Discard(BaseCommand, frozen=True):
    card: Id
    seat: Count | None = None


class ReturnSample(BaseCommand, frozen=True):
    """It goes back to the supply, whenever an event could be played."""

    colour: Id


class Action(BaseCommand, frozen=True):
    """It spends one of the active player's actions. In `full`, so is Cure."""


class Move(Action, frozen=True):
    city: Id
    # Another seat's pawn, for the Dispatcher.
    pawn: Count | None = None


class Drive(Move, frozen=True):
    pass


class DirectFlight(Move, frozen=True):
    pass


class CharterFlight(Move, frozen=True):
    pass


class ShuttleFlight(Move, frozen=True):
    pass


class Dispatch(Move, frozen=True):
    """To a city that holds another pawn."""


class OperationsFlight(Move, frozen=True, kw_only=True):
    card: Id


class Build(Action, frozen=True):
    # The station to move, once all are on the board.
    relocate: Id | None = None


class Treat(Action, frozen=True):
    colour: Id


class Share(Action, frozen=True):
    card: Id
    giver: Count
    receiver: Count


class StoreEvent(Action, frozen=True):
    card: Id


class RoleAction(Action, frozen=True):
    """One of the active role's own `actions`. Its other fields are as an event's."""

    action: Id
    city: Id | None = None
    cities: Ids = ()
    pawn: Count | None = None
    relocate: Id | None = None
    colour: Id | None = None
    role: Id | None = None
    places: Annotated[tuple[Count, ...], Meta(max_length=100)] = ()

    def __post_init__(self) -> None:
        check_known("action", self.action, ROLE_ACTIONS)

    @property
    def definition(self) -> EventDef:
        return ROLE_ACTIONS[self.action]


class Pass(Action, frozen=True):
    pass


class Correction(BaseCommand, frozen=True):
    """Sets something tracked. Accepted at any prompt, after the ending too."""


class SetCubes(Correction, frozen=True):
    city: Id
    colour: Id
    cubes: Count


class Three(Struct, frozen=True, forbid_unknown_fields=True):
    city: Id
    colour: Id


class CheckBoard(Correction, frozen=True):
    """These cities hold 3 cubes, and no other does."""

    threes: Annotated[tuple[Three, ...], Meta(max_length=1000)]


class SetSupply(Correction, frozen=True):
    colour: Id
    cubes: Count


class SetOutbreaks(Correction, frozen=True):
    outbreaks: Count


class SetEpidemics(Correction, frozen=True):
    epidemics: Count


class SetCure(Correction, frozen=True):
    colour: Id
    status: CureStatus
    # By city, the counts that come back when an eradication is taken back.
    cubes: dict[Id, Count] = {}


class SetDrawn(Correction, frozen=True):
    drawn: Count


class SetActive(Correction, frozen=True):
    seat: Count


class SetQuietNight(Correction, frozen=True):
    pending: bool

    @property
    def definition(self) -> LastingDef:
        return QUIET_NIGHT


class SetInForce(Correction, frozen=True):
    effect: Id
    pending: bool

    def __post_init__(self) -> None:
        check_known("effect", self.effect, LASTING)

    @property
    def definition(self) -> LastingDef:
        return LASTING[self.effect]


def set_lasting(effect: LastingDef, *, on: bool) -> "SetLasting":
    """The command that switches a lasting effect on or off, in the oldest format that can."""
    return SetQuietNight(on) if effect is QUIET_NIGHT else SetInForce(effect.id, on)


class SetStrain(Correction, frozen=True):
    colour: Id


class SetOutcome(Correction, frozen=True):
    """Ends the game by hand, or with None takes it up again."""

    outcome: Outcome | None


class SetAssistance(Correction, frozen=True):
    assistance: Assistance


class UseRealDeck(Correction, frozen=True):
    """The players have stacked the real infection cards, and name them from now on."""


class SkipTurn(Correction, frozen=True):
    """A turn was played without the companion: two player cards go, and nothing is infected."""


class AddCard(Correction, frozen=True):
    city: Id
    # Shuffled into this group, the top one being 0. By default it goes to the discards.
    group: Count | None = None
    # It is a removed card coming back, rather than a new copy.
    restore: bool = False


class NewCard(Correction, frozen=True):
    """A city that the box did not have; or with no colour, a special card."""

    id: Annotated[str, Meta(pattern=r"\A[a-z0-9]+(-[a-z0-9]+)*\Z", max_length=40)]
    name: Name
    colour: Id | None = None
    copies: Count = 1
    # Shuffled into this group, the top one being 0. By default they go to the discards.
    group: Count | None = None
    # Its name in other languages.
    names: Annotated[
        dict[Annotated[str, Meta(pattern=r"\A[a-z]{2}\Z")], Name], Meta(max_length=8)
    ] = {}
    links: Ids = ()
    latitude: Annotated[float, Meta(ge=-90, le=90)] | None = None
    longitude: Annotated[float, Meta(ge=-180, le=180)] | None = None
    # False for a special card that does not count against the rate.
    counts: bool = True
    # Its city cards, which are in the player deck from the next game on.
    player_cards: Count = 0


class RemoveCard(Correction, frozen=True):
    city: Id
    # By default from the discards.
    group: Count | None = None
    # Gone from the campaign too. A card that was only removed can be destroyed later.
    destroy: bool = False


class DrawBottom(Correction, frozen=True):
    """The bottom card goes to the discards, with no Intensify."""

    city: Id | None = None
    # 1 infects its city, and 3 fills it as an epidemic does.
    cubes: Count = 0


class SetRate(Correction, frozen=True):
    """For so many turns, this one included, or for good. No rate goes back to the track."""

    rate: Count | None = None
    turns: Count | None = None


class SetPlayerDeck(Correction, frozen=True):
    """The deck now has so many cards, in even piles that hide so many epidemics."""

    left: Count
    epidemics: Count


class SetPawn(Correction, frozen=True):
    seat: Count
    city: Id


class SetStation(Correction, frozen=True):
    city: Id
    present: bool


class SetActions(Correction, frozen=True):
    actions: Count


class MoveCard(Correction, frozen=True):
    """From the discards to a hand, or back; or "unnamed", to name a real card again."""

    seat: Count
    card: Id
    to: Literal["hand", "discard", "unnamed"]


class SetTracking(Correction, frozen=True):
    """Tracks less from here on. Only undo brings the rest back."""

    tracking: Literal["cubes", "decks"]


class Undo(BaseCommand, frozen=True):
    """Handled by the live game, which has the history."""

    # The revision of the earlier play to go back to; by default the one before the last.
    to: Annotated[int, Meta(ge=0, le=2**62)] | None = None


class Redo(BaseCommand, frozen=True):
    """Handled by the live game, which has the history."""


SetLasting = SetQuietNight | SetInForce
AnyCorrection = (
    SetCubes | CheckBoard | SetSupply | SetOutbreaks | SetEpidemics | SetCure | SetDrawn
    | SetActive | SetLasting | SetOutcome | SetAssistance | UseRealDeck | SkipTurn
    | AddCard | NewCard | RemoveCard | SetRate | SetPlayerDeck | SetStrain
    | SetPawn | SetStation | SetActions | MoveCard | SetTracking
)  # fmt: skip
Command = (
    Draw | Epidemic | Outbreak | Intensify | Cure | Eradicate | Event | ForecastOrder
    | Reshuffle | DrawBottom | Take | Discard
    | Choose | CountOutbreak | Look | NoneLeft | ReturnSample
    | Drive | DirectFlight | CharterFlight | ShuttleFlight | Dispatch | OperationsFlight
    | Build | Treat | Share | StoreEvent | RoleAction | Pass
    | AnyCorrection | Undo | Redo
)  # fmt: skip
