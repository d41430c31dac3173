"""Every play that the engine accepts now. Candidates are proposed here, and judged by `apply`."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec.structs import replace

from companion.rules import commands as c
from companion.rules.commands import Command
from companion.rules.engine import accepts
from companion.rules.events import forecast_deck, forecast_size
from companion.rules.full import hands
from companion.rules.full.movement import city_of
from companion.rules.full.roles import powers
from companion.rules.outlook import possible_cards
from companion.rules.prompts import prompt
from companion.rules.state import State

# Plays that the engine accepts or refuses alike, so that trying the first settles them all.
Family = Sequence[Command]


def legal(state: State) -> list[Command]:
    """Each as a player would post it. No undo, redo or correction, and only one Forecast order."""
    plays = [*_card_turns(state, c.Draw), *_card_turns(state, c.Epidemic)]
    for family in _families(state):
        if family and accepts(state, family[0]):
            plays += family
    return plays


def _card_turns(state: State, kind: type[c.Draw | c.Epidemic]) -> list[Command]:
    cards = possible_cards(state, kind())
    if not accepts(state, kind(cards[0] if cards else None)):
        return []
    named = cards and state.table.infection_deck == "real"
    return [kind(card) for card in cards] if named else [kind()]


def _families(state: State) -> Iterator[Family]:
    waiting, colours = prompt(state), state.box.colours
    yield [c.Answer(True), c.Answer(False)]
    yield [c.Intensify()]
    yield [c.Reshuffle()]
    yield [c.Outbreak()] if not state.tracks_cubes else []
    if waiting.type == "forecast":
        size = forecast_size(state)
        yield [c.ForecastOrder(waiting.cities or forecast_deck(state).within_top(size)[:size])]
    yield from _deck_events(state)
    if not state.is_full:
        yield from ([kind(colour)] for colour in colours for kind in (c.Cure, c.Eradicate))
        return
    yield from _hands(state)
    yield from _pawn_events(state)
    if accepts(state, c.Pass()):
        yield from _moves(state)
        yield from _actions(state)


def _deck_events(state: State) -> Iterator[Family]:
    yield [c.Event("forecast")]
    yield [c.Event("one-quiet-night")]
    if not state.is_full or hands.holder(state, "resilient-population") is not None:
        for card in dict.fromkeys(state.infection.discard):
            yield [c.Event("resilient-population", card)]


def _hands(state: State) -> Iterator[Family]:
    for seat in range(len(state.players)):
        if hands.cards_to_name(state, seat):
            yield [c.Take(card, seat) for card in hands.unseen(state)]
    if (seat_over := hands.over_limit(state)) is not None:
        yield [c.Discard(card, seat_over) for card in state.players[seat_over].hand]


def _pawn_events(state: State) -> Iterator[Family]:
    if hands.holder(state, "airlift") is not None:
        for pawn in range(len(state.players)):
            yield [c.Event("airlift", city, pawn=pawn) for city in _elsewhere(state, pawn)]
    if hands.holder(state, "government-grant") is not None:
        free = [city for city in state.box.cities if city not in state.stations]
        for old in _relocations(state):
            yield [c.Event("government-grant", city, relocate=old) for city in free]


def _moves(state: State) -> Iterator[Family]:
    hand = state.players[state.active].hand
    for seat in range(len(state.players)):
        pawn, elsewhere = (None if seat == state.active else seat), _elsewhere(state, seat)
        if pawn is not None and not powers(state, state.active).moves_others:
            continue
        company = {player.city for player in state.players}
        yield [c.Drive(city, pawn) for city in state.box.cities[city_of(state, seat)].links]
        yield [c.DirectFlight(city, pawn) for city in elsewhere if city in hand]
        yield [c.ShuttleFlight(city, pawn) for city in elsewhere if city in state.stations]
        yield [c.Dispatch(city, pawn) for city in elsewhere if city in company]
        yield from _anywhere(state, c.CharterFlight(elsewhere[0], pawn), elsewhere)
    elsewhere = _elsewhere(state, state.active)
    for card in hand:
        yield from _anywhere(state, c.OperationsFlight(elsewhere[0], card=card), elsewhere)


def _anywhere(state: State, first: Command, cities: list[str]) -> Iterator[Family]:
    # Tried before the family is built, since most of the time it is refused.
    if accepts(state, first):
        yield [replace(first, city=city) for city in cities]


def _actions(state: State) -> Iterator[Family]:
    active, box = state.active, state.box
    hand = state.players[active].hand
    yield [c.Pass()]
    yield [c.Build(old) for old in _relocations(state)]
    yield [c.StoreEvent(card) for card in state.player_discard if card in box.events]
    for colour in box.colours:
        yield [c.Treat(colour)]
        fitting = [card for card in hand if box.colour_of(card) == colour]
        sets = combinations(fitting, powers(state, active).cards_to_cure)
        yield [c.Cure(colour, cards) for cards in sets]
    for other, player in enumerate(state.players):
        if other != active and player.city == city_of(state, active):
            yield from ([c.Share(card, active, other)] for card in hand)
            yield from ([c.Share(card, other, active)] for card in player.hand)


def _elsewhere(state: State, pawn: int) -> list[str]:
    return [city for city in state.box.cities if city != state.players[pawn].city]


def _relocations(state: State) -> Sequence[str | None]:
    return state.stations if len(state.stations) >= state.box.stations else [None]
