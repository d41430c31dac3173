"""Rewrites the games and entries of formats up to 3 in the present format."""

import zlib
from contextlib import suppress

import msgspec

from companion.storage import rows
from companion.storage.migrations import asked_entries
from companion.storage.packing import pack
from companion.storage.rows import EntryRow, GameCodec, GameRow
from companion.storage.store import Store

LAST_FORMAT = 3
# What reading a row can raise, where no checksum vouched for it.
NONSENSE = (
    msgspec.DecodeError, ValueError, TypeError, LookupError, AttributeError, zlib.error,
    OverflowError, RuntimeError,
)  # fmt: skip


def upgrade_games(store: Store) -> None:
    """Within a transaction. An entry that cannot be read is left out."""
    query = (
        "SELECT id FROM games WHERE format <= ? UNION SELECT game FROM entries WHERE format <= ?"
    )
    for (game_id,) in store.select(query, LAST_FORMAT, LAST_FORMAT):
        [game] = store.select("SELECT * FROM games WHERE id = ?", game_id)
        entries = store.select("SELECT * FROM entries WHERE game = ? ORDER BY revision", game_id)
        store.select("DELETE FROM entries WHERE game = ?", game_id)
        with suppress(*NONSENSE):
            _upgrade(store, GameRow(*game), {row[0]: EntryRow(*row) for row in entries})


def _upgrade(store: Store, game: GameRow, entries: dict[int, EntryRow]) -> None:
    choices = msgspec.json.decode(game.new_game, type=dict)
    choices.pop("questions", None)
    game = game._replace(format=rows.FORMAT, new_game=rows.as_json(choices))
    old, left_at = GameCodec(game, lambda _, base: entries[base]), entries[max(entries)].head
    is_stored = False
    for row in entries.values():
        try:
            if row.format > LAST_FORMAT:
                entry = old.decode(row)
            else:
                entry = asked_entries.upgraded(old.fields(row), old.entry)
                entry = asked_entries.retold(entry) if row.revision == left_at else entry
        except NONSENSE:
            continue
        if not is_stored:
            opening = game.opening or pack(rows.state_json(entry.state))
            rows.put(store.connection, game._replace(opening=opening), clash="REPLACE")
            is_stored = True
        store.insert(entry)
