"""The table's habits, kept beside the games."""

import logging
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import asdict

from companion.narration import Habits
from companion.typed_files import BadFile, parse_json, read_bytes
from companion.typed_files.writing import write_atomically

FILE_NAME = "habits.json"
LARGEST_FILE = 4096

log = logging.getLogger(__name__)


def changed(habits: Habits, changes: dict[str, Any]) -> Habits:
    fields = asdict(habits) | changes
    if fields["voice"] != "caller":
        fields["caller"] = ""
    return Habits(**fields)


def read(folder: Path) -> Habits:
    path = folder / FILE_NAME
    try:
        if path.exists():
            fields = parse_json(read_bytes(path, LARGEST_FILE), path)
            return changed(msgspec.convert(fields, Habits), {})
    except (OSError, BadFile, msgspec.ValidationError) as error:
        log.warning("Cannot read %s (%s), so the table's habits are as new", path, error)
    return Habits()


def keep(folder: Path, habits: Habits) -> None:
    path = folder / FILE_NAME
    try:
        write_atomically(path, msgspec.json.encode(habits) + b"\n")
    except OSError as error:
        log.warning("Cannot keep %s (%s), so it lasts only until a restart", path, error.strerror)
