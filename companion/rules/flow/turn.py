"""The course of a turn: set-up cards, player cards, epidemics and the infect step."""

from companion.rules import effects
from companion.rules.commands import Choose, Draw, Epidemic, Intensify
from companion.rules.flow import choices, cures, hands, infection_cards, outbreaks, player_cards
from companion.rules.flow.draft import Draft, handles
from companion.rules.flow.next_card import (
    before_draw,
    card_wanted,
    coming_deck,
    draws_apart,
    hands_hold_up,
    out_of_player_cards,
    setup_is_drawn,
)
from companion.rules.flow.queue import run_queue
from companion.rules.model.box import CARDS_A_TURN, CITY_LIMIT
from companion.rules.model.checks import check_card
from companion.rules.model.refusal import Refusal
from companion.rules.model.rule_values import in_force
from companion.rules.model.state import State
from companion.rules.model.steps import NameStrain, PickDrawn, Resolve, Reveal, TurnBottom
from companion.values import replace


@handles()
def draw(draft: Draft, command: Draw) -> None:
    _check_named_card(draft, command)
    if isinstance(step := draft.state.next_step, TurnBottom | Reveal):
        draft.state = replace(draft.state, queue=draft.state.queue[1:])
        if isinstance(step, Reveal):
            infection_cards.reveal(draft, command.city, step)
        else:
            infection_cards.turn_bottom(draft, command.city, step)
        return
    if isinstance(step, PickDrawn):
        _check_no_city(command)
        choices.choose(draft, Choose(card=step.cards[0]))
        return
    if draft.state.phase == "setup":
        infection_cards.turn_setup_card(draft, command.city)
        return
    began_turn, wanted = draft.state.phase == "turn", card_wanted(draft.state, command)
    if began_turn and not take_player_cards(draft, command.cards):
        return
    finish_epidemic(draft)
    state = draft.state
    # An epidemic comes though every infection card has left the game.
    is_bare = state.epidemics_waiting and not (began_turn or coming_deck(state).groups)
    if wanted == "bottom" or is_bare:
        if began_turn:
            # The epidemic came with this very draw, so a refusal would give it away.
            infection_cards.refill_if_empty(draft)
        _strike(draft, command.city)
    elif (began_turn and draws_apart(state)) or state.epidemics_waiting or hands_hold_up(state):
        # The player cards have to be dealt with before anything is infected.
        _check_no_city(command)
    else:
        _infect(draft, command)


def _check_no_city(command: Draw) -> None:
    if command.city is not None:
        raise Refusal("unused-field", field="city")


def _infect(draft: Draft, command: Draw) -> None:
    skipping = in_force(draft.state).skipped_by
    if not draft.state.step:
        # In `full` that was settled when the cards were named or dealt.
        if not draft.state.is_full:
            player_cards.check_not_overdue(draft)
        infection_cards.before_step(draft, skipped=bool(skipping and skipping.skips_step))
    if skipping:
        draft.state = draft.state.with_lasting(skipping, on=False)
        draft.tell(effects.StepSkipped(skipping.id))
    if skipping or not infection_cards.turn_top(draft, command.city):
        draft.state = replace(draft.state, card=None)
        end_turn(draft)


@handles()
def epidemic(draft: Draft, command: Epidemic) -> None:
    _check_named_card(draft, command)
    if not draft.state.epidemics_waiting:
        player_cards.check_is_real(draft.state)
    if draft.state.phase == "turn" and not take_player_cards(draft):
        return
    if not draft.state.epidemics_waiting:
        _check_epidemic_was_drawn(draft)
    finish_epidemic(draft)
    _strike(draft, command.city, command.card)


def _strike(draft: Draft, named: str | None, card: str | None = None) -> None:
    card = player_cards.name_epidemic(draft, card)
    city = infection_cards.turn_card(draft, named, "bottom")
    number = draft.state.epidemics + 1
    draft.state = replace(
        draft.state,
        epidemics=number,
        epidemics_this_turn=draft.state.epidemics_this_turn + 1,
        epidemics_waiting=max(draft.state.epidemics_waiting - 1, 0),
        to_name=max(draft.state.to_name - (not draft.state.epidemics_waiting), 0),
        rate_steps_waiting=0,
        phase="intensify",
        card=None,
    )
    draft.tell(effects.EpidemicStruck(city, number, draft.state.rate, card))
    if card:
        draft.do_next(NameStrain(), Resolve(card))
    if city is not None:
        step = TurnBottom(CITY_LIMIT, None, "epidemic", number, draft.state.epidemics_in_all)
        infection_cards.queue_bottom_cubes(draft, city, step)


