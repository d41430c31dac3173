"""Making a game's log hold together again, where some of its entries are gone."""

from companion.errors import Phrase
from companion.rules import effects
from companion.storage import rows
from companion.storage.database import damaged
from companion.storage.errors import DamagedData
from companion.storage.model import Entry
from companion.storage.rows import EntryRow
from companion.storage.store import Store

PLAYS = ("play", "mend")
ON_THE_BOARD = (effects.Placed, effects.BrokeOut, effects.Treated)


def relink(store: Store, game_id: int) -> bool:
    """Whether it was whole. Undo stops at an entry whose past has gone, but its state stands."""
    game, is_whole = store.game(game_id), True
    heads: set[int] = set()
    previous = 0
    for row in store.rows_of(game):
        if not _is_readable(store, row):
            store.connection.execute("DELETE FROM entries WHERE revision = ?", (row.revision,))
            is_whole = False
            continue
        linked = _linked(row, heads, previous)
        is_whole = is_whole and linked == row
        # The way to a redo may lead through the hole.
        if not is_whole and (mended := linked._replace(tip=linked.head)) != row:
            rows.put(store.connection, mended, game.key, clash="REPLACE")
        heads.add(linked.head)
        previous = row.revision
    if not heads:
        raise damaged(store.folder, Phrase("an entry of game {game} is missing", game=game_id))
    return is_whole


def _is_readable(store: Store, row: EntryRow) -> bool:
    try:
        return _makes_sense(store.decode(row))
    except DamagedData:
        return False


def _linked(row: EntryRow, heads: set[int], previous: int) -> EntryRow:
    own = row._replace(head=row.revision, tip=row.revision)
    root = own._replace(parent=None, replaced=None)
    if row.kind in PLAYS:
        holds = row.parent in heads and (row.replaced is None or row.replaced in heads)
        return own if holds else root._replace(kind="resume")
    if row.kind == "start" or (row.kind == "resume" and row.head == row.revision):
        return root
    if row.head not in heads:
        return root._replace(kind="resume")
    # An undo is told by the entry just before it.
    kind = "resume" if row.kind == "undo" and previous != row.revision - 1 else row.kind
    return row._replace(kind=kind, tip=row.tip if row.tip in heads else row.head)


def _makes_sense(entry: Entry) -> bool:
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
