"""Which plays fit which moment."""

from companion.rules import turn
from companion.rules.commands import (
    Answer,
    Command,
    Cure,
    Discard,
    Draw,
    Epidemic,
    Eradicate,
    Event,
    ForecastOrder,
    Intensify,
    Outbreak,
    Take,
)
from companion.rules.full.hands import HAND_LIMIT
from companion.rules.play import Play
from companion.rules.prompts import PromptType, prompt
from companion.rules.refusal import Refusal, RefusalCode
from companion.rules.state import State

# Cures are often marked late, such as when a question about that colour jogs the memory.
AT_A_QUESTION = (Answer, Outbreak, Cure, Eradicate)
# The prompts that take only some plays, and the refusal for the rest.
ONLY: dict[PromptType, tuple[tuple[type[Command], ...], RefusalCode]] = {
    "over": ((), "game-over"),
    "outbreak": (AT_A_QUESTION, "question-open"),
    "supply": (AT_A_QUESTION, "question-open"),
    "forecast": ((ForecastOrder,), "forecast-open"),
    "setup": ((Draw, Take), "in-setup"),
    "take": ((Take, Epidemic, Event), "name-cards-first"),
    "epidemic": ((Epidemic, Draw, Event), "epidemic-waiting"),
    "discard": ((Discard, Event), "over-hand-limit"),
}
# These leave an Intensify waiting, or do it themselves. So does Resilient Population.
_BEFORE_INTENSIFY = (Intensify, Draw, Epidemic, Outbreak, Take)


def admit(play: Play, command: Command) -> None:
    """Refuses a play that does not fit the moment. Most plays first do a waiting Intensify."""
    waiting = prompt(play.state).type
    if waiting == "intensify" and not _before_intensify(command):
        turn.finish_epidemic(play)
        waiting = prompt(play.state).type
    if waiting in ONLY:
        fitting, code = ONLY[waiting]
        if not isinstance(command, fitting) or not _fits_the_draw(play.state, waiting, command):
            raise Refusal(code, limit=HAND_LIMIT) if waiting == "discard" else Refusal(code)


def _before_intensify(command: Command) -> bool:
    if isinstance(command, Event):
        return command.card == "resilient-population"
    return isinstance(command, _BEFORE_INTENSIFY)


def _fits_the_draw(state: State, waiting: PromptType, command: Command) -> bool:
    if waiting not in ("take", "epidemic"):
        return True
    if isinstance(command, Event):
        # From the draw until its first epidemic is resolved, nothing can be played.
        return state.phase == "infect" and state.epidemics_this_turn > 0
    if isinstance(command, Draw):
        return state.table.infection_deck == "dealt"
    return isinstance(command, Take) or bool(state.to_name or state.epidemics_waiting)
