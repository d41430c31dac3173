"""Takes a backup in: beside all that is here, or in its place."""

from collections.abc import Iterator, Mapping
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from companion.boxes import Shelf
from companion.errors import Phrase
from companion.storage import rows
from companion.storage.backups.adding_boxes import AddedBoxes, add_boxes, own_boxes
from companion.storage.backups.adding_campaigns import add_campaigns, with_notes
from companion.storage.backups.comparing import Games, Match, continues, family, match_games
from companion.storage.backups.naming import Renaming
from companion.storage.backups.opening import Backup
from companion.storage.backups.saving import copy_database
from companion.storage.database import open_copy, storage_errors
from companion.storage.files import HABITS
from companion.storage.model import Recovery
from companion.storage.recovery.checks import Pause
from companion.storage.rows import EntryRow
from companion.storage.store import Store
from companion.typed_files import BadFile

REVISIONS = ("revision", "head", "tip", "parent", "replaced", "base")


class Removed(NamedTuple):
    """What a Replace takes away, and what it spares."""

    # Those that the backup lacks, or has fewer plays of.
    games: int = 0
    # Likewise, the names of boxes and campaigns.
    names: tuple[str, ...] = ()
    # The keys of the games with private hands that stay.
    spared: tuple[str, ...] = ()


class Restored(NamedTuple):
    # Those that were new here, had been played further, or had gone on differently.
    games: int
    already_here: int
    further: int
    split: int
    boxes: int
    campaigns: int
    # The boxes and campaigns that differ from their namesakes here.
    renamed: tuple[Renaming, ...]
    # The games under way whose unseen cards are shuffled anew.
    reshuffled: int
    removed: Removed
    recovery: Recovery | None
    # A backup of what was replaced.
    kept: Path | None = None


class Preview(NamedTuple):
    """What a backup holds, and what adding it or replacing with it would do."""

    games: int
    last_played: str | None
    boxes: tuple[str, ...]
    campaigns: tuple[str, ...]
    added: Restored
    # None if there is nothing to replace, or no game to put in the place of those here.
    replaced: Restored | None


def restore(store: Store, backup: Backup, *, merge: bool) -> Restored:
    """Within a transaction. A game whose deal the backup withheld is left with no secret."""
    theirs = Games(backup.store)
    secrets = dict(store.select("SELECT key, secret FROM games ORDER BY id"))
    removed = Removed() if merge else _clear(store, backup, theirs)
    here = Games(store)
    matches = match_games(here, theirs)
    boxes, campaigns = add_boxes(store, backup.store), add_campaigns(here, theirs, matches)
    if not (merge or backup.is_old):
        store.files.delete(HABITS)
    if (habits := backup.store.habits()) and not store.habits():
        store.keep_habits(habits)
    wanted = {key: match for key, match in matches.items() if match.adds_something}
    reshuffled = _copy_games(here, theirs, wanted, secrets, boxes)
    hows = [match.how for match in wanted.values()]
    return Restored(
        games=len(wanted),
        already_here=len(matches) - len(wanted),
        further=hows.count("further"),
        split=hows.count("split"),
        boxes=boxes.added,
        campaigns=campaigns.added,
        renamed=(*boxes.renamed, *campaigns.renamed),
        reshuffled=reshuffled,
        removed=removed,
        recovery=backup.recovery,
    )


def preview(folder: Path, backup: Backup, pause: Pause) -> Preview:
    """Restores it in both ways on a copy of the folder's database, which is then thrown away."""
    theirs, outcomes = backup.store, list[Restored | None]()
    with storage_errors(folder), TemporaryDirectory(dir=folder, prefix=".draft-") as scratch:
        for merge in (True, False):
            copy_database(folder, copy := Path(scratch, "copy"), pause)
            with closing(open_copy(copy)) as connection:
                store = Store(folder, connection)
                is_needed = merge or (not store.is_empty() and _can_replace(store, theirs))
                with store.transaction():
                    outcomes.append(restore(store, backup, merge=merge) if is_needed else None)
    added, replaced = outcomes
    assert added is not None
    ids, campaigns = theirs.ids(), theirs.campaigns().values()
    return Preview(
        games=len(ids),
        last_played=theirs.last_entry(theirs.game(ids[0])).at if ids else None,
        boxes=tuple(box.name for box in own_boxes(Shelf(None, theirs.boxes)).values()),
        campaigns=tuple(campaign.box.name for campaign in campaigns),
        added=added,
        replaced=replaced,
    )


