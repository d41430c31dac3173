"""The boxes that a game can use: the shipped ones, and the owner's."""

import threading
from functools import partial
from pathlib import Path
from typing import Any

from companion.boxes.files import LARGEST_WRITTEN, check_size, is_a_list, name_of, parse_box
from companion.boxes.included import included, included_ids
from companion.boxes.names import exact, make_id, own_id
from companion.boxes.reading import read_box
from companion.boxes.resolver import Read, Resolver
from companion.boxes.sources import BoxFile, Folder, Source, box_files
from companion.boxes.writing import box_to_toml
from companion.errors import Phrase
from companion.rules import Box, Refusal
from companion.typed_files import BadFile, Fields, Warn, read_bytes, too_large
from companion.values import replace

MOST_BOXES = 100


def shipped_box(name: str) -> Box:
    return Resolver({}).find(name)


def read_box_file(
    path: Path,
    shelf: Path | None = None,
    *,
    uploads: Source | None = None,
    note: Warn | None = None,
) -> Box:
    """It may extend a shipped box, a file beside it or in the `shelf` folder, or an upload.

    `note` hears what was left out of a deck that is a list.
    """
    resolver = Resolver(Shelf(shelf, uploads).files() | box_files(Folder(path.parent)))
    return _read(read_bytes(path, LARGEST_WRITTEN), path, name_of(path.name), resolver, note)[0]


def box_from_table(table: dict[str, Any], file: object) -> Box:
    """A game was played with it as it is, so no slip is held against it."""
    base = partial(Resolver({}).base, chain=(str(file),))
    return read_box(Fields(table, file, "box."), "box", base, lambda _: None)


def _read(
    content: bytes, file: object, name: str, resolver: Resolver, note: Warn | None
) -> tuple[Box, bytes]:
    """The box, and what to keep of it."""
    check_size(content, file)
    if is_a_list(content, file):
        # Few tables ever need it, and memory is short.
        from companion.boxes.lists.deck import box_from_list

        box = box_from_list(content, file, name, note or (lambda _: None))
        return box, box_to_toml(box).encode()
    box = parse_box(content, file, name, partial(resolver.base, chain=(str(file),)))
    if len(box_to_toml(box).encode()) > LARGEST_WRITTEN:
        raise too_large(file, LARGEST_WRITTEN)
    return box, content


class Shelf:
    def __init__(self, folder: Path | None, uploads: Source | None = None) -> None:
        """Reads the box files in both places. New boxes go to `uploads`, or else to the folder."""
        self.folder = folder
        self._sources = [*filter(None, (uploads, Folder(folder) if folder else None))]
        self._known: dict[str, Read] = {}
        self._changing = threading.Lock()

    def files(self) -> dict[str, BoxFile]:
        return box_files(*self._sources)

    def boxes(self) -> dict[str, Box | BadFile]:
        """By id, the editions first. A file that cannot be read gives its faults instead."""
        resolver = self._resolver()
        own = {it: resolver.read(it).box for it in resolver.files if not self.is_shipped(it)}
        return {**{it: included(it) for it in included_ids() if not resolver.hides(it)}, **own}

    def get(self, name: str) -> Box:
        return self._resolver().find(name)

    def warnings(self) -> dict[str, tuple[Phrase, ...]]:
        """By id, the slips of the boxes that play all the same."""
        resolver = self._resolver()
        return {it: resolver.read(it).warnings for it in resolver.files if not self.is_shipped(it)}

    def is_shipped(self, name: str) -> bool:
        return name in included_ids()

    def add(
        self, content: bytes, file: str, *, replacing: bool = False, note: Warn | None = None
    ) -> Box:
        """Checks a box file, and keeps it as it was written. A list is kept as a box."""
        with self._changing:
            resolver = self._resolver()
            box, content = _read(content, file, name_of(file), resolver, note)
            box = replace(box, id=self._place_for(box, replacing=replacing))
            # Again under its own id, which shows whether it would extend itself.
            parse_box(content, file, box.name, partial(resolver.base, chain=(box.id,)))
            self._write(box.id, content)
            return box

    def rewrite(self, box: Box) -> None:
        """In the place of the owner's box with its id."""
        with self._changing:
            self._write(box.id, box_to_toml(box).encode())

    def delete(self, name: str) -> None:
        with self._changing:
            resolver = self._resolver()
            if name not in resolver.files:
                raise Refusal("not-one-of", field="box", choices=", ".join(resolver.files))
            for other in resolver.files:
                read = resolver.read(other)
                if (
                    isinstance(read.box, Box)
                    and isinstance(read.base, Box)
                    and read.base.id == name != other
                ):
                    raise Refusal("box-is-extended", name=read.box.name)
            for source in self._sources:
                if file := box_files(source).get(name):
                    source.delete(file.name)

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
        target, old = self._sources[0], self.files().get(box_id)
        target.write(old.name if old else f"{box_id}.toml", content)
        # A file in the folder would hide it.
        if old and old.source is not target:
            old.source.delete(old.name)

    def _resolver(self) -> Resolver:
        files = self.files()
        for gone in self._known.keys() - files.keys():
            self._known.pop(gone, None)
        return Resolver(files, self._known)
