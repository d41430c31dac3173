"""How many presses an infection card costs. Run as `python -m tests.bench.presses [GAMES]`.

Four players, five epidemics, a dealt deck, and turns of a minute in which two cubes leave the
fullest cities unrecorded. Every press counts, from the one that starts the game, and so does
every infection card: set-up, epidemic or infect step.

Then the same with a real deck: the presses that name a card, from the open picker up to and
including the one that selects it.
"""

import argparse
import statistics
import tempfile
from pathlib import Path

from companion.live import LiveGame
from tests.support.panel_players import PanelPlayers
from tests.support.table import Habits

TARGET = 1.5
NAMING_TARGET = 4
HABITS = Habits(players=4, epidemics=5, deck="dealt", treats=2, fullest_first=True)


def presses_a_card(folder, games):
    with LiveGame(folder) as live:
        tallies = [PanelPlayers(live, seed, HABITS).play() for seed in range(games)]
    return [seen["presses"] / seen["infection cards"] for seen in tallies]


def presses_to_name(folder, games, board):
    """The median for a card before the first epidemic, and after it."""
    habits = Habits(players=4, epidemics=5, deck="real", treats=2, fullest_first=True)
    before, after = [], []
    with LiveGame(folder) as live:
        for seed in range(games):
            players = PanelPlayers(live, seed, habits, board)
            players.play()
            before += players.naming["before"]
            after += players.naming["after"]
    return statistics.median(before), statistics.median(after)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=200)
    games = parser.parse_args().games
    if games < 1:
        parser.error("play at least one game")
    with tempfile.TemporaryDirectory() as folder:
        figures = presses_a_card(Path(folder), games)
        stick = presses_to_name(Path(folder), games, "waveshare-hat")
        buttons = presses_to_name(Path(folder), games, "breadboard")
    print(
        f"Presses an infection card over {games} games: median {statistics.median(figures):.2f}, "
        f"from {min(figures):.2f} to {max(figures):.2f} (target: a median of at most {TARGET})"
    )
    print("Median presses to name a real card, before and after the first epidemic:")
    print(f"  with a stick: {stick[0]:g} and {stick[1]:g} (target after: at most {NAMING_TARGET})")
    print(f"  with four buttons: {buttons[0]:g} and {buttons[1]:g}")
    return statistics.median(figures) <= TARGET and stick[1] <= NAMING_TARGET


if __name__ == "__main__":
    raise SystemExit(not main())