def _can_replace(store: Store, theirs: Store) -> bool:
    """A companion that has a game in play cannot be left without one."""
    return bool(theirs.ids() or not store.ids() or any(_left_out(Games(store), Games(theirs))))


def _clear(store: Store, backup: Backup, theirs: Games) -> Removed:
    here = Games(store)
    spared = tuple(_left_out(here, theirs))
    if not _can_replace(store, theirs.store):
        raise BadFile(Phrase("{file} holds no game, so it can only be added.", file=backup.name))
    lost = [key for key, match in match_games(theirs, here).items() if match.adds_something]
    has_no_say = backup.is_old and not theirs.store.files.stamps()
    names = [] if has_no_say else _clear_boxes(here, theirs, spared)
    for key in here.ids.keys() - {*spared}:
        store.delete(store.game(here.ids[key]))
    return Removed(len({*lost} - {*spared}), tuple(names), spared)


def _clear_boxes(here: Games, theirs: Games, spared: tuple[str, ...]) -> list[str]:
    """Returns the names of the boxes and campaigns that will not come back as they are."""
    store = here.store
    shelf, offered = Shelf(store.folder / "boxes", store.boxes), Shelf(None, theirs.store.boxes)
    own, coming = own_boxes(shelf), own_boxes(offered)
    uploaded = (key for key, file in shelf.files().items() if file.source is store.boxes)
    names = [own[key].name for key in uploaded if key in own and own[key] != coming.get(key)]
    for name in store.boxes.stamps():
        store.boxes.delete(name)
    for name, campaign in store.campaigns().items():
        # A game that stays needs its campaign.
        if any(map(campaign.has, spared)):
            continue
        others = theirs.store.campaigns().values()
        later = (other for other in others if continues(other, theirs, campaign, here))
        if not any(with_notes(other, campaign, overriding=True) == other for other in later):
            names.append(campaign.box.name)
        store.delete_campaign(name)
    return names


def _left_out(here: Games, theirs: Games) -> Iterator[str]:
    """The games here that a download may lack only because their hands are private."""
    withheld = {key for (key,) in theirs.store.select("SELECT key FROM deleted")}
    for key, game_id in here.ids.items():
        if family(key) not in theirs.families:
            state = here.store.last_entry(here.store.game(game_id)).state
            if state.table.hands == "private" and (state.outcome is None or key in withheld):
                yield key


def _copy_games(
    here: Games,
    theirs: Games,
    wanted: Mapping[str, Match],
    secrets: Mapping[str, bytes],
    boxes: AddedBoxes,
) -> int:
    """Returns how many need a new deal. Into an empty store they come with their own numbers."""
    store, reshuffled = here.store, 0
    shift = store.last_revision()
    for their_key, (key, how) in wanted.items():
        if how == "further":
            store.delete(store.game(here.ids[key]))
        game = theirs.store.game(theirs.ids[their_key])
        row, own_id = theirs.store.game_row(game.id), store.unused_id() if shift else game.id
        row = row._replace(id=own_id, key=key, secret=_secret(row.secret, their_key, secrets))
        row = row._replace(box=rows.packed_box(boxes.for_game(game.box, is_new=how == "new")))
        state = theirs.store.last_entry(game).state
        reshuffled += not (row.secret or state.outcome) and state.table.deals_cards
        rows.put(store.connection, row)
        store.select("DELETE FROM deleted WHERE game = ?", own_id)
        for entry in theirs.store.rows_of(game):
            rows.put(store.connection, _shifted(entry, shift)._replace(game=own_id), key)
    return reshuffled


def _secret(theirs: bytes, key: str, here: Mapping[str, bytes]) -> bytes:
    """The backup's, or else the game's own here. One that has changed here was shown."""
    kin = (secret for other, secret in here.items() if family(other) == family(key))
    own = here.get(key) or next(kin, b"")
    if not (theirs and own) or theirs == own:
        return theirs or own
    return rows.SHOWN + theirs.removeprefix(rows.SHOWN)


def _shifted(row: EntryRow, shift: int) -> EntryRow:
    links = {name: getattr(row, name) for name in REVISIONS}
    return row._replace(**{name: to + shift for name, to in links.items() if to is not None})
