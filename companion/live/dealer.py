"""Names the cards of a dealt deck. Only the dealer ever knows an order.

A group's order is a keyed hash of the game's secret, the shuffle that made the group and each
card's copy. That is a fair shuffle which needs no stored order and survives undo.
"""

import hashlib
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from itertools import accumulate

from companion import rules
from companion.live.deals import SECRET_BYTES, key_of, new_secret
from companion.rules import Box, Command, NewGame, Refusal, State
from companion.rules.commands import Draw, DrawBottom, Epidemic, Event, RoleAction
from companion.rules.content import DRAWN
from companion.rules.content.kinds import ReorderTop
from companion.rules.flow import coming_cards, hands, player_cards
from companion.rules.flow.next_card import intensified_deck, out_of_player_cards
from companion.rules.model.box import CARDS_A_TURN
from companion.rules.model.infection_deck import Group
from companion.rules.setup.start import seats_of
from companion.values import replace

__all__ = ["SECRET_BYTES", "deal", "deal_table", "new_secret", "order"]


def deal_table(box: Box, new_game: NewGame, secret: bytes) -> NewGame:
    """The new game with its missing roles dealt, and its hands too if the companion deals them."""
    state = rules.start(box, new_game)
    if not state.is_full:
        return new_game
    position, seats = new_game.position, seats_of(box, new_game)
    roles = _shuffled(set(state.box.roles) - {seat.role for seat in seats}, "role", secret)
    cards = _plain_cards(state, secret)
    dealing = state.table.player_deck == "dealt"
    if not (position and position.players):
        filled = []
        for seat, player in zip(seats, state.players, strict=True):
            hand = tuple(cards.pop(0) for _ in range(player.unnamed if dealing else 0))
            role = seat.role or (roles.pop() if roles else None)
            filled.append(replace(seat, role=role, hand=hand or seat.hand))
        new_game = replace(new_game, players=tuple(filled))
    if position and dealing:
        deck = state.player_deck
        to_come = sum(bool(deck.window(seen)) for seen in range(state.epidemics, len(deck.ends)))
        surplus = sorted(cards[max(deck.left - to_come - len(player_cards.to_come(state)), 0) :])
        position = replace(position, player_discard=(*position.player_discard, *surplus))
    return replace(new_game, position=position)


def deal(state: State, command: Command, secret: bytes) -> Command:
    """A copy of the command with its cards named; or itself, if the companion deals none."""
    if isinstance(command, Draw):
        if command.cards:
            raise Refusal("unused-field", field="cards")
        if state.table.deals_epidemics and state.phase == "turn" and not state.queue:
            dealt = _announced_cards if state.table.announces_draws else _player_cards
            command = replace(command, cards=dealt(state, secret))
    if state.table.infection_deck == "real":
        return command
    if isinstance(command, Draw | Epidemic | DrawBottom):
        if command.city is not None:
            raise Refusal("deck-is-dealt")
        end = rules.card_wanted(state, command)
        if end is None:
            return command
        index = 0 if end == "top" else -1
        return replace(command, city=order(rules.coming_deck(state).groups[index], secret)[index])
    if isinstance(command, Event | RoleAction) and isinstance(command.definition.does, ReorderTop):
        if command.cities:
            raise Refusal("deck-is-dealt")
        deck = [card for group in intensified_deck(state).groups for card in order(group, secret)]
        return replace(command, cities=tuple(deck[: rules.forecast_size(state)]))
    return command


def order(group: Group, secret: bytes) -> list[str]:
    """A group's cards, top first."""
    keyed: list[tuple[bytes, str]] = []
    for card, present in Counter(group.cards).items():
        above = group.left_top.count(card)
        copies = above + present + group.left_bottom.count(card)
        keys = sorted(_key(secret, group.shuffle, card, copy) for copy in range(copies))
        keyed += [(key, card) for key in keys[above : above + present]]
    return [card for _, card in sorted(keyed)]


