"""Builds a new database from the good rows of other files: damaged ones, old ones and backups."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from companion.errors import StorageError
from companion.storage import bookmark, database, files, rows
from companion.storage.backups import rotation
from companion.storage.errors import DamagedData, NoGame
from companion.storage.migrations import side_files, unsealed_rows
from companion.storage.migrations.box_encodings import as_utf_8
from companion.storage.migrations.old_games import upgrade_games
from companion.storage.migrations.season_2 import with_reshuffle_rule
from companion.storage.model import Recovery
from companion.storage.recovery import checks
from companion.storage.recovery.reading import Columns, Remains
from companion.storage.recovery.relinking import relink
from companion.storage.rows import DeletedRow, EntryRow, FileRow, GameRow
from companion.storage.store import Store


def rebuild_folder(store: Store, folder: Path, *, is_damaged: bool) -> Recovery:
    """From all that a data folder holds. If it is damaged, its backups fill the gaps."""
    paths = [folder / database.FILE_NAME]
    for backup in rotation.backups(folder) if is_damaged else ():
        paths.append(backup)
        with suppress(StorageError):
            checks.check_file(backup)
            break
    last_known = bookmark.revision(folder) if is_damaged else 0
    return rebuild(store, paths, side_files.read(folder), last_known)


def rebuild(
    store: Store, paths: Sequence[Path], loose_files: Mapping[str, bytes] = {}, last_known: int = 0
) -> Recovery:
    """Into an empty store. Where the files differ, the first is right.

    `last_known` is a revision that the games are known to have reached.
    """
    with ExitStack() as open_files, store.transaction():
        sources = [Remains(path, open_files) for path in paths]
        boxes_in_doubt = _take_files(store, sources, loose_files)
        keys = _take_games(store, sources)
        store.select("CREATE TEMP TABLE heard_of (revision INTEGER PRIMARY KEY, game INTEGER)")
        for source in sources:
            _take_entries(store, source, keys)
        upgrade_games(store)
        shortened, whole = set[int](), set[int]()
        for game_id in keys:
            try:
                (whole if relink(store, game_id) else shortened).add(game_id)
            except (DamagedData, NoGame):
                store.drop(game_id)
        missing = _missing_entries(store)
        shortened |= whole & missing.keys()
        for game_id in shortened:
            rows.put(store.connection, store.game_row(game_id)._replace(damaged=1), clash="REPLACE")
        if game := store.current_game():
            store.carry(game, store.last_entry(game).state)
        return Recovery(
            games=len(whole | shortened),
            shortened=tuple(sorted(shortened)),
            lost=tuple(sorted({*keys, *missing} - whole - shortened)),
            went_back=max([last_known, *missing.values()]) > store.last_revision(),
            boxes_in_doubt=boxes_in_doubt,
        )


def _upgraded(name: str, content: bytes) -> bytes:
    if name.startswith(files.CAMPAIGNS):
        return with_reshuffle_rule(name, content)
    return as_utf_8(content) if name.startswith(files.BOXES) else content


def _take_files(store: Store, sources: Sequence[Remains], loose: Mapping[str, bytes]) -> bool:
    """Returns whether a box or a campaign was lost, or had to come from a later source."""
    taken, in_doubt = set[str](), False
    for source in sources:
        is_first = source is sources[0]
        for name, content in _named(source, loose if is_first else {}):
            is_a_deck = name.startswith((files.BOXES, files.CAMPAIGNS))
            if name in taken:
                continue
            if content is not None and files.makes_sense(name, content):
                store.files.write(name, _upgraded(name, content))
                taken.add(name)
                in_doubt |= is_a_deck and not is_first
            elif is_first:
                in_doubt |= is_a_deck or content is None
    return in_doubt or "files" in sources[0].broken


def _named(source: Remains, loose: Mapping[str, bytes]) -> Iterator[tuple[str, bytes | None]]:
    """Each file's name and content. One that fails its check has neither."""
    yield from loose.items()
    for row in source.rows("files"):
        is_good = len(row) == len(FileRow._fields) and rows.is_intact(row)
        yield (row[1], row[2]) if is_good else ("", None)


def _take_games(store: Store, sources: Sequence[Remains]) -> dict[int, str]:
    """Returns their keys by id."""
    keys: dict[int, str] = {}
    deleted: dict[int, str] = {}
    for source in sources:
        # A game that a newer file holds was put back, whatever this one says of it.
        newer = dict(keys)
        found = (it for table in rows.TABLES[GameRow] for it in source.rows(table))
        for game in _intact(map(unsealed_rows.sealed_game, found), GameRow):
            if game.id not in keys and game.key not in newer.values():
                keys[game.id] = game.key
                rows.put(store.connection, game)
        for gone in _intact(source.rows("deleted"), DeletedRow):
            if gone.game not in newer:
                deleted.setdefault(gone.game, gone.key)
    for game_id, key in deleted.items():
        if keys.get(game_id) == key:
            del keys[game_id]
            store.drop(game_id)
        rows.put(store.connection, DeletedRow(game_id, key))
    return keys


def _take_entries(store: Store, source: Remains, keys: Mapping[int, str]) -> None:
    for row in source.indexed_entries():
        _hear_of(store, row)
    for row in source.rows("entries"):
        _hear_of(store, row)
        if row[1:] and (key := keys.get(row[1])):
            for entry in _intact([unsealed_rows.sealed_entry(row, key)], EntryRow, key):
                rows.put(store.connection, entry, key, clash="IGNORE")


def _intact(found: Iterable[Columns], kind: type[rows.Row], key: str = "") -> Iterator[rows.Row]:
    whole = (row for row in found if len(row) == len(kind._fields) and rows.is_intact(row, key))
    return (kind(*row) for row in whole)


def _hear_of(store: Store, row: Columns) -> None:
    """Notes that there was an entry with the revision and game that this row begins with."""
    if row[1:] and all(type(number) is int and 0 < number < 2**40 for number in row[:2]):
        store.select("INSERT OR IGNORE INTO heard_of VALUES (?, ?)", *row[:2])


def _missing_entries(store: Store) -> dict[int, int]:
    """By game, the last revision that was heard of and not saved."""
    missing = store.select(
        "SELECT game, max(revision) FROM heard_of "
        "WHERE revision NOT IN (SELECT revision FROM entries) "
        "AND game NOT IN (SELECT game FROM deleted EXCEPT SELECT id FROM games) GROUP BY game"
    )
    store.select("DROP TABLE heard_of")
    return dict(missing)