def enter_drawn_card(draft: Draft, card: str) -> None:
    """Short of `full`, resolves a real card that acts, first counting the turn's two as taken."""
    if draft.state.phase != "turn" or take_player_cards(draft):
        player_cards.resolve_real(draft, card)


@handles()
def intensify(draft: Draft, _command: Intensify) -> None:
    if draft.state.phase != "intensify":
        raise Refusal("nothing-to-intensify")
    finish_epidemic(draft)


def finish_epidemic(draft: Draft) -> None:
    """Does the Intensify, if one is waiting."""
    if draft.state.phase == "intensify":
        if draft.state.is_full and draft.state.box.edition == 1:
            draft.state = replace(
                draft.state, player_discard=(*draft.state.player_discard, hands.EPIDEMIC)
            )
        draft.tell(effects.Intensified(len(draft.state.infection.discard)))
        draft.state = replace(
            draft.state, infection=draft.state.infection.intensified(), phase="infect"
        )


def take_player_cards(draft: Draft, dealt: tuple[str, ...] | None = ()) -> bool:
    """Counts the turn's two cards as drawn, and gives False if too few lose the game.

    With `dealt` None, they were taken unseen.
    """
    state = draft.state
    if out_of_player_cards(state):
        draft.end("cards")
        return False
    draft.tell(effects.PlayerCardsTaken(state.turn, state.active))
    deck = replace(state.player_deck, drawn=state.player_deck.drawn + CARDS_A_TURN)
    draft.state = replace(draft.state, player_deck=deck, phase="infect", step=(), card=None)
    draft.state = replace(draft.state, epidemics_this_turn=0, drawn_this_turn=(), extra_card=False)
    if state.is_full:
        draft.state = replace(draft.state, actions_left=0)
    if dealt is not None:
        player_cards.receive(draft, dealt)
    return True


def move_on(draft: Draft) -> None:
    """After any command: resolves all that needs no word from the players, and ends the step."""
    if draft.state.outcome:
        return
    cures.clear_cured(draft)
    outbreaks.spread_owed(draft)
    run_queue(draft)
    state = draft.state
    if state.outcome or state.queue:
        return
    if state.phase == "setup" and setup_is_drawn(state) and hands.must_name(state) is None:
        infection_cards.after_setup(draft)
        draft.state = replace(draft.state, phase="turn", actions_left=in_force(state).actions)
    elif _step_is_done(state):
        end_turn(draft)
    hands.discard_spent_events(draft)


def _step_is_done(state: State) -> bool:
    # A card announced as the last stays so, though a late outbreak reopens it at a higher rate.
    card = state.card
    was_last = card is not None and card.kind == "infect" and card.number >= card.of
    if not state.step_has_begun or state.uses_no_draw(state.step[-1]):
        return False
    return was_last or state.step_drawn >= state.step_size


def end_turn(draft: Draft) -> None:
    state = draft.state
    draft.tell(effects.TurnEnded(state.turn))
    draft.state = replace(draft.state, rate_steps_waiting=0)
    draft.state = replace(
        draft.state, phase="turn", active=(state.active + 1) % len(state.players), confirmed=()
    )
    draft.state = replace(
        draft.state, actions_left=in_force(draft.state).actions, flown=False, used=(), treated=()
    )


def _check_named_card(draft: Draft, command: Draw | Epidemic) -> None:
    # Checked even if no card will be turned, so that a mistyped entry never passes a turn.
    if command.city is not None:
        check_card(draft.state.box, command.city)


def _check_epidemic_was_drawn(draft: Draft) -> None:
    """Whether the two cards just taken can hold one more epidemic."""
    state, seen = draft.state, draft.state.epidemics
    if state.phase == "setup":
        raise Refusal("in-setup")
    if state.step_has_begun:
        raise Refusal("epidemic-mid-step")
    if state.epidemics_this_turn >= CARDS_A_TURN:
        raise Refusal("third-epidemic")
    if state.epidemics_this_turn + len(state.drawn_this_turn) >= CARDS_A_TURN:
        raise Refusal("third-card")
    if state.is_full and not state.to_name:
        raise Refusal("nothing-to-name")
    deck = before_draw(state)
    if state.epidemics_this_turn:
        if not state.player_deck.chance_of_second(seen):
            draft.contradiction("no-second-epidemic")
    elif not deck.window(seen):
        draft.contradiction("no-epidemics-left")
    elif not deck.chance_in_draw(seen):
        draft.contradiction("epidemic-too-early", cards=deck.window(seen).start - 1 - deck.drawn)
