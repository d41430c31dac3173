"""The boxes that a game can use: the shipped ones, and the owner's in the data folder."""

from functools import cache, partial
from pathlib import Path
from typing import Any

from companion.boxes.names import make_id
from companion.boxes.reading import read_box
from companion.errors import CompanionError, Phrase
from companion.rules import Box, Refusal
from companion.rules.model.box import EDITION_BOXES
from companion.typed_files import BadFile, Fields, parse_toml, plain, read_bytes
from companion.typed_files.writing import write_atomically
from companion.values import replace

SHIPPED = Path(__file__).parent / "shipped"
LARGEST_BOX = 256 * 1024
MOST_BOXES = 100
LONGEST_CHAIN = 10
# What the second edition extends, since it is the source of every other box's defaults.
NOTHING = Box(
    id="", name="", edition=2, cities={}, infection_cards=(), cubes={}, rate_track=(),
    setup_draw=(), outbreak_limit=0, player_cards=0, hands={}, epidemics=(), roles=(),
)  # fmt: skip


def edition_box(edition: int) -> Box:
    return shipped_box(EDITION_BOXES[edition])


def shipped_box(name: str) -> Box:
    return _find(name, None, ())


def read_box_file(path: Path, shelf: Path | None = None) -> Box:
    """It may extend a shipped box, a file beside it, or one in the `shelf` folder."""
    beside = _files(shelf) | _files(path.parent)
    return _parse(read_bytes(path, LARGEST_BOX), path, path.stem, beside, ())


def box_from_table(table: dict[str, Any], file: object) -> Box:
    fields = Fields(table, file, "box.")
    return read_box(fields, "box", partial(_base, files={}, chain=()))


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._listed: tuple[object, dict[str, Box | BadFile]] = (None, {})

    def boxes(self) -> dict[str, Box | BadFile]:
        """By id, the editions first. A file that cannot be read gives its faults instead."""
        files = _files(self.folder)
        stamp = [(path, _modified(path)) for path in files.values()]
        if stamp != self._listed[0]:
            found: dict[str, Box | BadFile] = {}
            for name in dict.fromkeys((*EDITION_BOXES.values(), *_files(SHIPPED), *files)):
                try:
                    found[name] = _find(name, files, ())
                except BadFile as faults:
                    found[name] = faults
            self._listed = stamp, found
        return self._listed[1]

    def get(self, name: str) -> Box:
        return _find(name, _files(self.folder), ())

    def is_shipped(self, name: str) -> bool:
        return name in _files(SHIPPED)

    def add(self, content: bytes, file: str, *, replacing: bool = False) -> Box:
        """Checks a box file, and keeps it as it was written."""
        files = _files(self.folder)
        box = _parse(content, file, Path(file).stem, files, ())
        if self.is_shipped(box.id) or (box.id in files and not replacing):
            raise Refusal("box-exists", forceable=not self.is_shipped(box.id), name=box.name)
        if box.id not in files and len(files) >= MOST_BOXES:
            raise BadFile(
                Phrase("There are {most} boxes already. Delete one first.", most=MOST_BOXES)
            )
        # Again under its own id, which shows whether it would extend itself.
        _parse(content, file, box.name, files, (box.id,))
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            write_atomically(files.get(box.id, self.folder / f"{box.id}.toml"), content)
        except OSError as error:
            raise _not_saved(error) from None
        return box

    def delete(self, name: str) -> None:
        files = _files(self.folder)
        if name not in files:
            raise Refusal("not-one-of", field="box", choices=", ".join(files))
        rest = {other: path for other, path in files.items() if other != name}
        for other, box in self.boxes().items():
            try:
                if other in rest and isinstance(box, Box):
                    _find(other, rest, ())
            except BadFile:
                raise Refusal("box-is-extended", name=other) from None
        try:
            files[name].unlink()
        except OSError as error:
            raise _not_saved(error) from None


def _not_saved(error: OSError) -> CompanionError:
    return CompanionError(Phrase("Cannot change the boxes: {reason}.", reason=error.strerror))


def _modified(path: Path) -> tuple[int, int] | None:
    try:
        return path.stat().st_mtime_ns, path.stat().st_size
    except OSError:
        return None


def _files(folder: Path | None) -> dict[str, Path]:
    try:
        paths = sorted(folder.iterdir()) if folder else []
    except OSError:
        return {}
    return {
        make_id(it.stem): it for it in paths if it.suffix.lower() == ".toml" and it.name[0] != "."
    }


def _find(name: str, files: dict[str, Path] | None, chain: tuple[str, ...]) -> Box:
    shipped = _files(SHIPPED)
    known = {plain(it): it for it in (*(files or ()), *shipped)}
    wanted = name.strip().lower().removesuffix(".toml")
    box_id = known.get(plain(wanted)) or known.get(plain(make_id(wanted)))
    if box_id is None:
        report = Fields({}, chain[-1] if chain else "box")
        report.unknown("extends" if chain else "name", name, known.values())
        raise BadFile(*report.faults)
    if box_id in shipped:
        return _shipped(box_id)
    if box_id in chain or len(chain) > LONGEST_CHAIN:
        raise BadFile(Phrase("{box} extends itself, or too many others in a row.", box=box_id))
    path = (files or {})[box_id]
    box = _parse(read_bytes(path, LARGEST_BOX), path.name, path.stem, files or {}, (*chain, box_id))
    return replace(box, id=box_id)


@cache
def _shipped(box_id: str) -> Box:
    path = SHIPPED / f"{box_id}.toml"
    fields = Fields(parse_toml(path.read_bytes(), path.name), path.name)
    base = partial(_base, files={}, chain=()) if box_id != EDITION_BOXES[2] else lambda _: NOTHING
    return replace(read_box(fields, box_id, base), id=box_id)


def _parse(
    content: bytes, file: object, name: str, files: dict[str, Path], chain: tuple[str, ...]
) -> Box:
    fields = Fields(parse_toml(content, file), file)
    return read_box(fields, name, partial(_base, files=files, chain=chain or (str(file),)))


def _base(extends: str | None, files: dict[str, Path], chain: tuple[str, ...]) -> Box:
    if extends is None:
        return replace(edition_box(2), cities={}, infection_cards=(), start="")
    return _find(extends, files, chain)
