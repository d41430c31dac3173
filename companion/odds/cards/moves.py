"""The moves that a `Walk` makes on the infection deck, and the kinds of card that it holds."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Literal, NamedTuple

Event = Literal["top", "epidemic", "bottom"]


class Figure(NamedTuple):
    event: Event
    # How often on average, rather than whether at all.
    is_mean: bool = False


TURNED = Figure("top")


class Kind(NamedTuple):
    """Cards that act alike."""

    # They are the copies of one card, and have one set of figures between them.
    is_one_card: bool = False
    # It brings on the extra card: always, or only straight after a free one.
    extends: bool = False
    extends_after_free: bool = False
    # False for a challenge's card, which the bottom passes over.
    is_city: bool = True
    takes_bottom: bool = False
    is_free: bool = False
    leaves_game: bool = False
    # In the discards, it lets an eradicated strain return.
    revives: bool = False


class Step(NamedTuple):
    cards: int
    may_extend: bool = True
    after_free: bool = False
    # The deck cannot run out, so what its cards take from the bottom can wait for later steps.
    has_room: bool = False

    def after(self, kind: Kind, extends: bool) -> "tuple[Step, ...]":
        """The rest of the step after one card, if any. `extends` allows an extra card."""
        brings = kind.extends or (kind.extends_after_free and self.after_free)
        extra = brings and self.may_extend and extends
        cards, may_extend = self.cards - (not kind.is_free) + extra, self.may_extend and not extra
        converts = kind.is_free and not kind.is_city
        return (Step(cards, may_extend, converts, self.has_room),) if cards else ()


class Last(NamedTuple):
    """Steps after which no shuffle can come, where `TURNED` is the only figure."""

    steps: tuple[Step, ...]


class Branch:
    """A random choice between sequences of moves. It equals only itself."""

    def __init__(self, ways: "Callable[[], Iterable[tuple[float, Moves]]]") -> None:
        self._ways = ways

    @cached_property
    def ways(self) -> "dict[Moves, float]":
        merged: dict[Moves, float] = defaultdict(float)
        for chance, moves in self._ways():
            merged[moves] += chance
        return merged


Simple = Literal["epidemic", "bottom", "hold", "release", "intensify", "extend", "revive", "stack"]
Move = Simple | Step | Last | Branch
Moves = tuple[Move, ...]
