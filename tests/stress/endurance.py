"""Kills, races and a long life. Each part asserts, and returns a line on what it saw."""

import contextlib
import http.client
import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.support import process
from tests.support.daemon import Daemon

SIMULATED = ("--hardware", "simulated")
MOST_MEGABYTES = 70
KEYS = ("draw",) * 6 + ("epidemic", "outbreak", "undo", "up", "down", "menu")


def kills(folder, times=500):
    """SIGKILL at a random moment of play. The next start must hold all that was acknowledged."""
    dice, acknowledged, in_flight = random.Random(1), None, 0
    for _ in range(times + 1):
        with Daemon(folder, *SIMULATED) as daemon:
            client = daemon.client
            assert "damaged" not in daemon.welcome
            resumed = client.state if acknowledged else client.start()
            # The kill may have come between a write and its answer.
            if acknowledged and resumed != acknowledged:
                assert resumed["revision"] == acknowledged["revision"] + 1
                in_flight += 1
            acknowledged = resumed
            threading.Timer(dice.uniform(0, 0.08), daemon.process.kill).start()
            with contextlib.suppress(OSError, http.client.HTTPException, ValueError):
                while True:
                    if acknowledged["outcome"]:
                        acknowledged = client.start()
                    elif acknowledged["can_undo"] and dice.random() < 0.1:
                        acknowledged = client.play("undo")
                    else:
                        acknowledged = client.advance(acknowledged)
    return (
        f"{times} kills over {acknowledged['revision']} revisions, none lost; "
        f"{in_flight} fell between a write and its answer"
    )


def races(folder, commands=10_000):
    """20 phones act on whatever their streams last showed, while the panel's keys are pressed."""
    with Daemon(folder, *SIMULATED) as daemon:
        client, statuses, taken = daemon.client, Counter(), []
        latest = [client.start()] * 20
        streams, finished = [client.stream() for _ in latest], threading.Event()

        def listen(phone):
            while not latest[phone]["players"][0]["name"]:
                state = streams[phone].next_state()
                assert state["revision"] >= latest[phone]["revision"]
                latest[phone] = state

        def tap(phone):
            dice = random.Random(phone)
            for _ in range(commands // len(latest)):
                state = latest[phone]
                # Half of them behave like scripts, which name no revision and so are never stale.
                guard = {"revision": state["revision"]} if phone % 2 else {}
                command = _next_command(state, dice) | guard
                reply = (
                    client.post("/api/games")
                    if state["outcome"] and phone < 3
                    else client.post("/api/commands", command)
                )
                statuses[reply.status] += 1
                if reply.status == 200:
                    taken.append(reply.json["revision"])
                    fresh = reply.json["change"]["kind"] == "start" or not guard
                    assert fresh or reply.json["revision"] == state["revision"] + 1

        def press():
            dice, presses = random.Random(), 0
            while not finished.is_set():
                client.press(dice.choice(KEYS))
                presses += 1
            return presses

        with ThreadPoolExecutor(41) as pool:
            listeners, keys = (
                [pool.submit(listen, phone) for phone in range(20)],
                pool.submit(press),
            )
            try:
                list(pool.map(tap, range(20)))
            finally:
                finished.set()
                keys.exception()
                # A named player marks the last state, at which the listeners stop.
                last = client.start(players=[{"name": "last"}, {}])
            presses = keys.result()
            for listener in listeners:
                listener.result()
        assert all(state == last for state in latest)
        assert len(set(taken)) == len(taken), "two commands were given one revision"
        assert set(statuses) <= {200, 409, 422}, statuses
        assert daemon.stop() == (0, "")
    return (
        f"{statuses.total()} commands {dict(statuses)} and {presses} keys; "
        f"all 20 phones ended on revision {last['revision']}"
    )


def _next_command(state, dice):
    if dice.random() < 0.1:
        return {"type": "undo"}
    if (suspects := state["narration"]["keys"]["outbreak"]["suspects"]) and dice.random() < 0.1:
        return suspects[0]["command"]
    if state["prompt"]["type"] == "forecast":
        return {"type": "forecast-order", "cities": state["prompt"]["cities"]}
    return {"type": "epidemic" if state["epidemic_chance"] == 1 else "draw"}


def many_games(folder, games=100):
    """Each with a new stream, its odds and its record. Use is compared half way and at the end."""
    with Daemon(folder, *SIMULATED) as daemon:
        client, pid, use = daemon.client, daemon.process.pid, []
        for seed in range(games):
            state = client.start(seed=seed, assistance="all")
            stream = client.stream()
            while not state["outcome"]:
                state = client.advance(state)
                client.get("/api/odds")
                stream.next_state()
            for path in ("record", "log", "games", "panel/screen.png"):
                assert client.get(f"/api/{path}").status == 200
            stream.close()
            use.append((process.megabytes(pid), process.threads(pid), process.open_files(pid)))
    early, late = use[games // 2 - 1], use[-1]
    assert (
        late[0] < MOST_MEGABYTES
        and late[0] - early[0] < 0.5
        and late[1] - early[1] <= 1
        and late[2] - early[2] <= 4
    ), (
        early,
        late,
    )
    return "after game {} and {}: {:.1f} and {:.1f} MB, {} and {} threads, {} and {} files".format(
        games // 2,
        games,
        *(figure for pair in zip(early, late, strict=True) for figure in pair),
    )
