"""Figures read off a state: the turns left, the epidemic's chance, the cards that can come."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from companion.rules.actions.curing import cure_cost, has_samples
from companion.rules.commands import Command
from companion.rules.effects import (
    BottomDrawn,
    CardDrawn,
    CardResolved,
    Effect,
    EpidemicStruck,
    EventPlayed,
)
from companion.rules.flow.coming_cards import rest_of_draw
from companion.rules.flow.next_card import (
    before_draw,
    card_wanted,
    coming_deck,
    intensified_deck,
    out_of_player_cards,
)
from companion.rules.flow.prompts import prompt
from companion.rules.model.box import CARDS_A_TURN
from companion.rules.model.rule_values import for_colour
from companion.rules.model.state import State

SETUP_CARDS_TOGETHER = 3


class NearCure(Struct, frozen=True):
    seat: int
    colour: str
    # The cards still wanted.
    short: int


def turns_left(state: State) -> int:
    """Draws that the player deck can still give. One more round of actions follows the last."""
    return state.player_deck.left // CARDS_A_TURN


def epidemic_chances(state: State) -> tuple[Fraction, Fraction, Fraction]:
    """The chance of 0, 1 and 2 epidemics still to come this turn."""
    deck, first, second = state.player_deck, Fraction(0), Fraction(0)
    if state.outcome or out_of_player_cards(state) or state.step_has_begun:
        pass
    elif state.phase in ("setup", "turn"):
        first = deck.chance_in_draw(state.epidemics)
        second = deck.chance_in_draw(state.epidemics + 1)
    elif state.table.deals_epidemics:
        first, second = (Fraction(state.epidemics_waiting >= count) for count in (1, 2))
    elif state.table.one_a_pile or state.table.shuffled_in:
        rest = rest_of_draw(state).items()
        first, second = (sum((p for it, p in rest if it.epidemics >= n), first) for n in (1, 2))
    elif not state.to_name and (state.is_full or not state.epidemics_this_turn):
        # Both cards are known, though the game may since have dropped to `cubes`.
        pass
    elif state.epidemics_this_turn == 0:
        first = before_draw(state).chance_in_draw(state.epidemics)
        second = before_draw(state).chance_in_draw(state.epidemics + 1)
        if state.to_name < CARDS_A_TURN:
            # Naming one card has shown that they are not both epidemics.
            first, second = (first - second) / (1 - second or 1), Fraction(0)
    elif state.epidemics_this_turn == 1:
        first = deck.chance_of_second(state.epidemics)
    # A second is only possible in a draw that is sure to hold the first.
    return 1 - first, first - second, second


def epidemic_chance(state: State) -> Fraction:
    return 1 - epidemic_chances(state)[0]


def possible_cards(state: State, command: Command) -> tuple[str, ...]:
    """The cards that this draw or epidemic can turn, each once; none if it turns no card."""
    end = card_wanted(state, command)
    return tuple(dict.fromkeys(coming_deck(state).at(end))) if end else ()


def known_on_top(state: State, *, this_turn: bool = False) -> list[tuple[str, ...]]:
    """The groups above the deck's last, top first; or those that this turn's step can reach."""
    known, wanted = [], state.step_size - state.step_drawn
    if not state.extra_card or not state.step_has_begun:
        wanted += any(for_colour(state, colour).extra_card for colour in state.box.colours)
    for group in intensified_deck(state).groups[:-1]:
        if this_turn and wanted <= 0:
            break
        known.append(group.cards)
        wanted -= sum(not state.uses_no_draw(card) for card in group.cards)
    return known


def piles_before_epidemics(state: State) -> tuple[int, ...]:
    """How to split the undealt player cards at set-up, top pile first."""
    return tuple(pile - 1 - state.table.pile_extras for pile in state.player_deck.piles)


def step_has_more(state: State) -> bool:
    """Whether a dealt card belongs with those just turned: a step's, or three at set-up."""
    waiting = prompt(state).type
    if state.table.infection_deck != "dealt" or not state.infection.groups:
        return False
    # What a free card says may change the next one, or the deck.
    if state.step and state.step[-1] in state.box.free_cards:
        return False
    if waiting == "setup":
        return state.setup_drawn % SETUP_CARDS_TOGETHER != 0
    return waiting == "infect" and state.step_has_begun


def dealer_goes_on(state: State, happened: Sequence[Effect]) -> bool:
    """Whether a dealt card follows with no press, since this play gave the table nothing to do."""
    if state.table.infection_deck != "dealt":
        return False
    waiting = prompt(state).type
    turned = [
        it.city for it in happened if isinstance(it, CardDrawn | BottomDrawn | EpidemicStruck)
    ]
    if turned and not state.box.is_challenge_card(turned[-1]):
        return False
    if waiting == "infect":
        return bool(turned) and state.uses_no_draw(turned[-1] or "")
    calls = any(isinstance(it, CardResolved | EventPlayed) for it in happened)
    return waiting == "look" or (waiting == "bottom" and bool(turned or calls))


def near_cures(state: State) -> list[NearCure]:
    """The hands in view that hold a cure's cards, or all but one."""
    near = []
    for seat in range(len(state.players)):
        for colour, status in state.cures.items():
            short = cure_cost(state, seat, colour, samples=has_samples(state, seat, colour)).short
            if status == "none" and short <= 1:
                near.append(NearCure(seat, colour, short))
    return near


def is_campaign(state: State) -> bool:
    """Whether a next game is likely to want this one's deck."""
    changed = Counter(state.infection.cards) != Counter(state.box.infection_cards)
    return changed or state.box.campaign or not state.box.last_cure_wins
