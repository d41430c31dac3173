"""A snapshot as JSON, with its narration in words."""

import threading
from functools import partial

import msgspec

from companion.live import Snapshot, privacy, snapshot_view
from companion.narration import on_show
from companion.rules.offers import PLAYS, Groups
from companion.storage.model import Recovery
from companion.text import Words
from companion.text.names import worded
from companion.text.storage import recovery_lines
from web.narrating import narration_view
from web.views import RecoveryView

CACHED = 16


def offered(snapshot: Snapshot, words: Words, groups: Groups) -> object:
    offers = {name: privacy.offers_for(snapshot, group) for name, group in groups.items()}
    return msgspec.to_builtins(offers, enc_hook=partial(worded, words, snapshot.state))


def recovery_view(words: Words, it: Recovery | None) -> RecoveryView | None:
    if it is None:
        return None
    lines = [words.say("The saved games were damaged."), *recovery_lines(words, it)]
    return RecoveryView(it.kept.name if it.kept else "missing", lines)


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
                show = on_show(snapshot.narration, snapshot.state)
                view["narration"] = narration_view(snapshot, show, words)
                view["offered"] = offered(snapshot, words, PLAYS)
                view["recovery"] = recovery_view(words, snapshot.recovery)
                self._encoded[key] = msgspec.json.encode(view)
                if len(self._encoded) > CACHED:
                    del self._encoded[next(iter(self._encoded))]
            return self._encoded[key]
