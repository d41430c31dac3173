"""Rows of formats 1 and 2, which have no checksum, in today's columns. Others pass unchanged."""

import hashlib
from contextlib import suppress
from typing import Any

import msgspec

from companion.rules import Box
from companion.storage.migrations.old_games import NONSENSE
from companion.storage.packing import pack
from companion.storage.rows import EntryRow, GameRow, sealed

GAME_COLUMNS, ENTRY_COLUMNS = 6, 13


def sealed_game(row: tuple[Any, ...]) -> tuple[Any, ...]:
    """It has no opening yet: `upgrade_games` gives it one."""
    if len(row) == GAME_COLUMNS:
        game_id, _, box, new_game, secret, claims = row
        with suppress(*NONSENSE):
            if (read := msgspec.json.decode(box, type=Box)).holds_together:
                # The same in every copy of the file.
                key = hashlib.sha256(secret + f"{game_id} {read.id}".encode()).hexdigest()[:16]
                packed = pack(box.encode())
                return sealed(GameRow(game_id, 1, key, packed, new_game, secret, claims, b"", 0))
    return row


def sealed_entry(row: tuple[Any, ...], key: str) -> tuple[Any, ...]:
    if len(row) == ENTRY_COLUMNS:
        with suppress(*NONSENSE):
            entry = EntryRow._make((*row[:-1], pack(row[-1].encode()), None, 0, None, 0))
            return sealed(entry._replace(format=1), key)
    return row
