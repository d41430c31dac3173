"""The choices with which a game starts, as they are posted."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.rules.content import CHALLENGES, EXPANSIONS, shielding_roles
from companion.rules.content.kinds import Tracking
from companion.rules.model.fields import Count, Id, Ids, check_known
from companion.rules.model.state import Assistance, CureStatus, DeckKind, Hands

LONGEST_NAME = 40
LONGEST_DEAL = 200
MONTHS = 12


class Form(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Seat(Form, frozen=True, kw_only=True):
    name: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""
    role: Id | None = None
    # The rest is for `full`. A hand that is not given is dealt, or named afterwards.
    hand: Ids | None = None
    city: Id | None = None
    stored: Id | None = None
    samples: Ids = ()
    # Ignored. A state has it, and a state's players can be posted back.
    cards: Count | None = None


Seats = Annotated[tuple[Seat, ...], Meta(max_length=100)]


class InfectionPosition(Form, frozen=True, kw_only=True):
    groups: Annotated[tuple[Ids, ...], Meta(max_length=1000)] = ()
    discard: Ids = ()
    removed: Ids = ()


class PlayerDeckPosition(Form, frozen=True, kw_only=True):
    drawn: Count | None = None
    left: Count | None = None


class Position(Form, frozen=True, kw_only=True):
    """A game under way, before a turn's player cards are drawn."""

    cubes: dict[Id, dict[Id, Count]] = {}
    outbreaks: Count = 0
    epidemics: Count = 0
    cures: dict[Id, CureStatus] = {}
    infection: InfectionPosition = InfectionPosition()
    player_deck: PlayerDeckPosition = PlayerDeckPosition()
    active: Count | None = None
    strain: Id | None = None
    in_force: Ids = ()
    # The strain's epidemics, Mutation events and Emergency Events that have come.
    cards_drawn: Ids = ()
    # The rest is for `full`.
    players: Seats = ()
    stations: Ids | None = None
    actions_left: Count | None = None
    player_discard: Ids = ()
    player_removed: Ids = ()


class NewGame(Form, frozen=True, kw_only=True):
    edition: Literal[1, 2] = 2
    # The id of a box on the shelf, in place of an edition.
    box: Id | None = None
    players: Count | Seats = 4
    epidemics: Count = 5
    tracking: Tracking = "cubes"
    infection_deck: DeckKind = "dealt"
    player_deck: DeckKind = "real"
    shields: Ids = ()
    assistance: Assistance = "cards"
    # By default private from 5 epidemics up, as both rulebooks have it.
    hands: Hands | None = None
    # The seat that starts, instead of the one that the rules pick.
    first: Count | None = None
    seed: int | None = None
    position: Position | None = None
    # A challenge brings its own expansion.
    expansions: Ids = ()
    challenges: Ids = ()
    # By default two a player with any expansion, a Legacy campaign's funding, or the box's own.
    events: Count | None = None
    # In a Legacy campaign, by default its next. Month 0 is a practice game, which changes nothing.
    month: Annotated[int, Meta(ge=0, le=MONTHS)] | None = None
    attempt: Literal[1, 2] | None = None
    # "dealt": the real player deck holds none, and the companion says when one comes.
    epidemic_cards: DeckKind = "real"
    # A finished game's code, or any agreed words. Like the seed, it is not stored here.
    deal: Annotated[str, Meta(max_length=LONGEST_DEAL)] | None = None

    def __post_init__(self) -> None:
        for role in self.shields:
            check_known("shields", role, shielding_roles())
        for expansion in self.expansions:
            check_known("expansions", expansion, EXPANSIONS)
        for challenge in self.challenges:
            check_known("challenges", challenge, CHALLENGES)

    @property
    def seat_count(self) -> int:
        """A position's own seats replace those chosen."""
        return len(self.position.players if self.position else ()) or self.player_count

    @property
    def player_count(self) -> int:
        return self.players if isinstance(self.players, int) else len(self.players)
