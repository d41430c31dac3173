"""Taking a backup in: beside the games that are here, or in their place."""

import struct
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from companion.errors import Phrase
from companion.live import deals
from companion.live.log import Log
from companion.live.restored_files import plan_files
from companion.storage import database, rows
from companion.storage.backups import rotation
from companion.storage.backups.saving import opened, write_own
from companion.storage.database import storage_errors
from companion.storage.errors import DamagedData, NewerFormat
from companion.storage.model import Game, Recovery, Source
from companion.storage.recovery import checks as checking
from companion.storage.recovery import salvage
from companion.storage.rows import EntryRow
from companion.storage.store import Store
from companion.typed_files import BadFile

LARGEST_BACKUP = 1024 * 1024 * 1024
REVISIONS = ("revision", "head", "tip", "parent", "replaced", "base")


class Backup(NamedTuple):
    name: object
    store: Store
    # If it was damaged, and taken all the same.
    recovery: Recovery | None


class Restored(NamedTuple):
    # Those that were new here, or had been played further.
    games: int
    already_here: int
    boxes: int
    campaigns: int
    # The games under way whose unseen cards were shuffled anew.
    reshuffled: int
    # A backup of what was replaced.
    kept: Path | None
    recovery: Recovery | None


@contextmanager
def read_backup(path: Path, name: object, folder: Path, *, salvage: bool) -> Iterator[Backup]:
    """As a checked copy in the present format. Raises BadFile, having changed nothing."""
    check_outline(path, name, may_be_damaged=salvage)
    with storage_errors(folder):
        scratch = tempfile.TemporaryDirectory(dir=folder, prefix=".draft-")
    with scratch:
        copy = Path(scratch.name, "copy")
        try:
            recovery = _convert(path, copy)
        except NewerFormat:
            problem = Phrase("this is from a newer pandemic-companion. Please upgrade.")
            raise BadFile(Phrase("{what}: {steps}", what=name, steps=problem)) from None
        if recovery and not (recovery.games or _is_ours(path)):
            raise _foreign(name)
        if recovery and not salvage:
            raise BadFile(
                Phrase(
                    "{file} is damaged. To take what is intact, run: pandemic-companion restore "
                    "--merge --salvage FILE",
                    file=name,
                )
            )
        with closing(database.open_to_read(copy)) as connection:
            yield Backup(name, Store(folder, connection), recovery)


def restore(
    store: Store, backup: Backup, playing: Log | None, source: Source, *, merge: bool
) -> tuple[Restored, Log | None]:
    """With the game now in play, unless that is as it was."""
    theirs, folder, kept = backup.store, store.folder, None
    own = {it.key: (it.id, it.secret) for it in map(store.game, store.ids())}
    if not (merge or theirs.ids() or playing is None):
        raise BadFile(Phrase("{file} holds no game, so it can only be added.", file=backup.name))
    wanted = _wanted(store, theirs, own) if merge else _all(theirs)
    files = plan_files(folder, theirs, {it for it in wanted.values() if it in own}, merge=merge)
    with storage_errors(folder):
        if not merge and (own or files.unwanted):
            kept = rotation.rotate(
                folder, lambda it: write_own(folder, it, lambda: None), rotation.BEFORE_A_RESTORE
            )
        with files.written(), store.transaction():
            last = store.last_revision()
            for key in (it for it in own if it in wanted.values() or not merge):
                store.remove(store.game(own[key][0]))
            shift = last if merge else 0
            secrets = {_family(key): secret for key, (_, secret) in own.items()}
            reshuffled = _copy_games(store, theirs, wanted, shift, secrets, keep_ids=not shift)
            log = _in_play(store, playing, source, merge=merge) if wanted else None
        # They are of games that have gone, and a salvage must not mix those with these.
        for backup_file in () if merge else rotation.backups(folder):
            backup_file.unlink()
    unchanged = len(theirs.ids()) - len(wanted)
    return Restored(
        len(wanted), unchanged, files.boxes, files.campaigns, reshuffled, kept, backup.recovery
    ), log


def check_outline(path: Path, name: object, *, may_be_damaged: bool) -> None:
    try:
        header, size = checking.read_header(path), path.stat().st_size
    except OSError as error:
        reason = error.strerror
        raise BadFile(Phrase("Cannot read {file}: {reason}.", file=name, reason=reason)) from None
    if size > LARGEST_BACKUP:
        raise too_large(name, LARGEST_BACKUP)
    if may_be_damaged:
        return
    if not (header and checking.MAGIC.startswith(header[: len(checking.MAGIC)])):
        raise _foreign(name)
    page, pages = struct.unpack(">16xH10xI", header.ljust(32, b"\0")[:32])
    if len(header) < checking.HEADER or size < page * pages:
        raise BadFile(Phrase("{file} is cut short. Copy or download it again.", file=name))


def too_large(name: object, largest: int) -> BadFile:
    return BadFile(Phrase("{file} is over the limit of {size} MB.", file=name, size=largest >> 20))


