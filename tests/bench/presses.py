"""How many presses an infection card costs. Run as `python -m tests.bench.presses [GAMES]`.

Four players, five epidemics, a dealt deck, hints on, and turns of a minute in which two cubes leave
the fullest cities unrecorded. Cures come in turns 4, 8 and 12. Every press counts from the first
set-up card, and so does every infection card: set-up, epidemic or infect step.

Then the same with a real deck and questions: the presses that name a card, from the open picker up
to and including the one that selects it.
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
from tests.support.unasked_players import UnaskedPlayers

TARGETS = {"card": 1.35, "step": 0.8}
NAMING_TARGET = 4
HABITS = Habits(cure_turns=(4, 8, 12))


def tallies(folder, games, pace, habits=HABITS):
    with LiveGame(folder) as live:
        return [
            UnaskedPlayers(live, seed, habits, pace=pace).play()
            for seed in progress(range(games), "games")
        ]


def presses_a_card(played):
    return [seen["presses"] / seen["infection cards"] for seen in played]


def presses_to_name(folder, games, board):
    """The median for a card before the first epidemic, and after it."""
    before, after = [], []
    with LiveGame(folder) as live:
        for seed in progress(range(games), "games"):
            players = PanelPlayers(live, seed, Habits(deck="real"), board)
            players.play()
            before += players.naming["before"]
            after += players.naming["after"]
    return statistics.median(before), statistics.median(after)


def report_pace(folder, games, pace):
    played = tallies(folder, games, pace)
    figures, total = presses_a_card(played), sum(played, Counter())
    print(
        f"A {pace} a press, over {games} games with a mean of "
        f"{total['infection cards'] / games:.1f} cards, {total['outbreak'] / games:.1f} outbreaks "
        f"and {total['cure'] / games:.1f} cures:"
    )
    losing = tallies(folder / "losing", games, pace, replace(HABITS, treats=1))
    outbreaks = sum(it["outbreak"] for it in losing) / games
    holds = [
        shown("  questions", total["questions"], "", 0),
        shown("  median presses a card", statistics.median(figures), "", TARGETS[pace]),
        shown("  most presses a card", max(figures), ""),
        shown(
            f"  median at 1 treat a turn, with {outbreaks:.1f} outbreaks",
            statistics.median(presses_a_card(losing)),
            "",
        ),
        shown("  mean presses a cure", total["cure presses"] / total["cure"], "", 3),
    ]
    return all(holds)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=200)
    games = parser.parse_args().games
    if games < 1:
        parser.error("play at least one game")
    with tempfile.TemporaryDirectory() as folder:
        holds = [report_pace(Path(folder, pace), games, pace) for pace in TARGETS]
        stick = presses_to_name(Path(folder), games, "waveshare-hat")
        buttons = presses_to_name(Path(folder), games, "breadboard")
    print("Median presses to name a real card, before and after the first epidemic:")
    print(f"  with a stick: {stick[0]:g} and {stick[1]:g} (target after: at most {NAMING_TARGET})")
    print(f"  with four buttons: {buttons[0]:g} and {buttons[1]:g}")
    return all(holds) and stick[1] <= NAMING_TARGET


if __name__ == "__main__":
    raise SystemExit(not main())