def _key(secret: bytes, shuffle: int | str, card: str, copy: int) -> bytes:
    named = f"{shuffle}/{copy}/{card}".encode()
    return hashlib.blake2b(named, key=key_of(secret), digest_size=16).digest()


def _shuffled(cards: Iterable[str], pile: str, secret: bytes) -> list[str]:
    return sorted(cards, key=lambda card: _key(secret, pile, card, 0))


def _player_cards(state: State, secret: bytes) -> tuple[str, ...]:
    """The next two: an epidemic where one lies, and otherwise the next card of one long shuffle."""
    others = _with_acting_cards(state, _plain_cards(state, secret), secret)
    epidemics = _epidemics(state, secret)
    return (*others[: CARDS_A_TURN - len(epidemics)], *epidemics)


def _announced_cards(state: State, secret: bytes) -> tuple[str, ...]:
    """Those of the next two that the real deck lacks, each as likely as in stacked piles."""
    if out_of_player_cards(state):
        return ()
    epidemics, table = _epidemics(state, secret), state.table
    chances = coming_cards.next_two(coming_cards.deck_of(state))
    ways = sorted(it for it in chances if it.epidemics == len(epidemics))
    if not ways:
        return epidemics
    bounds = list(accumulate(chances[it] for it in ways))
    lot = _key(secret, "player", "announced", state.player_deck.drawn)
    roll = Fraction(int.from_bytes(lot), 256 ** len(lot)) * bounds[-1]
    held = next(it for it, bound in zip(ways, bounds, strict=True) if roll < bound)
    unseen = _shuffled((it.id for it in player_cards.to_come(state)), "announced", secret)
    from_piles = [it for it in unseen if DRAWN[it] in table.one_a_pile]
    shuffled_in = [it for it in unseen if it not in from_piles]
    return (*from_piles[: held.from_piles], *shuffled_in[: held.shuffled_in], *epidemics)


def next_epidemic(state: State, secret: bytes, later: int = 0) -> int | None:
    """Its place in the player deck, counting the top card as 1; or that of a later one."""
    window = state.player_deck.window(state.epidemics_drawn + later)
    return min(window, key=lambda at: _key(secret, "player", hands.EPIDEMIC, at), default=None)


def _epidemics(state: State, secret: bytes) -> tuple[str, ...]:
    """Those among the next two player cards."""
    lies_at = {next_epidemic(state, secret, later) for later in range(CARDS_A_TURN)}
    epidemics = sum(
        state.player_deck.drawn + 1 + offset in lies_at for offset in range(CARDS_A_TURN)
    )
    names = _shuffled((it.id for it in player_cards.epidemics_to_come(state)), "strain", secret)
    names += [hands.EPIDEMIC] * epidemics
    return tuple(names[:epidemics])


def _plain_cards(state: State, secret: bytes) -> list[str]:
    """The unseen city and event cards, top first, less the events that stayed in the box."""
    unseen = hands.unseen(state)
    events = _shuffled((it for it in unseen if it in state.box.events), "events", secret)
    left_out = events[hands.events_unseen(state) :]
    return _shuffled((it for it in unseen if it not in left_out), "player", secret)


def _with_acting_cards(state: State, plain: list[str], secret: bytes) -> list[str]:
    """They are shuffled in after the deal, so each has a keyed place among the cards left then."""
    deck, cards = state.player_deck, list(plain)
    seen = deck.drawn - state.epidemics
    places = sorted(
        range(deck.size - len(deck.ends)), key=lambda at: _key(secret, "player", "acting", at)
    )
    everyone = dict(zip((it.id for it in state.table.shuffled_in), places, strict=False))
    for card in sorted((it.id for it in player_cards.to_come(state)), key=everyone.__getitem__):
        # In a game joined under way, its place may have passed already.
        at = everyone[card] - seen
        cards.insert(at if at >= 0 else at % (len(cards) + 1), card)
    return cards
