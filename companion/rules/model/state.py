"""Everything the players know about a game. A state is never changed in place."""

from typing import Literal

from msgspec import Struct

from companion.rules.content import CHALLENGES, EXPANSIONS, LASTING
from companion.rules.content.base import QUIET_NIGHT
from companion.rules.content.kinds import (
    ChallengeDef,
    EventDef,
    FifthDisease,
    LastingDef,
    Powers,
    Tracking,
    Until,
)
from companion.rules.model.box import CARDS_A_TURN, Box, Newcomer
from companion.rules.model.card import Card, Placement
from companion.rules.model.infection_deck import InfectionDeck
from companion.rules.model.player_deck import PlayerDeck
from companion.rules.model.steps import Step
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
    # With those that the challenges bring.
    expansions: tuple[str, ...] = ()
    challenges: tuple[str, ...] = ()
    # None if their number was left to the rules.
    chosen_events: int | None = None
    epidemic_cards: DeckKind = "real"

    @property
    def deals_epidemics(self) -> bool:
        """Whether the companion deals the epidemics, and the other cards that act when drawn."""
        return "dealt" in (self.player_deck, self.epidemic_cards)

    @property
    def deals_cards(self) -> bool:
        return self.deals_epidemics or self.infection_deck == "dealt"

    @property
    def announces_draws(self) -> bool:
        """Whether it deals only those, and so tells the table each turn how many cards to take."""
        return self.deals_epidemics and self.player_deck == "real"

    @property
    def challenge_defs(self) -> list[ChallengeDef]:
        return [CHALLENGES[it] for it in self.challenges]

    @property
    def fifth(self) -> FifthDisease | None:
        return next((it.fifth for it in self.challenge_defs if it.fifth), None)

    @property
    def has_strain(self) -> bool:
        return any(it.has_strain for it in self.challenge_defs)

    @property
    def strain_epidemics(self) -> list[EventDef]:
        owned = (card for it in self.expansions for card in EXPANSIONS[it].epidemics)
        return sorted(owned, key=lambda it: it.id) if self.has_strain else []

    @property
    def shuffled_in(self) -> list[EventDef]:
        return [card for it in self.challenge_defs for card in it.shuffled_in]

    @property
    def one_a_pile(self) -> list[EventDef]:
        return [card for it in self.challenge_defs for card in it.one_a_pile]

    @property
    def pile_extras(self) -> int:
        """The cards that each pile gets besides its epidemic."""
        return sum(bool(it.one_a_pile) + it.bonus_cards for it in self.challenge_defs)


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
    # The colours of the cubes on the role's card, which are outside the supply.
    samples: tuple[str, ...] = ()


class RateChange(Struct, frozen=True):
    rate: int
    # None for the rest of the game.
    last_turn: int | None


