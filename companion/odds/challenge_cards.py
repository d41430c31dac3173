"""Card chances with a challenge or free cards: the game in a walk's terms, and back."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cache, partial
from itertools import product
from typing import NamedTuple

from companion.odds import walk
from companion.odds.budget import Budget, TooLarge
from companion.odds.cards import Schedules
from companion.odds.situation import Turn
from companion.odds.walk import Branch, Figure, Kind, Moves, Step, Values, Walk
from companion.rules import State
from companion.rules.content import DRAWN, kinds
from companion.rules.content.kinds import Changes, EventDef
from companion.rules.flow import coming_cards
from companion.rules.flow.choices import strain_colours
from companion.rules.flow.coming_cards import Acting
from companion.rules.flow.infection_cards import live_fifth
from companion.rules.flow.next_card import out_of_player_cards, setup_is_drawn
from companion.rules.flow.player_cards import epidemics_to_come, to_come
from companion.rules.model import steps
from companion.rules.model.box import CARDS_A_TURN
from companion.values import replace

# Sums of chances are rounded on the way, and a certainty must come out as one.
DIGITS = 12
# Each card that may yet come, as the moves that it makes.
Cards = tuple[Moves, ...]
Ways = Iterable[tuple[float, Moves]]


class Unseen(NamedTuple):
    """The player cards that act, as far as the infection deck can tell them apart."""

    from_piles: Cards
    shuffled_in: Cards
    epidemics: Cards
    pile_cards_seen: int | None
    epidemics_seen: int


def changes_the_draws(state: State) -> bool:
    table = state.table
    return bool(table.has_strain or table.fifth or table.one_a_pile or free_cards(state))


def free_cards(state: State) -> int:
    """The box's own that can still come."""
    deck, free = state.infection, state.box.free_cards
    return sum(it in free for it in (*deck.within_top(deck.size), *deck.discard)) if free else 0


def card_figures(
    state: State, schedules: Schedules, figures: tuple[Figure, ...], budget: Budget
) -> dict[str, Values]:
    """By card. Until the strain is known, each colour is taken to be as likely as another."""
    if free_cards(state) > walk.MOST_FREE:
        raise TooLarge
    plan = _Plan(state)
    moves = plan.moves(schedules)
    epidemics = max(sum(turn.epidemics for turn in turns) for turns in schedules)
    pending = plan.unseen.epidemics if epidemics else ()
    known = (*plan.queued, *(it for card in plan.dealt for it in card))
    may_extend = plan.extends or ("extend",) in pending or "extend" in known
    strains: list[str | None] = [None]
    if may_extend:
        strains = [state.strain] if state.strain else [*strain_colours(state)]
    each = [_by_card(state, it, plan.extends, moves, figures, budget) for it in strains]
    return {
        card: [
            round(sum(it) / len(each), DIGITS)
            for it in zip(*(one[card] for one in each), strict=True)
        ]
        for card in each[0]
    }


def _by_card(
    state: State,
    strain: str | None,
    extends: bool,
    moves: Moves,
    figures: tuple[Figure, ...],
    budget: Budget,
) -> dict[str, Values]:
    deck, held = state.infection, next(iter(state.held_cards), None)
    slots = [(), (held,) if held else (), deck.discard, *(it.cards for it in deck.groups)]
    places: dict[str, list[int]] = {it: [] for it in (*state.box.cities, *state.box.other_cards)}
    for slot, cards in enumerate(slots):
        for card in cards:
            places[card].append(slot)
    acts = {card: _kind(state, strain, card) for card in places}
    is_dormant = strain is not None and state.cures[strain] == "eradicated"

    def run(apart: str | None) -> tuple[Walk, Values, dict[str, int]]:
        """A card with several copies needs a kind to itself."""
        distinct = list(dict.fromkeys((it, card == apart) for card, it in acts.items()))
        kind = {card: distinct.index((it, card == apart)) for card, it in acts.items()}
        counts = [Counter(kind[card] for card in cards) for cards in slots[walk.DISCARD :]]
        discard, *piles = (tuple(it[at] for at in range(len(distinct))) for it in counts)
        start = walk.Deck(tuple(piles), discard, kind.get(held or ""), extends, is_dormant)
        walker = Walk(tuple(it for it, _ in distinct), figures, budget)
        return walker, walker.values(moves, start), kind

    shared = run(None)
    found: dict[tuple[Kind, tuple[int, ...]], Values] = {}
    for card, where in places.items():
        if (key := (acts[card], tuple(where))) in found:
            continue
        is_alone = state.box.is_challenge_card(card)
        walker, values, kind = run(card) if where[1:] and not is_alone else shared
        lies = walk.ANY if where[1:] or is_alone else next(iter(where), None)
        found[key] = (
            [0.0] * len(figures) if lies is None else walker.figures(values, lies, kind[card])
        )
    return {card: found[acts[card], tuple(where)] for card, where in places.items()}


def _kind(state: State, strain: str | None, card: str) -> Kind:
    fifth, colour = live_fifth(state), state.box.colour_of(card)
    fifth_extends = fifth is not None and fifth.colour == strain
    if state.box.is_challenge_card(card):
        is_free = state.uses_no_draw(card)
        return Kind(
            extends=fifth_extends and not is_free,
            is_city=False,
            takes_bottom=fifth is not None and not is_free,
            is_free=is_free,
            leaves_game=is_free and fifth is None,
        )
    if card in state.box.free_cards:
        return Kind(is_free=True)
    is_strain = colour is not None and colour == strain
    can_convert = fifth_extends and colour is not None and state.cures[colour] != "eradicated"
    return Kind(
        is_strain, can_convert and not (fifth and fifth.card.bottom_cubes), revives=is_strain
    )


