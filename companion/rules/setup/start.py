"""Starting a game, from set-up or from a position under way."""

from collections import Counter

from companion.rules.content import shielding_roles
from companion.rules.flow import cubes, cures
from companion.rules.flow.draft import Draft
from companion.rules.flow.next_card import check_enough_to_set_up
from companion.rules.model.box import CARDS_A_TURN, CITY_LIMIT, Box
from companion.rules.model.checks import (
    check_card,
    check_choice,
    check_city,
    check_colour,
    check_range,
)
from companion.rules.model.infection_deck import InfectionDeck
from companion.rules.model.new_game import (
    InfectionPosition,
    NewGame,
    PlayerDeckPosition,
    Position,
    Seat,
)
from companion.rules.model.player_deck import build_player_deck
from companion.rules.model.refusal import Refusal
from companion.rules.model.state import GameSettings, Modifier, Player, State
from companion.rules.setup import expansions
from companion.rules.setup.defaults import usual_hands
from companion.rules.setup.pieces import set_out_pieces
from companion.values import replace


def start(box: Box, new_game: NewGame) -> State:
    """The first state of a game. Raises Refusal if the choices do not fit the box."""
    box = box.plain
    # A box without links has no board to put cubes on.
    if new_game.tracking == "cubes" and "cubes" not in box.levels:
        new_game = replace(new_game, tracking="decks")
    if not box.is_legacy and (new_game.month, new_game.attempt) != (None, None):
        raise Refusal("unused-field", field="attempt" if new_game.month is None else "month")
    check_choice("tracking", new_game.tracking, box.levels)
    seats, full = seats_of(box, new_game), new_game.tracking == "full"
    box = expansions.expanded(box, new_game, seats)
    players = _seat_players(box, seats)
    check_range("first", new_game.first or 0, len(players) - 1)
    check_choice("epidemics", new_game.epidemics, box.all_epidemics)
    if not full:
        check_choice("player_deck", new_game.player_deck, ["real"])
        _check_nothing_full(seats, new_game.position)
    for shield in new_game.shields:
        check_choice("shields", shield, [role for role in shielding_roles() if role in box.roles])
    roles = {player.role for player in players}
    if None in roles and not full:
        roles |= {*new_game.shields}
    table = GameSettings(
        epidemics=new_game.epidemics,
        tracking=new_game.tracking,
        infection_deck=new_game.infection_deck,
        player_deck=new_game.player_deck,
        shields=tuple(role for role in shielding_roles() if role in roles),
        assistance=new_game.assistance,
        hands=(new_game.hands or usual_hands(new_game.epidemics)) if full else "open",
        chosen_hands=new_game.hands if full else None,
        first=new_game.first,
        expansions=tuple(it.id for it in expansions.chosen_expansions(new_game)),
        challenges=tuple(it.id for it in expansions.chosen_challenges(new_game)),
        chosen_events=new_game.events,
        epidemic_cards=new_game.epidemic_cards,
    )
    others = len(table.shuffled_in) + table.pile_extras * table.epidemics
    position = new_game.position
    state = State(
        box=box,
        table=table,
        players=players,
        active=new_game.first or 0,
        infection=_stack_deck(box, position.infection if position else _at_setup(box, table)),
        player_deck=build_player_deck(box, len(players), new_game.epidemics, others),
        cures=dict.fromkeys(box.colours, "none"),
        cubes={colour: {} for colour in box.colours},
        modifiers=tuple(Modifier(it.in_force.id) for it in table.challenge_defs if it.in_force),
    )
    if position is None:
        check_enough_to_set_up(state)
    draft = Draft(_join(state, position) if position else state)
    if full:
        set_out_pieces(draft, seats, position)
    return draft.state


