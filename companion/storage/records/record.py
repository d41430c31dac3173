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
from companion.rules.model.box import LONGEST_NAME
from companion.storage.migrations.asked_records import ReadCommand, upgrade
from companion.storage.model import Entry, Game
from companion.storage.records.names import Normaliser
from companion.typed_files import BadFile, Fields, decode_text, parse_json

FORMAT = 3
LARGEST_RECORD = 4 * 1024 * 1024
MOST_COMMANDS = 10_000
# For a download, which holds its whole box. A game can be played on past MOST_COMMANDS.
MOST_WRITTEN = 50_000


class RecordedPlay(NamedTuple):
    commands: tuple[Command, ...]
    effects: tuple[Effect, ...]
    state: State


class Plays:
    """Replays the game on each iteration, since a long game's states would not fit in memory."""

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
    """The rules refuse the play with this number, from 1. Number 0 is the game's choices."""

    def __init__(self, file: object, number: int, box: Box, refusal: Refusal) -> None:
        super().__init__(f"{file}: play {number}: {refusal}")
        self.file = file
        self.number = number
        self.box = box
        self.refusal = refusal


def write_record(game: Game, first: Entry, played: Iterable[tuple[Command, ...]]) -> bytes:
    """Returns the game as JSON, with one play on each line so that people can edit it."""
    if first.kind != "start":
        raise Refusal("history-is-lost")
    choices = _without_nulls(msgspec.to_builtins(game.new_game))
    plays = [play[0] if len(play) == 1 else play for play in played if play]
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
    if not decode_text(content, file).lstrip().startswith("{"):
        raise BadFile(
            Phrase(
                "{file} is not a game. A game is the .json file from Download this game. The "
                "history's spreadsheet cannot be imported.",
                file=file,
            )
        )
    fields = Fields(parse_json(content, file), file)
    fields.check_format(FORMAT)
    record_format = fields.whole("format", 1, FORMAT) or FORMAT
    if fields.raw("format") is None or not isinstance(plays := fields.raw("plays"), list):
        raise BadFile(Phrase("{file} is not a record: it needs “format” and “plays”.", file=file))
    choices, given_box = fields.raw("new_game") or {}, fields.raw("box")
    most = MOST_WRITTEN if isinstance(given_box, dict) else MOST_COMMANDS
    if len(plays) > most or sum(len(_commands(play)) for play in plays) > most:
        raise BadFile(Phrase("{file} has over {most} plays.", file=file, most=most))
    started = _time(fields.raw("started"))
    fields.refuse_the_rest()
    fields.raise_faults()
    box = _box(given_box, choices, file)
    convert = Normaliser(box, fields).convert
    choices, read_command = upgrade(record_format, choices, convert)
    new_game = values.replace(convert(choices, NewGame, "new_game"), seed=None, deal=None)
    return _replay(box, new_game, plays, read_command, file)._replace(started=started)


def _commands(play: object) -> list[object]:
    return play if isinstance(play, list) else [play]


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
        else shipped_box(str(named)[:LONGEST_NAME])
    )


def _replay(
    box: Box, new_game: NewGame, typed_plays: list[object], read_command: ReadCommand, file: object
) -> Record:
    plays: list[list[Command]] = []
    try:
        first = state = rules.start(box, new_game)
        for number, play in enumerate(typed_plays, 1):
            plays.append([])
            for typed in _commands(play):
                if command := read_command(state, typed, f"play {number}"):
                    state = rules.apply(state, command).state
                    plays[-1].append(command)
    except Refusal as refusal:
        raise RefusedRecord(file, len(plays), first.box if plays else box, refusal) from None
    listed = [tuple(commands) for commands in plays if commands]
    return Record(box, new_game, first, Plays(first, listed), state)


def _without_nulls(value: object) -> object:
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return list(map(_without_nulls, value)) if isinstance(value, list | tuple) else value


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
