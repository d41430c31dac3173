"""What cards, roles and challenges are made of: plain data, which the engine and the odds read."""

from collections.abc import Iterable
from typing import ClassVar, Literal, NamedTuple

from msgspec import Struct

from companion.errors import Phrase

Tracking = Literal["decks", "cubes", "full"]
Until = Literal["turn", "step", "cure", "strain-cured", "outbreak", "next-emergency"]


class Changes(NamedTuple):
    """To the rules. Those of several effects add up, so a new one needs only its reader."""

    fewer_cards: int = 0
    more_actions: int = 0
    treats_on_driving: bool = False
    # The active player may move the pawn that its card named.
    lends_pawn: bool = False
    doubles_if_none: bool = False
    extra_card: bool = False
    more_outbreaks: int = 0
    # A chain's first outbreak offers each neighbour 2 cubes.
    spills_two: bool = False
    stops_chains: bool = False
    more_to_cure: int = 0
    more_treated: int = 0
    more_to_treat: int = 0
    holds_pawns: bool = False

    @classmethod
    def of(cls, effects: "Iterable[LastingDef]") -> "Changes":
        columns = zip(cls(), *(it.changes for it in effects), strict=True)
        return cls._make(any(it) if isinstance(it[0], bool) else sum(it) for it in columns)

    @property
    def outbreak_weight(self) -> int:
        return 1 + self.more_outbreaks

    @property
    def spill(self) -> int:
        return 1 + self.spills_two

    @property
    def chains(self) -> bool:
        return not self.stops_chains


USUAL = Changes()


class LastingDef(Struct, frozen=True, kw_only=True):
    """A change to the rules, for a while."""

    id: str
    name: Phrase
    # For a line of the panel, and in full.
    brief: Phrase
    summary: Phrase
    # A word or two, for where many must share a line. By default its name.
    tag: Phrase | None = None
    # Without either, it lasts until it has skipped a step, or else for good.
    rounds: int | None = None
    until: Until | None = None
    rate: int | None = None
    skips_step: bool = False
    changes: Changes = USUAL
    # They hold only for the strain, rather than for every colour.
    on_strain: bool = False
    # What the players do before each infect step.
    reminder: Phrase | None = None


class Ask(NamedTuple):
    """A field of an ability's command, and what screens are to offer for it."""

    field: str
    among: Literal[
        "seats", "other-seats", "colours", "free-roles", "epidemic-places",
        "other-cities", "cities-with-no-station", "stations-if-all-out",
        "infection-discards", "player-discards", "that-hand", "top-cards",
    ]  # fmt: skip
    question: Phrase | None = None


_WHOSE_PAWN, _WHICH_CARD = Phrase("Whose pawn?"), Phrase("Which card?")


class Ability(Struct, frozen=True):
    """A kind of thing that a card can do."""

    asks: ClassVar[tuple[Ask, ...]] = ()


class MovePawn(Ability, frozen=True):
    asks = (Ask("pawn", "seats", _WHOSE_PAWN), Ask("city", "other-cities"))


class BuildStation(Ability, frozen=True):
    asks = (Ask("city", "cities-with-no-station"), Ask("relocate", "stations-if-all-out"))


class ReorderTop(Ability, frozen=True):
    asks = (Ask("cities", "top-cards"),)


class RemoveDiscard(Ability, frozen=True):
    asks = (Ask("city", "infection-discards", Phrase("Remove which card?")),)


class Begin(Ability, frozen=True):
    lasting: LastingDef


class BeginForPawn(Begin, frozen=True):
    asks = (Ask("pawn", "other-seats", _WHOSE_PAWN),)


class InfectBottom(Ability, frozen=True):
    """Turns a bottom card for each count, and offers its city so many cubes."""

    cubes: tuple[int, ...]
    # By default the city's own.
    colour: str | None = None


class HoldBottom(Ability, frozen=True):
    """Sets the bottom card aside. While the effect lasts, its city is infected before each step."""

    lasting: LastingDef


class TopUp(Ability, frozen=True):
    """Every city that has exactly so many cubes gains one."""

    has: int
    # By default the strain.
    colour: str | None = None


class LoseCubes(Ability, frozen=True):
    """The strain's supply shrinks for good."""

    cubes: int


class Resurface(Ability, frozen=True):
    """An eradicated strain comes back, in the cities of its discarded cards."""


class SeeTop(Ability, frozen=True):
    """Shows as many top cards as the rate. With an effect, one is discarded and that begins."""

    lasting: LastingDef | None = None


class ReorderPlayerCards(Ability, frozen=True):
    asks = (Ask("places", "epidemic-places", Phrase("Where are the epidemics?")),)
    cards: int


class RemoveCubes(Ability, frozen=True):
    cubes: int
    # Up to so many, of the colour just cured, from one linked group of cities.
    after_cure: bool = False


class Recover(Ability, frozen=True):
    """A city card goes from the player discards to a hand."""

    asks = (
        Ask("pawn", "seats", Phrase("Who takes it?")),
        Ask("city", "player-discards", _WHICH_CARD),
    )


