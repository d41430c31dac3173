"""The actions, the cards in hand, and cures where no hand is tracked."""

from collections.abc import Container, Iterator
from functools import partial
from typing import cast

from companion.errors import Phrase
from companion.rules import commands as c
from companion.rules.actions.curing import cure_cost, has_samples
from companion.rules.actions.in_a_city import action_cost
from companion.rules.commands import Command
from companion.rules.engine import accepts, apply
from companion.rules.flow import hands as held
from companion.rules.flow.cures import only_the_fifth_is_left
from companion.rules.flow.player_cards import to_come
from companion.rules.model.rule_values import powers
from companion.rules.model.state import State
from companion.rules.offers.offer import (
    Offer,
    Param,
    among,
    city,
    elsewhere,
    named,
    relocation,
    tried,
)
from companion.values import replace


def cures(state: State) -> Iterator[Offer]:
    colours = state.box.colours if state.box.has_cures and not state.is_full else ()
    if fifth := only_the_fifth_is_left(state):
        yield from tried(
            state, "none-left", Phrase("No {colour} is left", colour=fifth), c.NoneLeft()
        )
    for it in colours:
        for offer in tried(state, f"cure {it}", Phrase("Cure {colour}", colour=it), c.Cure(it)):
            may_be_left = accepts(apply(state, c.Cure(it)).state, c.Eradicate(it))
            yield replace(offer, also=c.Eradicate(it)) if may_be_left else offer
    gone = (tried(state, it, named(colour=it), c.Eradicate(it)) for it in colours)
    yield from among("eradicate", Phrase("Eradicated"), gone)


def hands(state: State) -> Iterator[Offer]:
    for seat, player in enumerate(state.players):
        if held.cards_to_name(state, seat):
            seen = (card for it in state.players if it is not player for card in it.hand)
            others = {*seen, *state.player_discard} - {held.EPIDEMIC, held.HIDDEN}
            is_drawing = seat == state.active and state.to_name and not state.table.deals_epidemics
            acting, why = [it.id for it in to_come(state) if is_drawing], held.dispute(state, seat)
            if acting and state.epidemics_this_turn:
                others, acting = {*others, *acting}, []
                why = Phrase("A Mutation event comes before the epidemic. If you drew one, undo.")
            elif acting:
                why = why or Phrase("Name a Mutation event before an epidemic.")
            asks = Phrase("Which card did {seat} get?", seat=seat)
            card = Param(
                "card", "card", asks, (*held.unseen(state), *acting), tuple(sorted(others))
            )
            label = Phrase("Name {seat}'s cards", seat=seat)
            for first in card.choices[:1]:
                take = c.Take(first, seat)
                if accepts(state, replace(take, force=True)):
                    yield Offer(
                        f"take {seat}",
                        label,
                        (take,),
                        (card,),
                        detail=why,
                        expected=accepts(state, take),
                    )
    if (over := held.over_limit(state)) is not None:
        for it in state.players[over].hand:
            label = Phrase("Discard {card}", card=it)
            yield from tried(state, f"discard {it}", label, c.Discard(it, over))


def moves(state: State) -> Iterator[Offer]:
    for seat in range(len(state.players)) if accepts(state, c.Pass()) else ():
        yield from _ways(state, seat)


def _ways(state: State, seat: int) -> Iterator[Offer]:
    """Those that spend no card come first."""
    hand, here = state.players[state.active].hand, held.city_of(state, seat)
    pawn, free = None if seat == state.active else seat, Phrase("1 action")

    def way(
        move: c.Move, label: Phrase, cost: Phrase, to: Container[str | None], *paid: Param
    ) -> list[Offer]:
        cities = city(it for it in elsewhere(state, seat) if it in to)
        id_ = f"{move.__struct_config__.tag} {seat}"
        return tried(state, id_, label, cast(Command, move), cities, *paid, detail=cost)

    yield from way(c.Drive("", pawn), Phrase("Drive or ferry"), free, state.box.cities[here].links)
    yield from way(c.ShuttleFlight("", pawn), Phrase("Shuttle flight"), free, state.stations)
    company = [it.city for it in state.players]
    yield from way(c.Dispatch("", pawn), Phrase("Join another pawn"), free, company)
    is_kept = pawn is None and powers(state, seat).keeps_flight_cards
    cost = free if is_kept else Phrase("1 action and that city's card")
    yield from way(c.DirectFlight("", pawn), Phrase("Direct flight"), cost, hand)
    cost = Phrase("1 action and the {card} card", card=here)
    yield from way(c.CharterFlight("", pawn), Phrase("Charter flight"), cost, state.box.cities)
    if pawn is None:
        cities = tuple(it for it in hand if it in state.box.cities)
        card = Param("card", "card", Phrase("Which card do you spend?"), cities)
        label, cost = Phrase("Operations flight"), Phrase("1 action and any city card")
        yield from way(c.OperationsFlight("", card=""), label, cost, state.box.cities, card)


def actions(state: State) -> Iterator[Offer]:
    if not accepts(state, c.Pass()):
        return
    here = held.city_of(state, state.active)
    for colour in state.box.colours:
        yield from _cure(state, colour, samples=False)
        if has_samples(state, state.active, colour):
            yield from _cure(state, colour, samples=True)
    for it in state.box.colours:
        detail = Phrase("{city} has {count}", city=here, count=state.count(here, it))
        if (cost := action_cost(state, c.Treat(it))) > 1:
            detail = Phrase("Takes {count} actions", count=cost)
        label = Phrase("Treat {colour}", colour=it)
        yield from tried(state, f"treat {it}", label, c.Treat(it), detail=detail)
    label, moved = Phrase("Build a station in {city}", city=here), relocation(state)
    note = Phrase("All are on the board, so one moves here") if moved else None
    yield from tried(state, "build", label, c.Build(), *moved, detail=note)
    for other, player in enumerate(state.players):
        if other != state.active and player.city == here:
            yield from _shares(state, state.active, other)
            yield from _shares(state, other, state.active)
    for it in (it for it in state.player_discard if it in state.box.events):
        label, detail = Phrase("Store {card}", card=it), Phrase("From the player discards")
        yield from tried(state, f"store {it}", label, c.StoreEvent(it), detail=detail)
    yield Offer("pass", Phrase("Pass"), (c.Pass(),), detail=Phrase("Spends one action"))


def _cure(state: State, colour: str, *, samples: bool) -> list[Offer]:
    cost, label = (
        cure_cost(state, state.active, colour, samples=samples),
        Phrase("Cure {colour}", colour=colour),
    )
    if samples:
        label = Phrase("Cure {colour}, with samples", colour=colour)
    offer = partial(tried, state, f"cure {colour}" + " samples" * samples, label)
    if cost.short:
        return []
    if len(cost.fitting) == cost.cards:
        return offer(c.Cure(colour, cost.fitting, samples), detail=named(hand=cost.fitting))
    fitting = tuple(sorted(cost.fitting, key=lambda it: it not in cost.named))
    asks = Phrase("Which cards do you spend?")
    cards = Param("cards", "cards", asks, fitting, (), cost.cards, cost.naming, len(cost.named))
    return offer(c.Cure(colour, samples=samples), cards, detail=Phrase("Choose the cards"))


def _shares(state: State, giver: int, receiver: int) -> Iterator[Offer]:
    for it in state.players[giver].hand:
        label = Phrase(
            "{giver} gives {card} to {receiver}", card=it, giver=giver, receiver=receiver
        )
        yield from tried(state, f"share {it} {receiver}", label, c.Share(it, giver, receiver))
