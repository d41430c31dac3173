"""What campaigns and expansions do to the decks in mid-game."""

from itertools import accumulate

from companion.rules import commands
from companion.rules.flow import infection_cards, turn
from companion.rules.flow.draft import Draft, handles
from companion.rules.flow.next_card import check_enough_to_set_up
from companion.rules.model.box import CITY_LIMIT, MOST_CARDS, MOST_EPIDEMICS, MOST_RATE
from companion.rules.model.checks import check_card, check_choice, check_range
from companion.rules.model.infection_deck import without
from companion.rules.model.player_deck import PlayerDeck, split_evenly
from companion.rules.model.refusal import Refusal
from companion.rules.model.state import RateChange
from companion.rules.model.steps import PickSeen, Reveal, TurnBottom
from companion.values import replace


@handles()
def add_card(draft: Draft, command: commands.AddCard) -> None:
    _check_no_forecast(draft)
    deck, card = draft.state.infection, command.city
    check_card(draft.state.box, card)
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
    draft.state = replace(draft.state, infection=deck)


@handles()
def remove_card(draft: Draft, command: commands.RemoveCard) -> None:
    _check_no_forecast(draft)
    deck, card = draft.state.infection, command.city
    check_card(draft.state.box, card)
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
    if draft.state.phase == "setup":
        check_enough_to_set_up(replace(draft.state, infection=deck))
    draft.state = replace(
        draft.state,
        infection=deck if command.destroy else replace(deck, removed=(*deck.removed, card)),
    )


@handles()
def draw_bottom(draft: Draft, command: commands.DrawBottom) -> None:
    state = draft.state
    _check_no_forecast(draft)
    if state.outcome or state.phase == "setup" or state.queue:
        raise Refusal("not-between-cards")
    check_choice("cubes", command.cubes, (0, 1, CITY_LIMIT))
    if command.city is not None:
        check_card(state.box, command.city)
    turn.finish_epidemic(draft)
    if not infection_cards.turn_bottom(draft, command.city, TurnBottom(command.cubes)):
        raise Refusal("deck-is-empty")


@handles()
def reshuffle(draft: Draft, command: commands.Reshuffle) -> None:
    deck = draft.state.infection
    if deck.groups or not deck.discard:
        raise Refusal("deck-not-exhausted")
    infection_cards.reshuffle(draft, raise_rate=command.raise_rate)


@handles()
def set_rate(draft: Draft, command: commands.SetRate) -> None:
    if command.rate is None:
        draft.state = replace(draft.state, rate_change=None)
        return
    check_range("rate", command.rate, MOST_RATE, 1)
    last_turn = None
    if command.turns is not None:
        check_range("turns", command.turns, draft.state.player_deck.size, 1)
        last_turn = draft.state.turn + command.turns - 1
    draft.state = replace(draft.state, rate_change=RateChange(command.rate, last_turn))


@handles()
def set_player_deck(draft: Draft, command: commands.SetPlayerDeck) -> None:
    state, drawn = draft.state, draft.state.player_deck.drawn
    if state.table.player_deck == "dealt":
        raise Refusal("player-deck-is-dealt")
    if state.epidemics_waiting:
        raise Refusal("epidemic-waiting")
    check_range("left", command.left, MOST_CARDS)
    check_range("epidemics", command.epidemics, min(command.left, MOST_EPIDEMICS))
    # The piles of the epidemics that have come are used up by now.
    past = [min(end, drawn) for end in state.player_deck.ends[: state.epidemics]]
    past += [drawn] * (state.epidemics - len(past))
    piles = accumulate(split_evenly(command.left, command.epidemics))
    ends = (*past, *(drawn + end for end in piles))
    draft.state = replace(
        draft.state,
        player_deck=PlayerDeck(drawn + command.left, ends, drawn, as_built=ends),
        table=replace(state.table, epidemics=len(ends)),
    )


def _check_no_forecast(draft: Draft) -> None:
    if draft.state.forecast is not None:
        raise Refusal("forecast-open")
    if isinstance(draft.state.next_step, Reveal | PickSeen):
        raise Refusal("look-first")
