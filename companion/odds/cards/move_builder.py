"""Turns the player cards that can come into the moves that they make on the infection deck."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, partial
from itertools import product, takewhile
from typing import NamedTuple

from companion.odds.cards.moves import Branch, Last, Move, Moves, Step
from companion.odds.situation import Schedules, Turn
from companion.rules import State
from companion.rules.content import DRAWN, kinds
from companion.rules.content.kinds import Changes, EventDef
from companion.rules.flow import coming_cards
from companion.rules.flow.coming_cards import Acting
from companion.rules.flow.next_card import out_of_player_cards, setup_is_drawn
from companion.rules.flow.player_cards import epidemics_to_come, to_come
from companion.rules.model import steps
from companion.rules.model.box import CARDS_A_TURN
from companion.values import replace

# Each card that may yet come, as the moves that it makes.
Cards = tuple[Moves, ...]


class Draw(NamedTuple):
    """A turn's player cards, of which only the epidemics are settled."""

    number: int
    epidemics: int
    epidemics_before: int


Script = tuple[Move | Draw, ...]


class Unseen(NamedTuple):
    """The other player cards that act, as far as the infection deck can tell them apart."""

    from_piles: Cards
    shuffled_in: Cards
    pile_cards_seen: int | None


class MoveBuilder:
    def __init__(self, state: State, *, watches_bottom: bool) -> None:
        self._state, self._now = state, coming_cards.deck_of(state)
        self._watches_bottom = watches_bottom
        # Equal branches must be one, for a walk to follow them once.
        self._moves, self._acting = cache(self._as_moves), cache(self._acting_cards)
        self.has_effect = Changes.of(state.lasting).extra_card
        self._queued: Moves = tuple(move for step in state.queue for move in self._step(step))
        self._queued += ("intensify",) if state.phase == "intensify" else ()
        table, acting = state.table, to_come(state)
        self._unseen = Unseen(
            tuple(sorted(self._card(card) for card in acting if card in table.one_a_pile)),
            tuple(sorted(self._card(card) for card in acting if card in table.shuffled_in)),
            self._now.pile_cards_seen,
        )

    def by_effect(self, schedules: Schedules) -> dict[bool, dict[Moves, float]]:
        """Each sequence of moves with its chance, by whether an extra card can come in it."""
        state, found = (
            self._state,
            defaultdict[bool, dict[Moves, float]](lambda: defaultdict(float)),
        )
        dealt = [self._card(DRAWN[card]) for card in state.dealt_epidemics]
        unseen = tuple(sorted(map(self._card, epidemics_to_come(state))))
        for turns, chance in schedules.items():
            known = dealt[: turns[0].epidemics]
            for share, named, _ in _picks(
                unseen, sum(turn.epidemics for turn in turns) - len(known)
            ):
                script = (*self._queued, *self._turns(turns, iter((*known, *named))))
                extends = self.has_effect or "extend" in script
                moves = self._moves(self._shortened(script, extends), self._unseen)
                found[extends][moves] += float(chance) * share
        return found

    def _turns(self, turns: tuple[Turn, ...], epidemics: Iterator[Moves]) -> Iterator[Move | Draw]:
        state, seen = self._state, self._state.epidemics
        for number, turn in enumerate(turns):
            yield Draw(number, turn.epidemics, seen)
            seen += turn.epidemics
            for _ in range(turn.epidemics):
                yield from ("epidemic", *next(epidemics, ()), "intensify")
            if number or not state.step_has_begun:
                yield Step(turn.cards, may_extend=bool(number) or state.phase != "setup")
            else:
                yield Step(
                    turn.cards, not state.extra_card, state.converts_the_next(state.step[-1])
                )
            stacks = number == 0 and state.phase == "setup" and not setup_is_drawn(state)
            if stacks and state.table.fifth and state.table.fifth.card.on_top:
                yield "stack"

    def _shortened(self, script: Script, extends: bool) -> Script:
        """The script with the steps between two shuffles first, wherever the deck has room.

        While the top and the bottom of the deck cannot meet, their order does not matter. So the
        steps are followed once for all player cards.
        """
        deck, done, rest = (
            self._state.infection,
            script[: len(self._queued)],
            script[len(self._queued) :],
        )
        cards = deck.size + len(deck.discard) * ("intensify" in done)
        while rest:
            stretch = tuple(takewhile(lambda move: move != "epidemic", rest))
            ending = rest[len(stretch) : rest.index("intensify") + 1] if stretch != rest else ()
            rest = rest[len(stretch) + len(ending) :]
            if self._has_room(stretch, cards, extends):
                stretch = self._steps_first(stretch, is_last=not ending)
            done, cards = (*done, *stretch, *ending), deck.size + len(deck.discard)
        return done

    def _has_room(self, stretch: Script, cards: int, extends: bool) -> bool:
        """Whether a deck of so many cards is sure to outlast these moves."""
        state, deck = self._state, self._state.infection
        acting = (self._queued, *self._unseen.from_piles, *self._unseen.shuffled_in)
        # Each of these can be passed over, be turned for free or bring another card.
        odd = sum(
            state.box.is_challenge_card(card) or card in state.box.free_cards
            for card in (*deck.within_top(deck.size), *deck.discard)
        )
        turned = sum(step.cards + extends for step in stretch if isinstance(step, Step))
        return cards > turned + odd + sum(map(len, acting))

    def _steps_first(self, stretch: Script, *, is_last: bool) -> Script:
        top = [move for move in stretch if not isinstance(move, Draw)]
        if is_last and not self._watches_bottom:
            last = [*takewhile(lambda move: isinstance(move, Step), reversed(top))][::-1]
            left = tuple(step for step in last if isinstance(step, Step) and step.cards)
            return (*top[: len(top) - len(last)], Last(left))
        if any("hold" in card for card in self._unseen.from_piles + self._unseen.shuffled_in):
            # Which card is held depends on how many were taken before it.
            return stretch
        top = [move._replace(has_room=True) if isinstance(move, Step) else move for move in top]
        return (*top, *(move for move in stretch if isinstance(move, Draw)))

    def _as_moves(self, script: Script, unseen: Unseen) -> Moves:
        settled = tuple(move for move in script if not isinstance(move, Draw))
        if settled == script or not any((*unseen.from_piles, *unseen.shuffled_in)):
            return settled
        at = next(at for at, move in enumerate(script) if isinstance(move, Draw))
        if at:
            return (*settled[:at], *self._moves(script[at:], unseen))
        return (Branch(partial(self._ways, script, unseen)),)

    def _ways(self, script: Script, unseen: Unseen) -> Iterator[tuple[float, Moves]]:
        """Each sequence of moves that the script's first draws can give, with its chance."""
        ways: dict[tuple[Moves, Unseen], float] = {((), unseen): 1.0}
        while script and isinstance(draw := script[0], Draw):
            before, ways, script = ways, defaultdict(float), script[1:]
            for (moves, left), chance in before.items():
                for share, more, later in self._acting(draw, left):
                    ways[(*moves, *more), later] += chance * share
        for (moves, left), chance in ways.items():
            yield chance, (*moves, *self._moves(script, left))

    def _acting_cards(self, draw: Draw, unseen: Unseen) -> list[tuple[float, Moves, Unseen]]:
        piles, has_drawn = self._now.piles, self._state.phase != "turn"
        piles = replace(piles, drawn=piles.drawn + CARDS_A_TURN * (draw.number - has_drawn))
        deck = coming_cards.Deck(
            piles, draw.epidemics_before, unseen.pile_cards_seen, len(unseen.shuffled_in)
        )
        chances = self._chances(draw, deck) if unseen.from_piles or unseen.shuffled_in else {}
        held = {acting: p for acting, p in chances.items() if acting.epidemics == draw.epidemics}
        held = held or {Acting(epidemics=draw.epidemics): Fraction(1)}
        total, found = sum(held.values()), []
        for acting, chance in held.items():
            seen = coming_cards.after(deck, acting).pile_cards_seen
            for (p, first, from_piles), (q, second, shuffled_in) in product(
                _picks(unseen.from_piles, acting.from_piles),
                _picks(unseen.shuffled_in, acting.shuffled_in),
            ):
                moves = tuple(move for card in (*first, *second) for move in card)
                # One that takes no card is as good as a city from here on.
                later = Unseen(from_piles, tuple(filter(None, shuffled_in)), seen)
                found.append((float(chance / total) * p * q, moves, later))
        return found

    def _chances(self, draw: Draw, deck: coming_cards.Deck) -> coming_cards.Chances:
        state = self._state
        if state.outcome:
            return {}
        if draw.number == 0 and (state.phase != "turn" or out_of_player_cards(state)):
            is_open = state.phase in ("infect", "intensify") and not state.step_has_begun
            return coming_cards.rest_of_draw(state) if is_open else {}
        return coming_cards.next_two(deck)

    def _step(self, step: steps.Step) -> Moves:
        match step:
            case steps.TurnBottom():
                return (
                    "hold"
                    if step.held_for
                    else "epidemic"
                    if step.kind == "epidemic"
                    else "bottom",
                )
            case steps.Resolve(card):
                return self._card(DRAWN[card])
            case steps.PickDrawn(cards):
                return tuple(move for card in cards for move in self._card(DRAWN[card]))
        return ()

    def _card(self, card: EventDef) -> Moves:
        state = self._state
        moves: Moves = ("release",) if card in state.table.one_a_pile else ()
        match card.does:
            case kinds.InfectBottom(counts, colour) if (
                state.cures.get(colour or "") != "eradicated"
            ):
                bottom: Moves = ("bottom",)
                return moves + bottom * len(counts)
            case kinds.HoldBottom():
                return (*moves, "hold")
            case kinds.Begin(lasting) if lasting.changes.extra_card:
                return (*moves, "extend")
            case kinds.Resurface() if "eradicated" in state.cures.values():
                return (*moves, "revive")
        return moves


def _picks(cards: Cards, count: int) -> list[tuple[float, Cards, Cards]]:
    """Each way to draw `count` cards in order: its chance, the cards drawn and those left."""
    if not (count and cards):
        return [(1.0, (), cards)]
    ways = []
    for card, copies in Counter(cards).items():
        at = cards.index(card)
        for chance, later, rest in _picks(cards[:at] + cards[at + 1 :], count - 1):
            ways.append((chance * copies / len(cards), (card, *later), rest))
    return ways
