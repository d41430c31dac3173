"""A snapshot as JSON, with the sentences that a page shows."""

import threading

import msgspec

from companion.live import Snapshot, snapshot_view
from companion.rules import effects
from companion.text import (
    Instruction,
    Words,
    between_turns,
    instruction,
    play_text,
    seat_name,
    undo_text,
)

CACHED = 16
NOES = (effects.NoOutbreak, effects.SupplyHeld)
NEW_INSTRUCTIONS = (
    effects.CardDrawn,
    effects.BottomDrawn,
    effects.EpidemicStruck,
    effects.BrokeOut,
    *NOES,
)


class Presenter:
    """Encodes each revision once a language, however many phones are listening."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._encoded: dict[tuple[int, str, tuple[int, ...]], bytes] = {}

    def state_json(self, snapshot: Snapshot, words: Words) -> bytes:
        key = (snapshot.revision, words.language, snapshot.seats)
        with self._lock:
            if key not in self._encoded:
                view = snapshot_view(snapshot)
                view["text"] = _text(snapshot, words)
                self._encoded[key] = msgspec.json.encode(view)
                if len(self._encoded) > CACHED:
                    del self._encoded[next(iter(self._encoded))]
            return self._encoded[key]


def _text(snapshot: Snapshot, words: Words) -> dict[str, object]:
    state, undone = snapshot.state, snapshot.undone
    return {
        "instruction": _instruction(snapshot, words),
        "repeated": _is_repeated(snapshot),
        "echo": _echo(snapshot, words),
        "counted": _counted(snapshot, words),
        "between_turns": between_turns(words, state),
        "latest": play_text(words, state, snapshot.latest.effects),
        "seats": [seat_name(words, state, seat) for seat in range(len(state.players))],
        "undo": undo_text(words, state, snapshot.latest.effects) if snapshot.can_undo else None,
        "undone": undo_text(words, state, undone.effects) if undone else None,
    }


def _instruction(snapshot: Snapshot, words: Words) -> Instruction:
    # A quiet night leaves no card in the state, yet it too must stand between two turns.
    if _just_happened(snapshot, effects.NightWasQuiet):
        return Instruction(
            kind="pause",
            heading=words.say("Infect"),
            title=words.say("One Quiet Night"),
            steps=(words.say("Nothing is infected"),),
        )
    return instruction(words, snapshot.state)


def _is_repeated(snapshot: Snapshot) -> bool:
    """Whether the card's cubes were announced before, as they were after a cure or an undo."""
    return snapshot.state.card is not None and not _just_happened(snapshot, *NEW_INSTRUCTIONS)


def _echo(snapshot: Snapshot, words: Words) -> str:
    """The no that came with this card."""
    if not _just_happened(snapshot, effects.CardDrawn):
        return ""
    noes = [effect for effect in snapshot.latest.effects if isinstance(effect, NOES)]
    return play_text(words, snapshot.state, noes)


def _counted(snapshot: Snapshot, words: Words) -> str:
    """An outbreak counted by hand leaves the instruction as it was, so it needs a line."""
    if snapshot.state.outcome or not _just_happened(snapshot, effects.OutbreakCounted):
        return ""
    return words.say(
        "Outbreak {number}. Tap again for each link of a chain.", number=snapshot.state.outbreaks
    )


def _just_happened(snapshot: Snapshot, *kinds: type) -> bool:
    played = snapshot.kind in ("play", "redo")
    return played and any(isinstance(effect, kinds) for effect in snapshot.latest.effects)
