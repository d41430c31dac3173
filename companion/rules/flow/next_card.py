"""Where the next card would come from, and whether one can come at all."""

from companion.rules.commands import Command, Draw, DrawBottom, Epidemic
from companion.rules.content import DRAWN
from companion.rules.flow import hands
from companion.rules.model.box import CARDS_A_TURN, FORECAST_CARDS, MOST_CARDS
from companion.rules.model.checks import check_range
from companion.rules.model.infection_deck import End, InfectionDeck
from companion.rules.model.player_deck import PlayerDeck
from companion.rules.model.rule_values import step_is_skipped
from companion.rules.model.state import State
from companion.rules.model.steps import PickDrawn, Reveal, TurnBottom
from companion.values import replace


def intensified_deck(state: State) -> InfectionDeck:
    """The deck once any waiting Intensify is done."""
    return state.infection.intensified() if state.phase == "intensify" else state.infection


def coming_deck(state: State) -> InfectionDeck:
    """The deck that the next card comes from, after any shuffle that is due first."""
    deck, step = state.infection, state.next_step
    if isinstance(step, Reveal):
        return replace(deck, groups=deck.groups[step.number - 1 :])
    waits = state.phase == "intensify" and not isinstance(step, TurnBottom)
    return deck.intensified() if waits else refilled_deck(state)


def may_run_out(state: State) -> bool:
    """Whether the rules say what an empty infection deck does, so that it is nobody's mistake."""
    return bool(state.table.challenges) or state.box.reshuffle_raises_rate


def refilled_deck(state: State) -> InfectionDeck:
    """The deck, with its discards shuffled in if it is empty and one of them would use a draw."""
    deck, box = state.infection, state.box
    idle = (box.is_challenge_card(it) or it in box.free_cards for it in deck.discard)
    return deck if deck.groups or all(idle) else deck.intensified()


def card_wanted(state: State, command: Command) -> End | None:
    """The end of the deck from which this command turns a card, if it turns one."""
    if not coming_deck(state).groups:
        return None
    if isinstance(state.next_step, PickDrawn) and isinstance(command, Draw):
        return None
    if state.queue and isinstance(command, Draw):
        return "top" if isinstance(state.next_step, Reveal) else "bottom"
    if isinstance(command, DrawBottom):
        return "bottom"
    if out_of_player_cards(state):
        return None
    if isinstance(command, Epidemic):
        return "bottom"
    if not isinstance(command, Draw):
        return None
    if state.table.announces_draws and (state.epidemics_waiting or state.phase == "turn"):
        return "bottom" if state.epidemics_waiting else None
    if state.is_full and state.phase != "setup":
        if state.epidemics_waiting or (state.phase == "turn" and _strikes_at_once(command.cards)):
            return "bottom" if state.table.infection_deck == "dealt" else None
        if state.phase == "turn" or hands_hold_up(state):
            return None
    return None if step_is_skipped(state) else "top"


def draws_apart(state: State) -> bool:
    """Whether taking the player cards is a play of its own, which infects nothing."""
    return state.is_full or state.table.announces_draws


def _strikes_at_once(dealt: tuple[str, ...]) -> bool:
    """Any other card that is resolved as it is drawn comes before an epidemic."""
    others = (it in DRAWN and not hands.is_epidemic(it) for it in dealt)
    return any(map(hands.is_epidemic, dealt)) and not any(others)


def forecast_size(state: State) -> int:
    # Once the cards are shown their number stands, though a forced card has grown the deck.
    return len(state.forecast or ()) or min(FORECAST_CARDS, intensified_deck(state).size)


def out_of_player_cards(state: State) -> bool:
    return state.phase == "turn" and state.player_deck.left < CARDS_A_TURN


def setup_is_drawn(state: State) -> bool:
    return state.setup_drawn >= len(state.box.setup_draw)


def check_enough_to_set_up(state: State) -> None:
    deck, box = state.infection, state.box
    counting = sum(card not in box.free_cards for card in deck.within_top(deck.size))
    check_range("cards", counting, MOST_CARDS, len(box.setup_draw) - state.setup_drawn)


def before_draw(state: State) -> PlayerDeck:
    """The player deck as it was before this turn's cards were taken."""
    return replace(state.player_deck, drawn=max(state.player_deck.drawn - CARDS_A_TURN, 0))


def hands_hold_up(state: State) -> bool:
    if not state.is_full:
        return False
    return hands.must_name(state) is not None or hands.over_limit(state) is not None
