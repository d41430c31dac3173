"""The boxes that a game can use: the shipped ones, and the owner's in the data folder."""

import threading
from functools import partial
from pathlib import Path
from typing import Any

from companion.boxes.files import LARGEST_WRITTEN, check_size, is_a_list, name_of, parse_box
from companion.boxes.included import included, included_ids
from companion.boxes.library import Library, Read, box_files, read_box_bytes
from companion.boxes.names import exact, make_id, own_id
from companion.boxes.reading import read_box
from companion.boxes.writing import box_to_toml
from companion.errors import CompanionError, Phrase
from companion.rules import Box, Refusal
from companion.typed_files import BadFile, Fields, Warn, too_large
from companion.typed_files.writing import write_atomically
from companion.values import replace

MOST_BOXES = 100


def shipped_box(name: str) -> Box:
    return Library({}).find(name)


def read_box_file(path: Path, shelf: Path | None = None, *, note: Warn | None = None) -> Box:
    """It may extend a shipped box, a file beside it, or one in the `shelf` folder.

    `note` hears what was skipped or supposed in a deck that is a list.
    """
    library = Library(box_files(shelf) | box_files(path.parent))
    return _read(read_box_bytes(path), path, name_of(path.name), library, note)[0]


def box_from_table(table: dict[str, Any], file: object) -> Box:
    """A game was played with it as it is, so no slip is held against it."""
    base = partial(Library({}).base, chain=(str(file),))
    return read_box(Fields(table, file, "box."), "box", base, lambda _: None)


def _read(
    content: bytes, file: object, name: str, library: Library, note: Warn | None
) -> tuple[Box, bytes]:
    """The box, and what to keep of it."""
    check_size(content, file)
    if is_a_list(content, file):
        # Few tables ever need it, and memory is short.
        from companion.boxes.deck_lists import box_from_list

        box = box_from_list(content, file, name, note or (lambda _: None))
        return box, box_to_toml(box).encode()
    box = parse_box(content, file, name, partial(library.base, chain=(str(file),)))
    if len(box_to_toml(box).encode()) > LARGEST_WRITTEN:
        raise too_large(file, LARGEST_WRITTEN)
    return box, content


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._known: dict[Path, Read] = {}
        self._changing = threading.Lock()

    def boxes(self) -> dict[str, Box | BadFile]:
        """By id, the editions first. A file that cannot be read gives its faults instead."""
        library = self._library()
        own = {it: library.read(it).box for it in library.files if not self.is_shipped(it)}
        return {**{it: included(it) for it in included_ids() if not library.hides(it)}, **own}

    def get(self, name: str) -> Box:
        return self._library().find(name)

    def warnings(self) -> dict[str, tuple[Phrase, ...]]:
        """By id, the slips of the boxes that play all the same."""
        library = self._library()
        return {it: library.read(it).warnings for it in library.files if not self.is_shipped(it)}

    def is_shipped(self, name: str) -> bool:
        return name in included_ids()

    def add(
        self, content: bytes, file: str, *, replacing: bool = False, note: Warn | None = None
    ) -> Box:
        """Checks a box file, and keeps it as it was written. A list is kept as a box."""
        with self._changing:
            library = self._library()
            box, content = _read(content, file, name_of(file), library, note)
            box = replace(box, id=self._place_for(box, replacing=replacing))
            # Again under its own id, which shows whether it would extend itself.
            parse_box(content, file, box.name, partial(library.base, chain=(box.id,)))
            self._write(box.id, content)
            return box

    def rewrite(self, box: Box) -> None:
        """In the place of the owner's box with its id."""
        with self._changing:
            self._write(box.id, box_to_toml(box).encode())

    def delete(self, name: str) -> None:
        with self._changing:
            library = self._library()
            if name not in library.files:
                raise Refusal("not-one-of", field="box", choices=", ".join(library.files))
            for other in library.files:
                read = library.read(other)
                if (
                    isinstance(read.box, Box)
                    and isinstance(read.base, Box)
                    and read.base.id == name != other
                ):
                    raise Refusal("box-is-extended", name=read.box.name)
            try:
                library.files[name].unlink()
            except OSError as error:
                raise not_saved(error) from None

    def _place_for(self, box: Box, *, replacing: bool) -> str:
        """The id of the box that has this one's name, or else a free one."""
        boxes = self.boxes()
        names = {key: it.name if isinstance(it, Box) else box.name for key, it in boxes.items()}
        readable = (key for key, it in boxes.items() if isinstance(it, Box))
        same = [it for it in (box.id, *readable) if exact(names.get(it, "")) == exact(box.name)]
        # A file that gives its own id means that place, as does a name that spells a shipped id.
        if box.id != make_id(box.name) or (
            self.is_shipped(box.id) and exact(box.id) == exact(box.name)
        ):
            same = [box.id] * (box.id in boxes)
        same = [it for it in same if it == box.id or not self.is_shipped(it)]
        wanted = same[0] if same else own_id(box.name) if box.id in boxes else box.id
        if wanted in boxes and (self.is_shipped(wanted) or not replacing):
            raise Refusal("box-exists", forceable=not self.is_shipped(wanted), name=names[wanted])
        if wanted not in boxes and len(boxes) - len(included_ids()) >= MOST_BOXES:
            raise BadFile(
                Phrase("There are {most} boxes already. Delete one first.", most=MOST_BOXES)
            )
        return wanted

    def _write(self, box_id: str, content: bytes) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            write_atomically(
                box_files(self.folder).get(box_id, self.folder / f"{box_id}.toml"), content
            )
        except OSError as error:
            raise not_saved(error) from None

    def _library(self) -> Library:
        files = box_files(self.folder)
        for gone in self._known.keys() - {*files.values()}:
            self._known.pop(gone, None)
        return Library(files, self._known)


def not_saved(error: OSError) -> CompanionError:
    return CompanionError(Phrase("Cannot change the boxes: {reason}.", reason=error.strerror))
