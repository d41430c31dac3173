"""Running a game's later entries again after an earlier one has changed.

An answer belongs to the city that it was about. A yes is kept, because the players saw that
outbreak. A no that is no longer asked is dropped, and a new question is taken as no and flagged.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from companion.errors import CompanionError
from companion.rules import commands, effects
from companion.rules.commands import Answer, Command
from companion.rules.effects import Effect
from companion.rules.engine import apply
from companion.rules.flow import admission
from companion.rules.flow.prompts import prompt
from companion.rules.model.infection_deck import InfectionDeck
from companion.rules.model.refusal import Refusal
from companion.rules.model.state import State
from companion.rules.model.steps import NameStrain
from companion.values import replace

TURNS_A_CARD = (commands.Draw, commands.Epidemic, commands.DrawBottom)
NAME_A_PILE = (commands.AddCard, commands.NewCard, commands.RemoveCard)


class Past(NamedTuple):
    """One entry, with what it did at the time. A new one did nothing."""

    commands: tuple[Command, ...]
    effects: tuple[Effect, ...] = ()
    # Gives it as it lay when the entry was made.
    deck: Callable[[], InfectionDeck] | None = None


class Replayed(NamedTuple):
    # Its index among the entries given.
    source: int
    commands: tuple[Command, ...]
    effects: tuple[Effect, ...]
    state: State


class Note(NamedTuple):
    what: Literal["taken-as-no", "no-dropped", "yes-kept"]
    turn: int
    # None for a question about the supply.
    city: str | None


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
    # What an old answer was about: a city and colour, or None and the colour of a supply.
    about: tuple[str | None, str | None] | None = None
    deck: Callable[[], InfectionDeck] | None = None
    used: bool = False


def rerun(
    state: State, entries: Sequence[Past], *, ends_asking: bool, notes: list[Note]
) -> Iterator[Replayed]:
    """With `ends_asking`, a question that is open at the end is left for the players."""
    run = _Run(state, [step for pair in enumerate(entries) for step in _steps(*pair)], notes)
    for at, step in enumerate(run.steps):
        try:
            run.take(at)
            if at == len(run.steps) - 1 and not ends_asking:
                run.close_questions(at)
        except Refusal as refusal:
            raise Impossible(step.source, run.state, refusal) from None
        # The last may still gain an answer.
        yield from run.replayed[:-1]
        del run.replayed[:-1]
    yield from run.replayed


def _steps(source: int, entry: Past) -> Iterator[_Step]:
    replies = iter(
        (getattr(effect, "city", None), getattr(effect, "colour", None))
        for effect in entry.effects
        if isinstance(effect, effects.BrokeOut | effects.NoOutbreak | effects.SupplyHeld)
        or (isinstance(effect, effects.Ended) and effect.outcome == "cubes")
    )
    for command in entry.commands:
        about = next(replies, None) if isinstance(command, Answer | commands.Outbreak) else None
        yield _Step(source, command, about if isinstance(command, Answer) else None, entry.deck)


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
    def __init__(self, state: State, steps: list[_Step], notes: list[Note]) -> None:
        self.state = state
        self.steps = steps
        self.replayed: list[Replayed] = []
        self.notes = notes
        self._naming = [it for it in steps if _names_strain(it.command)]

    def take(self, at: int) -> None:
        step = self.steps[at]
        if step.about is None:
            if self._fits_the_strain(at):
                return
            if not isinstance(step.command, (commands.Correction, *admission.AT_A_QUESTION)):
                self.close_questions(at - 1)
            self._apply(step.source, _refitted(step, self.state.infection))
            return
        asked = ("outbreak",) if step.about[0] else ("outbreak", "supply")
        while not step.used and prompt(self.state).type in asked:
            self._answer(at, step.source)
        if not step.used:
            self._unasked(step)

    def _fits_the_strain(self, at: int) -> bool:
        """The strain is named at the first epidemic, wherever that now is. True if this did so."""
        named, step = self._naming, self.steps[at]
        if step not in named and isinstance(step.command, (commands.Correction, commands.Outbreak)):
            return False
        if named and isinstance(self.state.next_step, NameStrain) and at:
            self.close_questions(at - 1)
        if named and isinstance(self.state.next_step, NameStrain) and not self.state.outcome:
            self._apply(
                step.source if step in named else self.steps[at - 1].source, named[0].command
            )
        return step in named

    def close_questions(self, at: int) -> None:
        while prompt(self.state).is_question:
            self._answer(len(self.steps), self.steps[max(at, 0)].source)

    def _answer(self, at: int, source: int) -> None:
        """With the first old answer about this city, from here to the next card; or with no."""
        waiting = prompt(self.state)
        for step in self.steps[at:]:
            if isinstance(step.command, TURNS_A_CARD):
                break
            if step.about and not step.used and step.about[0] == waiting.city:
                step.used = True
                self._apply(source, step.command)
                return
        self.notes.append(Note("taken-as-no", self.state.turn, waiting.city))
        self._apply(source, Answer(False))

    def _unasked(self, step: _Step) -> None:
        assert step.about is not None and isinstance(step.command, Answer)
        (city, colour), card, turn = step.about, self.state.card, self.state.turn
        if not step.command.yes:
            self.notes.append(Note("no-dropped", turn, city))
        elif city is None:
            self._apply(step.source, commands.SetOutcome("cubes"))
        elif card is None or card.colour != colour:
            raise Refusal("outbreak-has-no-card", city=city)
        elif city not in card.outbreaks:
            self.notes.append(Note("yes-kept", turn, city))
            self._apply(step.source, commands.Outbreak(city))

    def _apply(self, source: int, command: Command) -> None:
        self.state, happened = apply(self.state, command)
        done: tuple[Command, ...] = (command,)
        if self.replayed and self.replayed[-1].source == source:
            last = self.replayed.pop()
            done, happened = last.commands + done, last.effects + happened
        self.replayed.append(Replayed(source, done, happened, self.state))
