"""One undo step: the sender's commands, completed by the dealer and judged by the rules.

A refusal changes nothing, so it must depend on no unseen card. Once a command has shown one, the
play therefore stands. Only draws may follow, and they go as far as the game allows.
"""

from collections.abc import Sequence
from contextlib import suppress

from companion import rules
from companion.live import dealer, privacy
from companion.live.lost_counts import History, with_lost_counts
from companion.rules import Command, Effect, Refusal, State
from companion.rules.commands import Draw, Take
from companion.rules.queries import dealer_goes_on, step_has_more
from companion.values import replace


class Play:
    def __init__(self, state: State, secret: bytes, seats: privacy.Seats, history: History) -> None:
        self.state = state
        self.commands: list[Command] = []
        self.effects: list[Effect] = []
        self.has_dealt = False
        self._secret, self._seats, self._history = secret, seats, history
        self._latest: tuple[Effect, ...] = ()

    def make(self, commands: Sequence[Command], *, whole_step: bool) -> None:
        waiting = self._until_a_card_shows(list(commands))
        if any(command != Draw() for command in waiting):
            raise Refusal("after-an-unseen-card")
        with suppress(Refusal):
            for command in waiting:
                self._apply(command)
            while dealer_goes_on(self.state, self._latest) or (
                whole_step and isinstance(commands[-1], Draw) and step_has_more(self.state)
            ):
                self._apply(Draw())

    def _until_a_card_shows(self, waiting: list[Command]) -> list[Command]:
        """Returns the commands that are left."""
        doubts: list[Refusal] = []
        while waiting:
            command = waiting.pop(0)
            # Naming a real card shows whether a private hand had it.
            names_one = self.state.hides_hands and isinstance(command, Take)
            try:
                self._apply(command)
            except Refusal as refusal:
                if not (refusal.forceable or doubts):
                    raise
                if not refusal.forceable:
                    break
                # The players force all of a play or none, so they must see every contradiction.
                doubts += [refusal, *refusal.others]
                waiting.insert(0, replace(command, force=True))
            else:
                if self.has_dealt or names_one:
                    break
        if doubts:
            raise Refusal.listing(doubts)
        return waiting

    def _apply(self, command: Command) -> None:
        privacy.check_may_play(self.state, command, self._seats)
        for part in with_lost_counts(self.state, command, self._history):
            dealt = dealer.deal(self.state, part, self._secret)
            self.state, self._latest = rules.apply(self.state, dealt)
            self.commands.append(dealt)
            self.effects += self._latest
            # It may be equal, since "no special card" is dealt too.
            self.has_dealt |= dealt is not part
