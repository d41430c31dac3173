"""The one gate for what the table has not seen: a deal, its cards to come, and private hands.

It opens once every game on that deal has ended, and marks them as shown. The next card of a shown
game comes from a new secret. Callers must have checked the table code.
"""

from collections.abc import Callable, Collection
from typing import NamedTuple

from companion.live.deals import deal_of, first_key
from companion.live.history import History, Reading
from companion.live.log import Log
from companion.live.recap import ToCome, to_come
from companion.live.writer import Writer
from companion.rules import Refusal, State, start
from companion.storage.store import Store
from companion.values import replace


class ShownDeal(NamedTuple):
    code: str
    first: State
    last: State
    to_come: ToCome


class Secrets:
    def __init__(self, writer: Writer, history: History) -> None:
        self._writer, self._history = writer, history

    def deal(self, game_id: int | None = None) -> ShownDeal:
        log = self._history.read(lambda reading: reading.log, game_id)
        if not log.has_deal:
            raise Refusal("no-deal")
        self._open(log)
        state, secret = log.last.state, log.game.secret
        return ShownDeal(
            deal_of(secret) or "",
            start(log.game.box, log.game.new_game),
            state,
            to_come(state, secret),
        )

    def record(self, game_id: int | None = None) -> bytes:
        def read(reading: Reading) -> bytes:
            if reading.log.last.state.table.hands == "private":
                if not reading.log.last.state.outcome:
                    raise Refusal("hands-are-private")
                self._open(reading.log)
            return reading.record()

        return self._history.read(read, game_id)

    def replay(self, log: Log) -> None:
        """A rematch can go further than any game on its deal, and so shows what would come."""
        self._open(log, even_in_play=True)

    def _open(self, log: Log, *, even_in_play: bool = False) -> None:
        def keys(store: Store) -> set[str]:
            alike = _by_deal(store).get(first_key(log.game.secret), [])
            if not even_in_play and _under_way(store, alike):
                raise Refusal("deal-in-play")
            return {store.game(it).key for it in alike}

        with self._writer.lock:
            mark_shown(self._writer, self._writer.read(keys))


def mark_shown(writer: Writer, keys: Collection[str]) -> None:
    def unmarked(store: Store) -> list[int]:
        return [it for it in store.ids(keys) if not store.game(it).shown]

    def mark(store: Store) -> Log:
        for game_id in unmarked(store):
            store.keep_game(replace(store.game(game_id), shown=True))
        log = writer.log_at()
        return replace(log, game=store.game(log.game.id))

    if writer.read(unmarked):
        writer.play(mark)


def withhold(copy: Store, pause: Callable[[], None]) -> tuple[set[str], int]:
    """Takes all that the gate would refuse out of a copy of the database.

    Returns the keys of the games whose secrets stay in it, and how many games it had to lose.
    """
    count, shown = len(copy.ids()), set[str]()
    with copy.transaction():
        # So that the games which are named there are just those left out.
        copy.select("DELETE FROM deleted")
        for alike in _by_deal(copy).values():
            is_shut = _under_way(copy, alike)
            for game in map(copy.game, alike):
                pause()
                if not is_shut:
                    copy.keep_game(replace(game, shown=True))
                    shown.add(game.key)
                elif copy.last_entry(game).state.table.hands == "private":
                    copy.delete(game)
                else:
                    copy.keep_game(replace(game, secret=b"", shown=False))
    # Nothing of them stays in the file's spare room.
    copy.select("VACUUM")
    return shown, count - len(copy.ids())


def _by_deal(store: Store) -> dict[bytes, list[int]]:
    games: dict[bytes, list[int]] = {}
    for game_id, secret in store.secrets():
        games.setdefault(first_key(secret), []).append(game_id)
    return games


def _under_way(store: Store, ids: list[int]) -> bool:
    return not all(store.last_entry(store.game(it)).state.outcome for it in ids)
