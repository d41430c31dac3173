"""Cures, eradication and the win."""

from companion.rules.commands import Eradicate, NoneLeft
from companion.rules.effects import Cured, Eradicated, Treated
from companion.rules.flow import cubes
from companion.rules.flow.draft import Draft, handles
from companion.rules.model.checks import check_colour
from companion.rules.model.refusal import Refusal
from companion.rules.model.rule_values import powers
from companion.rules.model.state import CureStatus, State
from companion.values import replace


@handles("decks", "cubes")
def eradicate(draft: Draft, command: Eradicate) -> None:
    check_colour(draft.state.box, command.colour)
    status = draft.state.cures[command.colour]
    if status == "eradicated":
        raise Refusal("already-eradicated", colour=command.colour)
    if status == "none":
        draft.contradiction("not-cured", colour=command.colour)
        discover(draft, command.colour)
    _wipe_out(draft, command.colour)
    win_if_all_cured(draft)


def eradicate_if_gone(draft: Draft, colour: str) -> None:
    # A bound of zero is a true zero.
    state = draft.state
    if (
        state.tracks_cubes
        and state.cures[colour] == "cured"
        and cubes.on_board(draft.state, colour) == 0
    ):
        _wipe_out(draft, colour)


@handles("decks", "cubes")
def none_left(draft: Draft, _command: NoneLeft) -> None:
    if not (colour := only_the_fifth_is_left(draft.state)):
        raise Refusal("not-won-so")
    draft.state = replace(draft.state, cubes={**draft.state.cubes, colour: {}})
    draft.end("won")


def only_the_fifth_is_left(state: State) -> str | None:
    """The fifth disease's colour, if clearing the board of it would win."""
    fifth = state.table.fifth
    if fifth is None or fifth.must_be_eradicated or not state.box.last_cure_wins:
        return None
    uncured = [colour for colour, status in state.cures.items() if status == "none"]
    return fifth.colour if uncured == [fifth.colour] else None


def has_won(state: State) -> bool:
    if colour := only_the_fifth_is_left(state):
        return state.tracks_cubes and not state.cubes[colour]
    fifth = state.table.fifth
    if fifth and fifth.must_be_eradicated and state.cures[fifth.colour] != "eradicated":
        return False
    return state.box.last_cure_wins and "none" not in state.cures.values()


def win_if_all_cured(draft: Draft) -> None:
    if has_won(draft.state) and not draft.state.outcome:
        draft.end("won")


def set_status(draft: Draft, colour: str, status: CureStatus) -> None:
    draft.state = replace(draft.state, cures={**draft.state.cures, colour: status})
    if status != "eradicated":
        return
    state = draft.state
    draft.state = replace(
        draft.state,
        cubes={**state.cubes, colour: {}},
        counted_supply={key: left for key, left in state.counted_supply.items() if key != colour},
    )
    if state.card and state.card.colour == colour and not state.card.resolved:
        draft.card = replace(draft.card, overflowing=(), place=(), unspread=None, eradicated=True)


def discover(draft: Draft, colour: str) -> None:
    set_status(draft, colour, "cured")
    draft.state = draft.state.after("cure")
    draft.tell(Cured(colour))


def _wipe_out(draft: Draft, colour: str) -> None:
    set_status(draft, colour, "eradicated")
    draft.tell(Eradicated(colour))


def clear_cured(draft: Draft) -> None:
    """Removes cured cubes from under each pawn whose role does so, on anyone's turn."""
    for seat, player in enumerate(draft.state.players):
        if player.city and powers(draft.state, seat).clears_cured:
            for colour, status in draft.state.cures.items():
                if status == "cured" and (count := draft.state.count(player.city, colour)):
                    remove_cubes(draft, Treated(seat, player.city, colour, count))


def remove_cubes(draft: Draft, taken: Treated) -> None:
    city, colour = taken.city, taken.colour
    left = draft.state.count(city, colour) - taken.cubes
    cubes.set_count(draft, city, colour, left, confirmed=False)
    draft.tell(taken)
    eradicate_if_gone(draft, colour)
    if only_the_fifth_is_left(draft.state) == colour:
        win_if_all_cured(draft)


def note_treat(draft: Draft, city: str, colour: str) -> None:
    """Records a treat of the strain in this city, which frees the pawns that it holds there."""
    if colour == draft.state.strain:
        draft.state = replace(draft.state, treated=(*draft.state.treated, city))
