"""Start-up, and whether a long game or a long history slows it or a press.

Run as `python -m tests.bench.starting`. The three data folders take turns, so that a drift in the
machine's speed falls on all alike.
"""

import compileall
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from companion import rules
from companion.live import LiveGame
from companion.rules.commands import Draw, Epidemic, SetCubes, Undo
from companion.storage.records.record import read_record
from tests.bench.keys import bench
from tests.bench.report import progress, shown
from tests.support.client import Client
from tests.support.daemon import ROOT, environment

STARTS, PRESSES = 11, 150
USUAL_ENTRIES = 90
FOLDERS = {
    "usual": (1, USUAL_ENTRIES),
    "ten times the entries": (1, 10 * USUAL_ENTRIES),
    "1,000 games": (1000, USUAL_ENTRIES),
}


def fill(folder, games, entries):
    """Games stopped in turn 8, made up to so many entries with true counts."""
    with LiveGame(folder) as live:
        live.start(rules.NewGame(seed=1), "panel")
        while (state := live.snapshot.state).turn < 8:
            waiting = rules.prompt(state)
            due = waiting.type == "turn" and rules.epidemic_chance(state) == 1
            live.play([Epidemic() if due else Draw()], "panel")
        while live.snapshot.revision < entries:
            live.play([SetCubes("lima", "yellow", live.snapshot.revision % 2)], "panel")
        record = read_record(live.record(), "the first game")
        for _ in progress(range(games - 1), "games stored"):
            live.take_up(record, "panel")


def start_up(folder):
    """Seconds from launch to the first frame, and to the first HTTP answer."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    flags = ["--host", "127.0.0.1", "--port", str(port), "--data-dir", str(folder)]
    start = time.monotonic()
    with subprocess.Popen(
        [sys.executable, "-m", "tests.bench.first_frame", *flags],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env=environment(folder),
    ) as daemon:
        try:
            frame = float(daemon.stderr.readline().removeprefix(b"frame "))
            assert Client(port).get("/api/state").status == 200
            return frame - start, time.monotonic() - start
        finally:
            daemon.terminate()


def presses(folders):
    times = {name: [] for name in folders}
    with ExitStack() as parts:
        boxes = {}
        for name, folder in folders.items():
            boxes[name] = parts.enter_context(bench(folder))
            # The bus is opened with the first frame, before the next box takes its place.
            boxes[name].display.wait_until_drawn(10)
        for _ in progress(range(PRESSES), "presses"):
            for name, box in boxes.items():
                times[name].append(box.press()[0])
                box.live.play([Undo()], "panel")
    return {name: statistics.median(taken) for name, taken in times.items()}


def main():
    # As an installed copy is.
    for package in ("companion", "hardware", "web"):
        compileall.compile_dir(ROOT / package, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        folders = {name: Path(scratch, str(number)) for number, name in enumerate(FOLDERS)}
        for name, folder in folders.items():
            fill(folder, *FOLDERS[name])
        rounds = [
            {name: start_up(folder) for name, folder in folders.items()}
            for _ in progress(range(STARTS), "starts")
        ]
        press = presses(folders)
    frame, answer = (
        {name: statistics.median(it[name][moment] for it in rounds) for name in FOLDERS}
        for moment in (0, 1)
    )
    held = [
        shown("Start to first frame, median", frame["usual"], " s", 0.6),
        shown("Start to first HTTP answer, median", answer["usual"], " s", 0.6),
    ]
    for name in list(FOLDERS)[1:]:
        held.append(
            shown(
                f"With {name}, start-up against the usual", answer[name] / answer["usual"], "", 1.2
            )
        )
        held.append(shown("  and a press", press[name] / press["usual"], "", 1.2))
    return all(held)


if __name__ == "__main__":
    sys.exit(not main())
