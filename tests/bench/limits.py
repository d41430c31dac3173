"""Time, memory and disk at the stated limits, and plays among readers.

Run as `python -m tests.bench.limits`, with `odds`, `record`, `readers` or `history` for one part.
"""

import multiprocessing
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path

from tests.bench.report import progress, shown
from tests.bench.starting import fill
from tests.support import process
from tests.support.client import Client
from tests.support.daemon import Daemon
from tests.support.limits import ODDS, SHAPES, challenged_games, crowded_games, long_record

SIMULATED = ("--hardware", "simulated")
READERS, COMMANDS = 8, 150


def timed(request, *given):
    start = time.perf_counter()
    reply = request(*given)
    assert reply.status == 200, reply.body
    return time.perf_counter() - start


def patient(daemon):
    daemon.client.patience = 600
    return daemon.client


def peak(daemon):
    return shown("  peak memory", process.peak_megabytes(daemon.process.pid), " MB", 150)


def odds(folder):
    with Daemon(folder, *SIMULATED) as daemon:
        client, worst = patient(daemon), {}
        crowded = crowded_games(client, progress(SHAPES, "boxes"))
        for shape in chain(crowded, challenged_games(client)):
            slowest = max(timed(client.get, f"/api/{it}") for it in ODDS)
            # All at once too, for the memory.
            client.play("set-outbreaks", outbreaks=0)
            with ThreadPoolExecutor(len(ODDS)) as pool:
                list(pool.map(lambda it: timed(client.get, f"/api/{it}"), ODDS))
            worst[shape] = max(worst.get(shape, 0), slowest)
        held = [
            shown(
                "Slowest odds for {} cities of {} copies in {} colours".format(*shape), it, " s", 1
            )
            for shape, it in worst.items()
        ]
        return all([*held, peak(daemon)])


def record(folder):
    def stored():
        return sum(it.stat().st_size for it in daemon.data.glob("games.sqlite3*")) / 1e6

    with Daemon(folder, *SIMULATED) as daemon:
        client = patient(daemon)
        shown(
            "Importing 10,000 commands on 1,000 cards",
            timed(client.post, "/api/records", long_record()),
            " s",
        )
        for path in ("log?limit=400", "log", "undo-preview?to=1", "games/1", "record", "backup"):
            shown(f"  /api/{path}", timed(client.get, f"/api/{path}"), " s")
        mend = {
            "edits": [
                {
                    "action": "insert",
                    "play": 11,
                    "commands": [{"type": "set-outbreaks", "outbreaks": 1}],
                }
            ]
        }
        client.start()
        shown("  its database", stored(), " MB")
        client.ok("/api/games/1/resume", {})
        shown("  mending its start", timed(client.post, "/api/mend", mend), " s")
        client.start()
        timed(client.request, "DELETE", "/api/games/1")
        shown("  the database once it is deleted", stored(), " MB")
        return peak(daemon)


def read_on(port, path, stop):
    client = Client(port)
    client.patience = 600
    while not stop.is_set():
        timed(client.get, path)


def readers(folder):
    def command():
        time.sleep(0.02)
        return timed(client.post, "/api/commands", {"type": "set-outbreaks", "outbreaks": 1})

    held = []
    for entries, path in ((90, "log"), (3000, "log"), (3000, "undo-preview?to=1")):
        (place := folder / str(len(held))).mkdir()
        fill(place / "data", 1, entries)
        with Daemon(place, *SIMULATED) as daemon:
            client, stop = daemon.client, multiprocessing.Event()
            alone = statistics.median(command() for _ in range(COMMANDS))
            others = [
                multiprocessing.Process(target=read_on, args=(daemon.port, f"/api/{path}", stop))
                for _ in range(READERS)
            ]
            for other in others:
                other.start()
            crowded = statistics.median(command() for _ in range(COMMANDS))
            stop.set()
            for other in others:
                other.join()
                assert other.exitcode == 0
        name = f"A command among {READERS} readers of /api/{path}, {entries} plays"
        name += f", against {alone * 1000:.1f} ms"
        held.append(shown(name, crowded / alone, " times", 2))
    return all(held)


def history(folder):
    times = {}
    # The larger is near the most that a phone may send.
    for games in (90, 900):
        (place := folder / str(games)).mkdir()
        fill(place / "data", games, 90)
        with Daemon(place, *SIMULATED) as daemon:
            client = patient(daemon)
            times[games] = min(timed(client.get, "/api/games.csv") for _ in range(9))
            shown(f"The CSV of {games} games", times[games], " s")
            shown("  their database", (daemon.data / "games.sqlite3").stat().st_size / 1e6, " MB")
            backup = client.get("/api/backup").body
            shown("  downloading them", timed(client.get, "/api/backup"), " s")
            shown("  previewing them", timed(client.post, "/api/restore/preview", backup), " s")
            shown("  restoring them", timed(client.post, "/api/restore?replace", backup), " s")
            held = peak(daemon)
    return shown("The CSV of 900 games against 90", times[900] / times[90], " times", 12) and held


def main(names):
    held = []
    for part in (odds, record, readers, history):
        if part.__name__ in names or not names:
            with tempfile.TemporaryDirectory() as folder:
                held.append(part(Path(folder)))
    return all(held)


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:]))
