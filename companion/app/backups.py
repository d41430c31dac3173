"""The `backup` and `restore` commands. Under sudo, each file still gets its rightful owner."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from companion.app.doctor.machine import survey
from companion.app.settings import APP_NAME, Settings
from companion.app.tools import say_line
from companion.errors import CompanionError, Phrase
from companion.live import LiveGame
from companion.storage.backups.opening import check_outline
from companion.storage.backups.saving import save
from companion.storage.errors import NotAllowed
from companion.text import Words
from companion.text.storage import losses, restored_lines

ROOT = Path("/")
SERVICE_PATIENCE_SECONDS = 1800


def backup(target: Path, settings: Settings, words: Words) -> None:
    with suppress(OSError):
        if target.is_dir():
            target /= f"pandemic-games-{datetime.now():%Y-%m-%d-%H%M%S}.sqlite3"
    saved = save(settings.data_dir, target)
    if _is_root() and (user := os.environ.get("SUDO_UID", "")).isdecimal():
        # Some memory sticks know no owners.
        with suppress(OSError, ValueError):
            os.lchown(target, int(user), int(os.environ.get("SUDO_GID", -1)))
    say_line(
        words.plural(
            "Saved {n} game to {file}.", "Saved {n} games to {file}.", saved.games, file=target
        )
    )
    if saved.boxes or saved.campaigns:
        counts = {"boxes": saved.boxes, "campaigns": saved.campaigns}
        say_line(words.say("Boxes: {boxes}. Campaigns: {campaigns}.", **counts))
    if saved.recovery:
        say_line(words.say("The saved games are damaged. The copy has all that is intact."))
        for line in losses(words, saved.recovery):
            say_line(line)


def restore(file: Path, settings: Settings, words: Words, *, merge: bool, salvage: bool) -> None:
    folder = settings.data_dir
    # Before the service is stopped for it.
    check_outline(file, file, may_be_damaged=salvage)
    try:
        if folder.is_dir() and not os.access(folder, os.X_OK):
            raise NotAllowed
        with _daemon_stopped(settings), _owner_kept(folder), LiveGame(folder) as live:
            restored = live.backups.restore(file, file, "panel", merge=merge, salvage=salvage)
    except NotAllowed:
        raise CompanionError(
            Phrase("You may not change the games in {folder}. Run this with sudo.", folder=folder)
        ) from None
    for line in restored_lines(words, restored):
        say_line(line)


@contextmanager
def _daemon_stopped(settings: Settings) -> Iterator[None]:
    machine = survey(settings, ROOT)
    if _is_root() and machine.for_service and machine.service != "inactive":
        _service("stop")
        try:
            yield
        finally:
            _service("start")
        return
    if machine.folder_held:
        raise CompanionError(
            Phrase("The companion is running. Stop it first, or restore from its History page.")
        )
    yield


def _service(verb: str) -> None:
    try:
        subprocess.run(["systemctl", verb, APP_NAME], check=True, timeout=SERVICE_PATIENCE_SECONDS)
    except (OSError, subprocess.SubprocessError):
        command = f"systemctl {verb} {APP_NAME}"
        raise CompanionError(Phrase("This failed: {command}", command=command)) from None


@contextmanager
def _owner_kept(folder: Path) -> Iterator[None]:
    """All that is in the folder then belongs to whoever owns it."""
    try:
        yield
    finally:
        if _is_root() and folder.is_dir():
            owner = folder.stat()
            for _, folders, files, place in os.fwalk(folder.resolve()):
                for name in (*folders, *files):
                    os.chown(name, owner.st_uid, owner.st_gid, dir_fd=place, follow_symlinks=False)


def _is_root() -> bool:
    return os.name == "posix" and os.geteuid() == 0
