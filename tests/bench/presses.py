"""The presses of a game, beside cardboard's flips. Run as `python -m tests.bench.presses [GAMES]`.

Four players, five epidemics, a dealt deck, hints on, and two cubes a turn leave the fullest cities
unrecorded. Cures come in turns 4, 8 and 12. Every press counts, from Start on. A flip is one
infection card turned: set-up, epidemic or infect step. Cardboard's shuffles are not counted.

Then Forecast, put into a random order; and with a real deck, the presses that name a card.
"""

import argparse
import statistics
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

from companion.live import LiveGame
from tests.bench.report import progress, shown
from tests.support.panel_players import PanelPlayers
from tests.support.table import Habits

NAMING_TARGET = 4
HABITS = Habits(cure_turns=(4, 8, 12))


def games_played(folder, games, pace, habits=HABITS, board="waveshare-hat"):
    with LiveGame(folder) as live:
        for seed in progress(range(games), "games"):
            players = PanelPlayers(live, seed, habits, board, pace=pace)
            players.play()
            yield players


def presses_to_name(folder, games, board):
    """The median for a card before the first epidemic, and after it."""
    played = [it.naming for it in games_played(folder, games, "card", Habits(deck="real"), board)]
    return [statistics.median(n for it in played for n in it[when]) for when in ("before", "after")]


def report_pace(folder, games, pace):
    for treats in (2, 1):
        habits = replace(HABITS, treats=treats)
        played = [
            (it.table.seen, it.ordinary_turns) for it in games_played(folder, games, pace, habits)
        ]
        total = sum((seen for seen, _ in played), Counter())
        ordinary = [turn for _, turns in played for turn in turns]
        outbreaks = total["outbreak"] / games
        print(f"By {pace}, treating {treats} a turn, with {outbreaks:.1f} outbreaks a game:")
        shown("  presses a game", total["presses"] / games, "")
        shown("  cardboard's flips a game", total["infection cards"] / games, "")
        shown("  presses a flip", total["presses"] / total["infection cards"], "")
        shown("  presses a cure", total["cure presses"] / total["cure"], "")
        shown("  flips of an ordinary turn", statistics.mean(rate for rate, _ in ordinary), "")
        mean = statistics.mean(count for _, count in ordinary)
        if not shown("  presses of an ordinary turn", mean, "", 1 if pace == "step" else None):
            return False
    return True


def report_forecast(folder, games):
    played = games_played(folder, games, "card", replace(HABITS, event_chance=0.3))
    counts = [it.table.seen["forecast presses"] for it in played if it.table.seen["forecast"]]
    shown(
        "Presses for Forecast, from the menu to a random order, mean", statistics.mean(counts), ""
    )
    shown("  most", max(counts), "")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=200)
    games = parser.parse_args().games
    if games < 1:
        parser.error("play at least one game")
    with tempfile.TemporaryDirectory() as folder:
        holds = [report_pace(Path(folder, pace), games, pace) for pace in ("card", "step")]
        report_forecast(Path(folder), games)
        stick = presses_to_name(Path(folder), games, "waveshare-hat")
        buttons = presses_to_name(Path(folder), games, "breadboard")
    print("Median presses to name a real card, before and after the first epidemic:")
    print(f"  with a stick: {stick[0]:g} and {stick[1]:g} (target after: at most {NAMING_TARGET})")
    print(f"  with four buttons: {buttons[0]:g} and {buttons[1]:g}")
    return all(holds) and stick[1] <= NAMING_TARGET


if __name__ == "__main__":
    raise SystemExit(not main())
