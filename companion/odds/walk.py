"""The chance that a card comes up, where what is turned changes how many cards follow.

Cards that act alike are one kind, so the deck is a few counts. Every way that they can fall is
followed once, from the end backwards, which gives the chances of all cards together.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from math import comb
from typing import Literal, NamedTuple

from companion.odds.budget import Budget

Event = Literal["top", "epidemic", "bottom"]
# How many cards of each kind a pile holds.
Pile = tuple[int, ...]
# By slot, then kind, then figure. Each is for one card that lies there, except those of `ANY`.
Values = list[float]
ANY, HELD, DISCARD, TOP = range(4)
# What one step costs, of the budget.
STEPS_A_MOVE = 20
# The most that can be taken from the bottom with no epidemic between.
MOST_EXTRA = 14
# Each card that is turned for free takes the walk a few calls deeper.
MOST_FREE = 20


class Figure(NamedTuple):
    events: tuple[Event, ...]
    # How often on average, rather than whether at all.
    is_mean: bool = False


class Kind(NamedTuple):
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


class Deck(NamedTuple):
    # Top first. An empty one keeps its place.
    piles: tuple[Pile, ...]
    discard: Pile
    held: int | None
    # Whether the effect that brings an extra card is in force, and whether the strain is gone.
    extends: bool
    is_dormant: bool


class Step(NamedTuple):
    cards: int
    may_extend: bool = True
    after_free: bool = False


class Branch:
    """Goes on in one of several ways, each with its chance. It equals only itself."""

    def __init__(
        self, ways: "Callable[[], Iterable[tuple[float, Moves]]]", calm: tuple[Step, ...] | None
    ) -> None:
        self._ways = ways
        # The infect steps that are left, if no epidemic is.
        self.calm = calm

    @cached_property
    def ways(self) -> "dict[Moves, float]":
        merged: dict[Moves, float] = defaultdict(float)
        for chance, moves in self._ways():
            merged[moves] += chance
        return merged


Simple = Literal["epidemic", "bottom", "hold", "release", "intensify", "extend", "revive", "stack"]
Moves = tuple[Simple | Step | Branch, ...]


class Walk:
    def __init__(
        self, kinds: tuple[Kind, ...], figures: tuple[Figure, ...], budget: Budget
    ) -> None:
        self._kinds, self._figures, self._budget = kinds, figures, budget
        self._width = len(kinds) * len(figures)
        self._empty = (0,) * len(kinds)
        self._watches_bottom = any("bottom" in it.events for it in figures)
        self._calm = cache(_calm)
        self._after_card = cache(_after_card)
        self._fixed_draws = cache(self._draw_fixed)
        self._known: dict[tuple[Moves, Deck, bool], Values] = {}

    def figures(self, values: Values, slot: int, kind: int) -> Values:
        start = slot * self._width + kind * len(self._figures)
        return values[start : start + len(self._figures)]

    def mix(self, parts: Iterable[tuple[float, Values]]) -> Values:
        (chance, first), *others = parts
        if len(others) == 1:
            share, second = others[0]
            return [chance * a + share * b for a, b in zip(first, second, strict=True)]
        total = [chance * it for it in first] if others else first
        for chance, values in others:
            total = [sum_ + chance * it for sum_, it in zip(total, values, strict=True)]
        return total

    def values(self, moves: Moves, deck: Deck, top_only: bool = False) -> Values:
        if not moves:
            return [0.0] * self._width * (TOP + len(deck.piles))
        if (known := self._known.get(key := (moves, deck, top_only))) is None:
            self._budget.spend(STEPS_A_MOVE)
            calm = None if top_only or self._watches_bottom else self._calm(moves)
            if (
                calm is not None
                and sum(map(sum, deck.piles)) > self._reach(calm, deck) + MOST_EXTRA
            ):
                known = self._top_only(calm, deck)
            else:
                known = self._move(moves[0], moves[1:], deck, top_only)
            self._known[key] = known
        return known

    def _move(
        self, move: Simple | Step | Branch, rest: Moves, deck: Deck, top_only: bool
    ) -> Values:
        match move:
            case Step(cards=0):
                return self.values(rest, deck, top_only)
            case Step() | "epidemic" | "bottom" | "hold":
                return self._turn(move, rest, deck, top_only)
            case Branch():
                return self.mix([(p, self.values(it, deck)) for it, p in move.ways.items()])
            case "intensify":
                return self._intensify(rest, deck)
            case "extend":
                return self.values(rest, deck._replace(extends=True))
            case "revive":
                kinds = zip(self._kinds, deck.discard, strict=True)
                returns = any(kind.revives and count for kind, count in kinds)
                return self.values(rest, deck._replace(is_dormant=deck.is_dormant and not returns))
            case "release" if deck.held is not None:
                discard = _with(deck.discard, deck.held, 1)
                later = self.values(rest, deck._replace(discard=discard, held=None))
                own = self._slots(later, DISCARD, TOP)
                return [*self._slots(later, ANY, HELD), *own, *later[DISCARD * self._width :]]
            case "stack":
                pile = tuple(int(not it.is_city) for it in self._kinds)
                later = self.values(rest, deck._replace(piles=(pile, *deck.piles)))
                return self._slots(later, ANY, TOP) + later[(TOP + 1) * self._width :]
        return self.values(rest, deck)

    def _slots(self, values: Values, first: int, end: int) -> Values:
        return values[first * self._width : end * self._width]

    def _intensify(self, rest: Moves, deck: Deck) -> Values:
        piles = (deck.discard, *deck.piles)
        later = self.values(rest, deck._replace(piles=piles, discard=self._empty))
        return self._slots(later, ANY, DISCARD) + later[TOP * self._width :]

    def _turn(self, move: Simple | Step, rest: Moves, deck: Deck, top_only: bool) -> Values:
        filled = [at for at, pile in enumerate(deck.piles) if any(pile)]
        if not filled:
            kinds = zip(self._kinds, deck.discard, strict=True)
            ends = (it for it, count in kinds if count and it.is_city)
            goes_on = any(not (it.is_free and isinstance(move, Step)) for it in ends)
            return self._intensify((move, *rest), deck) if goes_on else self.values(rest, deck)
        at = filled[0 if isinstance(move, Step) else -1]
        pile, size = deck.piles[at], sum(deck.piles[at])
        return self.mix(
            (count / size, self._one(move, rest, deck, top_only, at, kind))
            for kind, count in enumerate(pile)
            if count
        )

    def _one(
        self, move: Simple | Step, rest: Moves, deck: Deck, top_only: bool, at: int, kind: int
    ) -> Values:
        """A card of this kind comes from the pile `at`."""
        acts, pile = self._kinds[kind], deck.piles[at]
        event: Event = "epidemic" if move == "epidemic" and acts.is_city else "bottom"
        goes_to: int | None = HELD if move == "hold" and acts.is_city else DISCARD
        if isinstance(move, Step):
            extends = deck.extends and not deck.is_dormant
            event, moves = "top", (*self._after_card(move, acts, extends, top_only), *rest)
            goes_to = None if top_only or acts.leaves_game else DISCARD
        else:
            moves = rest if acts.is_city else (move, *rest)
        later = Deck(
            (*deck.piles[:at], _with(pile, kind, -1), *deck.piles[at + 1 :]),
            _with(deck.discard, kind, 1) if goes_to == DISCARD else deck.discard,
            kind if goes_to == HELD else deck.held,
            deck.extends,
            deck.is_dormant,
        )
        values = self.values(moves, later, top_only).copy()
        for index, figure in enumerate(self._figures, kind * len(self._figures)):
            own, hit = (TOP + at) * self._width + index, event in figure.events
            again = values[goes_to * self._width + index] if goes_to else 0.0
            is_settled = hit and not figure.is_mean
            values[own] += ((1.0 if is_settled else hit + again) - values[own]) / pile[kind]
            values[index] = 1.0 if is_settled else values[index] + hit
        return values

    def _top_only(self, steps: tuple[Step, ...], deck: Deck) -> Values:
        """With no shuffle to come, the discards and the bottom no longer matter."""
        piles, wanted = [], self._reach(steps, deck)
        for pile in deck.piles:
            if wanted > 0:
                piles.append(pile)
                wanted -= sum(pile)
        extends = deck.extends and not deck.is_dormant
        if extends or any(it.is_free for it in self._kinds):
            top = self.values(steps, Deck(tuple(piles), self._empty, None, extends, False), True)
        else:
            top = self._fixed_draws(tuple(piles), sum(it.cards for it in steps))
        return top + [0.0] * self._width * (len(deck.piles) - len(piles))

    def _reach(self, steps: tuple[Step, ...], deck: Deck) -> int:
        """The most cards that these steps can turn."""
        free = sum(
            pile[at] for at, it in enumerate(self._kinds) if it.is_free for pile in deck.piles
        )
        return sum(it.cards + 1 for it in steps) + free

    def _draw_fixed(self, piles: tuple[Pile, ...], cards: int) -> Values:
        hits = ["top" in it.events for it in self._figures]
        missed, slots = [1.0] * len(self._kinds), []
        for pile in piles:
            size = sum(pile)
            taken, cards = min(cards, size), max(cards - size, 0)
            slots += [hit * taken / (size or 1) for hit in hits] * len(self._kinds)
            for kind, count in enumerate(pile):
                missed[kind] *= comb(size - count, taken) / comb(size, taken)
        whole = [hit * (1 - it) for it in missed for hit in hits]
        return whole + [0.0] * self._width * (TOP - HELD) + slots


def _after_card(step: Step, kind: Kind, extends: bool, top_only: bool) -> Moves:
    brings = kind.extends or (kind.extends_after_free and step.after_free)
    extra = brings and step.may_extend and extends
    converts = kind.is_free and not kind.is_city
    left = Step(step.cards - (not kind.is_free) + extra, step.may_extend and not extra, converts)
    then: Moves = (left,) if left.cards else ()
    return ("bottom", *then) if kind.takes_bottom and not top_only else then


def _calm(moves: Moves) -> tuple[Step, ...] | None:
    """The infect steps among these moves, if nothing else can change what comes from the top."""
    steps: list[Step] = []
    for move in moves:
        if isinstance(move, Step):
            steps.append(move)
        elif isinstance(move, Branch) and move.calm is not None:
            steps += move.calm
        elif move not in ("bottom", "hold", "release"):
            return None
    return tuple(steps)


def _with(pile: Pile, kind: int, more: int) -> Pile:
    return (*pile[:kind], pile[kind] + more, *pile[kind + 1 :])
