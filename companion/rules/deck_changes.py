"""What campaigns and expansions do to the decks in mid-game."""

from itertools import accumulate

from msgspec.structs import replace

from companion.rules import outbreaks, turn
from companion.rules.box import CITY_LIMIT, MOST_CARDS, MOST_EPIDEMICS, MOST_RATE
from companion.rules.checks import check_card, check_choice, check_range
from companion.rules.commands import (
    AddCard,
    DrawBottom,
    RemoveCard,
    Reshuffle,
    SetPlayerDeck,
    SetRate,
)
from companion.rules.effects import BottomDrawn, Reshuffled
from companion.rules.infection_deck import without
from companion.rules.play import Play
from companion.rules.player_deck import PlayerDeck, split_evenly
from companion.rules.refusal import Refusal
from companion.rules.state import Card, RateChange


def add_card(play: Play, command: AddCard) -> None:
    _check_no_forecast(play)
    deck, card = play.state.infection, command.city
    check_card(play.state.box, card)
    if command.restore:
        if card not in deck.removed:
            raise Refusal("not-in-that-pile", city=card)
        deck = replace(deck, removed=without(deck.removed, card))
    check_range("cards", len(deck.cards) + 1, MOST_CARDS)
    if command.group is None:
        deck = replace(deck, discard=(*deck.discard, card))
    elif deck.groups:
        check_range("group", command.group, len(deck.groups) - 1)
        deck = deck.regrouped(command.group, (*deck.groups[command.group].cards, card))
    else:
        deck = deck.topped_with([(card,)])
    play.change(infection=deck)


def remove_card(play: Play, command: RemoveCard) -> None:
    _check_no_forecast(play)
    deck, card = play.state.infection, command.city
    check_card(play.state.box, card)
    if command.group is not None:
        check_range("group", command.group, len(deck.groups) - 1)
        pile = deck.groups[command.group].cards
        deck = deck.regrouped(command.group, without(pile, card)) if card in pile else deck
    elif card in (pile := deck.discard):
        deck = replace(deck, discard=without(pile, card))
    elif command.destroy:
        deck = replace(deck, removed=without(pile := deck.removed, card))
    if card not in pile:
        raise Refusal("not-in-that-pile", city=card)
    if play.state.phase == "setup":
        wanted = len(play.state.box.setup_draw) - len(play.state.step)
        check_range("cards", deck.size, MOST_CARDS, wanted)
    play.change(infection=deck if command.destroy else replace(deck, removed=(*deck.removed, card)))


def draw_bottom(play: Play, command: DrawBottom) -> None:
    state = play.state
    _check_no_forecast(play)
    if state.outcome or state.phase == "setup" or (state.card and not state.card.resolved):
        raise Refusal("not-between-cards")
    check_choice("cubes", command.cubes, (0, 1, CITY_LIMIT))
    if command.city is not None:
        check_card(state.box, command.city)
    turn.finish_epidemic(play)
    city = turn.turn_card(play, command.city, "bottom")
    if city is None:
        raise Refusal("deck-is-empty")
    play.tell(BottomDrawn(city))
    card = Card(kind="bottom", city=city, colour=state.box.colour_of(city), number=1, of=1)
    outbreaks.resolve(play, card, command.cubes)


def reshuffle(play: Play, command: Reshuffle) -> None:
    deck = play.state.infection
    if deck.groups or not deck.discard:
        raise Refusal("deck-not-exhausted")
    play.tell(Reshuffled(len(deck.discard)))
    play.change(infection=deck.intensified(), rate_steps=play.state.rate_steps + command.raise_rate)


def set_rate(play: Play, command: SetRate) -> None:
    if command.rate is None:
        play.change(rate_change=None)
        return
    check_range("rate", command.rate, MOST_RATE, 1)
    last_turn = None
    if command.turns is not None:
        check_range("turns", command.turns, play.state.player_deck.size, 1)
        last_turn = play.state.turn + command.turns - 1
    play.change(rate_change=RateChange(command.rate, last_turn))


def set_player_deck(play: Play, command: SetPlayerDeck) -> None:
    state, drawn = play.state, play.state.player_deck.drawn
    if state.table.player_deck == "dealt":
        raise Refusal("player-deck-is-dealt")
    check_range("left", command.left, MOST_CARDS)
    check_range("epidemics", command.epidemics, min(command.left, MOST_EPIDEMICS))
    # The piles of the epidemics that have come are used up by now.
    past = [min(end, drawn) for end in state.player_deck.ends[: state.epidemics]]
    past += [drawn] * (state.epidemics - len(past))
    piles = accumulate(split_evenly(command.left, command.epidemics))
    ends = (*past, *(drawn + end for end in piles))
    play.change(
        player_deck=PlayerDeck(drawn + command.left, ends, drawn, as_built=ends),
        table=replace(state.table, epidemics=len(ends)),
    )


def _check_no_forecast(play: Play) -> None:
    if play.state.forecast is not None:
        raise Refusal("forecast-open")
