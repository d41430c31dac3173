"""What the game is waiting for."""

from typing import Literal

from msgspec import Struct

from companion.rules.flow import hands
from companion.rules.flow.next_card import forecast_size, setup_is_drawn
from companion.rules.model.state import State
from companion.rules.model.steps import PickDrawn, Reveal, Step, TurnBottom

PromptType = Literal[
    "setup", "turn", "infect", "intensify", "forecast", "bottom", "over",
    "take", "epidemic", "discard", "look", "choice", "drawn",
]  # fmt: skip


class Prompt(Struct, frozen=True, omit_defaults=True):
    type: PromptType
    # The card awaited is "number of of"; Forecast awaits the order of `of` cards.
    number: int | None = None
    of: int | None = None
    cities: tuple[str, ...] | None = None
    # Who must name, or discard, so many cards.
    seat: int | None = None
    cards: int | None = None
    # What a choice is about; or the card that is drawn, or that calls for the bottom one.
    about: str | None = None


def prompt(state: State) -> Prompt:
    if state.outcome:
        return Prompt("over")
    if state.forecast is not None:
        return Prompt("forecast", of=forecast_size(state), cities=state.forecast)
    if step := state.next_step:
        return _step_prompt(state, step)
    if state.phase == "setup" and not setup_is_drawn(state):
        return Prompt("setup", number=state.setup_drawn + 1, of=len(state.box.setup_draw))
    if state.phase == "intensify":
        return Prompt("intensify")
    if state.epidemics_waiting:
        return Prompt("epidemic")
    if state.is_full and (holding_up := _hands_prompt(state)):
        return holding_up
    if state.phase == "infect":
        return Prompt("infect", number=state.step_drawn + 1, of=state.step_size)
    return Prompt("turn")


def _step_prompt(state: State, step: Step) -> Prompt:
    if isinstance(step, TurnBottom):
        return Prompt("bottom", number=step.number, of=step.of, about=step.source)
    if isinstance(step, Reveal):
        return Prompt("look", number=step.number, of=step.of)
    if isinstance(step, PickDrawn) and state.table.announces_draws and not step.cards[1:]:
        return Prompt("drawn", about=step.cards[0])
    return Prompt("choice", about=str(step.__struct_config__.tag).partition("-")[2])


def _hands_prompt(state: State) -> Prompt | None:
    if (seat := hands.must_name(state)) is not None:
        return Prompt("take", seat=seat, cards=hands.cards_to_name(state, seat))
    if (seat := hands.over_limit(state)) is not None:
        return Prompt("discard", seat=seat, cards=hands.surplus(state, seat))
    return None
