"""The running companion's backups: the automatic ones, the download, and restoring."""

import logging
import tempfile
import threading
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from companion.errors import StorageError
from companion.live import deals, secrets
from companion.live.idle_task import IdleTask
from companion.live.log import Log
from companion.live.writer import Closing, Writer
from companion.storage.backups import rotation
from companion.storage.backups.saving import (
    add_box_files,
    copy_database,
    copy_or_rebuild,
    editing,
    refresh_backups,
)
from companion.storage.database import storage_errors
from companion.storage.errors import DamagedData
from companion.storage.model import Recovery, Source
from companion.storage.store import Store

if TYPE_CHECKING:
    from companion.storage.backups.opening import Backup
    from companion.storage.backups.restoring import Preview, Restored

log = logging.getLogger(__name__)


class Backups:
    def __init__(self, writer: Writer) -> None:
        self._writer, self._folder = writer, writer.folder.path
        self._refreshing = threading.Lock()
        self._since: Recovery | None = None
        self._task = IdleTask(self.refresh)
        writer.after_write = self._task.schedule
        self._task.schedule()

    def close(self) -> None:
        self._task.close()

    def refresh(self) -> None:
        """Brings the automatic backups up to date. It is called once the table is idle."""
        writer, folder = self._writer, self._writer.folder
        with self._refreshing, suppress(Closing):
            if writer.closed or not folder.writable or writer.read(Store.is_empty):
                return
            writer.checkpoint()
            recovery, failed = folder.recovery, False
            try:
                # A new copy is checked, which also checks a file too large for the start.
                anew = not folder.is_checked or recovery is not self._since
                refresh_backups(self._folder, writer.pause, anew=anew)
                folder.is_checked, self._since = True, recovery
            except DamagedData as damage:
                with suppress(StorageError):
                    writer.recover(damage)
            except StorageError as error:
                log.warning("No backup was made: %s", error)
                failed = True
            if failed != writer.backup_failed:
                writer.backup_failed = failed
                writer.history_changed()

    def download(self) -> tuple[BinaryIO, int]:
        """A backup that anyone at the table may see, and how many games it leaves out."""

        def write(place: Path | None) -> tuple[BinaryIO, int]:
            with (
                storage_errors(self._folder),
                tempfile.TemporaryDirectory(dir=place, prefix=".draft-") as scratch,
            ):
                path = Path(scratch, "copy")
                if self._writer.folder.writable:
                    copy_database(self._folder, path, self._writer.pause)
                else:
                    copy_or_rebuild(self._folder, path)
                with editing(path) as store:
                    add_box_files(store, self._folder)
                    shown, left_out = secrets.withhold(store, self._writer.pause)
                # Saving the games from a failing disk comes first. The copy has the marks.
                with suppress(StorageError):
                    secrets.mark_shown(self._writer, shown)
                # It lasts for as long as it is open.
                return path.open("rb"), left_out

        def anywhere(_store: Store) -> tuple[BinaryIO, int]:
            try:
                return write(self._folder)
            except DamagedData:
                raise
            except StorageError:
                # A full or failing disk is just when it is wanted.
                return write(None)

        return self._writer.mending(anywhere)

    def before_replacing(self) -> dict[int, Path]:
        """By their numbers, newest first: the copies of what the last Replaces took away."""
        copies = rotation.backups(self._folder, rotation.BEFORE_A_REPLACE)
        return {rotation.number(path): path for path in copies}

    def preview(self, file: Path, name: object) -> "Preview":
        """Tries both ways to restore it on a copy of the database, and changes nothing."""
        from companion.storage.backups.restoring import preview

        with self._opened(file, name, salvage=False) as backup:
            return self._writer.mending(lambda _: preview(self._folder, backup, self._writer.pause))

    def restore(
        self, file: Path, name: object, source: Source, *, merge: bool, salvage: bool = False
    ) -> "Restored":
        """Adds a backup to what is here, or puts it in its place. All of it happens, or none."""
        from companion.storage.backups.restoring import restore

        writer, done, kept = self._writer, list["Restored"](), list[Path]()
        takes_back = not merge and file in self.before_replacing().values()
        kind = rotation.BEFORE_TAKING_BACK if takes_back else rotation.BEFORE_A_REPLACE

        def take_in(store: Store) -> Log | None:
            had_anything, playing = not store.is_empty(), writer.log
            restored = restore(store, backup, merge=merge)
            deals.replace_withheld(store)
            stays = playing and (merge or playing.game.key in restored.removed.spared)
            ids = store.ids([playing.game.key] if playing and stays else None)
            now = Log.read(store, store.game(ids[0])) if ids else None
            if now and playing and (restored.games or not merge):
                # Revisions never go back, for the phones' sake.
                revision = max(store.last_revision(), playing.last.revision) + 1
                now = now.resume(store, revision, source)
                now = now if stays else now.narrated(None, writer.habits)
            if had_anything and not merge:
                kept.append(self._set_aside(kind))
            done.append(restored)
            return now if restored.games or not merge else None

        with self._opened(file, name, salvage=salvage) as backup, self._refreshing:
            try:
                writer.start_over(take_in)
            except StorageError:
                # Nothing was replaced, so it stands in for the backups that made way.
                for copy in kept:
                    rotation.rotate(self._folder, copy.rename)
                raise
            if takes_back:
                rotation.remove(file)
        self.refresh()
        return done[0]._replace(kept=kept[0] if kept else None)

    def _opened(
        self, file: Path, name: object, *, salvage: bool
    ) -> AbstractContextManager["Backup"]:
        # Few tables ever need it, and memory is short.
        from companion.storage.backups.opening import open_backup

        self._writer.open()
        return open_backup(file, name, self._folder, salvage=salvage)

    def _set_aside(self, kind: str) -> Path:
        """Copies the database as it was before the transaction that is under way."""
        folder = self._folder
        kept = rotation.rotate(folder, lambda path: copy_database(folder, path), kind)
        # They are of games that are going, and a salvage must not mix those with the new ones.
        for backup in rotation.backups(folder):
            rotation.remove(backup)
        return kept
