"""Box files by id. Each is read again only when it, or one that it extends, has changed."""

from pathlib import Path
from typing import NamedTuple

from companion.boxes.files import LARGEST_WRITTEN, check_size, parse_box
from companion.boxes.included import empty_box, included, included_ids
from companion.boxes.names import make_id, own_id
from companion.errors import Phrase
from companion.rules import Box
from companion.typed_files import BadFile, Fields, plain, read_bytes
from companion.values import replace

LONGEST_CHAIN = 10


class Read(NamedTuple):
    stamp: object
    box: Box | BadFile
    # What it extends, as it is typed; and that box as it then was, or its faults.
    extends: str | None
    base: Box | str
    warnings: tuple[Phrase, ...]


def box_files(folder: Path | None) -> dict[str, Path]:
    try:
        paths = sorted(folder.iterdir()) if folder else []
    except OSError:
        return {}
    paths = [it for it in paths if it.suffix.lower() == ".toml" and it.name[0] != "."]
    files = {make_id(it.stem): it for it in paths}
    hidden = (it for it in paths if files[make_id(it.stem)] != it)
    return {own_id(it.stem): it for it in hidden} | files


def read_box_bytes(path: Path) -> bytes:
    check_size(content := read_bytes(path, LARGEST_WRITTEN), path)
    return content


class Library:
    def __init__(self, files: dict[str, Path], known: dict[Path, Read] | None = None) -> None:
        self.files = files
        self.known = {} if known is None else known

    def id_of(self, name: str, asker: str | None = None) -> str:
        """A looser match never wins over a closer one, and must be the only one."""
        ids = (*included_ids(), *self.files)
        typed = name.strip()
        typed = typed[: -len(".toml")] if typed.lower().endswith(".toml") else typed
        if self.hides(typed) or (
            "_" in typed and asker and self.files.keys() - {asker} >= {make_id(typed)}
        ):
            return make_id(typed)
        loose = [it for it in ids if plain(it) in (plain(typed), plain(make_id(typed)))]
        loose = [it for it in loose if it in self.files] or loose
        for wanted in (typed, own_id(typed), make_id(typed), *loose[: len({*loose}) == 1]):
            if wanted in ids:
                return wanted
        report = Fields({}, asker or "box")
        report.unknown("extends" if asker else "name", name, ids)
        raise BadFile(*report.faults)

    def hides(self, shipped: str) -> bool:
        """Whether the owner has a file of just that name, as from before that box was shipped."""
        path = self.files.get(make_id(shipped))
        return "_" in shipped and path is not None and path.stem == shipped

    def find(self, name: str, chain: tuple[str, ...] = ()) -> Box:
        box_id = self.id_of(name, chain[-1] if chain else None)
        if box_id in included_ids():
            return included(box_id)
        if box_id in chain or len(chain) > LONGEST_CHAIN:
            raise BadFile(Phrase("{box} extends itself, or too many others in a row.", box=box_id))
        box = self.read(box_id, chain).box
        if isinstance(box, BadFile):
            raise BadFile(*box.causes)
        return box

    def base(self, extends: str | None, chain: tuple[str, ...]) -> Box:
        return empty_box() if extends is None else self.find(extends, chain)

    def read(self, box_id: str, chain: tuple[str, ...] = ()) -> Read:
        path, chain = self.files[box_id], (*chain, box_id)
        now = box_id, stamp(path)
        old = self.known.get(path)
        if old and old.stamp == now and self._base_or_faults(old.extends, chain) == old.base:
            return old
        warnings: list[Phrase] = []
        extended: list[str | None] = [None]

        def base(extends: str | None) -> Box:
            extended.append(extends)
            return self.base(extends, chain)

        box: Box | BadFile
        try:
            box = parse_box(read_box_bytes(path), path.name, path.stem, base, warnings.append)
            box = replace(box, id=box_id)
        except BadFile as faults:
            box = BadFile(*faults.causes)
        found = self._base_or_faults(extended[-1], chain)
        self.known[path] = read = Read(now, box, extended[-1], found, tuple(warnings))
        return read

    def _base_or_faults(self, extends: str | None, chain: tuple[str, ...]) -> Box | str:
        try:
            return self.base(extends, chain)
        except BadFile as faults:
            return str(faults)


def stamp(path: Path) -> object:
    try:
        facts = path.stat()
    except OSError:
        return None
    return facts.st_mtime_ns, facts.st_ctime_ns, facts.st_size, facts.st_ino
