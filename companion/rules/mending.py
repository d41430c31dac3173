"""Running a game's later entries again after an earlier one has changed."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.errors import CompanionError
from companion.rules import commands
from companion.rules.commands import Command
from companion.rules.effects import Effect
from companion.rules.engine import apply
from companion.rules.model.infection_deck import InfectionDeck
from companion.rules.model.refusal import Refusal
from companion.rules.model.state import State
from companion.rules.model.steps import NameStrain
from companion.values import replace

NAME_A_PILE = (commands.AddCard, commands.NewCard, commands.RemoveCard)


class Past(NamedTuple):
    """One entry to run again."""

    commands: tuple[Command, ...]
    # Gives the deck as it lay when the entry was made.
    deck: Callable[[], InfectionDeck] | None = None


class Replayed(NamedTuple):
    # Its index among the entries given.
    source: int
    commands: tuple[Command, ...]
    effects: tuple[Effect, ...]
    state: State


class Impossible(CompanionError):
    """The entry at this index could not have been made after the change."""

    def __init__(self, index: int, state: State, refusal: Refusal) -> None:
        super().__init__(f"entry {index}: {refusal}")
        self.index = index
        self.state = state
        self.refusal = refusal


@dataclass(eq=False)
class _Step:
    source: int
    command: Command
    deck: Callable[[], InfectionDeck] | None = None


def rerun(state: State, entries: Sequence[Past]) -> Iterator[Replayed]:
    """Applies the entries again in order. Raises Impossible at the first that the rules refuse."""
    steps = [
        _Step(source, command, entry.deck)
        for source, entry in enumerate(entries)
        for command in entry.commands
    ]
    run = _Run(state, steps)
    for at, step in enumerate(steps):
        try:
            run.take(at)
        except Refusal as refusal:
            raise Impossible(step.source, run.state, refusal) from None
        # The last may still gain a command.
        yield from run.replayed[:-1]
        del run.replayed[:-1]
    yield from run.replayed


def _names_strain(command: Command) -> bool:
    return isinstance(command, commands.Choose) and bool(command.colour) and not command.city


def _refitted(step: _Step, now: InfectionDeck) -> Command:
    """Shuffles renumber the piles, so a card goes to or from the one most like the old."""
    command = step.command
    if not (step.deck and isinstance(command, NAME_A_PILE)) or (was := step.deck()) == now:
        return command
    old, piles = _piles(was).get(command.group, ()), _piles(now)
    if isinstance(command, commands.RemoveCard):
        piles = {at: cards for at, cards in piles.items() if command.city in cards}
        stays = command.group is None and (command.city not in old or None in piles)
    else:
        del piles[None]
        stays = command.group is None
    if stays or not piles:
        return command
    shared = {at: (Counter(cards) & Counter(old)).total() for at, cards in piles.items()}
    return replace(command, group=max(piles, key=lambda at: (shared[at], at == command.group)))


def _piles(deck: InfectionDeck) -> dict[int | None, tuple[str, ...]]:
    return {None: deck.discard, **dict(enumerate(it.cards for it in deck.groups))}


class _Run:
    def __init__(self, state: State, steps: list[_Step]) -> None:
        self.state = state
        self.steps = steps
        self.replayed: list[Replayed] = []
        self._naming = [it for it in steps if _names_strain(it.command)]

    def take(self, at: int) -> None:
        step = self.steps[at]
        if not self._fits_the_strain(at):
            self._apply(step.source, _refitted(step, self.state.infection))

    def _fits_the_strain(self, at: int) -> bool:
        """The strain is named at the first epidemic, wherever that now is. True if this did so."""
        named, step = self._naming, self.steps[at]
        if step not in named and isinstance(step.command, (commands.Correction, commands.Outbreak)):
            return False
        if named and isinstance(self.state.next_step, NameStrain) and not self.state.outcome:
            self._apply(
                step.source if step in named else self.steps[at - 1].source, named[0].command
            )
        return step in named

    def _apply(self, source: int, command: Command) -> None:
        self.state, happened = apply(self.state, command)
        done: tuple[Command, ...] = (command,)
        if self.replayed and self.replayed[-1].source == source:
            last = self.replayed.pop()
            done, happened = last.commands + done, last.effects + happened
        self.replayed.append(Replayed(source, done, happened, self.state))
