"""What a backup may hold when anyone at the table can read it."""

from collections.abc import Callable

from companion.live.deals import deal_of, new_secret
from companion.storage.store import Store
from companion.values import replace


def withhold(store: Store, pause: Callable[[], None]) -> int:
    """Makes a copy of the database fit for anyone to see. Returns how many games it had to lose.

    A game under way loses its secret, and one with private hands goes whole.
    """
    ids, withheld = store.ids(), set[bytes]()
    with store.transaction():
        # So that the games which are named there are just those left out.
        store.select("DELETE FROM deleted")
        for game in map(store.game, ids):
            pause()
            if (state := store.last_entry(game).state).outcome is None:
                withheld.add(game.secret)
                if state.hides_hands:
                    store.delete(game)
                else:
                    store.keep_game(replace(game, secret=b""))
        # A finished game with the same seed would give it away. One with a deal shows that anyway.
        for game_id, secret in store.secrets():
            if secret in withheld and deal_of(secret) is None:
                store.keep_game(replace(store.game(game_id), secret=b""))
    # Nothing of them stays in the file's spare room.
    store.select("VACUUM")
    return len(ids) - len(store.ids())


def replace_withheld(store: Store) -> None:
    """Gives a new secret to each game that came in a download without one."""
    for (game_id,) in store.select("SELECT id FROM games WHERE secret = x''"):
        store.keep_game(replace(store.game(game_id), secret=new_secret()))
