"""The course of a turn: set-up cards, player cards, epidemics and the infect step."""

from msgspec.structs import replace

from companion.rules import outbreaks, unasked
from companion.rules.box import CARDS_A_TURN, CITY_LIMIT
from companion.rules.checks import check_card
from companion.rules.commands import Command, Draw, DrawBottom, Epidemic, Intensify
from companion.rules.effects import (
    CardDrawn,
    EpidemicStruck,
    Intensified,
    NightWasQuiet,
    PlayerCardsTaken,
    Reshuffled,
    TurnEnded,
)
from companion.rules.full import actions, drawing, hands
from companion.rules.infection_deck import End, InfectionDeck
from companion.rules.play import Play
from companion.rules.player_deck import PlayerDeck
from companion.rules.refusal import Refusal, RefusalCode
from companion.rules.state import ACTIONS_A_TURN, Card, State


def coming_deck(state: State) -> InfectionDeck:
    """The deck that the next card comes from, after any shuffle that is due first."""
    deck = state.infection
    return deck.intensified() if state.phase == "intensify" or not deck.groups else deck


def card_wanted(state: State, command: Command) -> End | None:
    """The end of the deck from which this command turns a card, if it turns one."""
    if not coming_deck(state).groups:
        return None
    if isinstance(command, DrawBottom):
        return "bottom"
    if out_of_player_cards(state):
        return None
    if isinstance(command, Epidemic):
        return "bottom"
    if not isinstance(command, Draw):
        return None
    if state.is_full and state.phase != "setup":
        if state.epidemics_waiting or (state.phase == "turn" and hands.EPIDEMIC in command.cards):
            return "bottom" if state.table.infection_deck == "dealt" else None
        if state.phase == "turn" or _hands_hold_up(state):
            return None
    return None if night_is_quiet(state) else "top"


def out_of_player_cards(state: State) -> bool:
    return state.phase == "turn" and state.player_deck.left < CARDS_A_TURN


def setup_is_drawn(state: State) -> bool:
    return len(state.step) >= len(state.box.setup_draw)


def before_draw(state: State) -> PlayerDeck:
    """The player deck as it was before this turn's cards were taken."""
    return replace(state.player_deck, drawn=max(state.player_deck.drawn - CARDS_A_TURN, 0))


def _hands_hold_up(state: State) -> bool:
    return hands.must_name(state) is not None or hands.over_limit(state) is not None


def step_has_begun(state: State) -> bool:
    return state.phase == "infect" and bool(state.step)


def night_is_quiet(state: State) -> bool:
    """One Quiet Night cannot cut short a step that has begun; it waits for the next."""
    return state.quiet_night and state.phase != "setup" and not step_has_begun(state)


def draw(play: Play, command: Draw) -> None:
    _check_named_card(play, command)
    if play.state.phase == "setup":
        _draw_setup_card(play, command)
        return
    began_turn, wanted = play.state.phase == "turn", card_wanted(play.state, command)
    if began_turn and not take_player_cards(play, command.cards):
        return
    finish_epidemic(play)
    state = play.state
    if wanted == "bottom":
        _strike(play, command.city)
    elif state.is_full and (began_turn or state.epidemics_waiting or _hands_hold_up(state)):
        # The player cards have to be dealt with before anything is infected.
        if command.city is not None:
            raise Refusal("unused-field", field="city")
    else:
        # In `full` that was settled when the cards were named or dealt.
        if not state.step and not state.is_full:
            drawing.check_not_overdue(play)
        if night_is_quiet(state):
            play.change(quiet_night=False, card=None)
            play.tell(NightWasQuiet())
            end_turn(play)
        else:
            _infect(play, command)


def epidemic(play: Play, command: Epidemic) -> None:
    _check_named_card(play, command)
    if play.state.table.player_deck == "dealt" and not play.state.epidemics_waiting:
        raise Refusal("player-deck-is-dealt")
    if play.state.phase == "turn" and not take_player_cards(play):
        return
    if not play.state.epidemics_waiting:
        _check_epidemic_was_drawn(play)
    finish_epidemic(play)
    _strike(play, command.city)


def _strike(play: Play, named: str | None) -> None:
    city = turn_card(play, named, "bottom")
    number = play.state.epidemics + 1
    play.change(
        epidemics=number,
        epidemics_this_turn=play.state.epidemics_this_turn + 1,
        epidemics_waiting=max(play.state.epidemics_waiting - 1, 0),
        to_name=max(play.state.to_name - 1, 0),
        phase="intensify",
        card=None,
    )
    play.tell(EpidemicStruck(city, number, play.state.rate))
    if city is not None:
        total = play.state.epidemics_in_all
        colour = play.state.box.colour_of(city)
        card = Card(kind="epidemic", city=city, colour=colour, number=number, of=total)
        outbreaks.resolve(play, card, CITY_LIMIT)


def intensify(play: Play, _command: Intensify) -> None:
    if play.state.phase != "intensify":
        raise Refusal("nothing-to-intensify")
    finish_epidemic(play)


