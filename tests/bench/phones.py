"""The daemon with phones attached. Run as `python -m tests.bench.phones`."""

import re
import sys
import tempfile
import time
from pathlib import Path

from tests.bench.report import WHILE_SPEAKING, p99, progress, shown, unheard_speech
from tests.support import process
from tests.support.daemon import Daemon

COMMANDS = 1000
IDLE_SECONDS = 30


def delivery(client):
    """Milliseconds from sending each command until the last of 20 streams has its state."""
    state = client.start()
    streams, times = [client.stream() for _ in range(20)], []
    for stream in streams:
        stream.next_event()
    for _ in progress(range(COMMANDS), "commands"):
        time.sleep(WHILE_SPEAKING)
        start = time.perf_counter()
        state = client.start() if state["outcome"] else client.advance(state)
        for stream in streams:
            stream.next_event()
        times.append((time.perf_counter() - start) * 1000)
    for stream in streams:
        stream.close()
    return times


def evening(daemon):
    """Four phones load the page and follow a whole game with every figure. Then nobody plays."""
    client = daemon.client
    state, streams = client.start(assistance="all", seed=1), []
    for _ in range(4):
        for asset in re.findall(r'"(/static/[^"]+)"', client.get("/").body.decode()):
            client.get(asset, {"Accept-Encoding": "gzip"})
        streams.append(client.stream("/api/stream?ping"))
    while not state["outcome"]:
        state = client.advance(state)
        for stream in streams:
            stream.next_state()
            for path in ("odds", "card-odds", "look-ahead", "advice", "log"):
                assert client.get(f"/api/{path}").status == 200
    memory, before = process.megabytes(daemon.process.pid), process.cpu_seconds(daemon.process.pid)
    for _ in progress(range(IDLE_SECONDS), "idle seconds"):
        time.sleep(1)
    return memory, (process.cpu_seconds(daemon.process.pid) - before) / IDLE_SECONDS * 100


def main():
    with tempfile.TemporaryDirectory() as folder:
        settings = Path(folder, "settings.toml")
        settings.write_text(f"speech = {unheard_speech()}")
        with Daemon(Path(folder), "--hardware", "simulated", "--config", settings) as daemon:
            held = [
                shown(
                    "A command to the last of 20 phones, p99",
                    p99(delivery(daemon.client)),
                    " ms",
                    40,
                )
            ]
        with Daemon(Path(folder), "--hardware", "simulated", "--config", settings) as daemon:
            memory, idle = evening(daemon)
    held.append(shown("Resident memory after a game with 4 phones", memory, " MB", 70))
    held.append(shown("Idle CPU with 4 phones", idle, "% of a core", 0.5))
    return all(held)


if __name__ == "__main__":
    sys.exit(not main())
