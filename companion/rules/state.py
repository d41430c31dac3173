"""Everything the players know about a game. A state is never changed in place."""

from typing import Literal

from msgspec import Struct

from companion.rules.box import CARDS_A_TURN, Box
from companion.rules.infection_deck import InfectionDeck
from companion.rules.player_deck import PlayerDeck

Tracking = Literal["cubes"]
DeckKind = Literal["dealt", "real"]
CureStatus = Literal["none", "cured", "eradicated"]
Outcome = Literal["won", "outbreaks", "cubes", "cards"]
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


class Player(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    role: str | None = None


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


class Card(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The infection card being resolved, or the last one."""

    kind: Literal["setup", "infect", "epidemic"]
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
    questions: tuple[Question, ...] = ()
    reply: Reply | None = None
    # The outbreak that ended the game, whose cubes are owed if a correction revives it.
    unspread: str | None = None
    resolved: bool = False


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
    epidemics_this_turn: int = 0
    # The cards of the set-up or infect step under way; between turns, of the last one.
    step: tuple[str, ...] = ()
    card: Card | None = None
    # The cubes that the last command told the players to add.
    place: tuple[Placement, ...] = ()
    quiet_night: bool = False
    # Forecast's cards while they wait to be ordered; empty if nobody has named them yet.
    forecast: tuple[str, ...] | None = None
    outcome: Outcome | None = None
    # The infection card that lost the game, if one did.
    lost_to: str | None = None

    @property
    def rate(self) -> int:
        return self.box.rate_after(self.epidemics)

    @property
    def turn(self) -> int:
        draws = self.player_deck.drawn // CARDS_A_TURN
        return draws + 1 if self.phase in ("setup", "turn") else max(draws, 1)

    def count(self, city: str, colour: str) -> int:
        return self.cubes[colour].get(city, 0)
