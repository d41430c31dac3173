"""Everything the players know about a game. A state is never changed in place."""

from typing import Literal

from msgspec import Struct

from companion.rules.content import LASTING
from companion.rules.content.base import QUIET_NIGHT
from companion.rules.content.kinds import LastingDef, Powers, Tracking
from companion.rules.model.box import CARDS_A_TURN, CITY_LIMIT, Box
from companion.rules.model.infection_deck import InfectionDeck
from companion.rules.model.player_deck import PlayerDeck
from companion.values import replace

Hands = Literal["open", "private"]
DeckKind = Literal["dealt", "real"]
CureStatus = Literal["none", "cured", "eradicated"]
Outcome = Literal["won", "outbreaks", "cubes", "cards"]
# What screens may show: counters only; also card and epidemic chances; everything.
Assistance = Literal["off", "cards", "all"]
Phase = Literal["setup", "turn", "intensify", "infect"]


class GameSettings(Struct, frozen=True, kw_only=True):
    """The choices made when the game was set up."""

    epidemics: int
    tracking: Tracking
    infection_deck: DeckKind
    player_deck: DeckKind
    # The roles in play that can keep cubes off a city.
    shields: tuple[str, ...] = ()
    assistance: Assistance = "cards"
    hands: Hands = "open"
    # None if they were left to the rules.
    chosen_hands: Hands | None = None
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
    # Real cards in the hand that the companion has yet to be told.
    unnamed: int = 0
    # Of those, the ones that had been named until another player named them too.
    disputed: tuple[str, ...] = ()


class Placement(Struct, frozen=True):
    city: str
    colour: str
    cubes: int


class Question(Struct, frozen=True):
    """Does this city break out, having no room for the cubes that it is offered?"""

    city: str
    epidemic: bool = False
    cubes: int = 1

    @property
    def offered(self) -> int:
        return CITY_LIMIT if self.epidemic else self.cubes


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


class Modifier(Struct, frozen=True):
    """A lasting effect that has begun."""

    id: str
    last_turn: int | None = None


class Infect(Struct, frozen=True, tag="infect"):
    """Offers a card's city so many cubes of the card's colour."""

    card: Card
    cubes: int


class TurnBottom(Struct, frozen=True, tag="turn-bottom"):
    """Waits for the bottom card, to offer its city cubes: by default of its own colour."""

    cubes: int
    colour: str | None = None


Step = Infect | TurnBottom


class State(Struct, frozen=True, kw_only=True):
    box: Box
    table: GameSettings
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
    # What follows once the card is resolved, and comes before any Intensify or other card.
    queue: tuple[Step, ...] = ()
    # Read both through `lasting`. Programs and stored games rely on the one that stands apart.
    modifiers: tuple[Modifier, ...] = ()
    quiet_night: bool = False
    # Forecast's cards while they wait to be ordered; empty if nobody has named them yet.
    forecast: tuple[str, ...] | None = None
    # In `full`, the seat that is to order them.
    ordered_by: int | None = None
    outcome: Outcome | None = None
    # The infection card that lost the game, if one did.
    lost_to: str | None = None
    # The rest is for `full` tracking.
    stations: tuple[str, ...] = ()
    actions_left: int = Powers().actions
    # What is allowed once a turn, and spent: the flight from a station, and roles' own actions.
    flown: bool = False
    used: tuple[str, ...] = ()
    player_discard: tuple[str, ...] = ()
    player_removed: tuple[str, ...] = ()
    # Of this turn's two player cards: real ones still to be named; dealt epidemics to resolve.
    to_name: int = 0
    epidemics_waiting: int = 0

    @property
    def is_full(self) -> bool:
        return self.table.tracking == "full"

    @property
    def hides_hands(self) -> bool:
        return self.is_full and self.table.hands == "private"

    @property
    def lasting(self) -> list[LastingDef]:
        begun = [LASTING[it.id] for it in self.modifiers if self._has_yet_to_end(it)]
        return [QUIET_NIGHT, *begun] if self.quiet_night else begun

    def with_lasting(self, effect: LastingDef, *, on: bool) -> "State":
        if effect is QUIET_NIGHT:
            return replace(self, quiet_night=on)
        last = effect.rounds and self.turn + effect.rounds * len(self.players) - 1
        others = tuple(it for it in self.modifiers if it.id != effect.id)
        return replace(self, modifiers=others + (Modifier(effect.id, last),) * on)

    def _has_yet_to_end(self, change: Modifier | RateChange) -> bool:
        return change.last_turn is None or self.turn <= change.last_turn

    @property
    def step_has_begun(self) -> bool:
        return self.phase == "infect" and bool(self.step)

    @property
    def rate(self) -> int:
        if self.rate_change and self._has_yet_to_end(self.rate_change):
            return self.rate_change.rate
        imposed = [it.rate for it in self.lasting if it.rate]
        return min(imposed) if imposed else self.box.rate_after(self.epidemics + self.rate_steps)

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
