"""The range after a board check. Run as `python -m tests.bench.risk [GAMES]`.

The table of the presses benchmark, which treats two or three cubes a turn in silence, checks the
board as each turn begins. The truth is the odds of the same game with the true counts. Each
position is then asked for once through the web application, without a socket.
"""

import sys
import tempfile
from dataclasses import replace as changed
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from companion.live import LiveGame
from companion.odds import odds
from companion.rules import State
from companion.rules.commands import CheckBoard, Three
from tests.bench import presses
from tests.bench.odds import timings
from tests.bench.report import p99, progress, shown
from tests.support.panel_players import PanelPlayers

NARROW = 0.05
ROUNDING = 1e-9
WIDE_TURNS_TARGET = 10
# In milliseconds, at p99.
RANGE_TARGET, ADVICE_TARGET = 25, 100


class Checked(NamedTuple):
    state: State
    true: State
    ticks: int
    # A cured colour is gone, and the companion has not been told.
    unmarked: bool


def checked_turns(folder, games):
    turns = []

    def check(players):
        live, table = players.box.live, players.table
        threes = tuple(Three(*spot) for spot, count in table.board.cubes.items() if count == 3)
        players.box.phone(CheckBoard(threes))
        state = live.snapshot.state
        cubes = {colour: {} for colour in state.cubes}
        for (city, colour), count in (+table.board.cubes).items():
            cubes[colour][city] = count
        unmarked = any(state.cures[it] != "eradicated" for it in table.eradicated)
        turns.append(Checked(state, replace(state, cubes=cubes), len(threes), unmarked))

    with LiveGame(folder) as live:
        for seed in progress(range(games), "games"):
            habits = changed(presses.HABITS, treats=2 + seed % 2)
            PanelPlayers(live, seed, habits, before_actions=check).play()
    return turns


def width_and_miss(turn):
    spans, truth = odds(turn.state).range, odds(turn.true)
    pairs = ((spans.outbreak, truth.outbreak), (spans.outbreak_loss, truth.losses["outbreaks"]))
    holds = all(low - ROUNDING <= true <= high + ROUNDING for (low, high), true in pairs)
    return spans.outbreak[1] - spans.outbreak[0], not (holds or turn.unmarked)


def main(games=120):
    with tempfile.TemporaryDirectory() as folder:
        turns = checked_turns(Path(folder, "games"), int(games))
        times = timings(Path(folder, "web"), [it.state for it in turns])
    widths, misses = zip(*map(width_and_miss, turns), strict=True)
    ticks = sorted(it.ticks for it in turns)
    print(
        f"{len(turns)} checks in {games} games: a median of {ticks[len(ticks) // 2]} ticks, "
        f"and at most {ticks[len(ticks) * 95 // 100]} in 95% of them"
    )
    wide = 100 * sum(it >= NARROW for it in widths) / len(turns)
    holds = [
        shown("Ranges 5 points wide or more", wide, "%", WIDE_TURNS_TARGET),
        shown("Ranges that miss the truth", sum(misses), "", 0),
        shown("The odds with their range, p99", p99(times["the odds"]), " ms", RANGE_TARGET),
        shown(
            "Look-ahead and advice, p99", p99(times["look-ahead and advice"]), " ms", ADVICE_TARGET
        ),
    ]
    return all(holds)


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
