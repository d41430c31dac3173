"""The campaigns in the data folder, a file each. Not thread-safe: the live game holds its lock."""

import re
from collections.abc import Callable
from itertools import count, filterfalse
from pathlib import Path

import msgspec

from companion.boxes.campaigns import FORMAT, Campaign
from companion.boxes.library import stamp
from companion.boxes.shelf import MOST_BOXES, not_saved
from companion.errors import Phrase
from companion.storage.model import Game
from companion.typed_files import BadFile, Fields, parse_json, read_bytes
from companion.typed_files.writing import write_atomically
from companion.values import replace

LARGEST_FILE = 4 * 1024 * 1024
ID = re.compile(r"campaign_([1-9][0-9]{0,5})")


def campaign_paths(folder: Path) -> list[Path]:
    paths = (it for it in folder.glob("*.json") if ID.fullmatch(it.stem))
    return sorted(paths, key=lambda it: (len(it.stem), it.stem))


class CampaignFiles:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._known: dict[str, tuple[object, Campaign | BadFile]] = {}

    def all(self) -> dict[str, Campaign | BadFile]:
        """By id, oldest first. A file that cannot be read gives its faults instead."""
        known = {}
        for path in campaign_paths(self._folder):
            old, now = self._known.get(path.stem), stamp(path)
            known[path.stem] = old if old and old[0] == now else (now, _read(path))
        self._known = known
        return {name: campaign for name, (_, campaign) in known.items()}

    def readable(self) -> list[Campaign]:
        return [it for it in self.all().values() if isinstance(it, Campaign)]

    def of(self, game: Game) -> Campaign | None:
        return next((it for it in reversed(self.readable()) if game.key in it.games), None)

    def new_id(self, is_a_box: Callable[[str], bool]) -> str:
        ids = self.all()
        if len(ids) >= MOST_BOXES:
            raise BadFile(
                Phrase("There are {most} campaigns already. Delete one first.", most=MOST_BOXES)
            )
        last = max((int(it.partition("_")[2]) for it in ids), default=0)
        return next(filterfalse(is_a_box, (f"campaign_{it}" for it in count(last + 1))))

    def keep(self, campaign: Campaign) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path(campaign.box.id), msgspec.json.encode(campaign) + b"\n")
        except OSError as error:
            raise not_saved(error) from None

    def delete(self, name: str) -> None:
        try:
            self._path(name).unlink()
        except OSError as error:
            raise not_saved(error) from None

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.json"


def _read(path: Path) -> Campaign | BadFile:
    try:
        return parse_campaign(read_bytes(path, LARGEST_FILE), path.name)
    except BadFile as faults:
        return BadFile(*faults.causes)


def parse_campaign(content: bytes, name: str) -> Campaign:
    table = parse_json(content, name)
    Fields(table, name).check_format(FORMAT)
    try:
        campaign = msgspec.convert(table, Campaign, str_keys=True)
    except msgspec.ValidationError as error:
        reason = str(error)
        raise BadFile(Phrase("{file} is damaged: {reason}.", file=name, reason=reason)) from None
    if not campaign.box.holds_together:
        unknown = Phrase("it names a card or a colour that it does not have")
        raise BadFile(Phrase("{file} is damaged: {reason}.", file=name, reason=unknown))
    return replace(campaign, box=replace(campaign.box, id=Path(name).stem))
