"""Beginning campaigns, joining games to them, and finding the one that a game comes from."""

import re
from contextlib import suppress
from itertools import count

from companion.boxes import Shelf
from companion.boxes.campaigns import Campaign, changes
from companion.boxes.names import exact, make_id
from companion.boxes.shelf import MOST_BOXES
from companion.errors import Phrase, StorageError
from companion.live.deals import key_of
from companion.live.log import Log
from companion.rules import Box, Refusal
from companion.rules.model.box import LONGEST_NAME
from companion.rules.setup.calendar import GameDate, date_of
from companion.storage.model import Game
from companion.storage.store import Store
from companion.typed_files import BadFile
from companion.values import replace


def to_play(store: Store, shelf: Shelf, box: Box, playing: Log | None) -> Box:
    """A campaign's starting deck is played as a new campaign's, which `enrol` then stores."""
    if not box.campaign or box.id in store.campaigns():
        return box
    # Starting twice is a slip, and no second campaign.
    last = playing and playing.last.state.phase == "setup" and store.campaign_of(playing.game.key)
    is_at_its_start = last and (not box.is_legacy or last.due == GameDate())
    if last and is_at_its_start and replace(last.box, id=box.id, name=box.name) == box:
        return last.box
    taken = {campaign.box.name for campaign in store.campaigns().values()}
    stem = re.sub(r" #\d+$", "", box.name)[: LONGEST_NAME - len(" #100")]
    names = (f"{stem} #{number}" for number in count(1))
    return replace(box, id=_new_id(store, shelf), name=next(it for it in names if it not in taken))


def enrol(store: Store, box: Box, game: Game) -> None:
    """For a game that begins with the box that `to_play` gave."""
    if box.campaign:
        campaign = store.campaigns().get(box.id) or Campaign(box)
        store.keep_campaign(campaign.joined_by(game.key, date_of(game.new_game)))


def begin(store: Store, shelf: Shelf, box: Box, first: Log | None = None) -> Box:
    """A campaign with this deck. Its `first` game, if any, leaves the campaign that it was in."""
    _check_name(store, box.name, None)
    box = replace(box, id=_new_id(store, shelf), campaign=True)
    campaign = Campaign(box).edited(box)
    if first:
        key = first.game.key
        if old := store.campaign_of(key):
            store.keep_campaign(old.without_game(key))
        began, state = first.game.box, first.last.state
        campaign = campaign.joined_by(key, date_of(first.game.new_game))
        # The deck has this game's changes already.
        played = replace(campaign.games[key], carried=changes(began, state))
        campaign = campaign.with_game(key, played).carrying(key, began, state)
    store.keep_campaign(campaign)
    return box


def edit(store: Store, name: str, box: Box) -> Box:
    _check_name(store, box.name, name)
    box = replace(box, id=name, campaign=True)
    store.keep_campaign(store.campaigns()[name].edited(box))
    return box


def keep_note(store: Store, game_id: int, note: str) -> None:
    if (campaign := store.campaign_of(key := store.game(game_id).key)) is None:
        raise Refusal("not-in-a-campaign")
    played = replace(campaign.games[key], note=" ".join(note.split()))
    store.keep_campaign(campaign.with_game(key, played))


def origin(store: Store, game: Game) -> Campaign | None:
    """The game's campaign; or for a rematch or an import, that of the game which it copies."""
    if own := store.campaign_of(game.key):
        return own
    ids, box = store.keys(), replace(game.box, id="")
    for campaign in reversed(store.campaigns().values()):
        for key in campaign.games:
            if key not in ids:
                # A deleted game has left only its campaign's name to go by.
                if game.box.campaign and game.box.name == campaign.box.name:
                    return campaign
                continue
            # A damaged older game must not stand in the way of a new one.
            with suppress(StorageError):
                other = store.game(ids[key])
                if campaign.has(key) and replace(other.box, id="") == box:
                    is_rematch = key_of(other.secret) == key_of(game.secret)
                    if is_rematch or store.started(other) == store.started(game):
                        return campaign
    return None


def _new_id(store: Store, shelf: Shelf) -> str:
    if len(ids := store.campaigns()) >= MOST_BOXES:
        raise BadFile(
            Phrase("There are {most} campaigns already. Delete one first.", most=MOST_BOXES)
        )
    last = max((int(name.partition("_")[2]) for name in ids), default=0)
    names = (f"campaign_{number}" for number in count(last + 1))
    # The owner's campaign_1.toml answers to its file's name too.
    return next(name for name in names if make_id(name) not in shelf.files())


def _check_name(store: Store, name: str, own: str | None) -> None:
    for other, campaign in store.campaigns().items():
        if other != own and exact(campaign.box.name) == exact(name):
            raise Refusal("box-exists", name=campaign.box.name)
