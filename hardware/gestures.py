"""Turns a switch's edges into presses: debounce, hold and repeat. Pure; times are handed in."""

from dataclasses import dataclass

from hardware.boards import Board
from hardware.keys import Key

SETTLE = 0.02  # A switch counts as closed at once, and as open only after this long.
HOLD = 0.7
REPEAT_AFTER = 0.4
REPEAT_EVERY = 0.12
REPEAT_LIMIT = 10.0  # Enough for the longest list; a jammed stick then falls silent.
STUCK = 3.0  # A switch closed for longer than this no longer says anything about its neighbours.


@dataclass(frozen=True)
class Edge:
    switch: Key
    closed: bool
    at: float


@dataclass(frozen=True)
class Press:
    key: Key
    at: float  # When the switch closed, or when a repeat fell due.


@dataclass
class _Closure:
    """One switch, from its first contact until it has settled open."""

    began: float
    due: float | None = None  # The hold, or the next repeat.
    opened: float | None = None
    on_release: bool = False

    @property
    def deadline(self) -> float | None:
        return self.due if self.opened is None else self.opened + SETTLE

    def cancel(self) -> None:
        self.due, self.on_release = None, False


class Gestures:
    def __init__(self, board: Board) -> None:
        self._closures: dict[Key, _Closure] = {}
        # Pushing a stick in often tilts it too, so these yield to Outbreak.
        self._tilts: set[Key] = {"up", "down", "menu"}
        if board.undo_on_stick:
            self._tilts.add("undo")

    @property
    def deadline(self) -> float | None:
        """When advance next has something to do."""
        deadlines = (closure.deadline for closure in self._closures.values())
        return min((at for at in deadlines if at is not None), default=None)

    def feed(self, edge: Edge) -> list[Press]:
        presses = self.advance(edge.at)
        closure = self._closures.get(edge.switch)
        if closure is None:
            if edge.closed:
                presses += self._close(edge.switch, edge.at)
        elif edge.closed:
            closure.opened = None
        elif closure.opened is None:
            closure.opened = edge.at
        return presses

    def advance(self, now: float) -> list[Press]:
        """The presses that the passing of time completes."""
        presses = []
        for switch, closure in list(self._closures.items()):
            if closure.deadline is None or now < closure.deadline:
                continue
            if closure.opened is not None:
                del self._closures[switch]
                if closure.on_release and closure.opened - closure.began < STUCK:
                    presses.append(Press(switch, closure.began))
            elif switch == "outbreak":
                closure.cancel()
                presses.append(Press("menu", closure.began))
            elif now - closure.began < REPEAT_LIMIT:
                # Counted from now, so that a late caller gets one repeat and not a burst.
                closure.due = now + REPEAT_EVERY
                presses.append(Press(switch, now))
            else:
                closure.cancel()
        return presses

    def cancel(self) -> None:
        """The switches that are down now do nothing more until they are pressed afresh."""
        for closure in self._closures.values():
            closure.cancel()

    def _close(self, switch: Key, at: float) -> list[Press]:
        closure = self._closures[switch] = _Closure(began=at)
        if switch == "outbreak":
            closure.due, closure.on_release = at + HOLD, True
            for tilt in self._tilts & self._closures.keys():
                self._closures[tilt].cancel()
            return []
        if switch in self._tilts:
            centre = self._closures.get("outbreak")
            if centre is not None and at - centre.began < STUCK:
                return []
            if switch in ("undo", "menu"):
                closure.on_release = True
                return []
            closure.due = at + REPEAT_AFTER
        return [Press(switch, at)]
