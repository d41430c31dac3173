"""The narration on show, kept beside the games so that a restart returns to the same moment.

It is never synced, since that would slow every press. If a power cut loses it, the last play
is told again from its start.
"""

import logging
from pathlib import Path

import msgspec
from msgspec import Struct

from companion.narration import Narration
from companion.storage.model import Entry
from companion.storage.rows import FORMAT

FILE_NAME = "bookmark.json"

log = logging.getLogger(__name__)


class _Bookmark(Struct):
    # The revision alone could be one of another database, put there by a restore.
    game: int
    at: str
    narration: Narration
    # After an upgrade, the last play is told afresh.
    format: int = 0


def keep(folder: Path, entry: Entry, narration: Narration) -> None:
    path, line = (
        folder / FILE_NAME,
        msgspec.json.encode(_Bookmark(entry.game, entry.at, narration, FORMAT)),
    )
    try:
        # Written over, not emptied first, so that a kill leaves the old line or the new one.
        with path.open("r+b" if path.exists() else "wb") as file:
            file.write(line + b"\n")
            file.truncate()
    except OSError as error:
        log.debug("The bookmark was not kept: %s", error)


def find(folder: Path, entry: Entry) -> Narration | None:
    """The narration of this entry, if that is the one kept."""
    if (kept := _read(folder)) is None:
        return None
    is_its = (kept.game, kept.at, kept.narration.revision) == (entry.game, entry.at, entry.revision)
    return kept.narration if is_its and kept.format == FORMAT else None


def revision(folder: Path) -> int:
    """One that the games had reached, since it is kept only after they are."""
    kept = _read(folder)
    return kept.narration.revision if kept else 0


def forget_after(folder: Path, last: int) -> None:
    if revision(folder) > last:
        (folder / FILE_NAME).unlink()


def _read(folder: Path) -> _Bookmark | None:
    try:
        line = (folder / FILE_NAME).read_bytes().partition(b"\n")[0]
        return msgspec.json.decode(line, type=_Bookmark)
    except (OSError, ValueError, msgspec.DecodeError):
        return None
