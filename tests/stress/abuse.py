"""Clients that stall, vanish or talk nonsense. Each part asserts, and says what it saw."""

import json
import random
import socket
import struct
import time
from collections import Counter
from typing import get_args

import msgspec

from companion.rules import Command, NewGame, Position
from tests.stress.endurance import SIMULATED
from tests.support import process
from tests.support.daemon import Daemon
from web.streams import MOST_STREAMS

HALF_SENT = (
    b"",
    b"GET /api/sta",
    b"POST /api/commands HTTP/1.1\r\nContent-Length: 999\r\n\r\n{",
    b"GET /api/stream HTTP/1.1\r\nHost: box\r\n\r\n",
)
LEAVES = (
    None, True, False, -1, 0, 1, 2, 3, 4, 7, 9999, 10**30, 0.5, "", "x" * 99, "lima", "cairo",
    "atlanta", "red", "black", "forecast", "airlift", "resilient-population", "full", "decks",
    "real", "dealt", "won", "cured", "hand", "discard", "medic", "nine-cities", "{0}", "\0", "<b>",
    "💥", [], {}, ["lima"],
)  # fmt: skip
GAMES = (
    {},
    {"position": {}},
    {"infection_deck": "real", "position": {}},
    {"box": "nine-cities", "position": {}},
    {"tracking": "full", "player_deck": "dealt", "epidemics": 4, "position": {}},
    {
        "tracking": "full",
        "infection_deck": "real",
        "hands": "open",
        "position": {"players": [{}, {}]},
    },
    {"tracking": "full", "player_deck": "dealt"},
)
READS = (
    "state legal odds look-ahead advice log undo-preview games games.csv box boxes record "
    "seats games/1 "
    "card-odds look-ahead advice habits backup next-game"
)
WRITES = (
    "plays mend mend/preview records boxes box/save seats panel/keys games/1/resume "
    "go-on go-back late-epidemic habits restore"
)


def stalls(folder, commands=1500):
    """Hundreds of connections stop half way or never read. Then they vanish, with a reset."""
    with Daemon(folder, *SIMULATED) as daemon:
        client, pid = daemon.client, daemon.process.pid
        state, files = client.start(), process.open_files(pid)
        stalled = [socket.create_connection(("127.0.0.1", daemon.port)) for _ in range(300)]
        for number, connection in enumerate(stalled):
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            connection.sendall(HALF_SENT[number % len(HALF_SENT)])
        for _ in range(commands):
            state = client.start() if state["outcome"] else client.advance(state)
        for connection in stalled:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            connection.close()
        time.sleep(3)
        assert process.open_files(pid) <= files + 1
        streams = [client.stream() for _ in range(MOST_STREAMS)]
        assert all(stream.next_state() == state for stream in streams)
    return (
        f"{commands} commands went through {len(stalled)} stalled connections; every slot came back"
    )


def bad_requests(folder, requests=20_000):
    """Mostly near misses of real requests, which reach furthest, at every level of tracking."""
    dice, statuses = random.Random(1), Counter()
    with Daemon(folder, *SIMULATED) as daemon:
        client = daemon.client
        for number in range(requests):
            if number % 150 == 0:
                client.start(**dice.choice(GAMES))
            method, path, body = _request(dice, client)
            reply = client.request(method, path, body)
            statuses[reply.status] += 1
            if reply.status >= 500 or (reply.status >= 400 and not reply.json["error"]["message"]):
                raise AssertionError(
                    f"{method} {path} {body}: {reply.body}\n{daemon.stop()[1][-1500:]}"
                )
        status, said = daemon.stop()
        assert (status, said) == (0, ""), said
    return f"{requests} requests: {dict(sorted(statuses.items()))}"


def _request(dice, client):
    roll = dice.random()
    if roll < 0.15:
        query = dice.choice(
            ["", "", "?to=", "?skip=", "?limit=", "?before=", "?after=", "?lang=", "/"]
        )
        tail = query and query + dice.choice(["1", "-1", "9" * 30, "%00", "%ff", "zh", ".."])
        return (
            dice.choice(["GET"] * 5 + ["DELETE", "PUT"]),
            f"/api/{dice.choice(READS.split())}{tail}",
            None,
        )
    if roll < 0.3 and (legal := client.get("/api/legal").json["commands"]):
        return "POST", "/api/commands", dice.choice(legal)
    if roll < 0.4:
        position = {"position": _fields(dice, Position)} if dice.random() < 0.5 else {}
        return "POST", "/api/games", dice.choice(GAMES) | position | _fields(dice, NewGame)
    command = _command(dice)
    if roll < 0.55:
        play = client.state["latest"] - dice.randrange(4)
        edit = {"action": dice.choice(["change", "insert"]), "play": play, "commands": [command]}
        bodies = [
            command,
            {"commands": [command, _command(dice)]},
            {"commands": [command], "whole_step": True},
            {"pace": dice.choice(["card", "step"]), "hints": dice.random() < 0.5},
            {"edits": [edit]},
            {"format": 1, "plays": [command]},
        ]
        bodies += [{key: dice.choice(LEAVES)} for key in ("name", "seat", "key", "pace", "caller")]
        return "POST", f"/api/{dice.choice(WRITES.split())}", dice.choice(bodies)
    if roll < 0.6:
        damaged = bytearray(json.dumps(command).encode())
        damaged[dice.randrange(len(damaged))] = dice.randrange(256)
        return "POST", "/api/commands", bytes(damaged[: dice.choice([None, 9])])
    return "POST", "/api/commands", command


def _command(dice):
    kind = dice.choice(get_args(Command))
    return {"type": kind.__struct_config__.tag, **_fields(dice, kind, share=0.7)}


def _fields(dice, shape, share=0.1):
    """Values that often have the right type, so that most requests get past parsing."""
    fields = {}
    for field in msgspec.structs.fields(shape):
        if field.required or dice.random() < share:
            fitting = [leaf for leaf in LEAVES if _fits(leaf, field.type)]
            fields[field.name] = dice.choice(
                fitting if fitting and dice.random() < 0.93 else LEAVES
            )
    return fields


def _fits(value, kind):
    try:
        msgspec.convert(value, kind)
    except msgspec.ValidationError:
        return False
    return True
