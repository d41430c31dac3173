"""Every box that a new game can use: the shelf's, and each campaign's as it now stands."""

import hashlib
import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from itertools import count
from pathlib import Path

import msgspec

from companion.boxes import Shelf, box_to_toml
from companion.boxes.campaigns import Campaign, Changes, changes, deck_now
from companion.boxes.names import exact, make_id
from companion.live.campaign_files import CampaignFiles
from companion.rules import Box, Refusal, State
from companion.rules.model.box import LONGEST_NAME
from companion.storage.model import Game, InCampaign
from companion.typed_files import BadFile
from companion.values import replace

InPlay = Callable[[], tuple[Game, State] | None]


def version(box: Box) -> str:
    """Differs whenever the box does."""
    return hashlib.sha256(msgspec.json.encode(box)).hexdigest()[:16]


class Decks:
    """The game in play is carried when it is read, and written in when another takes its place."""

    def __init__(
        self,
        folder: Path,
        lock: AbstractContextManager[object],
        in_play: InPlay,
        changed: Callable[[], None],
    ) -> None:
        self.shelf = Shelf(folder / "boxes")
        self._files = CampaignFiles(folder / "campaigns")
        self._lock, self._in_play, self._changed = lock, in_play, changed

    def boxes(self) -> dict[str, Box | BadFile]:
        """By id: the shelf's, then the campaigns'."""
        return self.shelf.boxes() | self.campaigns()

    def campaigns(self) -> dict[str, Box | BadFile]:
        with self._lock:
            return {
                name: self._carried(it).box if isinstance(it, Campaign) else it
                for name, it in self._files.all().items()
            }

    def get(self, name: str) -> Box:
        box = self.campaigns().get(name) or self.shelf.get(name)
        if isinstance(box, BadFile):
            raise BadFile(*box.causes)
        return box

    def members(self) -> dict[str, InCampaign]:
        """By each game's key."""
        with self._lock:
            return {
                key: InCampaign(it.box.id, it.box.name, played.note)
                for it in self._files.readable()
                for key, played in it.games.items()
            }

    def carry(self) -> None:
        """Before the game in play gives way to another."""
        with self._lock:
            campaign = self._of_the_game_in_play()
            if campaign and (carried := self._carried(campaign)) is not campaign:
                self._files.keep(carried)

    def to_play(self, box: Box) -> Box:
        """A campaign's starting deck is played as a new campaign's, which `enrol` keeps."""
        with self._lock:
            if not box.campaign or box.id in self._files.all():
                return box
            # Starting twice is a slip, and no second campaign.
            last, playing = self._of_the_game_in_play(), self._in_play()
            if last and playing and playing[1].phase == "setup":
                deck = self._carried(last).box
                if replace(deck, id=box.id, name=box.name) == box:
                    return deck
            taken = {it.box.name for it in self._files.readable()}
            stem = re.sub(r" #\d+$", "", box.name)[: LONGEST_NAME - len(" #100")]
            names = (f"{stem} #{number}" for number in count(1))
            return replace(box, id=self._new_id(), name=next(it for it in names if it not in taken))

    def enrol(self, box: Box, game: Game) -> None:
        """For a game that is about to begin with the box that `to_play` gave."""
        with self._lock:
            self.carry()
            if box.campaign:
                known = self._files.all().get(box.id)
                campaign = known if isinstance(known, Campaign) else Campaign(box)
                self._files.keep(campaign.holding(game, Changes()))

    def begin_campaign(self, box: Box, *, with_game_in_play: bool = False) -> Box:
        with self._lock:
            self._check_name(box.name, None)
            box = replace(box, id=self._new_id(), campaign=True)
            campaign = Campaign(box).edited(box)
            if with_game_in_play and (playing := self._in_play()):
                self.carry()
                self._leave(playing[0])
                campaign = campaign.holding(playing[0], changes(playing[0].box, playing[1]))
            self._files.keep(campaign)
            self._changed()
            return campaign.box

    def keep_deck_in_play(self, name: str, *, as_campaign: bool, replacing: bool) -> Box:
        with self._lock:
            playing = self._in_play()
            assert playing is not None
            box = replace(deck_now(playing[1]), name=" ".join(name.split()), campaign=False)
            if as_campaign:
                return self.begin_campaign(box, with_game_in_play=True)
        return self.shelf.add(box_to_toml(box).encode(), name, replacing=replacing)

    def save(self, box: Box, over: str | None, seen: str | None, *, force: bool) -> Box:
        """An edited box. It takes the place of `over`, which was at the version `seen`."""
        with self._lock:
            if over and not force and version(self.get(over)) != seen:
                raise Refusal("box-has-changed", forceable=True)
            campaign = self._files.all().get(over or "")
            if isinstance(campaign, Campaign):
                self._check_name(box.name, over)
                box = replace(box, id=campaign.box.id, campaign=True)
                self._files.keep(self._carried(campaign).edited(box))
                self._changed()
                return box
            if box.campaign:
                return self.begin_campaign(box)
        if over is None or self.shelf.is_shipped(over):
            return self.shelf.add(box_to_toml(box).encode(), box.name, replacing=force)
        self.shelf.rewrite(box := replace(box, id=over))
        return box

    def keep_note(self, game: Game, note: str) -> None:
        with self._lock:
            if (campaign := self._files.of(game)) is None:
                raise Refusal("not-in-a-campaign")
            played = replace(campaign.games[game.key], note=" ".join(note.split()))
            self._files.keep(replace(campaign, games=campaign.games | {game.key: played}))
            self._changed()

    def delete(self, name: str) -> None:
        with self._lock:
            if name in self._files.all():
                self._files.delete(name)
                self._changed()
                return
        self.shelf.delete(name)

    def _new_id(self) -> str:
        # The owner's campaign_1.toml answers to its file's name too.
        return self._files.new_id(lambda it: make_id(it) in self.shelf.boxes())

    def _leave(self, game: Game) -> None:
        if campaign := self._files.of(game):
            others = {key: it for key, it in campaign.games.items() if key != game.key}
            self._files.keep(replace(campaign, games=others))

    def _of_the_game_in_play(self) -> Campaign | None:
        playing = self._in_play()
        return self._files.of(playing[0]) if playing else None

    def _carried(self, campaign: Campaign) -> Campaign:
        playing = self._in_play()
        return campaign.carrying(*playing) if playing else campaign

    def _check_name(self, name: str, own: str | None) -> None:
        for it in self._files.readable():
            if it.box.id != own and exact(it.box.name) == exact(name):
                raise Refusal("box-exists", name=it.box.name)
