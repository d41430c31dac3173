"""What each seat may see. Nothing leaves the live game without passing through here.

A viewer gets a state in which other hands hold only placeholders. Odds, legal plays and refusals
are all worked out from that state, so none of them can depend on a private card.
"""

from collections.abc import Collection
from functools import cache

from companion import rules
from companion.live.snapshot import Snapshot
from companion.rules import Command, Effect, Refusal, State, commands, effects
from companion.rules.content.kinds import TakeCard
from companion.rules.flow import hands
from companion.rules.flow.hands import HIDDEN
from companion.rules.offers import CORRECTIONS, PLAYS
from companion.rules.offers.offer import Offer, OfferGroup, Offers
from companion.storage.model import Entry
from companion.values import replace

Seats = Collection[int]


def visible_state(state: State, seats: Seats) -> State:
    if state.table.hands == "open":
        return state
    players = tuple(
        player
        if seat in seats
        else replace(player, hand=_hidden(player.hand), disputed=_hidden(player.disputed))
        for seat, player in enumerate(state.players)
    )
    return replace(state, players=players)


def visible_entry(entry: Entry, seats: Seats) -> Entry:
    if entry.state.table.hands == "open":
        return entry
    return replace(
        entry,
        state=visible_state(entry.state, seats),
        commands=tuple(_without_cards(command) for command in entry.commands),
        effects=tuple(_visible_effect(effect, seats) for effect in entry.effects),
    )


def public_entry(entry: Entry) -> Entry:
    """The entry with no card of any hand named, even an open one: for what everyone is told."""
    closed = replace(entry.state, table=replace(entry.state.table, hands="private"))
    return visible_entry(replace(entry, state=closed), ())


def visible_snapshot(snapshot: Snapshot, seats: Seats) -> Snapshot:
    if snapshot.state.table.hands == "open":
        return snapshot
    return replace(
        snapshot,
        seats=tuple(sorted(seats)),
        state=visible_state(snapshot.state, seats),
        latest=visible_entry(snapshot.latest, seats),
        undone=snapshot.undone and visible_entry(snapshot.undone, seats),
    )


def check_may_play(state: State, command: Command, seats: Seats) -> None:
    """Refuses a play that needs a hand which the sender cannot see. It never looks at that hand."""
    if not state.hides_hands:
        return
    seen = visible_state(state, seats)
    if not _speaks_for(seen, command, seats):
        raise Refusal("hand-is-private")
    # A draw is the dealer's to complete, and needs no hand.
    if not isinstance(command, commands.Draw | commands.Epidemic | commands.DrawBottom):
        rules.apply(seen, command)
    # A phone with several seats can be warned, since it sees the hand that has the card.
    named = command.card if isinstance(command, commands.Take) and not command.force else None
    if named and hands.holder(seen, named) is not None:
        raise Refusal("card-is-elsewhere", forceable=True, card=named)


def legal_for(snapshot: Snapshot) -> list[Command]:
    """The legal plays of whoever this snapshot was made for."""
    state = snapshot.state
    return [play for play in rules.legal(state) if _speaks_for(state, play, snapshot.seats)]


def offers_for(snapshot: Snapshot) -> Offers:
    """The offers to this snapshot's viewer. Each group is worked out once, on first use."""
    state, seats = snapshot.state, snapshot.seats

    @cache
    def offers(group: OfferGroup) -> list[Offer]:
        proposed = (PLAYS | CORRECTIONS)[group](state)
        return [offer for offer in proposed if _speaks_for(state, next(offer.plays()), seats)]

    return offers


def _speaks_for(seen: State, command: Command, seats: Seats) -> bool:
    return not seen.hides_hands or hands.owner(seen, command) in (None, *seats)


def _visible_effect(effect: Effect, seats: Seats) -> Effect:
    match effect:
        case effects.Received(seat, cards) if seat not in seats:
            return replace(effect, cards=_hidden(cards))
        case effects.Shared(giver, receiver) if giver not in seats and receiver not in seats:
            return replace(effect, card=HIDDEN)
        case effects.Corrected(commands.MoveCard(seat, to="unnamed") as moved) if seat not in seats:
            return replace(effect, correction=replace(moved, card=HIDDEN))
    return effect


def _without_cards(command: Command) -> Command:
    match command:
        case commands.Draw(_, cards):
            return replace(command, cards=_hidden(cards))
        case commands.RoleAction() if isinstance(command.definition.does, TakeCard):
            return replace(command, city=HIDDEN)
        case commands.Take(card) if hands.is_shown(card):
            return command
        case commands.Take() | commands.Share() | commands.MoveCard(to="unnamed"):
            return replace(command, card=HIDDEN)
    return command


def _hidden(cards: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(card if hands.is_shown(card) else HIDDEN for card in cards)
