"""Starting a game, from set-up or from a position under way."""

from collections import Counter
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from companion.rules import cubes, cures
from companion.rules.box import CARDS_A_TURN, CITY_LIMIT, Box
from companion.rules.checks import check_card, check_choice, check_city, check_colour, check_range
from companion.rules.commands import Count, Id, Ids
from companion.rules.infection_deck import InfectionDeck
from companion.rules.play import Play
from companion.rules.player_deck import build_player_deck
from companion.rules.refusal import Refusal
from companion.rules.state import (
    Assistance,
    CureStatus,
    DeckKind,
    Player,
    Shield,
    State,
    Table,
    Tracking,
)

LONGEST_NAME = 40


class Form(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Seat(Form, frozen=True, kw_only=True):
    name: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""
    role: Id | None = None


class InfectionPosition(Form, frozen=True, kw_only=True):
    groups: Annotated[tuple[Ids, ...], Meta(max_length=1000)] = ()
    discard: Ids = ()
    removed: Ids = ()


class PlayerDeckPosition(Form, frozen=True, kw_only=True):
    drawn: Count | None = None
    left: Count | None = None


class Position(Form, frozen=True, kw_only=True):
    """A game under way, before a turn's player cards are drawn."""

    cubes: dict[Id, dict[Id, Count]] = {}
    outbreaks: Count = 0
    epidemics: Count = 0
    cures: dict[Id, CureStatus] = {}
    infection: InfectionPosition = InfectionPosition()
    player_deck: PlayerDeckPosition = PlayerDeckPosition()
    active: Count | None = None


class NewGame(Form, frozen=True, kw_only=True):
    edition: Literal[1, 2] = 2
    players: Count | Annotated[tuple[Seat, ...], Meta(max_length=100)] = 4
    epidemics: Count = 5
    tracking: Tracking = "cubes"
    infection_deck: DeckKind = "dealt"
    player_deck: DeckKind = "real"
    shields: Annotated[tuple[Shield, ...], Meta(max_length=2)] = ()
    assistance: Assistance = "cards"
    seed: int | None = None
    position: Position | None = None


def start(box: Box, new_game: NewGame) -> State:
    """The first state of a game. Raises Refusal if the choices do not fit the box."""
    players = _seat_players(box, new_game)
    check_choice("epidemics", new_game.epidemics, box.epidemics)
    check_choice("player_deck", new_game.player_deck, ["real"])
    for shield in new_game.shields:
        check_choice("shields", shield, [role for role in get_args(Shield) if role in box.roles])
    roles = {*new_game.shields, *(player.role for player in players)}
    table = Table(
        epidemics=new_game.epidemics,
        tracking=new_game.tracking,
        infection_deck=new_game.infection_deck,
        player_deck=new_game.player_deck,
        shields=tuple(role for role in get_args(Shield) if role in roles),
        assistance=new_game.assistance,
    )
    position = new_game.position
    state = State(
        box=box,
        table=table,
        players=players,
        infection=_stack_deck(box, position.infection if position else InfectionPosition()),
        player_deck=build_player_deck(box, len(players), new_game.epidemics),
        cures=dict.fromkeys(box.colours, "none"),
        cubes={colour: {} for colour in box.colours},
    )
    return _join(state, position) if position else state


def same_again(state: State) -> NewGame:
    """A fresh game with this one's choices."""
    table = state.table
    return NewGame(
        edition=1 if state.box.edition == 1 else 2,
        players=tuple(Seat(name=player.name) for player in state.players),
        epidemics=table.epidemics,
        tracking=table.tracking,
        infection_deck=table.infection_deck,
        player_deck=table.player_deck,
        shields=table.shields,
        assistance=table.assistance,
    )


def _seat_players(box: Box, new_game: NewGame) -> tuple[Player, ...]:
    seats = new_game.players
    check_choice("players", seats if isinstance(seats, int) else len(seats), box.hands)
    if isinstance(seats, int):
        return (Player(),) * seats
    for role, taken in Counter(seat.role for seat in seats if seat.role is not None).items():
        check_choice("role", role, box.roles)
        if taken > 1:
            raise Refusal("role-twice", role=role)
    return tuple(Player(" ".join(seat.name.split()), seat.role) for seat in seats)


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
    active = drawn // CARDS_A_TURN % seats if position.active is None else position.active
    check_range("active", active, seats - 1)
    for colour in position.cures:
        check_colour(box, colour)
    play = Play(state)
    play.change(
        phase="turn",
        active=active,
        outbreaks=position.outbreaks,
        epidemics=position.epidemics,
        player_deck=replace(deck, drawn=drawn).realigned(position.epidemics),
        cures={**state.cures, **position.cures},
    )
    _lay_out_cubes(play, position)
    if position.outbreaks == box.outbreak_limit:
        play.end("outbreaks")
    cures.win_if_all_cured(play)
    return play.state


def _cards_drawn(given: PlayerDeckPosition, size: int) -> int:
    if given.drawn is None:
        left = size if given.left is None else given.left
        check_range("left", left, size)
        return size - left
    check_range("drawn", given.drawn, size)
    if given.left is not None:
        check_choice("left", given.left, [size - given.drawn])
    return given.drawn


def _lay_out_cubes(play: Play, position: Position) -> None:
    box = play.state.box
    for city, counts in position.cubes.items():
        check_city(box, city)
        for colour, count in counts.items():
            check_colour(box, colour)
            check_range("cubes", count, CITY_LIMIT)
            if count and play.state.cures[colour] == "eradicated":
                raise Refusal("already-eradicated", colour=colour)
            cubes.set_count(play, city, colour, count, confirmed=True)