class Modifier(Struct, frozen=True, omit_defaults=True):
    """A lasting effect that has begun."""

    id: str
    last_turn: int | None = None
    # No event changes the length of a step that has begun.
    first_step: int = 0
    # What it is about, if anything.
    seat: int | None = None
    card: str | None = None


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
    # Those of them that do not count until this turn's infect step is over.
    rate_steps_waiting: int = 0
    rate_change: RateChange | None = None
    epidemics_this_turn: int = 0
    # The cards of the set-up or infect step under way; between turns, of the last one.
    step: tuple[str, ...] = ()
    extra_card: bool = False
    card: Card | None = None
    # While a card's extra is resolved: that card.
    main_card: Card | None = None
    # Short of `full`, where the players enter outbreaks: the cards of this step and the last.
    recent: tuple[Card, ...] = ()
    # The cubes that the last command told the players to add.
    place: tuple[Placement, ...] = ()
    # What follows once the card is resolved, and comes before any Intensify or other card.
    queue: tuple[Step, ...] = ()
    # Read both through `lasting`. Programs and stored games rely on the one that stands apart.
    modifiers: tuple[Modifier, ...] = ()
    quiet_night: bool = False
    strain: str | None = None
    # By colour, the most cubes that can have left the game.
    cubes_lost: dict[str, int] = {}
    # The player cards that were resolved as they came: all, and this turn's other than epidemics.
    cards_drawn: tuple[str, ...] = ()
    drawn_this_turn: tuple[str, ...] = ()
    # Forecast's cards while they wait to be ordered; empty if nobody has named them yet.
    forecast: tuple[str, ...] | None = None
    # In `full`, the seat that is to order them.
    ordered_by: int | None = None
    outcome: Outcome | None = None
    # The infection card that lost the game, if one did.
    lost_to: str | None = None
    # The box holds these too. A stored state has only them, and the box that the game began with.
    newcomers: tuple[Newcomer, ...] = ()
    # The rest is for `full` tracking.
    stations: tuple[str, ...] = ()
    actions_left: int = Powers().actions
    # What is allowed once a turn, and spent: the flight from a station, and roles' own actions.
    flown: bool = False
    used: tuple[str, ...] = ()
    # The cities where the strain was treated this turn, and the colour that the last play cured.
    treated: tuple[str, ...] = ()
    just_cured: str | None = None
    # Events that stay on the table while their effect lasts.
    face_up: tuple[str, ...] = ()
    player_discard: tuple[str, ...] = ()
    player_removed: tuple[str, ...] = ()
    # Of this turn's two player cards: real ones still to be named; dealt epidemics to resolve.
    to_name: int = 0
    epidemics_waiting: int = 0
    # With a strain, which those dealt epidemics are.
    dealt_epidemics: tuple[str, ...] = ()

    @property
    def is_full(self) -> bool:
        return self.table.tracking == "full"

    @property
    def hides_hands(self) -> bool:
        return self.is_full and self.table.hands == "private"

    @property
    def modifiers_in_force(self) -> list[Modifier]:
        cured = self.strain is not None and self.cures[self.strain] != "none"
        return [
            it
            for it in self.modifiers
            if self._has_yet_to_end(it) and not (cured and LASTING[it.id].until == "strain-cured")
        ]

    @property
    def lasting(self) -> list[LastingDef]:
        begun = [LASTING[it.id] for it in self.modifiers_in_force] if self.modifiers else []
        return [QUIET_NIGHT, *begun] if self.quiet_night else begun

    @property
    def lasting_for_step(self) -> list[LastingDef]:
        """The lasting effects that began in time for this turn's infect step."""
        return [LASTING[it.id] for it in self.modifiers_in_force if it.first_step <= self.turn]

    def with_lasting(
        self, effect: LastingDef, *, on: bool, seat: int | None = None, card: str | None = None
    ) -> "State":
        if effect is QUIET_NIGHT:
            return replace(self, quiet_night=on)
        first = self.turn + self.step_has_begun
        last = {"turn": self.turn, "step": first}.get(effect.until or "")
        if effect.rounds:
            last = self.turn + effect.rounds * len(self.players) - 1
        others = tuple(it for it in self.modifiers if it.id != effect.id)
        begun = Modifier(effect.id, last, first, seat, card)
        return replace(self, modifiers=others + (begun,) * on)

    @property
    def held_cards(self) -> dict[str, str]:
        """The `removed` infection cards that only lie aside, each with its effect's id."""
        return {it.card: it.id for it in self.modifiers if it.card}

    def after(self, ending: Until) -> "State":
        """The state without the effects that last until `ending`."""
        kept = tuple(it for it in self.modifiers if LASTING[it.id].until != ending)
        return replace(self, modifiers=kept)

    def _has_yet_to_end(self, change: Modifier | RateChange) -> bool:
        return change.last_turn is None or self.turn <= change.last_turn

    @property
    def step_has_begun(self) -> bool:
        return self.phase == "infect" and bool(self.step)

    @property
    def rate(self) -> int:
        if self.rate_change and self._has_yet_to_end(self.rate_change):
            return self.rate_change.rate
        imposed = [it.rate for it in self.lasting_for_step if it.rate] if self.modifiers else []
        steps = self.epidemics + self.rate_steps - self.rate_steps_waiting
        return min(imposed) if imposed else self.box.rate_after(steps)

    @property
    def step_size(self) -> int:
        """The draws of this turn's infect step, as far as they are known."""
        fewer = sum(it.changes.fewer_cards for it in self.lasting_for_step) if self.modifiers else 0
        return self.rate - fewer + (self.extra_card and self.step_has_begun)

    @property
    def step_drawn(self) -> int:
        """The draws that this turn's infect step has used."""
        return sum(not self.uses_no_draw(it) for it in self.step) if self.step_has_begun else 0

    @property
    def setup_drawn(self) -> int:
        """The draws that the set-up has used."""
        return sum(card not in self.box.free_cards for card in self.step)

    def uses_no_draw(self, card: str) -> bool:
        return card in self.box.free_cards or self.converts_the_next(card)

    def converts_the_next(self, card: str) -> bool:
        fifth = self.table.fifth if self.box.is_challenge_card(card) else None
        return fifth is not None and not fifth.card.bottom_cubes

    @property
    def next_step(self) -> Step | None:
        return self.queue[0] if self.queue else None

    @property
    def epidemics_in_all(self) -> int:
        """The game's epidemics, with any that the players have forced beyond them."""
        return max(self.table.epidemics, self.epidemics)

    @property
    def epidemics_drawn(self) -> int:
        return self.epidemics + self.epidemics_waiting

    @property
    def cures_found(self) -> int:
        return sum(status != "none" for status in self.cures.values())

    @property
    def tracks_cubes(self) -> bool:
        return self.table.tracking != "decks"

    @property
    def turn(self) -> int:
        draws = self.player_deck.drawn // CARDS_A_TURN
        return draws + 1 if self.phase in ("setup", "turn") else max(draws, 1)

    def count(self, city: str, colour: str) -> int:
        return self.cubes[colour].get(city, 0)