class RecoverOwnCity(Ability, frozen=True):
    pass


class TakeCard(Ability, frozen=True):
    """Any city card, from a player in the same city."""

    asks = (Ask("pawn", "other-seats", Phrase("From whom?")), Ask("city", "that-hand", _WHICH_CARD))


class Sample(Ability, frozen=True):
    """A cube goes from the player's city to their role card."""

    asks = (Ask("colour", "colours", Phrase("Which colour?")),)


class ChangeRole(Ability, frozen=True):
    asks = (
        Ask("pawn", "seats", Phrase("Who changes?")),
        Ask("role", "free-roles", Phrase("Which role?")),
    )


class AtTheTable(Ability, frozen=True):
    """It changes nothing that the companion knows of, so the players carry it out."""


# These need no choice, so a card that is resolved as it is drawn can do them.
Automatic = Begin | InfectBottom | HoldBottom | TopUp | LoseCubes | Resurface | AtTheTable
Chosen = (
    MovePawn | BuildStation | ReorderTop | RemoveDiscard | SeeTop
    | ReorderPlayerCards | RemoveCubes | Recover | RecoverOwnCity | TakeCard | Sample | ChangeRole
)  # fmt: skip


class EventDef(Struct, frozen=True, kw_only=True):
    """An event, a role's own action, or a card that is resolved as it is drawn."""

    id: str
    name: Phrase
    summary: Phrase
    does: Automatic | Chosen
    # It matters only where pawns and hands are tracked.
    needs_full: bool = False
    # It can come between an epidemic's cubes and its Intensify.
    before_intensify: bool = False
    # It must come before the turn's player cards; or even before its first action.
    before_draw: bool = False
    opens_turn: bool = False
    # For a role's own: it costs no action.
    free: bool = False


def begins(lasting: LastingDef, *, needs_full: bool = False, before_draw: bool = False) -> EventDef:
    """The card that begins this effect, under the same name."""
    return EventDef(
        id=lasting.id,
        name=lasting.name,
        summary=lasting.summary,
        does=BeginForPawn(lasting) if lasting.changes.lends_pawn else Begin(lasting),
        needs_full=needs_full,
        before_draw=before_draw,
    )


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
    # On arrival, each colour with two or more cubes loses one.
    thins_out: bool = False
    builds_free: bool = False
    flies_from_stations: bool = False
    keeps_flight_cards: bool = False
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
    # Without this, its powers are left to the players, so `full` cannot have it.
    refereed: bool = True
    needs_challenge: str | None = None


class InfectionCardDef(Struct, frozen=True, kw_only=True):
    """A challenge's card in the infection deck."""

    id: str
    name: Phrase
    # The copies that start in the discards, and those that go on top after set-up.
    discarded: int
    on_top: int = 0
    # The cubes for the bottom card's city. With none, it uses no draw and converts the next city.
    bottom_cubes: int = 0


class FifthDisease(Struct, frozen=True, kw_only=True):
    """It has no cities. One that holds it gains a cube of it whenever its card is drawn."""

    colour: str = "purple"
    supply: int
    card: InfectionCardDef
    # How many of its cure's cards must name cities that hold it.
    cards_naming_it: int = 1
    # By set-up card, counting from 1: its cubes, and whether they replace the city's own.
    setup_cubes: dict[int, int] = {}
    replaces_at_setup: bool = False
    may_be_strain: bool = False
    # Cards from the bottom add it too.
    grows_on_any_card: bool = False
    # Otherwise the fifth cure wins, and so do the other four with none of it on the board.
    must_be_eradicated: bool = False


class ChallengeDef(Struct, frozen=True, kw_only=True):
    id: str
    name: Phrase
    summary: tuple[Phrase, ...]
    expansion: str
    levels: tuple[Tracking, ...] = ("decks", "cubes", "full")
    has_strain: bool = False
    fifth: FifthDisease | None = None
    # Drawn cards that all join the player deck, and those of which each pile gets one.
    shuffled_in: tuple[EventDef, ...] = ()
    one_a_pile: tuple[EventDef, ...] = ()
    # Each pile gets a card that the companion need not hear of.
    bonus_cards: bool = False
    in_force: LastingDef | None = None
    # Outbreaks can happen where no card was turned.
    has_spaces: bool = False
    # What to do at set-up: before the piles are made, to the piles, and on the board.
    before_piles: Phrase | None = None
    to_piles: Phrase | None = None
    on_board: Phrase | None = None


class ExpansionDef(Struct, frozen=True, kw_only=True):
    id: str
    name: Phrase
    events: tuple[EventDef, ...]
    roles: tuple[RoleDef, ...]
    challenges: tuple[ChallengeDef, ...]
    # Its epidemics for a game with a strain.
    epidemics: tuple[EventDef, ...] = ()
    # First-edition roles that it gives their second-edition powers.
    revises: tuple[str, ...] = ()
    levels: tuple[Tracking, ...] = ("decks", "cubes", "full")
