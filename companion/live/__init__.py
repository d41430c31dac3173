"""The one live game: its writer, dealer, undo, storage and subscribers."""

from companion.live.entry import Entry, GameSummary, Snapshot, Source
from companion.live.errors import NoGame, StaleRevision, StorageError
from companion.live.game import LiveGame
from companion.live.privacy import legal_for
from companion.live.view import snapshot_view, state_view

__all__ = [
    "Entry",
    "GameSummary",
    "LiveGame",
    "NoGame",
    "Snapshot",
    "Source",
    "StaleRevision",
    "StorageError",
    "legal_for",
    "snapshot_view",
    "state_view",
]
