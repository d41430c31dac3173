"""The course of a turn: set-up cards, player cards, epidemics and the infect step."""

from msgspec.structs import replace

from companion.rules import outbreaks
from companion.rules.box import CARDS_A_TURN, CITY_LIMIT
from companion.rules.checks import check_card
from companion.rules.commands import Command, Draw, Epidemic, Intensify
from companion.rules.effects import (
    CardDrawn,
    EpidemicStruck,
    Intensified,
    NightWasQuiet,
    PlayerCardsTaken,
    Reshuffled,
    TurnEnded,
)
from companion.rules.infection_deck import End, InfectionDeck
from companion.rules.play import Play
from companion.rules.refusal import Refusal, RefusalCode
from companion.rules.state import Card, State


def coming_deck(state: State) -> InfectionDeck:
    """The deck that the next card comes from, after any shuffle that is due first."""
    deck = state.infection
    return deck.intensified() if state.phase == "intensify" or not deck.groups else deck


def card_wanted(state: State, command: Command) -> End | None:
    """The end of the deck from which this command turns a card, if it turns one."""
    if out_of_player_cards(state) or not coming_deck(state).groups:
        return None
    if isinstance(command, Epidemic):
        return "bottom"
    return "top" if isinstance(command, Draw) and not night_is_quiet(state) else None


def out_of_player_cards(state: State) -> bool:
    return state.phase == "turn" and state.player_deck.left < CARDS_A_TURN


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
    if play.state.phase == "turn" and not take_player_cards(play):
        return
    finish_epidemic(play)
    state = play.state
    if not state.step and state.player_deck.overdue(state.epidemics):
        play.contradiction("epidemic-overdue", number=state.epidemics + 1)
        play.change(player_deck=state.player_deck.realigned(state.epidemics))
    if night_is_quiet(state):
        play.change(quiet_night=False, card=None)
        play.tell(NightWasQuiet())
        end_turn(play)
    else:
        _infect(play, command)


def epidemic(play: Play, command: Epidemic) -> None:
    _check_named_card(play, command)
    if play.state.phase == "turn":
        _check_first_epidemic(play)
        if not take_player_cards(play):
            return
    else:
        _check_second_epidemic(play)
        finish_epidemic(play)
    city = _turn_card(play, command.city, "bottom")
    number = play.state.epidemics + 1
    play.change(
        epidemics=number,
        epidemics_this_turn=play.state.epidemics_this_turn + 1,
        phase="intensify",
        card=None,
    )
    play.tell(EpidemicStruck(city, number, play.state.rate))
    if city is not None:
        total = max(number, play.state.table.epidemics)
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
        play.tell(Intensified(len(play.state.infection.discard)))
        play.change(infection=play.state.infection.intensified(), phase="infect")


def take_player_cards(play: Play) -> bool:
    """False if there are too few, which loses the game."""
    state = play.state
    if out_of_player_cards(state):
        play.end("cards")
        return False
    play.tell(PlayerCardsTaken(state.turn, state.active))
    deck = replace(state.player_deck, drawn=state.player_deck.drawn + CARDS_A_TURN)
    play.change(player_deck=deck, phase="infect", step=(), card=None, epidemics_this_turn=0)
    return True


def move_on(play: Play) -> None:
    """After any command: closes a finished card, and then a finished step."""
    if play.state.outcome:
        return
    outbreaks.close_card(play)
    state = play.state
    if state.card and not state.card.resolved:
        return
    if state.phase == "setup" and len(state.step) >= len(state.box.setup_draw):
        play.change(phase="turn")
    elif step_has_begun(state) and len(state.step) >= state.rate:
        end_turn(play)


def end_turn(play: Play) -> None:
    state = play.state
    play.tell(TurnEnded(state.turn))
    play.change(phase="turn", active=(state.active + 1) % len(state.players), confirmed=())


def _draw_setup_card(play: Play, command: Draw) -> None:
    city = _turn_card(play, command.city, "top")
    assert city is not None, "a box has more cards than its set-up draws"
    box, step = play.state.box, (*play.state.step, city)
    number, total = len(step), len(box.setup_draw)
    play.change(step=step)
    play.tell(CardDrawn(city, number, total, setup=True))
    card = Card(kind="setup", city=city, colour=box.colour_of(city), number=number, of=total)
    outbreaks.resolve(play, card, box.setup_draw[number - 1])


def _infect(play: Play, command: Draw) -> None:
    city = _turn_card(play, command.city, "top")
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


def _turn_card(play: Play, city: str | None, end: End) -> str | None:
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
        code: RefusalCode = "not-on-top" if end == "top" else "not-at-bottom"
        play.contradiction(code, city=city, where=deck.whereabouts(city))
    play.change(infection=deck.drawn(city, end))
    return city


def _check_named_card(play: Play, command: Draw | Epidemic) -> None:
    # Checked even if no card will be turned, so that a mistyped entry never passes a turn.
    if command.city is not None:
        check_card(play.state.box, command.city)


def _check_first_epidemic(play: Play) -> None:
    state = play.state
    if out_of_player_cards(state) or state.player_deck.chance_in_draw(state.epidemics):
        return
    window = state.player_deck.window(state.epidemics)
    if window:
        play.contradiction("epidemic-too-early", cards=window.start - 1 - state.player_deck.drawn)
    else:
        play.contradiction("no-epidemics-left")


def _check_second_epidemic(play: Play) -> None:
    state = play.state
    if state.phase == "setup":
        raise Refusal("in-setup")
    if step_has_begun(state):
        raise Refusal("epidemic-mid-step")
    if state.epidemics_this_turn >= CARDS_A_TURN:
        raise Refusal("third-epidemic")
    if not state.player_deck.chance_of_second(state.epidemics):
        play.contradiction("no-second-epidemic")
