"""The companion's own backups, in `backups/` in the data folder."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

FOLDER_NAME = "backups"
KEPT = 3
USUAL = "games"
# These are never used in a salvage, since the players chose to leave them behind.
BEFORE_A_REPLACE, BEFORE_TAKING_BACK = "before-restore", "before-take-back"


def backups(folder: Path, kind: str = USUAL) -> list[Path]:
    """Newest first, by their numbers: a Pi's clock may be wrong."""
    with suppress(OSError):
        paths = (folder / FOLDER_NAME).iterdir()
        ours = (it for it in paths if re.fullmatch(rf"{kind}-[0-9]{{1,9}}\.sqlite3", it.name))
        return sorted(ours, key=number, reverse=True)
    return []


def rotate(folder: Path, write: Callable[[Path], object], kind: str = USUAL) -> Path:
    """The oldest goes only once `write` has made a new one."""
    (folder / FOLDER_NAME).mkdir(mode=0o700, exist_ok=True)
    old = backups(folder, kind)
    path = folder / FOLDER_NAME / f"{kind}-{number(old[0]) + 1 if old else 1}.sqlite3"
    write(path)
    for surplus in old[KEPT - 1 :]:
        remove(surplus)
    return path


def remove(backup: Path) -> None:
    # A journal that a power cut left must not meet a later file of the same name.
    backup.with_name(f"{backup.name}-journal").unlink(missing_ok=True)
    backup.unlink()


def number(path: Path) -> int:
    return int(path.stem.rpartition("-")[2])
