"""The corrections, each with the present value of what it sets."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from companion.errors import Phrase
from companion.rules import commands as c
from companion.rules.commands import Command
from companion.rules.content import kinds
from companion.rules.content.kinds import LastingDef
from companion.rules.corrections.pieces import most_actions
from companion.rules.engine import accepts
from companion.rules.flow import cubes, hands
from companion.rules.model.state import CureStatus, Outcome, State
from companion.rules.offers.offer import Offer, Param, among, city, count, elsewhere, named, tried


def counters(state: State) -> Iterator[Offer]:
    colours, seats, deck = state.box.colours, range(len(state.players)), state.player_deck
    supplies = (
        [
            Offer(
                it,
                named(colour=it),
                (c.SetSupply(it, 0),),
                (_supply_count(state, it),),
                value=_supply(state, it),
            )
        ]
        for it in colours
        if accepts(state, c.SetSupply(it, state.box.cubes[it]))
    )
    yield from among("supply", Phrase("Cubes in the supply"), supplies)
    marker = named(marker="") if "outbreak" in state.box.wording else Phrase("Outbreaks")
    yield _count(marker, c.SetOutbreaks(0), state.outbreaks, state.box.outbreak_limit)
    yield _count(Phrase("Player cards left"), c.SetDrawn(0), deck.left, 0, deck.size)
    yield _count(
        Phrase("Epidemics so far"), c.SetEpidemics(0), state.epidemics, state.epidemics_in_all
    )
    turns = (tried(state, str(it), named(seat=it), c.SetActive(it)) for it in seats)
    yield from among("turn", Phrase("Whose turn"), turns, detail=named(seat=state.active))
    if state.is_full and state.phase == "turn":
        most = most_actions(state)
        yield _count(Phrase("Actions left"), c.SetActions(0), state.actions_left, most)
    yield from among("cures", Phrase("Cures"), (_statuses(state, it) for it in colours))
    if state.table.has_strain:
        strains = (tried(state, it, named(colour=it), c.SetStrain(it)) for it in colours)
        now = named(colour=state.strain) if state.strain else None
        yield from among("strain", Phrase("The strain"), strains, value=now)
    switches = [_switch(state, it) for it in switchable(state)]
    if state.table.expansions:
        yield Offer("in-force", Phrase("Effects in force"), (), options=tuple(switches))
    else:
        yield from switches


def switchable(state: State) -> list[LastingDef]:
    """The lasting effects to switch by hand. One that names a pawn or card can only go off."""
    events = (it for it in state.box.playable_events if state.is_full or not it.needs_full)
    cards = (*events, *state.table.strain_epidemics, *state.table.one_a_pile)
    begun = [it.does.lasting for it in cards if type(it.does) is kinds.Begin]
    own = [it.in_force for it in state.table.challenge_defs if it.in_force]
    return list({it.id: it for it in (*begun, *own, *state.lasting)}.values())


def _switch(state: State, it: LastingDef) -> Offer:
    on = it in state.lasting
    now = Phrase("yes") if on else Phrase("no")
    detail = Phrase("Yes. Tap to call it off") if on else Phrase("No. Tap if it was played")
    label = it.name if state.table.expansions else it.brief
    return Offer(it.id, label, (c.set_lasting(it, on=not on),), value=now, detail=detail)


def pieces(state: State) -> Iterator[Offer]:
    if not state.is_full:
        return
    seats = range(len(state.players))
    pawns = (
        tried(state, str(it), named(seat=it), c.SetPawn(it, ""), city(elsewhere(state, it)))
        for it in seats
    )
    yield from among("pawn", Phrase("A pawn's city"), pawns, asks=Phrase("Whose pawn?"))
    free = city(it for it in state.box.cities if it not in state.stations)
    ways = [tried(state, "add", Phrase("Add a station"), c.SetStation("", True), free)]
    if not ways[0]:
        moved = (
            [
                Offer(
                    it,
                    named(city=it),
                    (c.SetStation(it, False), c.SetStation("", True)),
                    (free,),
                    1,
                )
            ]
            for it in state.stations
        )
        ways = [among("add", Phrase("Add a station"), moved, asks=Phrase("Which station moves?"))]
    for it in state.stations:
        ways.append(
            tried(
                state, it, Phrase("Take the station off {city}", city=it), c.SetStation(it, False)
            )
        )
    yield from among("stations", Phrase("Stations"), ways, detail=named(hand=state.stations))
    held = (among(str(it), named(seat=it), _hand(state, it)) for it in seats)
    yield from among("hand", Phrase("Cards in a hand"), held, asks=Phrase("Whose hand?"))


def game(state: State) -> Iterator[Offer]:
    """The corrections to the game as a whole: a missed turn, the tracking and the ending."""
    missed = Phrase("Count its 2 player cards and pass the turn on?"), Phrase("Nothing is infected")
    yield from tried(state, "missed-turn", Phrase("We missed a turn"), c.SkipTurn(), warning=missed)
    if state.is_full:
        lost = Phrase("Forget pawns and hands?"), Phrase("No phone is needed then")
        if state.table.player_deck == "dealt":
            lost = lost[0], Phrase("First take the real cards for hands and discards")
        label = Phrase("Track only cubes")
        yield from tried(state, "only-cubes", label, c.SetTracking("cubes"), warning=lost)
    else:
        lost = Phrase("Forget the cubes?"), Phrase("Only Undo brings them back")
        label = Phrase("Track only decks")
        yield from tried(state, "only-decks", label, c.SetTracking("decks"), warning=lost)
    if state.outcome:
        yield from tried(state, "play-on", Phrase("Play on"), c.SetOutcome(None))
        return
    endings: dict[Outcome, Phrase] = {
        "won": Phrase("We won"),
        "outbreaks": Phrase("Lost: outbreaks"),
        "cubes": Phrase("Lost: we ran out of cubes"),
        "cards": Phrase("Lost: no player cards"),
    }
    ways = tuple(Offer(it, label, (c.SetOutcome(it),)) for it, label in endings.items())
    yield Offer("end-game", Phrase("End the game"), (), options=ways)


def _count(label: Phrase, command: Command, now: int, most: int, least: int = 0) -> Offer:
    field = command.__struct_fields__[0]
    param = count(field, label, now, most, least)
    return Offer(field, label, (command,), (param,), value=named(count=now))


def _supply_count(state: State, colour: str) -> Param:
    asks = Phrase("How many {colour} are left in the supply now?", colour=colour)
    return count("cubes", asks, cubes.supply(state, colour), state.box.cubes[colour])


def _supply(state: State, colour: str) -> Phrase | None:
    known = cubes.supply_is_exact(state, colour)
    return named(count=cubes.supply(state, colour)) if known else None


def _statuses(state: State, colour: str) -> list[Offer]:
    now = state.cures[colour]
    ways = (
        [Offer(it, named(status=it), (c.SetCure(colour, it),), value=named(sign="✓" * (it == now)))]
        for it in get_args(CureStatus)
    )
    asks = Phrase("The {colour} disease is…", colour=colour)
    return among(colour, named(colour=colour), ways, asks=asks, value=named(status=now))


def _hand(state: State, seat: int) -> Iterator[list[Offer]]:
    hand = state.players[seat].hand
    if hands.HIDDEN in hand:
        return
    for card in hand:
        move = partial(c.MoveCard, seat, card)
        ways = (
            tried(state, "discard", Phrase("It belongs in the discards"), move("discard")),
            tried(state, "unnamed", Phrase("It is another card: name it again"), move("unnamed")),
        )
        yield among(card, named(card=card), ways)
    pile = tuple(it for it in state.player_discard if it != hands.EPIDEMIC)
    label, which = Phrase("Take a card back from the discards"), Phrase("Which discard?")
    yield tried(
        state, "back", label, c.MoveCard(seat, "", "hand"), Param("card", "card", which, pile)
    )
