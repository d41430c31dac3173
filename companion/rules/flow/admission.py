"""Which plays fit which moment."""

from companion.rules import commands
from companion.rules.commands import Command
from companion.rules.flow import hands, turn
from companion.rules.flow.draft import Draft
from companion.rules.flow.prompts import PromptType, prompt
from companion.rules.model.refusal import Refusal, RefusalCode
from companion.rules.model.state import State
from companion.rules.model.steps import PickDrawn

AS_EVENTS = (commands.Event, commands.ReturnSample)

# The prompts that take only some plays, and the refusal for the rest.
ONLY: dict[PromptType, tuple[tuple[type[Command], ...], RefusalCode]] = {
    "over": ((), "game-over"),
    "forecast": ((commands.ForecastOrder,), "forecast-open"),
    "bottom": ((commands.Draw, commands.Outbreak, commands.Reshuffle), "bottom-card-first"),
    "look": ((commands.Draw,), "look-first"),
    "choice": ((commands.Choose, commands.Outbreak, *AS_EVENTS), "choice-open"),
    "setup": ((commands.Draw, commands.Take), "in-setup"),
    "take": ((commands.Take, commands.Epidemic, *AS_EVENTS), "name-cards-first"),
    "epidemic": ((commands.Epidemic, commands.Draw, *AS_EVENTS), "epidemic-waiting"),
    "drawn": ((commands.Draw, *AS_EVENTS), "drawn-card-waiting"),
    "discard": ((commands.Discard, *AS_EVENTS), "over-hand-limit"),
}
# These leave an Intensify waiting, or do it themselves. So do some events.
_BEFORE_INTENSIFY = (
    commands.Intensify,
    commands.Draw,
    commands.Epidemic,
    commands.Outbreak,
    commands.Take,
)


def admit(draft: Draft, command: Command) -> None:
    """Refuses a play that does not fit the moment. Most plays first do a waiting Intensify."""
    waiting = prompt(draft.state).type
    if waiting == "intensify" and not _before_intensify(command):
        turn.finish_epidemic(draft)
        waiting = prompt(draft.state).type
    # In a box's own words, a set-up card can already move the outbreak marker.
    if (
        waiting == "setup"
        and isinstance(command, commands.Outbreak)
        and _counts_in_setup(draft.state)
    ):
        return
    if waiting in ONLY and not _fits_an_announcement(draft.state, waiting, command):
        fitting, code = ONLY[waiting]
        if not isinstance(command, fitting) or not _fits_the_draw(draft.state, waiting, command):
            raise hands.over_limit_refusal(draft.state) if waiting == "discard" else Refusal(code)


def _counts_in_setup(state: State) -> bool:
    return "outbreak" in state.box.wording and bool(state.step)


def _before_intensify(command: Command) -> bool:
    if isinstance(command, commands.Event):
        return command.definition.before_intensify
    return isinstance(command, _BEFORE_INTENSIFY)


def _fits_an_announcement(state: State, waiting: PromptType, command: Command) -> bool:
    """Draw resolves each announced card. Short of `full`, the players judge what may come first."""
    is_pending = waiting == "epidemic" or (
        waiting in ("drawn", "choice") and isinstance(state.next_step, PickDrawn)
    )
    if not (state.table.announces_draws and is_pending):
        return False
    if isinstance(command, commands.Draw):
        return True
    return not (state.is_full or isinstance(command, commands.Epidemic))


def _fits_the_draw(state: State, waiting: PromptType, command: Command) -> bool:
    if waiting == "choice" and isinstance(command, AS_EVENTS):
        return isinstance(step := state.next_step, PickDrawn) and len(step.cards) == 1
    if waiting == "drawn":
        picks = (it for it in state.queue if isinstance(it, PickDrawn))
        return sum(len(it.cards) for it in picks) < len(state.drawn_this_turn)
    if waiting not in ("take", "epidemic"):
        return True
    if isinstance(command, AS_EVENTS):
        # From the draw until the first card that acts is resolved, nothing can be played.
        return state.phase == "infect" and bool(state.epidemics_this_turn or state.drawn_this_turn)
    if isinstance(command, commands.Draw):
        return state.table.infection_deck == "dealt"
    return isinstance(command, commands.Take) or bool(state.to_name or state.epidemics_waiting)
