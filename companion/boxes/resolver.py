"""Reads box files and follows `extends`. Each is parsed again only if it or its base changes."""

from typing import NamedTuple

from companion.boxes.files import check_size, parse_box
from companion.boxes.included import empty_box, included, included_ids
from companion.boxes.names import make_id, own_id
from companion.boxes.sources import BoxFile
from companion.errors import Phrase
from companion.rules import Box
from companion.typed_files import BadFile, Fields, plain
from companion.values import replace

LONGEST_CHAIN = 10


class Read(NamedTuple):
    stamp: object
    box: Box | BadFile
    # What it extends, as it is typed; and that box as it then was, or its faults.
    extends: str | None
    base: Box | str
    warnings: tuple[Phrase, ...]


class Resolver:
    def __init__(self, files: dict[str, BoxFile], known: dict[str, Read] | None = None) -> None:
        """`files` are by box id. `known` is a cache, which may outlast this resolver."""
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
        file = self.files.get(make_id(shipped))
        return "_" in shipped and file is not None and file.stem == shipped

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
        file, chain = self.files[box_id], (*chain, box_id)
        now = file.name, file.stamp
        old = self.known.get(box_id)
        if old and old.stamp == now and self._base_or_faults(old.extends, chain) == old.base:
            return old
        warnings: list[Phrase] = []
        extended: list[str | None] = [None]

        def base(extends: str | None) -> Box:
            extended.append(extends)
            return self.base(extends, chain)

        box: Box | BadFile
        try:
            check_size(content := file.read(), file.name)
            box = parse_box(content, file.name, file.stem, base, warnings.append)
            box = replace(box, id=box_id)
        except BadFile as faults:
            box = BadFile(*faults.causes)
        found = self._base_or_faults(extended[-1], chain)
        self.known[box_id] = read = Read(now, box, extended[-1], found, tuple(warnings))
        return read

    def _base_or_faults(self, extends: str | None, chain: tuple[str, ...]) -> Box | str:
        try:
            return self.base(extends, chain)
        except BadFile as faults:
            return str(faults)
