"""What an ability asks for, as an offer.

Seats, colours and roles become options, and cards and cities become params.
"""

from collections.abc import Iterable
from itertools import combinations
from typing import Any, NamedTuple

from companion.errors import Phrase
from companion.rules import commands as c
from companion.rules.actions.abilities import free_roles
from companion.rules.content import kinds
from companion.rules.content.kinds import Ask
from companion.rules.engine import accepts
from companion.rules.model.state import State
from companion.rules.offers.offer import (
    Offer,
    Param,
    among,
    city,
    elsewhere,
    filled,
    named,
    relocation,
    tried,
)
from companion.values import replace

Play = c.Event | c.RoleAction


class Option(NamedTuple):
    id: str
    label: Phrase
    value: object
    detail: Phrase | None = None


def offered(state: State, command: Play) -> list[Offer]:
    it = command.definition
    return _offer(state, command, it.does.asks, Option(it.id, it.name, None, it.summary))


def _offer(state: State, command: Any, asks: tuple[Ask, ...], own: Option) -> list[Offer]:
    if asks and (options := _options(state, command, asks[0])) is not None:
        ways = (
            _offer(state, filled(command, {asks[0].field: it.value}), asks[1:], it)
            for it in options
        )
        return among(own.id, own.label, ways, asks=asks[0].question, detail=own.detail)
    params = (param for ask in asks for param in _params(state, command, ask))
    then = "order" if any(it.among == "top-cards" for it in asks) else None
    return tried(state, own.id, own.label, command, *params, detail=own.detail, then=then)


def _options(state: State, command: Play, ask: Ask) -> list[Option] | None:
    match ask.among:
        case "seats" | "other-seats":
            return [Option(str(it), named(seat=it), it) for it in range(len(state.players))]
        case "colours":
            return [Option(it, named(colour=it), it) for it in state.box.colours]
        case "free-roles":
            roles = filter(None, map(state.box.role, free_roles(state)))
            return [Option(it.id, it.name, it.id, it.summary[0]) for it in roles]
        case "epidemic-places":
            ability = command.definition.does
            assert isinstance(ability, kinds.ReorderPlayerCards)
            return _places(range(1, ability.cards + 1))
    return None


def _places(cards: range) -> list[Option]:
    """Piles are never so small that so few cards hold three epidemics."""
    ones = (Option(str(it), Phrase("Card {first} from the top", first=it), (it,)) for it in cards)
    twos = (
        Option(f"{a} {b}", Phrase("Cards {first} and {second}", first=a, second=b), (a, b))
        for a, b in combinations(cards, 2)
    )
    return [Option("none", Phrase("None among them"), ()), *ones, *twos]


def _params(state: State, command: Play, ask: Ask) -> list[Param]:
    def cards(choices: Iterable[str], others: Iterable[str] = ()) -> list[Param]:
        assert ask.question is not None
        return [Param(ask.field, "card", ask.question, tuple(choices), tuple(others))]

    cities, deck, pawn = state.box.cities, state.infection, command.pawn or 0
    match ask.among:
        case "other-cities":
            return [city(elsewhere(state, pawn))]
        case "cities-with-no-station":
            return [city(it for it in cities if it not in state.stations)]
        case "stations-if-all-out":
            return relocation(state)
        case "player-discards":
            return cards(it for it in state.player_discard if it in cities)
        case "that-hand":
            return cards(it for it in state.players[pawn].hand if it in cities)
        case "infection-discards":
            real = state.table.infection_deck == "real"
            others = sorted({*deck.within_top(deck.size)} - {*deck.discard}) if real else []
            return cards(_removable(state, command), others)
    return []


def _removable(state: State, command: Play) -> list[str]:
    # Only the cards of the step under way can differ from the rest.
    return [
        card
        for card in dict.fromkeys(state.infection.discard)
        if card not in state.step or accepts(state, replace(command, city=card))
        if not state.box.is_challenge_card(card)
    ]
