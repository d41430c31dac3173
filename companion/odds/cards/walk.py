"""The chance that a card comes up, where what is turned changes how many cards follow.

Cards that act alike are one kind, so the deck is a few counts. Every way that they can fall is
followed once, from the end backwards, which gives the chances of all cards together.
"""

from collections.abc import Callable
from functools import cache, cached_property, partial
from itertools import takewhile
from typing import NamedTuple

from companion.odds.budget import Budget
from companion.odds.cards.last_steps import StepsLeft
from companion.odds.cards.moves import Branch, Event, Kind, Last, Moves, Step
from companion.odds.cards.pile_counts import (
    DISCARD,
    HELD,
    TOP,
    Deck,
    Memo,
    PileCounts,
    Relay,
    Values,
    mix,
)

# Each card that is turned for free takes the walk a few calls deeper.
MOST_FREE = 20
# What a turned card does to a figure: where it is, what the card adds, and if later moves add too.
Mark = tuple[int, bool, bool]


class Strain(NamedTuple):
    # Whether the effect that brings an extra card is in force, and whether the strain is gone.
    has_effect: bool
    is_dormant: bool

    @property
    def extends(self) -> bool:
        return self.has_effect and not self.is_dormant


class Walk:
    """`memo(moves, strain)[deck]` gives the figures of every card in that deck."""

    def __init__(self, counts: PileCounts, budget: Budget) -> None:
        self.counts, self._budget = counts, budget
        self._made: list[Memo | StepsLeft] = []
        self.memo, self._steps_left = cache(self._memo), cache(self._last_steps)
        self.marks = cache(self._marks)

    def _marks(self, kind: int, event: Event) -> list[Mark]:
        figures = self.counts.figures
        return [
            (at, event == figure.event, figure.is_mean or event != figure.event)
            for at, figure in enumerate(figures, kind * len(figures))
        ]

    def forget(self) -> None:
        """Empties the memos, which refer to each other and would otherwise wait for a sweep."""
        for memo in self._made:
            memo.clear()

    def _memo(self, moves: Moves, strain: Strain) -> Memo:
        # Nothing before the next step can tell that the effect has begun, and more is shared.
        early = tuple(takewhile(lambda move: isinstance(move, str), moves))
        if "extend" in early:
            rest = (*(move for move in early if move != "extend"), *moves[len(early) :])
            return self.memo(rest, strain._replace(has_effect=True))
        match moves[:1]:
            case (Step(cards=0),):
                return self.memo(moves[1:], strain)
            case ("release",):
                return Relay(partial(self._release, self.memo(moves[1:], strain)), self._budget)
            case ("revive",) if not strain.is_dormant:
                return self.memo(moves[1:], strain)
        self._made.append(memo := Memo(self._first_move(moves, strain), self._budget))
        return memo

    def _last_steps(self, steps: tuple[Step, ...], extends: bool) -> StepsLeft:
        left = StepsLeft(steps, extends, self.counts, self._steps_left, self._budget)
        self._made += left, left.below
        return left

    def _first_move(self, moves: Moves, strain: Strain) -> Callable[[Deck], Values]:
        if not moves:
            return lambda deck: [0.0] * self.counts.start_of(len(deck))
        bottoms = tuple(takewhile(lambda move: move == "bottom", moves))
        if isinstance(branch := moves[-1], Branch) and len(bottoms) == len(moves) - 1:
            # Taken into each way, bottom cards are followed once for all that take as many.
            memos = [self.memo((*bottoms, *way), strain) for way in branch.ways]
            chances = [*branch.ways.values()]
            return lambda deck: mix(chances, [memo[deck] for memo in memos])
        if isinstance(last := moves[-1], Last) and moves[:-1] in ((), ("intensify",)):
            steps = self._steps_left(last.steps, strain.extends)
            return partial(self._last, steps, DISCARD if moves[:-1] else TOP)
        if isinstance(last, Last) and moves[len(bottoms) : -1] == ("epidemic", "intensify"):
            steps = self._steps_left(last.steps, strain.extends)
            one_by_one = _CardDraw(self, moves, strain).work_out
            return partial(steps.after_bottoms, len(bottoms) + 1, one_by_one)
        match moves[0]:
            case "intensify":
                return partial(self._intensify, self.memo(moves[1:], strain))
            case "stack":
                return partial(self._stack, self.memo(moves[1:], strain))
            case "revive":
                return partial(self._revive, moves[1:], strain)
        return _CardDraw(self, moves, strain).work_out

    def _last(self, steps: StepsLeft, top: int, deck: Deck) -> Values:
        """The figures of the last steps, which begin at place `top` of the deck."""
        values, head = steps.over(deck[top:]), self.counts.head
        values[head:head] = [0.0] * self.counts.width * top
        return values

    def _intensify(self, onward: Memo, deck: Deck) -> Values:
        later, start_of = onward[deck[HELD], 0, *deck[DISCARD:]], self.counts.start_of
        return later[: start_of(DISCARD)] + later[start_of(TOP) :]

    def _release(self, onward: Memo, deck: Deck) -> Values:
        later, start_of = onward[0, deck[HELD] + deck[DISCARD], *deck[TOP:]], self.counts.start_of
        discarded = later[start_of(DISCARD) : start_of(TOP)]
        return later[: start_of(HELD)] + discarded + later[start_of(DISCARD) :]

    def _stack(self, onward: Memo, deck: Deck) -> Values:
        counts = self.counts
        pile = sum(
            unit for unit, kind in zip(counts.units, counts.kinds, strict=True) if not kind.is_city
        )
        later = onward[*deck[:TOP], pile, *deck[TOP:]]
        return later[: counts.start_of(TOP)] + later[counts.start_of(TOP + 1) :]

    def _revive(self, rest: Moves, strain: Strain, deck: Deck) -> Values:
        returns = any(self.counts.kinds[kind].revives for kind in self.counts[deck[DISCARD]].kinds)
        return self.memo(rest, strain._replace(is_dormant=not returns))[deck]


