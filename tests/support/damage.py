"""Six games as a kill leaves them, damaged at random and judged by what they were before."""

import shutil
import sqlite3
from bisect import bisect
from contextlib import closing
from typing import NamedTuple

from companion.storage.database import FILE_NAME
from tests.support.server import serving

LOG_NAME = f"{FILE_NAME}-wal"
# The names make the games' rows outgrow one page, which moves them behind the first plays.
NAMED = {"players": [{"name": letter * 40} for letter in "ABCD"]}
GAMES = ({}, NAMED, {"box": "legacy_season_2"}) * 2
PLAYS = 24


class Played(NamedTuple):
    folder: object
    # By game: its record and its recap, and every state that it has been in.
    served: dict
    states: dict
    # By game: pieces of its own row, and of each of its entries.
    pieces: dict
    backed_up: list


def six_games(scratch, *, backed_up):
    """The last game is still in the write-ahead log. A backup, if any, holds the first four."""
    states = {}
    with serving(scratch / "live") as client:
        # Nothing may happen by the clock.
        client.live._upkeep.close()
        for number, choices in enumerate(GAMES, 1):
            if backed_up and number == 5:
                client.live.tidy()
            state = client.start(seed=number, **choices)
            states[number] = [client.live.snapshot.state]
            for play in range(PLAYS):
                state = client.play("undo") if play % 9 == 8 else client.advance(state)
                states[number].append(client.live.snapshot.state)
        served = {it: as_served(client, it) for it in states}
        shutil.copytree(scratch / "live", scratch / "killed")
    stored = stored_bytes(scratch / "killed")
    with closing(sqlite3.connect(scratch / "live" / FILE_NAME)) as database:
        database.text_factory = bytes
        pieces = {
            game: [first_run(b"".join(columns), stored), columns[-1][-20:]]
            for game, *columns in database.execute(
                "SELECT id, key, box, new_game, secret, claims, opening FROM games"
            )
        }
        for game, *columns in database.execute(
            "SELECT game, commands, effects, state FROM entries"
        ):
            pieces[game].append(b"".join(columns))
    return Played(scratch / "killed", served, states, pieces, [1, 2, 3, 4] * backed_up)


def stored_bytes(folder):
    return b"".join(it.read_bytes() for it in sorted(folder.glob(f"{FILE_NAME}*")))


def first_run(row, stored):
    """What lies together of a row. A long one ends in four bytes that say where it goes on."""
    size = bisect(range(1, len(row) + 1), False, key=lambda it: row[:it] not in stored)
    start = stored.index(row[:size])
    return row if size == len(row) else stored[start : start + size + 4]


def survivors_in(played, folder):
    left = stored_bytes(folder)
    return [game for game, all_of in played.pieces.items() if all(it in left for it in all_of)]


def as_served(client, game):
    recap = client.get(f"/api/games/{game}").json | {"damaged": None}
    return client.get(f"/api/games/{game}/record").body, recap


def spoil(folder, dice, name=None):
    """One flipped bit or one cut. Half of the flips go where there is something to lose."""
    path = folder / (name or dice.choice([FILE_NAME, FILE_NAME, LOG_NAME]))
    content = bytearray(path.read_bytes())
    if dice.random() < 0.2:
        path.write_bytes(content[: (at := dice.randrange(len(content)))])
        return "cut", path.name, at
    at = dice.randrange(len(content))
    if (roll := dice.random()) < 0.15:
        at = dice.randrange(100)
    elif roll < 0.3:
        at = at // 4096 * 4096 + dice.randrange(24)
    while roll > 0.5 and not content[at]:
        at = dice.randrange(len(content))
    content[at] ^= 1 << dice.randrange(8)
    path.write_bytes(content)
    return "flip", path.name, at


def judge(played, folder, how):
    """Starts on the folder. Returns what came of it, and fails if that is not good enough."""
    survivors = survivors_in(played, folder)
    with serving(folder) as client:
        listed = client.get("/api/games").json
        games = {it["id"]: it for it in listed["games"]}
        changed = [it for it in played.served if it not in games]
        for game in client.live.games(99):
            assert game.state in played.states[game.id], how
            if as_served(client, game.id) != played.served[game.id]:
                changed.append(game.id)
                assert (
                    how[0] == "cut" or games[game.id]["damaged"] or client.live.recovery.went_back
                ), how
        assert listed["recovery"] or not changed, how
        assert {*changed}.isdisjoint(played.backed_up), how
        # A flip may also be in the few bytes of a row that are no piece.
        assert len(changed) <= 1 if how[0] == "flip" else {*changed}.isdisjoint(survivors), how
        for path in ("state", "log", "games.csv", "odds", "backup"):
            assert client.get(f"/api/{path}").status in (200, 200 if games else 404), (path, how)
        assert client.post("/api/commands", {"type": "undo"}).status < 500, how
        client.start()
    return "lost plays" if changed else "mended whole" if listed["recovery"] else "harmless"
