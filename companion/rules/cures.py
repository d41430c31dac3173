"""Cures, eradication and the win."""

from companion.rules import cubes
from companion.rules.checks import check_colour
from companion.rules.commands import Cure, Eradicate
from companion.rules.effects import Cured, Eradicated
from companion.rules.play import Play
from companion.rules.refusal import Refusal
from companion.rules.state import CureStatus, State


def cure(play: Play, command: Cure) -> None:
    check_uncured(play.state, command.colour)
    _discover(play, command.colour)
    eradicate_if_gone(play, command.colour)
    win_if_all_cured(play)


def check_uncured(state: State, colour: str) -> None:
    check_colour(state.box, colour)
    if state.cures[colour] != "none":
        raise Refusal("already-cured", colour=colour)


def eradicate(play: Play, command: Eradicate) -> None:
    check_colour(play.state.box, command.colour)
    status = play.state.cures[command.colour]
    if status == "eradicated":
        raise Refusal("already-eradicated", colour=command.colour)
    if status == "none":
        play.contradiction("not-cured", colour=command.colour)
        _discover(play, command.colour)
    _wipe_out(play, command.colour)
    win_if_all_cured(play)


def eradicate_if_gone(play: Play, colour: str) -> None:
    # A bound of zero is a true zero.
    state = play.state
    if (
        state.tracks_cubes
        and state.cures[colour] == "cured"
        and cubes.on_board(play.state, colour) == 0
    ):
        _wipe_out(play, colour)


def has_won(state: State) -> bool:
    return state.box.last_cure_wins and "none" not in state.cures.values()


def win_if_all_cured(play: Play) -> None:
    if has_won(play.state) and not play.state.outcome:
        play.end("won")


def set_status(play: Play, colour: str, status: CureStatus) -> None:
    play.change(cures={**play.state.cures, colour: status})
    if status != "eradicated":
        return
    state = play.state
    play.change(
        cubes={**state.cubes, colour: {}},
        counted_supply={key: left for key, left in state.counted_supply.items() if key != colour},
    )
    if state.card and state.card.colour == colour and not state.card.resolved:
        play.change_card(questions=(), place=(), unspread=None, eradicated=True)


def _discover(play: Play, colour: str) -> None:
    set_status(play, colour, "cured")
    play.tell(Cured(colour))


def _wipe_out(play: Play, colour: str) -> None:
    set_status(play, colour, "eradicated")
    play.tell(Eradicated(colour))
