"""Opens a file that is offered as a backup, or says why it will not do."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from companion.errors import Phrase
from companion.storage import database
from companion.storage.database import storage_errors
from companion.storage.errors import DamagedData, NewerFormat
from companion.storage.model import Recovery
from companion.storage.recovery import checks
from companion.storage.recovery.salvage import rebuild
from companion.storage.store import Store
from companion.typed_files import BadFile

LARGEST_BACKUP = 1024 * 1024 * 1024


class DamagedBackup(BadFile):
    pass


class Backup(NamedTuple):
    name: object
    store: Store
    # If it was damaged, and taken all the same.
    recovery: Recovery | None
    # An old file that lacks habits, or has no boxes or campaigns, may never have held any.
    is_old: bool


@contextmanager
def open_backup(path: Path, name: object, folder: Path, *, salvage: bool) -> Iterator[Backup]:
    """A checked copy in the present format, made in `folder`. Raises BadFile.

    With `salvage`, a damaged file gives what it can.
    """
    check_outline(path, name, may_be_damaged=salvage)
    with (
        storage_errors(folder),
        tempfile.TemporaryDirectory(dir=folder, prefix=".draft-") as scratch,
        closing(database.create(Path(scratch, "copy"))) as connection,
    ):
        its_format = _format_if_whole(path, name)
        found = rebuild(store := Store(folder, connection), [path])
        is_damaged = its_format is None or bool(found.shortened or found.lost)
        if is_damaged and not (found.games or _is_ours(path)):
            raise _foreign(name)
        if is_damaged and not salvage:
            raise DamagedBackup(Phrase("{file} is damaged. Try another backup.", file=name))
        recovery = found if is_damaged or found.lost_anything else None
        yield Backup(name, store, recovery, is_old=its_format != database.FORMAT)


def check_outline(path: Path, name: object, *, may_be_damaged: bool) -> None:
    """The checks that take no time."""
    try:
        header, size = checks.read_header(path), path.stat().st_size
    except OSError as error:
        reason = error.strerror
        raise BadFile(Phrase("Cannot read {file}: {reason}.", file=name, reason=reason)) from None
    if size > LARGEST_BACKUP:
        limit = LARGEST_BACKUP >> 20
        raise BadFile(Phrase("{file} is over the limit of {size} MB.", file=name, size=limit))
    if may_be_damaged:
        return
    if not (header and checks.MAGIC.startswith(header[: len(checks.MAGIC)])):
        raise _foreign(name)
    if checks.is_cut_short(path, header):
        raise BadFile(Phrase("{file} is cut short. Copy or download it again.", file=name))


def _format_if_whole(path: Path, name: object) -> int | None:
    try:
        return checks.check_file(path)
    except DamagedData:
        return None
    except NewerFormat:
        if not _is_ours(path):
            return None
        problem = Phrase("this is from a newer pandemic-companion. Please upgrade.")
        raise BadFile(Phrase("{what}: {steps}", what=name, steps=problem)) from None


def _foreign(name: object) -> BadFile:
    return BadFile(Phrase("{file} is not a backup of pandemic-companion.", file=name))


def _is_ours(path: Path) -> bool:
    return checks.read_header(path)[68:70] == database.APPLICATION.to_bytes(4)[:2]
