"""Rows of formats 1 and 2. They have no checksum, so they are judged by whether they make sense."""

import hashlib
from typing import Any

import msgspec

from companion.rules import Box, effects
from companion.storage import rows
from companion.storage.model import Entry, Game

GAME_COLUMNS = ("id", "format", "box", "new_game", "secret", "claims")
ENTRY_COLUMNS = (
    "revision", "game", "format", "kind", "source", "at", "head", "tip", "parent", "replaced",
    "commands", "effects", "state",
)  # fmt: skip
ON_THE_BOARD = (effects.Placed, effects.BrokeOut, effects.Treated)


def earlier_game(row: tuple[Any, ...]) -> Game:
    game_id, _, box, new_game, secret, claims = row
    read = msgspec.json.decode(box, type=Box)
    if not read.holds_together:
        raise ValueError
    # The same in every copy of the file.
    key = hashlib.sha256(secret + f"{game_id} {read.id}".encode()).hexdigest()[:16]
    choices = rows.decoded_choices(new_game)
    return Game(
        game_id, read, choices, secret, msgspec.json.decode(claims, type=dict[int, str]), key
    )


def earlier_entry(row: tuple[Any, ...], box: Box) -> Entry:
    return rows.decoded(dict(zip(ENTRY_COLUMNS, row, strict=True)), row[-1], box)


def makes_sense(entry: Entry) -> bool:
    """Whether it names only what its box has."""
    state, box = entry.state, entry.state.box
    cities = {it for counts in state.cubes.values() for it in counts}
    cities |= {it.city for it in state.players if it.city} | {*state.stations}
    cities |= {it.city for it in state.place}
    cities |= {*(state.card.overflowing if state.card else ())}
    cities |= {it.city for it in entry.effects if isinstance(it, ON_THE_BOARD)}
    colours = {it.colour for it in entry.effects if isinstance(it, ON_THE_BOARD)}
    colours |= {state.card.colour} if state.card and state.card.colour else set()
    cards = {*state.infection.cards, *state.step}
    return (
        cities <= box.cities.keys()
        and cards <= {*box.cities, *box.other_cards}
        and colours <= state.cures.keys() == box.cubes.keys() == state.cubes.keys()
        and 0 <= state.active < len(state.players)
    )
