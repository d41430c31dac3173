"""A backup's boxes and campaigns, and where each is to go. In a merge, nothing here is lost."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import msgspec

from companion.boxes.campaigns import Campaign
from companion.boxes.library import box_files
from companion.boxes.names import exact, make_id
from companion.boxes.shelf import MOST_BOXES
from companion.errors import Phrase
from companion.live.campaign_files import ID, CampaignFiles, campaign_paths, parse_campaign
from companion.rules.model.box import LONGEST_NAME
from companion.storage.store import Store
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

    @contextmanager
    def written(self) -> Iterator[None]:
        """They are on the disk before the games are, and take their names only after."""
        drafts = {path: path.with_name(f".restoring-{at}") for at, path in enumerate(self.wanted)}
        try:
            for path, it in self.wanted.items():
                path.parent.mkdir(exist_ok=True)
                write_atomically(drafts[path], it if isinstance(it, bytes) else self.content(it))
            yield
            for path, draft in drafts.items():
                draft.replace(path)
            for path in self.unwanted:
                path.unlink(missing_ok=True)
        finally:
            for draft in drafts.values():
                draft.unlink(missing_ok=True)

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
    here = {name: it for name, it in own.items() if isinstance(it, Campaign)}
    unreadable = {hash((folder / f"{it}.json").read_bytes()) for it in own.keys() - here.keys()}
    taken = {*own}
    for name, row in files.named(CAMPAIGN):
        ids = (f"campaign_{it}" for it in count(int(name[len("campaign_") : -len(".json")])))
        free = next(it for it in ids if it not in taken)
        try:
            campaign = _carried(parse_campaign(files.content(row), name), theirs)
        except BadFile:
            # It was so when it was backed up.
            if hash(files.content(row)) not in unreadable:
                files.wanted[folder / f"{free}.json"] = row
                taken.add(free)
            continue
        for place, it in _merged(here, campaign, free, further).items():
            if it != here.get(place):
                here[place], files.wanted[folder / f"{place}.json"] = it, _encoded(it)
                taken.add(place)


def _merged(
    here: dict[str, Campaign], other: Campaign, free: str, further: Collection[str]
) -> dict[str, Campaign]:
    """The campaigns here once they have taken it in. No game is in two, and no note is lost."""
    merged = {name: it.with_notes_of(other) for name, it in here.items()}
    kin = {name: it for name, it in merged.items() if it.history & other.history}
    is_further = not other.games.keys().isdisjoint(further)
    if any(
        other.history < it.history or (other.history == it.history and not is_further)
        for it in kin.values()
    ):
        return merged
    earlier = (name for name, it in kin.items() if it.history <= other.history)
    place = max(earlier, key=lambda it: len(kin[it].history), default=free)
    others = [it for name, it in merged.items() if name != place]
    elsewhere = {key for it in others for key in it.games} & other.games.keys()
    games = {key: it for key, it in other.games.items() if key not in elsewhere}
    other = replace(other, games=games, past=(*other.past, *sorted(elsewhere)))
    other = _apart_from(others, replace(other, box=replace(other.box, id=place)))
    return merged | {place: other.with_notes_of(merged.get(place, other), first=True)}


def _carried(campaign: Campaign, theirs: Store) -> Campaign:
    """With the game that was in play, which is written in only when another takes its place."""
    with suppress(IndexError):
        game = theirs.game(theirs.ids()[0])
        return campaign.carrying(game, theirs.last_entry(game).state)
    return campaign


def _apart_from(others: list[Campaign], campaign: Campaign) -> Campaign:
    used, name = {exact(it.box.name) for it in others}, campaign.box.name
    names = (f"{name[: LONGEST_NAME - 6]} ({it})" if it > 1 else name for it in count(1))
    free = next(it for it in names if exact(it) not in used)
    return replace(campaign, box=replace(campaign.box, name=free))


def _encoded(campaign: Campaign) -> bytes:
    return msgspec.json.encode(campaign) + b"\n"
