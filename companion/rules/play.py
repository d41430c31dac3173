"""The working copy on which one command is applied."""

from msgspec.structs import replace

from companion.rules.effects import Effect, Ended, Overruled
from companion.rules.refusal import Refusal, RefusalCode
from companion.rules.state import Card, Outcome, State


class Play:
    """Collects a command's changes. A refusal throws the copy away, so nothing is half done."""

    def __init__(self, state: State, *, force: bool = False) -> None:
        self.state = state
        self.force = force
        self.effects: list[Effect] = []

    @property
    def card(self) -> Card:
        assert self.state.card is not None
        return self.state.card

    def change(self, **fields: object) -> None:
        self.state = replace(self.state, **fields)

    def change_card(self, **fields: object) -> None:
        self.change(card=replace(self.card, **fields))

    def tell(self, effect: Effect) -> None:
        self.effects.append(effect)

    def contradiction(self, code: RefusalCode, **values: object) -> None:
        """Refuses an entry that goes against what the box knows, unless it is forced."""
        if not self.force:
            raise Refusal(code, forceable=True, **values)
        self.tell(Overruled(code))

    def end(self, outcome: Outcome, lost_to: str | None = None) -> None:
        self.change(outcome=outcome, lost_to=lost_to)
        self.tell(Ended(outcome, lost_to))
