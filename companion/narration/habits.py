"""How a table likes to be told. It outlasts a game, and is the same on every screen."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.rules import State

Pace = Literal["card", "step"]
Voice = Literal["off", "companion", "caller"]
CallerId = Annotated[str, Meta(pattern=r"^[0-9A-Za-z_-]{0,64}\Z")]


class Habits(Struct, frozen=True, kw_only=True):
    pace: Pace = "card"
    hints: bool = True
    voice: Voice = "companion"
    # The id that the one device which speaks has chosen for itself.
    caller: CallerId = ""

    def goes_by_step(self, state: State) -> bool:
        return self.pace == "step" and state.table.infection_deck == "dealt"
