"""Six games as a kill leaves them, damaged at random and judged by what they were before."""

import shutil
from typing import NamedTuple

from companion.storage.database import FILE_NAME
from tests.support.server import serving

LOG_NAME = f"{FILE_NAME}-wal"
# The names make the games' rows outgrow one page.
NAMED = {"players": [{"name": letter * 40} for letter in "ABCD"]}
GAMES = ({}, NAMED, {"box": "legacy_season_2"}) * 2
PLAYS = 24
# The last game's plays that no backup holds yet.
UNSAVED = 3


class Played(NamedTuple):
    folder: object
    # By game: its record and its recap, and every state that it has been in.
    served: dict
    states: dict
    backed_up: bool


def six_games(scratch, *, backed_up):
    """The last plays are still in the write-ahead log. A backup, if any, is a turn behind."""
    states = {}
    with serving(scratch / "live") as client:
        # Nothing may happen by the clock.
        client.live.backups.close()
        for number, choices in enumerate(GAMES, 1):
            state = client.start(seed=number, **choices)
            states[number] = [client.live.snapshot.state]
            for play in range(PLAYS):
                state = client.play("undo") if play % 9 == 8 else client.advance(state)
                states[number].append(client.live.snapshot.state)
                if backed_up and play == PLAYS - UNSAVED - 1:
                    client.live.backups.refresh()
        served = {it: as_served(client, it) for it in states}
        shutil.copytree(scratch / "live", scratch / "killed")
    return Played(scratch / "killed", served, states, backed_up)


def as_served(client, game):
    recap = client.get(f"/api/games/{game}").json | {"damaged": None}
    deck = recap["campaign"] and client.get(f"/api/boxes/{recap['campaign']['id']}").body
    return client.get(f"/api/games/{game}/record").body, recap, deck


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
    with serving(folder) as client:
        listed = client.get("/api/games").json
        games = {it["id"]: it for it in listed["games"]}
        changed = [it for it in played.served if it not in games]
        for game in client.live.games(99):
            assert game.state in played.states[game.id], how
            if as_served(client, game.id) != played.served[game.id]:
                changed.append(game.id)
                told = client.live.recovery
                is_named = games[game.id]["damaged"] or told.went_back or told.boxes_in_doubt
                assert how[0] == "cut" or is_named, how
        assert listed["recovery"] or not changed, how
        if played.backed_up:
            assert changed in ([], [len(GAMES)]), how
            assert client.live.snapshot.state in played.states[len(GAMES)][-UNSAVED - 1 :], how
        for path in ("state", "log", "games.csv", "odds", "backup"):
            assert client.get(f"/api/{path}").status in (200, 200 if games else 404), (path, how)
        assert client.post("/api/commands", {"type": "undo"}).status < 500, how
        client.start()
    return "lost plays" if changed else "mended whole" if listed["recovery"] else "harmless"
