"""The `files` table: uploaded boxes, campaigns and habits, each a row with a name like a path."""

import re
from typing import TYPE_CHECKING

import msgspec

from companion.boxes.campaigns import Campaign
from companion.errors import Phrase
from companion.narration import Habits
from companion.storage import rows
from companion.storage.database import damaged
from companion.storage.rows import FileRow
from companion.values import replace

if TYPE_CHECKING:
    from companion.storage.store import Store

BOXES, CAMPAIGNS, HABITS = "boxes/", "campaigns/", "habits.json"
CAMPAIGN_NAME = re.compile(rf"{CAMPAIGNS}(campaign_[1-9][0-9]{{0,5}})\.json")


class Files:
    """The rows whose names begin with a prefix, as if that were their folder."""

    def __init__(self, store: "Store", prefix: str = "") -> None:
        self._store, self._prefix = store, prefix

    def stamps(self) -> dict[str, object]:
        query = "SELECT name, checksum FROM files WHERE name GLOB ?"
        found = self._store.select(query, f"{self._prefix}*")
        return {name.removeprefix(self._prefix): checksum for name, checksum in found}

    def read(self, name: str) -> bytes:
        found = self._store.select("SELECT * FROM files WHERE name = ?", self._prefix + name)
        if not (found and rows.is_intact(found[0])):
            raise damaged(self._store.folder, Phrase("a row fails its check"))
        return FileRow(*found[0]).content

    def write(self, name: str, content: bytes) -> None:
        with self._store.transaction():
            self.delete(name)
            [(last,)] = self._store.select("SELECT coalesce(max(id), 0) FROM files")
            rows.put(self._store.connection, FileRow(last + 1, self._prefix + name, content))

    def delete(self, name: str) -> None:
        self._store.select("DELETE FROM files WHERE name = ?", self._prefix + name)


def decode_campaign(name: str, content: bytes) -> Campaign:
    """`name` is its row's. Raises ValueError if it makes no sense."""
    campaign, named = msgspec.json.decode(content, type=Campaign), CAMPAIGN_NAME.fullmatch(name)
    if not (named and campaign.box.holds_together):
        raise ValueError(name)
    return replace(campaign, box=replace(campaign.box, id=named[1]))


def makes_sense(name: str, content: bytes) -> bool:
    """For a file from elsewhere. A box with faults is kept, and is listed with them."""
    try:
        if name == HABITS:
            msgspec.json.decode(content, type=Habits)
        elif name.startswith(BOXES):
            return name.isprintable() and name.lower().endswith(".toml")
        else:
            decode_campaign(name, content)
    except (ValueError, RecursionError, msgspec.DecodeError):
        return False
    return True
