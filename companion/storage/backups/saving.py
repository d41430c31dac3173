"""Games, boxes and campaigns as one checked file, which is safe to take while the daemon runs."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from companion.boxes.files import LARGEST_WRITTEN
from companion.boxes.library import box_files
from companion.errors import CompanionError, Phrase
from companion.live.campaign_files import LARGEST_FILE, campaign_paths
from companion.live.deals import deal_of
from companion.storage import database, rows
from companion.storage.backups import rotation
from companion.storage.database import FILE_NAME, storage_errors
from companion.storage.errors import DamagedData, NewerFormat, StorageError
from companion.storage.model import Recovery
from companion.storage.recovery import checks as checking
from companion.storage.rows import FileRow
from companion.storage.store import Store
from companion.values import replace

# Every backup has this file, which tells it from the database itself.
ABOUT = FileRow(1, "about.txt", b"A backup of pandemic-companion. To use it: restore FILE")
Pause = Callable[[], None]


class Saved(NamedTuple):
    games: int
    boxes: int
    campaigns: int
    # If the games were found damaged.
    recovery: Recovery | None = None


def back_up(folder: Path, target: Path) -> int:
    """Returns the number of games. The target appears whole or not at all, and replaces nothing."""
    return save(folder, target).games


def save(folder: Path, target: Path) -> Saved:
    """Of a damaged database, it takes all that is intact."""
    source = folder / FILE_NAME
    _check_may_read(folder)
    try:
        if target.exists():
            raise CompanionError(Phrase("{file} already exists. Choose another name.", file=target))
        with _drafted(target) as draft:
            try:
                return _with_files(folder, draft, _copy_any(source, draft))
            except DamagedData:
                return _with_files(folder, draft, _salvage(source, draft))
    except NewerFormat:
        raise
    except (OSError, sqlite3.Error, StorageError) as error:
        cause = error.__cause__ or error
        reason = getattr(cause, "strerror", None) or cause
        raise CompanionError(
            Phrase("Cannot back up to {file}: {reason}.", file=target, reason=reason)
        ) from None


def write_own(folder: Path, target: Path, pause: Pause) -> None:
    """For the daemon, of its own open database. Raises DamagedData instead of salvaging."""
    with storage_errors(folder), _drafted(target) as draft:
        with closing(database.open_to_read(folder / FILE_NAME)) as source:
            _copy(source, draft, folder, pause)
        _with_files(folder, draft)


def withhold_secrets(path: Path, pause: Pause) -> int:
    """Of games under way the deal goes. Those with private hands go whole, and are counted."""
    with storage_errors(path.parent), closing(database.open_copy(path)) as connection:
        store, secrets = Store(path.parent, connection), set[bytes]()
        for game in map(store.game, ids := store.ids()):
            pause()
            if (state := store.last_entry(game).state).outcome is None:
                secrets.add(game.secret)
                if state.hides_hands:
                    store.delete(game.id)
                else:
                    store.keep_game(replace(game, secret=b""))
        # A finished game with the same seed would give it away. One with a deal shows that anyway.
        for game in map(store.game, store.ids()):
            if game.secret in secrets and deal_of(game.secret) is None:
                store.keep_game(replace(game, secret=b""))
        connection.execute("DELETE FROM deleted")
        # Nothing of them stays in the file's spare room.
        connection.execute("VACUUM")
        return len(ids) - len(store.ids())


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


@contextmanager
def opened(path: Path, scratch: Path) -> Iterator[sqlite3.Connection]:
    """In a folder that cannot be written, SQLite can read a waiting log only from a copy."""
    with ExitStack() as stack:
        try:
            connection = stack.enter_context(closing(database.open_to_read(path)))
            connection.execute("PRAGMA user_version")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF not in (
                sqlite3.SQLITE_CANTOPEN,
                sqlite3.SQLITE_READONLY,
            ):
                raise
            shutil.copyfile(path, copy := scratch / FILE_NAME)
            shutil.copyfile(database.log_of(path), database.log_of(copy))
            connection = stack.enter_context(closing(database.open_to_read(copy)))
        yield connection


def _copy_any(path: Path, draft: Path) -> Recovery | None:
    from companion.storage.recovery import salvage

    if not path.exists():
        raise database.damaged(path.parent, Phrase("the file is missing"))
    with storage_errors(path.parent), opened(path, draft.parent) as source:
        # A running daemon may empty the log as it is read, so a fault must show twice.
        try:
            checking.check_log(path)
        except DamagedData:
            checking.check_log(path)
        if checking.check_format(source, path.parent) >= checking.FIRST_SEALED:
            _copy(source, draft, path.parent, lambda: None)
            return None
        source.execute("BEGIN")
        checking.check_pages(source, path.parent)
        with closing(database.create(draft)) as copy:
            found = salvage.rebuild(Store(draft.parent, copy), [salvage.listed(source)])
        return found if found.shortened or found.lost else None


def _copy(source: sqlite3.Connection, draft: Path, folder: Path, pause: Pause) -> None:
    draft.touch(mode=0o600)
    with closing(database.open_copy(draft)) as copy:
        source.backup(copy)
        # One file, with no log beside it.
        copy.execute("PRAGMA journal_mode = DELETE")
        checking.check_format(copy, folder)
        checking.check_rows(copy, folder, pause)


def _salvage(path: Path, draft: Path) -> Recovery:
    from companion.storage.recovery import salvage

    sources = salvage.remains(path, rotation.backups(path.parent))
    with closing(database.create(draft)) as copy:
        return salvage.rebuild(Store(draft.parent, copy), sources)


def _with_files(folder: Path, draft: Path, recovery: Recovery | None = None) -> Saved:
    boxes = [it for it in box_files(folder / "boxes").values() if _fits(it, LARGEST_WRITTEN)]
    campaigns = [it for it in campaign_paths(folder / "campaigns") if _fits(it, LARGEST_FILE)]
    with closing(database.open_copy(draft)) as copy, (store := Store(folder, copy)).transaction():
        copy.execute("DELETE FROM files")
        rows.put(copy, ABOUT)
        for number, path in enumerate((*boxes, *campaigns), ABOUT.id + 1):
            rows.put(copy, FileRow(number, f"{path.parent.name}/{path.name}", path.read_bytes()))
        return Saved(len(store.ids()), len(boxes), len(campaigns), recovery)


def _fits(path: Path, largest: int) -> bool:
    """A larger one could not be played."""
    return path.is_file() and path.stat().st_size <= largest
