"""A backup's boxes and campaigns, and where each is to go. In a merge, nothing here is lost."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

import msgspec

from companion.boxes.library import box_files
from companion.boxes.names import exact, make_id
from companion.boxes.shelf import MOST_BOXES
from companion.errors import Phrase
from companion.live.campaign_files import ID, CampaignFiles, campaign_paths, parse_campaign
from companion.live.campaigns import Campaign
from companion.live.store import Store
from companion.rules.model.box import LONGEST_NAME
from companion.typed_files import BadFile
from companion.typed_files.writing import write_atomically
from companion.values import replace

# A backup may come from anyone, so its names must stay within their folders.
BOX = re.compile(r"(?i)boxes/([^./\\\0][^/\\\0]{0,200}\.toml)")
CAMPAIGN = re.compile(rf"campaigns/({ID.pattern}\.json)")


class Files:
    def __init__(self, theirs: Store) -> None:
        self._theirs = theirs
        # A box by its row in the backup, since all of them might not fit in memory.
        self.wanted: dict[Path, int | bytes] = {}
        self.unwanted: list[Path] = []

    @property
    def boxes(self) -> int:
        return sum(it.parent.name == "boxes" for it in self.wanted)

    @property
    def campaigns(self) -> int:
        return len(self.wanted) - self.boxes

    def write(self) -> None:
        """All of them or none: they take their names only once all are on the disk."""
        drafts = {path: path.with_name(f".restoring-{at}") for at, path in enumerate(self.wanted)}
        try:
            for path, it in self.wanted.items():
                path.parent.mkdir(exist_ok=True)
                write_atomically(drafts[path], it if isinstance(it, bytes) else self.content(it))
            for path, draft in drafts.items():
                draft.replace(path)
        finally:
            for draft in drafts.values():
                draft.unlink(missing_ok=True)

    def clear(self) -> None:
        for path in self.unwanted:
            path.unlink(missing_ok=True)

    def named(self, pattern: re.Pattern[str]) -> Iterator[tuple[str, int]]:
        for row, name in self._theirs.connection.execute("SELECT id, name FROM files").fetchall():
            if found := pattern.fullmatch(str(name)):
                yield found[1], row

    def content(self, row: int) -> bytes:
        query = "SELECT CAST(content AS BLOB) FROM files WHERE id = ?"
        return bytes(self._theirs.connection.execute(query, (row,)).fetchone()[0] or b"")


def plan_files(folder: Path, theirs: Store, further: Collection[str], *, merge: bool) -> Files:
    """`further` has the keys of the games that the backup has played further."""
    files = Files(theirs)
    boxes, campaigns = box_files(folder / "boxes"), campaign_paths(folder / "campaigns")
    _plan_boxes(files, folder / "boxes", boxes if merge else {})
    own = CampaignFiles(folder / "campaigns").all() if merge else {}
    _plan_campaigns(files, folder / "campaigns", own, theirs, further)
    # The first release's backups hold no files, which is no wish to be rid of these.
    if not merge and next(files.named(re.compile("(.+)")), None):
        files.unwanted = [it for it in (*boxes.values(), *campaigns) if it not in files.wanted]
    for paths, kind in ((boxes.values(), "boxes"), (campaigns, "campaigns")):
        new = {it for it in files.wanted if it.parent.name == kind} - {*paths}
        if new and len({*paths, *new} - {*files.unwanted}) > MOST_BOXES:
            raise BadFile(
                Phrase(
                    "That would make over {most} boxes or campaigns. Delete some.", most=MOST_BOXES
                )
            )
    return files


def _plan_boxes(files: Files, folder: Path, own: dict[str, Path]) -> None:
    taken = {*own}
    known = {hash(it.read_bytes()) for it in own.values() if it.is_file()}
    for name, row in files.named(BOX):
        if hash(files.content(row)) in known:
            continue
        stem = Path(name).stem
        stems = (f"{make_id(stem)[:30]}-{it}" if it > 1 else stem for it in count(1))
        free = next(it for it in stems if make_id(it) not in taken)
        taken |= {make_id(free)} if own else set()
        files.wanted[folder / f"{free}{Path(name).suffix}"] = row


def _plan_campaigns(
    files: Files,
    folder: Path,
    own: dict[str, Campaign | BadFile],
    theirs: Store,
    further: Collection[str],
) -> None:
    here = [it for it in own.values() if isinstance(it, Campaign)]
    taken = {*own}
    for name, row in files.named(CAMPAIGN):
        try:
            campaign = _carried(parse_campaign(files.content(row), name), theirs)
        except BadFile:
            # It was so when it was backed up.
            campaign = None
        twin = next((it for it in here if campaign and _is_the_same(it, campaign)), None)
        if twin and campaign:
            has_more = campaign.games.keys() - twin.games.keys() or campaign.games.keys() & further
            if not has_more:
                continue
            if twin.games.keys() <= campaign.games.keys():
                files.wanted[folder / f"{twin.box.id}.json"] = _encoded(campaign)
                continue
            games = {key: it for key, it in campaign.games.items() if key not in twin.games}
            campaign = replace(campaign, games=games)
        ids = (f"campaign_{it}" for it in count(int(name[len("campaign_") : -len(".json")])))
        taken.add(free := next(it for it in ids if it not in taken))
        files.wanted[folder / f"{free}.json"] = (
            _encoded(_apart_from(here, campaign)) if campaign else row
        )


def _carried(campaign: Campaign, theirs: Store) -> Campaign:
    """With the game that was in play, which is written in only when another takes its place."""
    with suppress(IndexError):
        game = theirs.game(theirs.ids()[0])
        return campaign.carrying(game, theirs.last_entry(game).state)
    return campaign


def _is_the_same(own: Campaign, other: Campaign) -> bool:
    is_unplayed_twin = not other.games and replace(own.box, id=other.box.id) == other.box
    return is_unplayed_twin or not own.games.keys().isdisjoint(other.games)


def _apart_from(others: list[Campaign], campaign: Campaign) -> Campaign:
    used, name = {exact(it.box.name) for it in others}, campaign.box.name
    names = (f"{name[: LONGEST_NAME - 6]} ({it})" if it > 1 else name for it in count(1))
    free = next(it for it in names if exact(it) not in used)
    return replace(campaign, box=replace(campaign.box, name=free))


def _encoded(campaign: Campaign) -> bytes:
    return msgspec.json.encode(campaign) + b"\n"
