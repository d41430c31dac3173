"""Up to format 4, boxes, campaigns and habits were files beside the database."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from companion.boxes import Shelf
from companion.boxes.sources import Folder
from companion.errors import Phrase
from companion.rules import Box
from companion.storage import database, files
from companion.storage.migrations.box_encodings import as_utf_8
from companion.storage.recovery.checks import read_header
from companion.storage.store import Store
from companion.typed_files import BadFile

LAST_FORMAT = 4
# Of SQLite's header.
USER_VERSION = slice(60, 64)


class _OldBoxes(Folder):
    def read(self, name: str) -> bytes:
        return as_utf_8(super().read(name))


def read(folder: Path) -> dict[str, bytes]:
    """By their names in the `files` table. Nothing, beside a database that has moved them in."""
    path, found = folder / database.FILE_NAME, dict[str, bytes]()
    version = int.from_bytes(read_header(path)[USER_VERSION]) if path.exists() else 0
    if version == database.FORMAT:
        return found
    for file in (*_always_moved(folder), *(_boxes(folder) if 0 < version <= LAST_FORMAT else ())):
        content = b""
        with suppress(OSError):
            content = file.read_bytes()
        found[file.relative_to(folder).as_posix()] = content
    return found


def check(folder: Path) -> None:
    """Raises DamagedData for a campaign that cannot be read, which a backup may still have."""
    for name, content in read(folder).items():
        if name.startswith(files.CAMPAIGNS) and not files.makes_sense(name, content):
            raise database.damaged(folder, Phrase("{file} cannot be read", file=name))


def moved(folder: Path, store: Store) -> Iterator[Path]:
    """The files that this new database takes the place of."""
    yield from _always_moved(folder)
    loose = _OldBoxes(folder / "boxes")
    for name in store.boxes.stamps().keys() & loose.stamps().keys():
        with suppress(BadFile):
            if loose.read(name) == store.boxes.read(name):
                yield loose.path / name


def _always_moved(folder: Path) -> list[Path]:
    paths = (*folder.glob(f"{files.CAMPAIGNS}campaign_*.json"), folder / files.HABITS)
    return [path for path in paths if path.is_file()]


def _boxes(folder: Path) -> Iterator[Path]:
    """A file with faults stays where its owner can mend it, and so does a link."""
    shelf = Shelf(None, _OldBoxes(loose := folder / "boxes"))
    boxes = shelf.boxes()
    for box_id, file in shelf.files().items():
        is_playable = isinstance(boxes[box_id], Box) and not shelf.is_shipped(box_id)
        if is_playable and file.name.isprintable() and not (loose / file.name).is_symlink():
            yield loose / file.name
