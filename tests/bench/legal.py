"""Speed over random whole games in `full`. Run as `python -m tests.bench.legal`."""

import sys
import time

from companion import rules
from companion.odds import advice, look_ahead, odds, player_card_chances
from tests.bench import odds as odds_bench
from tests.bench.report import progress
from tests.support.team import random_game

GAMES = 48
JOBS = {
    "listing": lambda state, _: rules.legal(state),
    "applying": rules.apply,
    "odds": lambda state, _: (odds(state), player_card_chances(state)),
    "look-ahead and advice": lambda state, _: (look_ahead(state), advice(state)),
}
# In milliseconds.
TARGETS = {
    "listing": {"p99": 10},
    "applying": {"p99": 1},
    "odds": odds_bench.TARGETS["the odds"],
    "look-ahead and advice": {"p99": 100},
}


def main():
    times = {job: [] for job in JOBS}
    for seed in progress(range(GAMES), "games"):
        for state, _, _, play, _ in random_game(seed):
            for job, work in JOBS.items():
                start = time.perf_counter()
                work(state, play)
                times[job].append((time.perf_counter() - start) * 1000)
    holds = True
    for job, taken in times.items():
        print(f"{job}, over {len(taken)} positions:")
        for name, measure in odds_bench.MEASURES.items():
            figure, target = measure(taken), TARGETS[job].get(name)
            holds &= target is None or figure <= target
            print(f"  {name} {figure:.2f} ms" + (f" (target: at most {target})" if target else ""))
    return holds


if __name__ == "__main__":
    sys.exit(not main())
