"""Every box that a new game can use: the shelf's, and each campaign's deck as it now stands."""

import hashlib
from functools import partial

import msgspec

from companion.boxes import Shelf, box_to_toml
from companion.boxes.campaigns import Campaign, box_again, deck_now
from companion.live import campaigns
from companion.live.writer import Writer
from companion.rules import Box, Refusal
from companion.rules.setup.calendar import GameDate
from companion.storage.store import Store
from companion.typed_files import BadFile
from companion.values import replace


def version(box: Box) -> str:
    """Differs whenever the box does."""
    return hashlib.sha256(msgspec.json.encode(box)).hexdigest()[:16]


class Uploads:
    """The database's boxes. The lock is held for each row, and not while a box is parsed."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer

    def stamps(self) -> dict[str, object]:
        return self._writer.read(lambda store: store.boxes.stamps())

    def read(self, name: str) -> bytes:
        return self._writer.read(lambda store: store.boxes.read(name))

    def write(self, name: str, content: bytes) -> None:
        self._writer.keep(lambda store: store.boxes.write(name, content))

    def delete(self, name: str) -> None:
        self._writer.keep(lambda store: store.boxes.delete(name))


class Boxes:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self.shelf = Shelf(writer.folder.path / "boxes", Uploads(writer))

    def all(self) -> dict[str, Box | BadFile]:
        """By id: the shelf's, then the campaigns'."""
        return {**self.shelf.boxes(), **self.campaigns()}

    def campaigns(self) -> dict[str, Box]:
        found = self._writer.read(Store.campaigns)
        return {name: campaign.box for name, campaign in found.items()}

    def with_calendars(self) -> dict[str, Campaign]:
        found = self._writer.read(Store.campaigns)
        return {name: campaign for name, campaign in found.items() if campaign.due}

    def get(self, name: str) -> Box:
        return self.campaigns().get(name) or self.shelf.get(name)

    def next(self) -> Box | None:
        """The last game's campaign or box, as it now stands."""
        if (log := self._writer.log) is None:
            return None
        if campaign := self._writer.read(lambda store: campaigns.origin(store, log.game)):
            return campaign.box
        again = box_again(log.game.box, log.last.state)
        box = self.shelf.boxes().get(again.id)
        return box if isinstance(box, Box) else again

    def due(self, box: Box) -> GameDate | None:
        """The date of this box's next game, if it is a Legacy campaign that knows it."""
        if not box.is_legacy:
            return None
        if campaign := self._writer.read(Store.campaigns).get(box.id):
            return campaign.due
        # A deck that is on no shelf came with an imported game, from the middle of its year.
        return GameDate() if box.id in self.shelf.boxes() else None

    def keep_deck_in_play(self, name: str, *, as_campaign: bool, replacing: bool) -> Box:
        with self._writer.lock:
            log = self._writer.log_at()
            box = replace(deck_now(log.last.state), name=" ".join(name.split()), campaign=False)
            if as_campaign:
                return self._writer.keep(lambda store: campaigns.begin(store, self.shelf, box, log))
        return self.shelf.add(box_to_toml(box).encode(), name, replacing=replacing)

    def save(self, box: Box, over: str | None, seen: str | None, *, force: bool) -> Box:
        """An edited box. It takes the place of `over`, which was at the version `seen`."""
        with self._writer.lock:
            if over and not force and version(self.get(over)) != seen:
                raise Refusal("box-has-changed", forceable=True)
            if over and over in self.campaigns():
                return self._writer.keep(partial(campaigns.edit, name=over, box=box))
            if box.campaign:
                return self._writer.keep(partial(campaigns.begin, shelf=self.shelf, box=box))
        if over is None or self.shelf.is_shipped(over):
            return self.shelf.add(box_to_toml(box).encode(), box.name, replacing=force)
        self.shelf.rewrite(box := replace(box, id=over))
        return box

    def keep_note(self, game_id: int, note: str) -> None:
        """Beside a campaign's game in the history."""
        self._writer.keep(lambda store: campaigns.keep_note(store, game_id, note))

    def delete(self, name: str) -> None:
        if name in self.campaigns():
            self._writer.keep(lambda store: store.delete_campaign(name))
        else:
            self.shelf.delete(name)
