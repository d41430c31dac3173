"""How long the odds take over the positions of 60 games. Run as `python -m tests.bench.odds`.

Each position is asked for once through the web application, without a socket, so the time
includes routing, the cache and the JSON.
"""

import gc
import statistics
import sys
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

from companion.app.table_code import StoredCode
from companion.live import LiveGame
from companion.live.odds_cache import OddsCache
from tests.bench.positions import sixty_games
from tests.bench.report import progress
from tests.support.client import CODE
from web.app import create_app
from web.services import Services

MEASURES = {
    "median": statistics.median,
    "p99": lambda times: statistics.quantiles(times, n=100)[-1],
    "worst": max,
}
PATHS = {"the odds": ["/api/odds"], "look-ahead and advice": ["/api/look-ahead", "/api/advice"]}
# In milliseconds.
TARGETS = {
    "the odds": {"median": 5, "p99": 50, "worst": 150},
    "look-ahead and advice": {"p99": 100},
}


def timings(folder, states):
    times, snapshot = {job: [] for job in PATHS}, SimpleNamespace()
    with LiveGame(folder) as live:
        live.current = lambda _token=None: snapshot
        live.odds = OddsCache(live.current)
        panel = SimpleNamespace(watch=lambda on_frame: None)
        client = create_app(Services(live, panel, StoredCode(folder, CODE))).test_client()
        gc.freeze()
        for revision, state in progress(enumerate(states), "positions"):
            snapshot.revision, snapshot.state = revision, state
            for job, taken in times.items():
                start = time.perf_counter()
                replies = [client.get(path) for path in PATHS[job]]
                taken.append((time.perf_counter() - start) * 1000)
                assert all(reply.json["revision"] == revision for reply in replies)
    return times


def main():
    with tempfile.TemporaryDirectory() as folder:
        times = timings(Path(folder), sixty_games())
    holds = True
    for job, taken in times.items():
        print(f"{job}, over {len(taken)} positions:")
        for name, measure in MEASURES.items():
            figure, target = measure(taken), TARGETS[job].get(name)
            holds &= target is None or figure <= target
            print(f"  {name} {figure:.1f} ms" + (f" (target: at most {target})" if target else ""))
    return holds


if __name__ == "__main__":
    sys.exit(not main())
