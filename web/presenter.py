"""A snapshot as JSON, with its narration in words."""

import threading

import msgspec

from companion.live import Snapshot, snapshot_view
from companion.text import Words
from web.narrating import narration_view, text_view

CACHED = 16


class Presenter:
    """Encodes each moment once a language, however many phones are listening."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._encoded: dict[tuple[object, ...], bytes] = {}

    def state_json(self, snapshot: Snapshot, words: Words) -> bytes:
        key = (snapshot.moment, words.language, snapshot.seats)
        with self._lock:
            if key not in self._encoded:
                view = snapshot_view(snapshot)
                view["narration"] = narration_view(snapshot, words)
                view["text"] = text_view(snapshot, words)
                self._encoded[key] = msgspec.json.encode(view)
                if len(self._encoded) > CACHED:
                    del self._encoded[next(iter(self._encoded))]
            return self._encoded[key]
