"""Names the cards of a dealt deck. Only the dealer ever knows an order.

A group's order is a keyed hash of the game's secret, the shuffle that made the group and each
card's copy. That is a fair shuffle which needs no stored order and survives undo.
"""

import hashlib
import secrets
from collections import Counter

from msgspec.structs import replace

from companion import rules
from companion.rules import Command, Refusal, State
from companion.rules.commands import Draw, Epidemic, Event
from companion.rules.infection_deck import Group

SECRET_BYTES = 32


def new_secret(seed: int | None = None) -> bytes:
    if seed is None:
        return secrets.token_bytes(SECRET_BYTES)
    return hashlib.blake2b(hex(seed).encode(), digest_size=SECRET_BYTES).digest()


def deal(state: State, command: Command, secret: bytes) -> Command:
    """The command with its cards named, if the box deals them."""
    if state.table.infection_deck == "real":
        return command
    if isinstance(command, Draw | Epidemic):
        if command.city is not None:
            raise Refusal("deck-is-dealt")
        end = rules.card_wanted(state, command)
        if end is None:
            return command
        index = 0 if end == "top" else -1
        return replace(command, city=order(rules.coming_deck(state).groups[index], secret)[index])
    if isinstance(command, Event) and command.card == "forecast":
        if command.cities:
            raise Refusal("deck-is-dealt")
        deck = [
            card for group in rules.forecast_deck(state).groups for card in order(group, secret)
        ]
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


def _key(secret: bytes, shuffle: int, card: str, copy: int) -> bytes:
    return hashlib.blake2b(f"{shuffle}/{copy}/{card}".encode(), key=secret, digest_size=16).digest()