def _foreign(name: object) -> BadFile:
    return BadFile(Phrase("{file} is not a backup of pandemic-companion.", file=name))


def _is_ours(path: Path) -> bool:
    return checking.read_header(path)[68:70] == database.APPLICATION.to_bytes(4)[:2]


def _convert(path: Path, copy: Path) -> Recovery | None:
    """What came of it, if it is damaged."""
    try:
        with storage_errors(copy.parent), opened(path, copy.parent) as source:
            checking.check_log(path)
            is_sealed = checking.check_format(source, path.parent) >= checking.FIRST_SEALED
            (checking.check_rows if is_sealed else checking.check_pages)(source, path.parent)
            found = _rebuilt(copy, salvage.listed(source))
        return found if found.shortened or found.lost else None
    except NewerFormat:
        if _is_ours(path) or _rebuilt(copy, *salvage.remains(path, ())).games:
            raise
        return Recovery(0)
    except DamagedData:
        return _rebuilt(copy, *salvage.remains(path, ()))


def _rebuilt(copy: Path, source: salvage.Source) -> Recovery:
    with storage_errors(copy.parent), closing(database.create(copy)) as connection:
        return salvage.rebuild(Store(copy.parent, connection), [source])


def _all(theirs: Store) -> dict[int, str]:
    return {it: theirs.game(it).key for it in sorted(theirs.ids())}


def _wanted(store: Store, theirs: Store, own: dict[str, tuple[int, bytes]]) -> dict[int, str]:
    """The games that add something, each with the key that it is to have here."""
    wanted: dict[int, str] = {}
    families: dict[str, list[str]] = {}
    for key in own:
        families.setdefault(_family(key), []).append(key)
    for game_id, key in _all(theirs).items():
        game = theirs.game(game_id)
        plays, kin = _plays(theirs, game), families.get(_family(key), ())
        here = [(it, _plays(store, it)) for it in (store.game(own[it][0]) for it in kin)]
        if any(
            _is_part(game, plays, others) and (game.damaged or not it.damaged or plays != others)
            for it, others in here
        ):
            continue
        shorter = (it.key for it, others in here if _is_part(it, others, plays))
        # If it went on differently in the two places, both are kept.
        forks = (it for it in (f"{_family(key)}-{it}" for it in count(2)) if it not in own)
        keys = chain(shorter, [key] * (key not in own), forks)
        taken = {*wanted.values()}
        wanted[game_id] = next(it for it in keys if it not in taken)
    return wanted


def _family(key: str) -> str:
    return key.partition("-")[0]


def _is_part(game: Game, plays: list[int], whole: list[int]) -> bool:
    """Its beginning; or for a damaged game, with holes anywhere."""
    rest = iter(whole)
    return all(it in rest for it in plays) if game.damaged else whole[: len(plays)] == plays


def _plays(store: Store, game: Game) -> list[int]:
    """What was done, whatever the revisions. Taking a game up again does nothing to it."""
    plays = (row for row in store.rows_of(game) if row.kind != "resume")
    return [hash((row.kind, row.at, _commands(store, row))) for row in plays]


def _commands(store: Store, row: EntryRow) -> str:
    """As the present format has them."""
    return row.commands if row.format == rows.FORMAT else rows.as_json(store.decode(row).commands)


def _copy_games(
    store: Store,
    theirs: Store,
    wanted: dict[int, str],
    shift: int,
    secrets: dict[str, bytes],
    *,
    keep_ids: bool,
) -> int:
    """Returns how many got a new deal."""
    reshuffled = 0
    for game_id, key in wanted.items():
        row, own_id = theirs.game_row(game_id), game_id if keep_ids else store.unused_id()
        secret = row.secret or secrets.get(_family(key))
        state = theirs.last_entry(theirs.game(game_id)).state
        reshuffled += not (secret or state.outcome) and state.table.deals_cards
        row = row._replace(id=own_id, key=key, secret=secret or deals.new_secret())
        rows.put(store.connection, row)
        store.connection.execute("DELETE FROM deleted WHERE game = ?", (own_id,))
        for entry in theirs.rows_of(theirs.game(game_id)):
            rows.put(store.connection, _shifted(entry, shift)._replace(game=own_id), key)
    return reshuffled


def _shifted(row: EntryRow, shift: int) -> EntryRow:
    moved = {it: getattr(row, it) + shift for it in REVISIONS if getattr(row, it) is not None}
    return row._replace(**moved)


def _in_play(store: Store, playing: Log | None, source: Source, *, merge: bool) -> Log:
    """A merge leaves the same game on the table. Revisions never go back, for phones' sake."""
    game = store.game(store.ids([playing.game.key] if playing and merge else None)[0])
    log, last = Log.read(store, game), store.last_revision()
    if playing is None:
        return log
    return log.resume(store, max(last, playing.last.revision) + 1, source)
