"""A snapshot as JSON, with its narration in words."""

import threading
from functools import partial

import msgspec

from companion.live import Snapshot, privacy, snapshot_view
from companion.narration import on_show
from companion.rules import State
from companion.rules.offers import PLAYS, Groups
from companion.rules.offers.offer import Offers
from companion.storage.model import Recovery
from companion.text import Words
from companion.text.names import worded
from companion.text.storage import recovery_lines
from web.views.narration import narration_view
from web.views.schemas import RecoveryView

CACHED = 16


def recovery_view(words: Words, it: Recovery | None) -> RecoveryView | None:
    if it is None:
        return None
    lines = [words.say("The saved games were damaged."), *recovery_lines(words, it)]
    return RecoveryView(it.kept.name if it.kept else "missing", lines)


class Presenter:
    """Works offers out once a state and encodes once a language, however many phones listen."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._encoded: dict[tuple[object, ...], bytes] = {}
        # By the seats that are in view, the latest state and its offers.
        self._offers: dict[tuple[int, ...], tuple[State, Offers]] = {}

    def state_json(self, snapshot: Snapshot, words: Words) -> bytes:
        key = (snapshot.moment, words.language, snapshot.seats)
        with self._lock:
            if key not in self._encoded:
                view = snapshot_view(snapshot)
                show = on_show(snapshot.narration, snapshot.state, self._offers_for(snapshot))
                view["narration"] = narration_view(snapshot, show, words)
                view["offered"] = self.offered(snapshot, words, PLAYS)
                view["recovery"] = recovery_view(words, snapshot.recovery)
                self._encoded[key] = msgspec.json.encode(view)
                if len(self._encoded) > CACHED:
                    del self._encoded[next(iter(self._encoded))]
            return self._encoded[key]

    def offered(self, snapshot: Snapshot, words: Words, groups: Groups) -> object:
        """These groups of offers, worded and ready to encode."""
        with self._lock:
            offers = self._offers_for(snapshot)
            by_group = {group: offers(group) for group in groups}
        return msgspec.to_builtins(by_group, enc_hook=partial(worded, words, snapshot.state))

    def _offers_for(self, snapshot: Snapshot) -> Offers:
        kept = self._offers.get(snapshot.seats)
        if kept is None or kept[0] != snapshot.state:
            kept = self._offers[snapshot.seats] = snapshot.state, privacy.offers_for(snapshot)
        return kept[1]