class _Outcome(NamedTuple):
    """What follows from turning a card of one kind."""

    onward: Memo
    unit: int
    goes_to: int | None
    is_one_card: bool
    marks: list[Mark]


class _CardDraw:
    """Works out moves of which the first takes a card from the top or the bottom."""

    def __init__(self, walk: Walk, moves: Moves, strain: Strain) -> None:
        self._walk, self._counts, self._moves, self._strain = walk, walk.counts, moves, strain
        self._is_top = isinstance(moves[0], Step)

    def work_out(self, deck: Deck) -> Values:
        for place in range(TOP, len(deck)) if self._is_top else range(len(deck) - 1, DISCARD, -1):
            if deck[place]:
                break
        else:
            return self._after_running_out(deck)
        size, _, kinds, chances = self._counts[deck[place]]
        outcomes, parts, width = self._outcomes, [], self._counts.width
        for kind in kinds:
            onward, unit, goes_to, _, _ = outcomes[kind]
            piles = [*deck]
            piles[place] -= unit
            if goes_to is not None:
                piles[goes_to] += unit
            parts.append(onward[tuple(piles)])
        values = mix(chances, parts)
        # So far as though each card stayed where it lies. One of them is the card that was turned.
        for kind, chance, later in zip(kinds, chances, parts):  # noqa: B905
            _, _, goes_to, is_one_card, marks = outcomes[kind]
            for at, hit, goes_on in marks:
                if is_one_card:
                    values[at] += chance * (hit if goes_on else 1 - later[at])
                else:
                    own = at + place * width
                    again = later[at + goes_to * width] if goes_on and goes_to is not None else 0
                    values[own] += (hit + again - later[own]) / size
        return values

    def _after_running_out(self, deck: Deck) -> Values:
        discarded = (self._counts.kinds[kind] for kind in self._counts[deck[DISCARD]].kinds)
        goes_on = any(kind.is_city and not (kind.is_free and self._is_top) for kind in discarded)
        moves: Moves = ("intensify", *self._moves) if goes_on else self._moves[1:]
        return self._walk.memo(moves, self._strain)[deck]

    @cached_property
    def _outcomes(self) -> list[_Outcome]:
        counts, found = self._counts, []
        for number, kind in enumerate(counts.kinds):
            event, goes_to, moves = self._effect(kind)
            onward, marks = self._walk.memo(moves, self._strain), self._walk.marks(number, event)
            found.append(_Outcome(onward, counts.units[number], goes_to, kind.is_one_card, marks))
        return found

    def _effect(self, kind: Kind) -> tuple[Event, int | None, Moves]:
        """What a card of this kind is turned as, where it goes, and the moves that are left."""
        move, rest = self._moves[0], self._moves[1:]
        if isinstance(move, Step):
            left = (*move.after(kind, self._strain.extends), *rest)
            if kind.takes_bottom:
                steps = tuple(
                    takewhile(lambda later: isinstance(later, Step) and move.has_room, left)
                )
                left = (*steps, "bottom", *left[len(steps) :])
            return "top", None if kind.leaves_game else DISCARD, left
        if not kind.is_city:
            return "bottom", DISCARD, self._moves
        event: Event = "epidemic" if move == "epidemic" else "bottom"
        return event, HELD if move == "hold" else DISCARD, rest
