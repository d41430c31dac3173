"""Where box files are kept: in a folder, or anywhere else that can hold named files."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol

from companion.boxes.files import LARGEST_WRITTEN
from companion.boxes.names import make_id, own_id
from companion.errors import Phrase, StorageError
from companion.typed_files import read_bytes
from companion.typed_files.writing import write_atomically


class Source(Protocol):
    def stamps(self) -> dict[str, object]:
        """For each file's name, a value that changes whenever the file does."""

    def read(self, name: str) -> bytes: ...

    def write(self, name: str, content: bytes) -> None: ...

    def delete(self, name: str) -> None: ...


class BoxFile(NamedTuple):
    source: Source
    name: str
    stamp: object

    @property
    def stem(self) -> str:
        return Path(self.name).stem

    def read(self) -> bytes:
        return self.source.read(self.name)


def box_files(*sources: Source) -> dict[str, BoxFile]:
    """By box id. A file of a later source hides an earlier source's file with the same id."""
    by_id: dict[str, BoxFile] = {}
    for source in sources:
        files = [BoxFile(source, *stamped) for stamped in sorted(source.stamps().items())]
        usual = {make_id(file.stem): file for file in files}
        clashing = (file for file in files if usual[make_id(file.stem)] != file)
        by_id |= {own_id(file.stem): file for file in clashing} | usual
    return by_id


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def stamps(self) -> dict[str, object]:
        with suppress(OSError):
            paths = (path for path in self.path.iterdir() if path.suffix.lower() == ".toml")
            return {path.name: _stamp(path) for path in paths if path.name[0] != "."}
        return {}

    def read(self, name: str) -> bytes:
        return read_bytes(self.path / name, LARGEST_WRITTEN)

    def write(self, name: str, content: bytes) -> None:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            write_atomically(self.path / name, content)
        except OSError as error:
            raise _not_saved(error) from None

    def delete(self, name: str) -> None:
        try:
            (self.path / name).unlink()
        except OSError as error:
            raise _not_saved(error) from None


def _stamp(path: Path) -> object:
    with suppress(OSError):
        facts = path.stat()
        return facts.st_mtime_ns, facts.st_ctime_ns, facts.st_size, facts.st_ino
    return None


def _not_saved(error: OSError) -> StorageError:
    return StorageError(Phrase("Cannot change the boxes: {reason}.", reason=error.strerror))