def seats_of(box: Box, new_game: NewGame) -> tuple[Seat, ...]:
    """The game's seats. A position's own replace them, but keep their names and roles."""
    given, placed = new_game.players, new_game.position.players if new_game.position else ()
    count = new_game.seat_count
    check_choice("players", count, box.all_hands)
    if isinstance(given, int):
        return placed or (Seat(),) * count
    check_choice("players", len(given), [count])
    merged = zip(placed, given, strict=False)
    return (
        tuple(replace(it, name=it.name or to.name, role=it.role or to.role) for it, to in merged)
        or given
    )


def _check_nothing_full(seats: tuple[Seat, ...], position: Position | None) -> None:
    where = position or Position()
    given = (where.stations, where.player_discard, where.player_removed, where.actions_left)
    if any(given) or any(seat.hand or seat.city or seat.stored or seat.samples for seat in seats):
        raise Refusal("not-tracked")


def _seat_players(box: Box, seats: tuple[Seat, ...]) -> tuple[Player, ...]:
    for role, taken in Counter(seat.role for seat in seats if seat.role is not None).items():
        check_choice("role", role, box.roles)
        if taken > 1:
            raise Refusal("role-twice", role=role)
    return tuple(Player(" ".join(seat.name.split()), seat.role) for seat in seats)


def _at_setup(box: Box, table: GameSettings) -> InfectionPosition:
    aside = (table.fifth.card.id,) * table.fifth.card.on_top if table.fifth else ()
    return InfectionPosition(discard=box.discarded_cards, removed=aside)


def _stack_deck(box: Box, given: InfectionPosition) -> InfectionDeck:
    unnamed = Counter(box.infection_cards)
    for pile in (*given.groups, given.discard, given.removed):
        for card in pile:
            check_card(box, card)
            if unnamed[card] == 0:
                raise Refusal("card-named-twice", city=card)
            unnamed[card] -= 1
    deck = InfectionDeck((), given.discard, given.removed)
    return deck.topped_with([*given.groups, unnamed.elements()])


def _join(state: State, position: Position) -> State:
    box, deck = state.box, state.player_deck
    check_range("outbreaks", position.outbreaks, box.outbreak_limit)
    check_range("epidemics", position.epidemics, state.table.epidemics)
    drawn = _cards_drawn(position.player_deck, deck.size)
    seats = len(state.players)
    active = (
        (state.active + drawn // CARDS_A_TURN) % seats
        if position.active is None
        else position.active
    )
    check_range("active", active, seats - 1)
    for colour in position.cures:
        check_colour(box, colour)
    draft = Draft(state)
    draft.state = replace(
        draft.state,
        phase="turn",
        active=active,
        outbreaks=position.outbreaks,
        epidemics=position.epidemics,
        player_deck=replace(deck, drawn=drawn).realigned(position.epidemics),
        cures={**state.cures, **position.cures},
    )
    draft.state = expansions.join_challenges(draft.state, position)
    _lay_out_cubes(draft, position)
    if position.outbreaks == box.outbreak_limit:
        draft.end("outbreaks")
    cures.win_if_all_cured(draft)
    return draft.state


def _cards_drawn(given: PlayerDeckPosition, size: int) -> int:
    if given.drawn is None:
        left = size if given.left is None else given.left
        check_range("left", left, size)
        return size - left
    check_range("drawn", given.drawn, size)
    if given.left is not None:
        check_choice("left", given.left, [size - given.drawn])
    return given.drawn


def _lay_out_cubes(draft: Draft, position: Position) -> None:
    box = draft.state.box
    if position.cubes and not draft.state.tracks_cubes:
        raise Refusal("not-tracked")
    for city, counts in position.cubes.items():
        check_city(box, city)
        for colour, count in counts.items():
            check_colour(box, colour)
            check_range("cubes", count, CITY_LIMIT)
            if count and draft.state.cures[colour] == "eradicated":
                raise Refusal("already-eradicated", colour=colour)
            cubes.set_count(draft, city, colour, count, confirmed=True)
            if draft.state.is_full:
                check_range(
                    "cubes", cubes.on_board(draft.state, colour), box.cubes[colour], colour=colour
                )
