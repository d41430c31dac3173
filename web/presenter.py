"""A snapshot as JSON, with the sentences that a page shows."""

import threading

import msgspec

from companion.live import Snapshot, snapshot_view
from companion.text import Words, between_turns, instruction, play_text, seat_name, undo_text

CACHED = 8


class Presenter:
    """Encodes each revision once a language, however many phones are listening."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._encoded: dict[tuple[int, str], bytes] = {}

    def state_json(self, snapshot: Snapshot, words: Words) -> bytes:
        key = (snapshot.revision, words.language)
        with self._lock:
            if key not in self._encoded:
                view = snapshot_view(snapshot) | {"text": _text(snapshot, words)}
                self._encoded[key] = msgspec.json.encode(view)
                if len(self._encoded) > CACHED:
                    del self._encoded[next(iter(self._encoded))]
            return self._encoded[key]


def _text(snapshot: Snapshot, words: Words) -> dict[str, object]:
    state, undone = snapshot.state, snapshot.undone
    return {
        "instruction": instruction(words, state),
        "between_turns": between_turns(words, state),
        "latest": play_text(words, state, snapshot.latest.effects),
        "seats": [seat_name(words, state, seat) for seat in range(len(state.players))],
        "undo": undo_text(words, state, snapshot.latest.effects) if snapshot.can_undo else None,
        "undone": undo_text(words, state, undone.effects) if undone else None,
    }
