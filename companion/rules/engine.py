"""The one entry point to the rules: a state and a command in, a new state out."""

from collections.abc import Callable
from typing import Any, NamedTuple

from companion.rules import (
    commands,
    corrections,
    cures,
    deck_changes,
    events,
    outbreaks,
    timing,
    turn,
    unasked,
)
from companion.rules.commands import Command
from companion.rules.effects import Corrected, Effect, Placed
from companion.rules.full import actions, drawing, movement
from companion.rules.full import corrections as full_corrections
from companion.rules.play import Play
from companion.rules.refusal import Refusal
from companion.rules.state import Placement, State

HANDLERS: dict[type[Command], Callable[[Play, Any], None]] = {
    commands.Draw: turn.draw,
    commands.Epidemic: turn.epidemic,
    commands.Intensify: turn.intensify,
    commands.Answer: outbreaks.answer,
    commands.Outbreak: unasked.declare,
    commands.Cure: cures.cure,
    commands.Eradicate: cures.eradicate,
    commands.Event: events.play_event,
    commands.ForecastOrder: events.order_forecast,
    commands.SetCubes: corrections.set_cubes,
    commands.CheckBoard: corrections.check_board,
    commands.SetSupply: corrections.set_supply,
    commands.SetOutbreaks: corrections.set_outbreaks,
    commands.SetEpidemics: corrections.set_epidemics,
    commands.SetCure: corrections.set_cure,
    commands.SetDrawn: corrections.set_drawn,
    commands.SetActive: corrections.set_active,
    commands.SetQuietNight: corrections.set_quiet_night,
    commands.SetOutcome: corrections.set_outcome,
    commands.SetAssistance: corrections.set_assistance,
    commands.SetQuestions: corrections.set_questions,
    commands.UseRealDeck: corrections.use_real_deck,
    commands.SkipTurn: corrections.skip_turn,
    commands.SetTracking: corrections.set_tracking,
    commands.Reshuffle: deck_changes.reshuffle,
    commands.AddCard: deck_changes.add_card,
    commands.RemoveCard: deck_changes.remove_card,
    commands.DrawBottom: deck_changes.draw_bottom,
    commands.SetRate: deck_changes.set_rate,
    commands.SetPlayerDeck: deck_changes.set_player_deck,
}
FULL_HANDLERS: dict[type[Command], Callable[[Play, Any], None]] = {
    commands.Take: drawing.take,
    commands.Discard: drawing.discard_down,
    commands.Drive: movement.drive,
    commands.DirectFlight: movement.direct_flight,
    commands.CharterFlight: movement.charter_flight,
    commands.ShuttleFlight: movement.shuttle_flight,
    commands.Dispatch: movement.dispatch,
    commands.OperationsFlight: movement.operations_flight,
    commands.Build: actions.build,
    commands.Treat: actions.treat,
    commands.Share: actions.share,
    commands.StoreEvent: actions.store_event,
    commands.Pass: actions.pass_action,
    commands.SetPawn: full_corrections.set_pawn,
    commands.SetStation: full_corrections.set_station,
    commands.SetActions: full_corrections.set_actions,
    commands.MoveCard: full_corrections.move_card,
}
# With everything tracked, the box sees these for itself.
NOT_IN_FULL = (
    commands.Outbreak,
    commands.Eradicate,
    commands.SetSupply,
    commands.SkipTurn,
    commands.CheckBoard,
)
NEED_CUBES = (commands.SetCubes, commands.SetSupply, commands.CheckBoard)


class Result(NamedTuple):
    state: State
    effects: tuple[Effect, ...]


def apply(state: State, command: Command) -> Result:
    """Raises Refusal if the command is not accepted. Commands name their own cards."""
    if isinstance(command, commands.Undo | commands.Redo):
        raise Refusal("nothing-to-undo" if type(command) is commands.Undo else "nothing-to-redo")
    play = Play(state, force=command.force)
    handler = _handler(state, command)
    if isinstance(command, commands.Correction):
        if not isinstance(command, commands.DrawBottom):
            play.tell(Corrected(command))
    else:
        timing.admit(play, command)
    if state.is_full and isinstance(command, commands.Action | commands.Cure):
        actions.spend_action(play)
    if state.is_full and isinstance(command, commands.Cure):
        cures.check_uncured(state, command.colour)
        actions.pay_for_cure(play, command)
    handler(play, command)
    turn.move_on(play)
    placed = [
        Placement(it.city, it.colour, it.cubes) for it in play.effects if isinstance(it, Placed)
    ]
    if placed or state.place:
        play.change(place=outbreaks.merged(placed))
    return Result(play.state, tuple(play.effects))


def accepts(state: State, command: Command) -> bool:
    try:
        apply(state, command)
    except Refusal:
        return False
    return True


def _handler(state: State, command: Command) -> Callable[[Play, Any], None]:
    if state.is_full and isinstance(command, NOT_IN_FULL):
        raise Refusal("box-sees-that")
    if not state.is_full and type(command) in FULL_HANDLERS:
        raise Refusal("not-tracked")
    if not state.tracks_cubes and isinstance(command, NEED_CUBES):
        raise Refusal("not-tracked")
    return HANDLERS.get(type(command)) or FULL_HANDLERS[type(command)]
