"""Everything the players know about a game. A state is never changed in place."""

from typing import Literal

from msgspec import Struct

from companion.rules.box import CARDS_A_TURN, CITY_LIMIT, Box
from companion.rules.infection_deck import InfectionDeck
from companion.rules.player_deck import PlayerDeck

ACTIONS_A_TURN = 4

Tracking = Literal["decks", "cubes", "full"]
Hands = Literal["open", "private"]
DeckKind = Literal["dealt", "real"]
CureStatus = Literal["none", "cured", "eradicated"]
Outcome = Literal["won", "outbreaks", "cubes", "cards"]
# The roles whose powers keep cubes off a city, which matter even where no pawn is tracked.
Shield = Literal["medic", "quarantine-specialist"]
# What screens may show: counters only; also card and epidemic chances; everything.
Assistance = Literal["off", "cards", "all"]
Phase = Literal["setup", "turn", "intensify", "infect"]


class Table(Struct, frozen=True, kw_only=True):
    """The choices made when the game was set up."""

    epidemics: int
    tracking: Tracking
    infection_deck: DeckKind
    player_deck: DeckKind
    # The roles in play that can keep cubes off a city.
    shields: tuple[Shield, ...] = ()
    assistance: Assistance = "cards"
    hands: Hands = "open"
    # The seat that starts, if the players chose it.
    first: int | None = None
    # Whether a city or a supply that may be at its limit is asked about.
    questions: bool = True


class Player(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    role: str | None = None
    # The rest is for `full` tracking.
    city: str | None = None
    hand: tuple[str, ...] = ()
    # An event on the role's card, outside the hand.
    stored: str | None = None
    # Real cards in the hand that the box has yet to be told.
    unnamed: int = 0


class Placement(Struct, frozen=True):
    city: str
    colour: str
    cubes: int


class Question(Struct, frozen=True):
    """Does this city break out? For an epidemic: has it any cubes? Otherwise: has it 3?"""

    city: str
    epidemic: bool = False


class Reply(Struct, frozen=True):
    question: Question
    yes: bool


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

    kind: Literal["setup", "infect", "epidemic", "bottom"]
    city: str
    colour: str | None
    # "Card 2 of 3" in its step; for an epidemic, of the game's epidemics.
    number: int
    of: int
    eradicated: bool = False
    # The certain cubes of the card's latest instruction.
    place: tuple[Placement, ...] = ()
    # The cities that have broken out for this card, in order.
    outbreaks: tuple[str, ...] = ()
    # The cities that a shield spared, each with the seat that guarded it.
    blocked: tuple[tuple[str, int], ...] = ()
    questions: tuple[Question, ...] = ()
    reply: Reply | None = None
    # The outbreak that ended the game, whose cubes are owed if a correction revives it.
    unspread: str | None = None
    resolved: bool = False
    # The rest is for a recent card. Serials rise from 1, in the order of turning.
    serial: int = 0
    turn: int = 0
    offered: tuple[Offered, ...] = ()


class RateChange(Struct, frozen=True):
    rate: int
    # None for the rest of the game.
    last_turn: int | None


class State(Struct, frozen=True, kw_only=True):
    box: Box
    table: Table
    players: tuple[Player, ...]
    infection: InfectionDeck
    player_deck: PlayerDeck
    cures: dict[str, CureStatus]
    # By colour, then city, with zeros left out. Each count is an upper bound.
    cubes: dict[str, dict[str, int]]
    # The (city, colour) counts that a player gave this turn.
    confirmed: tuple[tuple[str, str], ...] = ()
    # What is surely left of a supply that a player has counted.
    counted_supply: dict[str, int] = {}
    phase: Phase = "setup"
    active: int = 0
    outbreaks: int = 0
    epidemics: int = 0
    # Steps along the rate track that no epidemic caused.
    rate_steps: int = 0
    rate_change: RateChange | None = None
    epidemics_this_turn: int = 0
    # The cards of the set-up or infect step under way; between turns, of the last one.
    step: tuple[str, ...] = ()
    card: Card | None = None
    # Where the players declare outbreaks unasked: the cards of this step and the last.
    recent: tuple[Card, ...] = ()
    # The cubes that the last command told the players to add.
    place: tuple[Placement, ...] = ()
    quiet_night: bool = False
    # Forecast's cards while they wait to be ordered; empty if nobody has named them yet.
    forecast: tuple[str, ...] | None = None
    outcome: Outcome | None = None
    # The infection card that lost the game, if one did.
    lost_to: str | None = None
    # The rest is for `full` tracking.
    stations: tuple[str, ...] = ()
    actions_left: int = ACTIONS_A_TURN
    # The Operations Expert has used this turn's flight.
    flown: bool = False
    player_discard: tuple[str, ...] = ()
    player_removed: tuple[str, ...] = ()
    # Of this turn's two player cards: real ones still to be named; dealt epidemics to resolve.
    to_name: int = 0
    epidemics_waiting: int = 0

    @property
    def is_full(self) -> bool:
        return self.table.tracking == "full"

    @property
    def rate(self) -> int:
        change = self.rate_change
        if change and (change.last_turn is None or self.turn <= change.last_turn):
            return change.rate
        return self.box.rate_after(self.epidemics + self.rate_steps)

    @property
    def epidemics_in_all(self) -> int:
        """The game's epidemics, with any that the players have forced beyond them."""
        return max(self.table.epidemics, self.epidemics)

    @property
    def cures_found(self) -> int:
        return sum(status != "none" for status in self.cures.values())

    @property
    def tracks_cubes(self) -> bool:
        return self.table.tracking != "decks"

    @property
    def asks(self) -> bool:
        return self.table.questions and self.table.tracking == "cubes"

    @property
    def is_unasked(self) -> bool:
        """Whether the players spot outbreaks for themselves."""
        return not (self.asks or self.is_full)

    @property
    def turn(self) -> int:
        draws = self.player_deck.drawn // CARDS_A_TURN
        return draws + 1 if self.phase in ("setup", "turn") else max(draws, 1)

    def count(self, city: str, colour: str) -> int:
        return self.cubes[colour].get(city, 0)
