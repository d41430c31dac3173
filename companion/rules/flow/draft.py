"""The working copy on which one command is applied, and the functions that apply commands."""

from collections.abc import Callable
from typing import Any, TypeVar, get_args

from companion.rules.content.kinds import Tracking
from companion.rules.effects import Effect, Ended, Overruled
from companion.rules.model.card import Card
from companion.rules.model.refusal import Refusal, RefusalCode
from companion.rules.model.state import Outcome, Player, State
from companion.rules.model.steps import Step
from companion.values import replace

Handler = TypeVar("Handler", bound=Callable[["Draft", Any], None])
HANDLERS: dict[type, tuple[Callable[["Draft", Any], None], tuple[Tracking, ...]]] = {}


def handles(*levels: Tracking) -> Callable[[Handler], Handler]:
    """Registers a handler for the commands in its annotation, at these levels (by default all)."""

    def register(handler: Handler) -> Handler:
        _draft, annotation, _none = handler.__annotations__.values()
        for kind in get_args(annotation) or [annotation]:
            HANDLERS[kind] = handler, levels or get_args(Tracking)
        return handler

    return register


class Draft:
    """Collects a command's changes. A refusal throws the copy away, so nothing is half done."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.effects: list[Effect] = []
        self.contradictions: list[Refusal] = []

    @property
    def card(self) -> Card:
        assert self.state.card is not None
        return self.state.card

    @card.setter
    def card(self, card: Card) -> None:
        self.state = replace(self.state, card=card)

    @property
    def colour(self) -> str:
        """The colour of the card being resolved."""
        assert self.card.colour is not None
        return self.card.colour

    def put_player(self, seat: int, player: Player) -> None:
        players = self.state.players
        self.state = replace(self.state, players=(*players[:seat], player, *players[seat + 1 :]))

    def do_next(self, *steps: Step) -> None:
        self.state = replace(self.state, queue=(*steps, *self.state.queue))

    def tell(self, effect: Effect) -> None:
        self.effects.append(effect)

    def contradiction(self, code: RefusalCode, **values: object) -> None:
        """Notes a forceable refusal and goes on, so that `apply` can list them all at once."""
        self.contradictions.append(Refusal(code, forceable=True, **values))
        if Overruled(code) not in self.effects:
            self.tell(Overruled(code))

    def end(self, outcome: Outcome, lost_to: str | None = None) -> None:
        self.state = replace(self.state, outcome=outcome, lost_to=lost_to)
        self.tell(Ended(outcome, lost_to))
