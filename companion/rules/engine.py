"""The one entry point to the rules: a state and a command in, a new state out."""

from collections.abc import Callable
from typing import Any, NamedTuple

from companion.rules import commands, corrections, cures, events, outbreaks, turn
from companion.rules.commands import Command
from companion.rules.effects import Corrected, Effect, Placed
from companion.rules.play import Play
from companion.rules.prompts import prompt
from companion.rules.refusal import Refusal
from companion.rules.state import Placement, State

HANDLERS: dict[type[Command], Callable[[Play, Any], None]] = {
    commands.Draw: turn.draw,
    commands.Epidemic: turn.epidemic,
    commands.Intensify: turn.intensify,
    commands.Answer: outbreaks.answer,
    commands.Outbreak: outbreaks.declare,
    commands.Cure: cures.cure,
    commands.Eradicate: cures.eradicate,
    commands.Event: events.play_event,
    commands.ForecastOrder: events.order_forecast,
    commands.SetCubes: corrections.set_cubes,
    commands.SetSupply: corrections.set_supply,
    commands.SetOutbreaks: corrections.set_outbreaks,
    commands.SetEpidemics: corrections.set_epidemics,
    commands.SetCure: corrections.set_cure,
    commands.SetDrawn: corrections.set_drawn,
    commands.SetActive: corrections.set_active,
    commands.SetQuietNight: corrections.set_quiet_night,
    commands.SetOutcome: corrections.set_outcome,
    commands.SetAssistance: corrections.set_assistance,
    commands.UseRealDeck: corrections.use_real_deck,
    commands.SkipTurn: corrections.skip_turn,
}
# Cures are often marked late, such as when a question about that colour jogs the memory.
FIT_A_QUESTION = (commands.Answer, commands.Outbreak, commands.Cure, commands.Eradicate)


class Result(NamedTuple):
    state: State
    effects: tuple[Effect, ...]


def apply(state: State, command: Command) -> Result:
    """Raises Refusal if the command is not accepted. Commands name their own cards."""
    if isinstance(command, commands.Undo | commands.Redo):
        raise Refusal("nothing-to-undo" if type(command) is commands.Undo else "nothing-to-redo")
    play = Play(state, force=command.force)
    if isinstance(command, commands.Correction):
        play.tell(Corrected(command))
    else:
        _check_moment(state, command)
    if isinstance(command, commands.Cure | commands.Eradicate) and not prompt(state).is_question:
        turn.finish_epidemic(play)
    HANDLERS[type(command)](play, command)
    turn.move_on(play)
    placed = [effect for effect in play.effects if isinstance(effect, Placed)]
    play.change(place=tuple(Placement(it.city, it.colour, it.cubes) for it in placed))
    return Result(play.state, tuple(play.effects))


def accepts(state: State, command: Command) -> bool:
    try:
        apply(state, command)
    except Refusal:
        return False
    return True


def _check_moment(state: State, command: Command) -> None:
    waiting = prompt(state)
    if waiting.type == "over":
        raise Refusal("game-over")
    if waiting.is_question and not isinstance(command, FIT_A_QUESTION):
        raise Refusal("question-open")
    if waiting.type == "forecast" and not isinstance(command, commands.ForecastOrder):
        raise Refusal("forecast-open")
    if waiting.type == "setup" and not isinstance(command, commands.Draw):
        raise Refusal("in-setup")