class _Plan:
    """What the player cards can do to the infection deck, turn by turn."""

    def __init__(self, state: State) -> None:
        self._state, self._now = state, coming_cards.deck_of(state)
        self._draws: dict[tuple[object, ...], coming_cards.Chances] = {}
        # Equal branches must be one, for a walk to follow them once.
        self._turns = cache(self._branch)
        self.extends = Changes.of(state.lasting).extra_card
        self.dealt = [self._card(DRAWN[it]) for it in state.dealt_epidemics]
        self.queued: Moves = tuple(it for step in state.queue for it in self._step(step))
        table, acting = state.table, to_come(state)
        self.unseen = Unseen(
            tuple(sorted(self._card(it) for it in acting if it in table.one_a_pile)),
            tuple(sorted(self._card(it) for it in acting if it in table.shuffled_in)),
            tuple(sorted(map(self._card, epidemics_to_come(state)))),
            self._now.pile_cards_seen,
            state.epidemics,
        )

    def moves(self, schedules: Schedules) -> Moves:
        waits: Moves = ("intensify",) if self._state.phase == "intensify" else ()
        ways = [(float(p), self._turns(turns, 0, self.unseen)) for turns, p in schedules.items()]
        return (*self.queued, *waits, Branch(lambda: ways, None))

    def _branch(self, turns: tuple[Turn, ...], number: int, unseen: Unseen) -> Moves:
        if not turns:
            return ()
        calm = None
        if not any(it.epidemics for it in turns) and (number or self._state.phase != "setup"):
            calm = tuple(self._infect(it, number + at) for at, it in enumerate(turns))
        return (Branch(partial(self._turn, turns, number, unseen), calm),)

    def _infect(self, turn: Turn, number: int) -> Step:
        state = self._state
        if number or not state.step_has_begun:
            return Step(turn.cards, may_extend=bool(number) or state.phase != "setup")
        return Step(turn.cards, not state.extra_card, state.converts_the_next(state.step[-1]))

    def _turn(self, turns: tuple[Turn, ...], number: int, unseen: Unseen) -> Ways:
        turn, state = turns[0], self._state
        held = {
            it: p for it, p in self._draw(number, unseen).items() if it.epidemics == turn.epidemics
        }
        held = held or {Acting(epidemics=turn.epidemics): Fraction(1)}
        dealt, total = self.dealt if number == 0 else [], sum(held.values())
        stacks = number == 0 and state.phase == "setup" and not setup_is_drawn(state)
        last: Moves = (
            ("stack",) if stacks and state.table.fifth and state.table.fifth.card.on_top else ()
        )
        for acting, chance in held.items():
            seen = coming_cards.after(self._deck(number, unseen), acting).pile_cards_seen
            for (p1, first, piles), (p2, second, mixed), (p3, names, epidemics) in product(
                _picks(unseen.from_piles, acting.from_piles),
                _picks(unseen.shuffled_in, acting.shuffled_in),
                _picks(unseen.epidemics, max(turn.epidemics - len(dealt), 0)),
            ):
                moves: Moves = tuple(it for card in (*first, *second) for it in card)
                for card in (*dealt, *names, *[()] * turn.epidemics)[: turn.epidemics]:
                    moves += ("epidemic", *card, "intensify")
                # One that takes no card is as good as a city from here on.
                later = Unseen(
                    piles,
                    tuple(filter(None, mixed)),
                    epidemics,
                    seen,
                    unseen.epidemics_seen + turn.epidemics,
                )
                moves += (
                    self._infect(turn, number),
                    *last,
                    *self._turns(turns[1:], number + 1, later),
                )
                yield float(chance / total) * p1 * p2 * p3, moves

    def _deck(self, number: int, unseen: Unseen) -> coming_cards.Deck:
        piles, has_drawn = self._now.piles, self._state.phase != "turn"
        piles = replace(piles, drawn=piles.drawn + CARDS_A_TURN * (number - has_drawn))
        return coming_cards.Deck(
            piles, unseen.epidemics_seen, unseen.pile_cards_seen, len(unseen.shuffled_in)
        )

    def _draw(self, number: int, unseen: Unseen) -> coming_cards.Chances:
        state, deck = self._state, self._deck(number, unseen)
        if state.outcome or not (unseen.from_piles or unseen.shuffled_in):
            return {}
        if number == 0 and (state.phase != "turn" or out_of_player_cards(state)):
            is_open = state.phase in ("infect", "intensify") and not state.step_has_begun
            return coming_cards.rest_of_draw(state) if is_open else {}
        if (key := (number, *deck[1:])) not in self._draws:
            self._draws[key] = coming_cards.next_two(deck)
        return self._draws[key]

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
                return tuple(it for card in cards for it in self._card(DRAWN[card]))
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
    """Each way to draw so many in order: its chance, those cards and the rest."""
    if not (count and cards):
        return [(1.0, (), cards)]
    ways = []
    for card, copies in Counter(cards).items():
        at = cards.index(card)
        for chance, later, rest in _picks(cards[:at] + cards[at + 1 :], count - 1):
            ways.append((chance * copies / len(cards), (card, *later), rest))
    return ways