def finish_epidemic(play: Play) -> None:
    """Does the Intensify, if one is waiting."""
    if play.state.phase == "intensify":
        if play.state.is_full and play.state.box.edition == 1:
            play.change(player_discard=(*play.state.player_discard, hands.EPIDEMIC))
        play.tell(Intensified(len(play.state.infection.discard)))
        play.change(infection=play.state.infection.intensified(), phase="infect")


def take_player_cards(play: Play, dealt: tuple[str, ...] = ()) -> bool:
    """False if there are too few, which loses the game."""
    state = play.state
    if out_of_player_cards(state):
        play.end("cards")
        return False
    play.tell(PlayerCardsTaken(state.turn, state.active))
    deck = replace(state.player_deck, drawn=state.player_deck.drawn + CARDS_A_TURN)
    play.change(player_deck=deck, phase="infect", step=(), card=None, epidemics_this_turn=0)
    if state.is_full:
        play.change(actions_left=0)
        drawing.receive(play, dealt)
    return True


def move_on(play: Play) -> None:
    """After any command: closes a finished card, and then a finished step."""
    if play.state.outcome:
        return
    actions.clear_cured(play)
    unasked.spread_owed(play)
    outbreaks.close_card(play)
    state = play.state
    if state.outcome or (state.card and not state.card.resolved):
        return
    if state.phase == "setup" and setup_is_drawn(state) and hands.must_name(state) is None:
        play.change(phase="turn")
    elif _step_is_done(state):
        end_turn(play)


def _step_is_done(state: State) -> bool:
    # A card announced as the last stays so, though a late outbreak reopens it at a higher rate.
    card = state.card
    was_last = card is not None and card.kind == "infect" and card.number >= card.of
    return step_has_begun(state) and (was_last or len(state.step) >= state.rate)


def end_turn(play: Play) -> None:
    state = play.state
    play.tell(TurnEnded(state.turn))
    play.change(phase="turn", active=(state.active + 1) % len(state.players), confirmed=())
    play.change(actions_left=ACTIONS_A_TURN, flown=False)


def _draw_setup_card(play: Play, command: Draw) -> None:
    city = turn_card(play, command.city, "top")
    assert city is not None, "a box has more cards than its set-up draws"
    box, step = play.state.box, (*play.state.step, city)
    number, total = len(step), len(box.setup_draw)
    play.change(step=step)
    play.tell(CardDrawn(city, number, total, setup=True))
    card = Card(kind="setup", city=city, colour=box.colour_of(city), number=number, of=total)
    outbreaks.resolve(play, card, box.setup_draw[number - 1])


def _infect(play: Play, command: Draw) -> None:
    city = turn_card(play, command.city, "top")
    if city is None:
        play.change(card=None)
        end_turn(play)
        return
    state = play.state
    number, colour = len(state.step) + 1, state.box.colour_of(city)
    play.change(step=(*state.step, city))
    play.tell(CardDrawn(city, number, state.rate))
    card = Card(kind="infect", city=city, colour=colour, number=number, of=state.rate)
    outbreaks.resolve(play, card, 1)


def turn_card(play: Play, city: str | None, end: End) -> str | None:
    """Moves the named card to the discards. None if every card has left the game."""
    if not play.state.infection.groups:
        play.contradiction("deck-is-empty")
        play.tell(Reshuffled(len(play.state.infection.discard)))
        play.change(infection=play.state.infection.intensified())
    deck = play.state.infection
    if not deck.groups:
        return None
    if city is None:
        raise Refusal("card-needed")
    if city not in deck.at(end):
        if city not in deck.cards:
            raise Refusal("no-such-card", city=city)
        code: RefusalCode = "not-on-top" if end == "top" else "not-at-bottom"
        play.contradiction(code, city=city, where=deck.whereabouts(city))
    play.change(infection=deck.drawn(city, end))
    return city


def _check_named_card(play: Play, command: Draw | Epidemic) -> None:
    # Checked even if no card will be turned, so that a mistyped entry never passes a turn.
    if command.city is not None:
        check_card(play.state.box, command.city)


def _check_epidemic_was_drawn(play: Play) -> None:
    """Whether the two cards just taken can hold one more epidemic."""
    state, seen = play.state, play.state.epidemics
    if state.phase == "setup":
        raise Refusal("in-setup")
    if step_has_begun(state):
        raise Refusal("epidemic-mid-step")
    if state.epidemics_this_turn >= CARDS_A_TURN:
        raise Refusal("third-epidemic")
    if state.is_full and not state.to_name:
        raise Refusal("nothing-to-name")
    deck = before_draw(state)
    if state.epidemics_this_turn:
        if not state.player_deck.chance_of_second(seen):
            play.contradiction("no-second-epidemic")
    elif not deck.window(seen):
        play.contradiction("no-epidemics-left")
    elif not deck.chance_in_draw(seen):
        play.contradiction("epidemic-too-early", cards=deck.window(seen).start - 1 - deck.drawn)
