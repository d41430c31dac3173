"""Adds a backup's boxes. One that differs from its namesake here gets a name of its own."""

from contextlib import suppress
from itertools import count
from typing import NamedTuple

from companion.boxes import Shelf, box_to_toml
from companion.boxes.names import make_id, own_id
from companion.boxes.sources import BoxFile
from companion.rules import Box
from companion.storage.backups.naming import Renaming, check_count, free_name, stem
from companion.storage.store import Store
from companion.typed_files import BadFile
from companion.values import replace


class AddedBoxes(NamedTuple):
    added: int
    renamed: list[Renaming]
    # By id: the boxes that were here, and each of the backup's as it now is here.
    own: dict[str, Box]
    placed: dict[str, Box]

    def for_game(self, box: Box, *, is_new: bool) -> Box:
        """The box of one of the backup's games, with the id by which New game finds it here."""
        if placed := self.placed.get(box.id):
            return box if placed.id == box.id else replace(box, id=placed.id, name=placed.name)
        # It was deleted there, and another has its id here.
        if is_new and self.own.get(box.id, box.plain) != box.plain:
            return replace(box, id=own_id(box.name))
        return box


def add_boxes(store: Store, theirs: Store) -> AddedBoxes:
    shelf, their_shelf = Shelf(store.folder / "boxes", store.boxes), Shelf(None, theirs.boxes)
    own_files, own, offered = shelf.files(), own_boxes(shelf), own_boxes(their_shelf)
    placed, copied, clashing, renamed = dict[str, Box](), [], [], []
    for box_id, file in their_shelf.files().items():
        if (box := offered.get(box_id)) is None:
            _add_faulty(store, shelf, file)
        elif twins := [twin for twin in own.values() if _contents(twin) == _contents(box)]:
            placed[box_id] = twins[0]
        elif box_id in own_files or free_name(box.name, own.values()) != box.name:
            clashing.append(box)
        else:
            store.boxes.write(file.name, file.read())
            copied.append(placed.setdefault(box_id, box))
    for box in copied:
        # What it extends may be another box here.
        if shelf.boxes().get(box.id) != box:
            shelf.rewrite(box)
    for box in clashing:
        name = free_name(box.name, own_boxes(shelf).values())
        placed[box.id] = shelf.add(box_to_toml(replace(box, name=name)).encode(), name)
        renamed += [(box.name, name)] if name != box.name else []
    check_count(len(own_files), after := len(shelf.files()))
    return AddedBoxes(after - len(own_files), renamed, own, placed)


def own_boxes(shelf: Shelf) -> dict[str, Box]:
    """The owner's boxes that can be played, by id."""
    boxes = shelf.boxes().items()
    return {key: box for key, box in boxes if isinstance(box, Box) and not shelf.is_shipped(key)}


def _contents(box: Box) -> Box:
    return replace(box, id="", name=stem(box.name))


def _add_faulty(store: Store, shelf: Shelf, file: BoxFile) -> None:
    """A file that cannot be played is kept as it is, for its owner to see why."""
    own, content = shelf.files(), file.read()
    with suppress(BadFile):
        if content in (other.read() for other in own.values()):
            return
    names = (f"{file.stem[:30]}-{number}" if number > 1 else file.stem for number in count(1))
    store.boxes.write(next(name for name in names if make_id(name) not in own) + ".toml", content)
