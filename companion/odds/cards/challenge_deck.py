"""Card chances under a challenge or with free cards. It sorts cards into kinds for a `Walk`."""

from collections.abc import Callable, Iterator

from companion.odds.budget import Budget, TooLarge
from companion.odds.cards.move_builder import MoveBuilder
from companion.odds.cards.moves import TURNED, Branch, Figure, Kind, Moves
from companion.odds.cards.pile_counts import PileCounts, Values, mix
from companion.odds.cards.walk import MOST_FREE, Strain, Walk
from companion.odds.situation import Schedules
from companion.rules import State
from companion.rules.flow.choices import strain_colours
from companion.rules.flow.infection_cards import live_fifth

# Sums of chances are rounded on the way, and a certainty must come out as one.
DIGITS = 12


def changes_the_draws(state: State) -> bool:
    return has_challenge(state) or bool(free_cards(state))


def has_challenge(state: State) -> bool:
    return bool(state.table.has_strain or state.table.fifth or state.table.one_a_pile)


def free_cards(state: State) -> int:
    """How many of the box's cards that do not count against the rate can still come."""
    deck, free = state.infection, state.box.free_cards
    return sum(card in free for card in (*deck.within_top(deck.size), *deck.discard)) if free else 0


def card_figures(
    state: State, schedules: Schedules, figures: tuple[Figure, ...], budget: Budget
) -> dict[str, Values]:
    """Each card's values of these figures. An unknown strain is equally likely to be any colour."""
    if free_cards(state) > MOST_FREE:
        raise TooLarge
    builder = MoveBuilder(state, watches_bottom=figures != (TURNED,))
    walks: dict[frozenset[Kind], Walk] = {}

    def walk_for(kinds: frozenset[Kind]) -> Walk:
        """The walk for these kinds, which strains share where they can."""
        if kinds not in walks:
            walks[kinds] = Walk(PileCounts(kinds, figures), budget)
        return walks[kinds]

    chances, parts = [], []
    with budget.keeping_memory():
        try:
            for chance, colour, moves in _cases(state, builder, schedules):
                strain = Strain(builder.has_effect, state.cures.get(colour or "") == "eradicated")
                chances.append(chance)
                parts.append(_by_card(state, colour, moves, strain, walk_for))
        finally:
            for walk in walks.values():
                walk.forget()
    return {
        card: [round(figure, DIGITS) for figure in mix(chances, [part[card] for part in parts])]
        for card in parts[0]
    }


def _cases(
    state: State, builder: MoveBuilder, schedules: Schedules
) -> Iterator[tuple[float, str | None, Moves]]:
    """Each case's chance, strain and moves. The strain is None where no extra card can come."""
    for extends, ways in builder.by_effect(schedules).items():
        total, colours = (
            sum(ways.values()),
            [state.strain] if state.strain else strain_colours(state),
        )
        moves = (Branch([(chance / total, way) for way, chance in ways.items()].copy),)
        for colour in colours if extends else [None]:
            yield total / (len(colours) if extends else 1), colour, moves


def _by_card(
    state: State,
    colour: str | None,
    moves: Moves,
    strain: Strain,
    walk_for: Callable[[frozenset[Kind]], Walk],
) -> dict[str, Values]:
    deck = state.infection
    piles = [tuple(state.held_cards)[:1], deck.discard, *(group.cards for group in deck.groups)]
    places: dict[str, list[int]] = {
        card: [] for card in (*state.box.cities, *state.box.other_cards)
    }
    for place, cards in enumerate(piles):
        for card in cards:
            places[card].append(place)
    acts = {card: _kind(state, colour, card) for card in places}

    def figures(card: str) -> Values:
        """One card's values. A card with several copies is given a kind of its own."""
        own = acts[card]._replace(is_one_card=True) if places[card][1:] else acts[card]
        kinds = {**acts, card: own}
        walk = walk_for(frozenset(kinds.values()))
        counts = walk.counts
        if not (places[card] or own.is_one_card):
            return [0.0] * len(counts.figures)
        units = dict(zip(counts.kinds, counts.units, strict=True))
        values = walk.memo(moves, strain)[
            tuple(sum(units[kinds[other]] for other in cards) for cards in piles)
        ]
        return counts.figures_of(values, next(iter(places[card]), 0), counts.kinds.index(own))

    alike = {(acts[card], *where): card for card, where in places.items()}
    found = {key: figures(card) for key, card in alike.items()}
    return {card: found[acts[card], *where] for card, where in places.items()}


def _kind(state: State, strain: str | None, card: str) -> Kind:
    fifth, colour = live_fifth(state), state.box.colour_of(card)
    fifth_extends = fifth is not None and fifth.colour == strain
    if state.box.is_challenge_card(card):
        is_free = state.uses_no_draw(card)
        return Kind(
            is_one_card=True,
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
        extends=is_strain,
        extends_after_free=can_convert and not (fifth and fifth.card.bottom_cubes),
        revives=is_strain,
    )
