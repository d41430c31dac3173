"""A game as a file: its box, its choices and its plays. It holds no secret and no undrawn order."""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any, NamedTuple

import msgspec

from companion import rules, values
from companion.boxes import box_from_table, box_to_table, edition_box, shipped_box
from companion.errors import CompanionError, Phrase
from companion.rules import Box, Command, Effect, NewGame, Refusal, State
from companion.storage.migrations import asked_records
from companion.storage.migrations.asked_records import EarlierCommand, Questions
from companion.storage.model import Entry, Game
from companion.storage.records.names import Tidier
from companion.typed_files import BadFile, Fields, parse_json, plain

FORMAT = 3
LARGEST_RECORD = 4 * 1024 * 1024
MOST_COMMANDS = 10_000
# A game can be played on past that. The record that is written of it holds its whole box.
MOST_WRITTEN = 50_000


class RecordedPlay(NamedTuple):
    commands: tuple[Command, ...]
    effects: tuple[Effect, ...]
    state: State


class Plays:
    """They are played again each time, since a long game's states would not fit in memory."""

    def __init__(self, first: State, listed: list[tuple[Command, ...]]) -> None:
        self._first, self._listed = first, listed

    def __len__(self) -> int:
        return len(self._listed)

    def __iter__(self) -> Iterator[RecordedPlay]:
        state = self._first
        for commands in self._listed:
            happened: list[Effect] = []
            for command in commands:
                state, effects = rules.apply(state, command)
                happened += effects
            yield RecordedPlay(commands, tuple(happened), state)


class Record(NamedTuple):
    box: Box
    new_game: NewGame
    first: State
    plays: Plays
    state: State
    started: str | None = None


class RefusedRecord(CompanionError):
    """The rules refuse a play, counted from 1; or with number 0, the game's choices."""

    def __init__(self, file: object, number: int, box: Box, refusal: Refusal) -> None:
        super().__init__(f"{file}: play {number}: {refusal}")
        self.file = file
        self.number = number
        self.box = box
        self.refusal = refusal


def write_record(
    game: Game, first: Entry, state: State, played: Iterable[tuple[Command, ...]]
) -> bytes:
    """A line to a play, so that it can be read and edited."""
    if state.hides_hands and not state.outcome:
        raise Refusal("hands-are-private")
    if first.kind != "start":
        raise Refusal("history-is-lost")
    choices = _without_nulls(msgspec.to_builtins(game.new_game))
    plays = [it[0] if len(it) == 1 else it for it in played if it]
    box = box_to_table(game.box)
    box["cities"] = msgspec.Raw(_block("{}", box["cities"], indent=3).encode())
    parts = {
        "format": FORMAT,
        "started": first.at,
        "new_game": choices,
        "plays": msgspec.Raw(_block("[]", plays, indent=2).encode()),
        "box": msgspec.Raw(_block("{}", box, indent=2).encode()),
    }
    return f"{_block('{}', parts, indent=1)}\n".encode()


def read_record(content: bytes, file: object) -> Record:
    """Raises BadFile or RefusedRecord, having changed nothing."""
    fields = Fields(parse_json(content, file), file)
    fields.check_format(FORMAT)
    is_earlier = (fields.whole("format", 1, FORMAT) or FORMAT) <= asked_records.LAST_FORMAT
    if fields.raw("format") is None or not isinstance(plays := fields.raw("plays"), list):
        raise BadFile(Phrase("{file} is not a record: it needs “format” and “plays”.", file=file))
    choices, given_box = fields.raw("new_game") or {}, fields.raw("box")
    most = MOST_WRITTEN if isinstance(given_box, dict) else MOST_COMMANDS
    if sum(len(play) if isinstance(play, list) else 1 for play in plays) > most:
        raise BadFile(Phrase("{file} has over {most} plays.", file=file, most=most))
    started = _time(fields.raw("started"))
    fields.refuse_the_rest()
    fields.raise_faults()
    box = _box(given_box, choices, file)
    tidier, asks = Tidier(box, fields), is_earlier
    if is_earlier and isinstance(choices, dict):
        for key in [it for it in choices if plain(it) == "questions"]:
            asks = tidier.read(choices.pop(key), bool, "new_game.questions")
    shape = tuple[EarlierCommand, ...] if is_earlier else tuple[Command, ...]
    new_game = values.replace(tidier.read(choices, NewGame, "new_game"), seed=None, deal=None)
    listed = [
        tidier.read(play if isinstance(play, list) else [play], shape, f"play {number}")
        for number, play in enumerate(plays, 1)
    ]
    return _replay(box, new_game, listed, Questions(are_on=asks), file)._replace(started=started)


def _time(given: object) -> str | None:
    """None unless it is a date. Without a zone it is the machine's own time."""
    try:
        return datetime.fromisoformat(str(given).strip()).astimezone(UTC).isoformat("T", "seconds")
    except (ValueError, OverflowError, OSError):
        return None


def _box(given: object, choices: object, file: object) -> Box:
    if isinstance(given, dict):
        return box_from_table(given, file)
    fields = Fields(choices if isinstance(choices, dict) else {}, file, "new_game.")
    named = given if given is not None else fields.raw("box")
    return (
        edition_box(fields.whole("edition", 1, 2) or 2)
        if named is None
        else shipped_box(str(named))
    )


def _replay(
    box: Box,
    new_game: NewGame,
    listed: list[tuple[EarlierCommand, ...]],
    questions: Questions,
    file: object,
) -> Record:
    plays: list[list[Command]] = []
    try:
        first = state = rules.start(box, new_game)
        for play in listed:
            plays.append([])
            for given in play:
                if command := questions.present_form(state, given):
                    state, happened = rules.apply(state, command)
                    questions.hear(happened)
                    plays[-1].append(command)
    except Refusal as refusal:
        raise RefusedRecord(file, len(plays), first.box if plays else box, refusal) from None
    return Record(box, new_game, first, Plays(first, [tuple(it) for it in plays if it]), state)


def _without_nulls(value: object) -> object:
    if isinstance(value, dict):
        return {key: _without_nulls(it) for key, it in value.items() if it is not None}
    return [_without_nulls(it) for it in value] if isinstance(value, list | tuple) else value


def _block(brackets: str, items: Any, indent: int) -> str:
    def line(value: object) -> str:
        if isinstance(value, msgspec.Raw):
            return bytes(value).decode()
        return json.dumps(msgspec.to_builtins(value), ensure_ascii=False)

    if isinstance(items, dict):
        lines = [f"{line(key)}: {line(value)}" for key, value in items.items()]
    else:
        lines = [line(item) for item in items]
    inside = ",".join(f"\n{'  ' * indent}{text}" for text in lines)
    return f"{brackets[0]}{inside}\n{'  ' * (indent - 1)}{brackets[1]}"
