"""Records up to format 2, whose games could ask whether a city was full.

An answer does not name its city, so the questions are followed as they would have come.
"""

from collections.abc import Callable, Sequence
from typing import Any

from companion.rules import CITY_LIMIT, Command, Effect, Refusal, State, apply, effects
from companion.rules.commands import (
    BaseCommand,
    Cure,
    Eradicate,
    Outbreak,
    SetCubes,
    SetCure,
    SetOutcome,
    SetSupply,
)
from companion.rules.flow.cubes import spare
from companion.rules.model.fields import Count
from companion.typed_files import plain

LAST_FORMAT = 2
TURNED = (effects.CardDrawn, effects.EpidemicStruck, effects.BottomDrawn)


class Answer(BaseCommand, frozen=True):
    yes: bool
    # Found in the city before adding, or left in the supply.
    cubes: Count | None = None


class SetQuestions(BaseCommand, frozen=True):
    questions: bool


EarlierCommand = Command | Answer | SetQuestions


# Takes a parsed value, the type to give it and its place in the record.
Convert = Callable[[object, Any, str], Any]
# Takes the state so far, a parsed command and its place. None is a command with nothing to say.
ReadCommand = Callable[[State, object, str], Command | None]


def upgrade(record_format: int, choices: object, convert: Convert) -> tuple[object, ReadCommand]:
    """Returns a record's `new_game` in the present format, and a reader for its commands."""
    if record_format > LAST_FORMAT:
        return choices, lambda _state, typed, place: convert(typed, Command, place)
    are_on = True
    if isinstance(choices, dict):
        choices = dict(choices)
        for key in [key for key in choices if plain(key) == "questions"]:
            are_on = convert(choices.pop(key), bool, "new_game.questions")
    return choices, Questions(convert, are_on=are_on).read_command


class Questions:
    """Follows the open questions through a record, and gives each command its present form."""

    def __init__(self, convert: Convert, *, are_on: bool) -> None:
        self._convert = convert
        self._are_on = are_on
        self._open: list[effects.Placed] = []
        # The colour being resolved, and whether its supply has been asked about.
        self._colour, self._supply_asked = "", False

    def read_command(self, state: State, typed: object, place: str) -> Command | None:
        command = self._present_form(state, self._convert(typed, EarlierCommand, place))
        if command:
            self._follow(apply(state, command).effects)
        return command

    def _present_form(self, state: State, command: EarlierCommand) -> Command | None:
        if isinstance(command, SetQuestions):
            self._are_on, self._open = command.questions, []
            return None
        if isinstance(command, Answer):
            return self._answered(state, command)
        if isinstance(command, Cure | Eradicate) and self._holds_up(state):
            return SetCure(command.colour, "cured" if isinstance(command, Cure) else "eradicated")
        if not (self._are_on and isinstance(command, Outbreak)):
            return command
        if not state.tracks_cubes:
            return command if command.card or command.colour else Outbreak()
        card = state.card
        return Outbreak(command.city, card.colour, card.city, force=True) if card else command

    def _follow(self, happened: Sequence[Effect]) -> None:
        for effect in happened:
            if isinstance(effect, TURNED):
                self._open, self._colour, self._supply_asked = [], "", False
            elif isinstance(effect, effects.Placed):
                self._colour = self._colour or effect.colour
                self._open += [effect] * effect.may_overflow
            elif isinstance(effect, effects.BrokeOut):
                spot = effect.city, effect.colour
                self._open = [cube for cube in self._open if (cube.city, cube.colour) != spot]

    def _holds_up(self, state: State) -> bool:
        """Whether a question kept back an Intensify or a choice, which a cure must not bring on."""
        if not (self._are_on and state.table.tracking == "cubes" and self._colour):
            return False
        is_short = spare(state, self._colour) < 0 and not self._supply_asked
        return bool((self._open or is_short) and (state.phase == "intensify" or state.queue))

    def _answered(self, state: State, answer: Answer) -> Command | None:
        waiting = [cube for cube in self._open if state.cures[cube.colour] != "eradicated"]
        short = [colour for colour in state.box.colours if spare(state, colour) < 0]
        # A colour's cities came first, then its supply, and then the card's other colour.
        cube = next((cube for cube in waiting if cube.colour == self._colour), None)
        if cube is None and (self._colour not in short or self._supply_asked):
            cube = next(iter(waiting), None)
        if cube:
            self._open.remove(cube)
            self._colour, self._supply_asked = cube.colour, False
            return Outbreak(cube.city, cube.colour) if answer.yes else _count(state, cube, answer)
        if not short:
            raise Refusal("no-question")
        self._supply_asked = True
        colour = self._colour if self._colour in short else short[0]
        return SetOutcome("cubes") if answer.yes else SetSupply(colour, answer.cubes or 0)


def _count(state: State, cube: effects.Placed, no: Answer) -> Command | None:
    """The city's bound is at the limit, unless the no or a correction before it gave a count."""
    found = state.count(cube.city, cube.colour) if no.cubes is None else no.cubes
    if found == CITY_LIMIT and no.cubes is None:
        return None
    # A cube for a city that was thought to hold some has lost its card's condition.
    card = state.card
    when = card.when if card and (card.city, card.colour) == (cube.city, cube.colour) else None
    if_none = {"two-if-none": 2, "if-any": 0}.get(cube.when or when or "", cube.cubes)
    return SetCubes(
        cube.city, cube.colour, min(found + cube.cubes if found else if_none, CITY_LIMIT)
    )
