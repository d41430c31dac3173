"""A backup is SQLite's own copy of the database, checked. It is safe to take during a game."""

import errno
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from companion.boxes.sources import Folder
from companion.errors import CompanionError, Phrase, StorageError
from companion.storage import bookmark, database, rows
from companion.storage.backups import rotation
from companion.storage.database import FILE_NAME, FORMAT, storage_errors
from companion.storage.errors import DamagedData, NewerFormat
from companion.storage.files import Files
from companion.storage.model import Recovery
from companion.storage.recovery import checks
from companion.storage.recovery.checks import Pause
from companion.storage.rows import EntryRow
from companion.storage.store import Store
from companion.typed_files import BadFile

# Left free by a copy, so that making one never costs the table a press.
SPARE_BYTES = 1024 * 1024
# Everything but the entries. Of those, the one numbered here stands for all before it.
OUTLINE = """
    SELECT checksum FROM games UNION ALL SELECT checksum FROM deleted
    UNION ALL SELECT checksum FROM files UNION ALL SELECT checksum FROM entries WHERE revision = ?
"""


class Saved(NamedTuple):
    games: int
    boxes: int
    campaigns: int
    # If the games were found damaged.
    recovery: Recovery | None = None


def save(folder: Path, target: Path) -> Saved:
    """For the command line. Of a damaged folder, it takes all that is intact.

    The target appears whole or not at all, and replaces nothing.
    """
    _check_may_read(folder)
    try:
        if target.exists():
            raise CompanionError(Phrase("{file} already exists. Choose another name.", file=target))
        with _drafted(target) as draft:
            recovery = copy_or_rebuild(folder, draft)
            with editing(draft) as store:
                add_box_files(store, folder)
                boxes, campaigns = store.boxes.stamps(), store.campaigns()
                return Saved(len(store.ids()), len(boxes), len(campaigns), recovery)
    except NewerFormat:
        raise
    except (OSError, sqlite3.Error, StorageError) as error:
        cause = error.__cause__ or error
        reason = getattr(cause, "strerror", None) or cause
        raise CompanionError(
            Phrase("Cannot back up to {file}: {reason}.", file=target, reason=reason)
        ) from None


def copy_database(folder: Path, target: Path, pause: Pause = lambda: None) -> None:
    """Of a database in the present format. Raises DamagedData instead of copying damage."""
    with storage_errors(folder), _drafted(target) as draft:
        if not (folder / FILE_NAME).exists():
            raise database.damaged(folder, Phrase("the file is missing"))
        if shutil.disk_usage(draft.parent).free < (folder / FILE_NAME).stat().st_size + SPARE_BYTES:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        reached = bookmark.revision(folder)
        draft.touch(mode=0o600)
        with database.reading(folder / FILE_NAME) as source, editing(draft) as copy:
            source.backup(copy.connection)
            # One file, with no log beside it.
            copy.select("PRAGMA journal_mode = DELETE")
            checks.check_whole(copy.connection, folder, pause)
            checks.check_reaches(copy.connection, folder, reached)


def refresh_backups(folder: Path, pause: Pause, *, anew: bool) -> None:
    """Brings the automatic backups up to date.

    If only plays were made, they are added to the newest one, which spares the memory card.
    """
    newest = rotation.backups(folder)[:1]
    if anew or not (newest and _add_plays(folder, newest[0])):
        with storage_errors(folder):
            rotation.rotate(folder, lambda path: copy_database(folder, path, pause))


def add_box_files(store: Store, folder: Path) -> None:
    """For a copy that leaves the companion: the files that its owner put in `boxes/`."""
    loose = Folder(folder / "boxes")
    for name in filter(str.isprintable, loose.stamps()):
        with suppress(BadFile):
            store.boxes.write(name, loose.read(name))


@contextmanager
def editing(copy: Path) -> Iterator[Store]:
    with storage_errors(copy.parent), closing(database.open_copy(copy)) as connection:
        yield Store(copy.parent, connection)


@contextmanager
def uploaded_boxes(folder: Path) -> Iterator[Files | None]:
    """For the command line. None if the folder's database cannot be read as it is."""
    with ExitStack() as stack:
        uploads = None
        with suppress(StorageError), storage_errors(folder):
            connection = stack.enter_context(database.reading(folder / FILE_NAME))
            if checks.check_format(connection, folder) == FORMAT:
                uploads = Store(folder, connection).boxes
        yield uploads


def _add_plays(folder: Path, backup: Path) -> bool:
    """False if it lacks more than plays, or if anything is wrong with either file."""
    with (
        suppress(StorageError),
        storage_errors(folder),
        database.reading(folder / FILE_NAME) as source,
        editing(backup) as copy,
    ):
        source.execute("BEGIN")
        copy.select("PRAGMA synchronous = FULL")
        last = copy.last_revision()
        if sorted(copy.select(OUTLINE, last)) != sorted(source.execute(OUTLINE, (last,))):
            return False
        query = "SELECT key, entries.* FROM entries JOIN games ON game = id WHERE revision > ?"
        with copy.transaction():
            for key, *columns in source.execute(query, (last,)):
                if not rows.is_intact(row := EntryRow(*columns), key):
                    raise database.damaged(folder, Phrase("a row fails its check"))
                rows.put(copy.connection, row, key)
        return True
    return False


def copy_or_rebuild(folder: Path, draft: Path) -> Recovery | None:
    """Of a database in any format and condition. Returns what came of any damage."""
    from companion.storage.migrations import side_files
    from companion.storage.recovery.salvage import rebuild_folder

    is_damaged = True
    if (path := folder / FILE_NAME).exists():
        with suppress(DamagedData), storage_errors(folder):
            with database.reading(path) as source:
                is_present = checks.check_format(source, folder) == FORMAT
                if not is_present:
                    checks.check_whole(source, folder)
            if is_present:
                copy_database(folder, draft)
                return None
            side_files.check(folder)
            is_damaged = False
    with closing(database.create(draft)) as connection:
        found = rebuild_folder(Store(folder, connection), folder, is_damaged=is_damaged)
    return found if is_damaged or found.lost_anything else None


def _check_may_read(folder: Path) -> None:
    source = folder / FILE_NAME
    try:
        for path in (it for it in (source, database.log_of(source)) if it.exists()):
            if not os.access(path, os.R_OK, effective_ids=os.name == "posix"):
                raise PermissionError
        if not (source.exists() or rotation.backups(folder)):
            raise CompanionError(Phrase("There are no saved games in {folder}.", folder=folder))
    except PermissionError:
        raise CompanionError(
            Phrase("You may not read the games in {folder}. Run this with sudo.", folder=folder)
        ) from None


@contextmanager
def _drafted(target: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".draft-") as scratch:
        yield (draft := Path(scratch, "copy"))
        database.sync(draft)
        draft.replace(target)
