"""The one live game: its writer, dealer, undo, storage and subscribers."""

from companion.errors import StorageError
from companion.live.game import LiveGame
from companion.live.privacy import legal_for
from companion.live.snapshot import Snapshot
from companion.live.view import snapshot_view, state_view
from companion.live.writer import StaleRevision
from companion.storage.errors import NoGame
from companion.storage.model import Entry, GameSummary, Source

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
