"""What the game is waiting for."""

from typing import Literal

from msgspec import Struct

from companion.rules.events import forecast_size
from companion.rules.state import State

PromptType = Literal[
    "setup", "turn", "infect", "outbreak", "supply", "intensify", "forecast", "over"
]


class Prompt(Struct, frozen=True, omit_defaults=True):
    type: PromptType
    city: str | None = None
    colour: str | None = None
    epidemic: bool | None = None
    # The card awaited is "number of of"; Forecast awaits the order of `of` cards.
    number: int | None = None
    of: int | None = None
    cities: tuple[str, ...] | None = None

    @property
    def is_question(self) -> bool:
        return self.type in ("outbreak", "supply")


def prompt(state: State) -> Prompt:
    if state.outcome:
        return Prompt("over")
    card = state.card
    if card and card.questions:
        question = card.questions[0]
        return Prompt("outbreak", question.city, card.colour, question.epidemic)
    if card and not card.resolved:
        return Prompt("supply", colour=card.colour)
    if state.forecast is not None:
        return Prompt("forecast", of=forecast_size(state), cities=state.forecast)
    if state.phase == "setup":
        return Prompt("setup", number=len(state.step) + 1, of=len(state.box.setup_draw))
    if state.phase == "infect":
        return Prompt("infect", number=len(state.step) + 1, of=state.rate)
    return Prompt(state.phase)
