"""How many presses an infection card costs. Run as `python -m tests.bench.presses [GAMES]`.

Four players, five epidemics, a dealt deck, and turns of a minute in which two cubes leave the
fullest cities unrecorded. Every press counts, from the one that starts the game, and so does
every infection card: set-up, epidemic or infect step.
"""

import argparse
import statistics
import tempfile
from pathlib import Path

from companion.live import LiveGame
from tests.support.panel_players import PanelPlayers
from tests.support.table import Habits

TARGET = 1.5
HABITS = Habits(players=4, epidemics=5, deck="dealt", treats=2, fullest_first=True)


def presses_a_card(folder, games):
    with LiveGame(folder) as live:
        tallies = [PanelPlayers(live, seed, HABITS).play() for seed in range(games)]
    return [seen["presses"] / seen["infection cards"] for seen in tallies]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=200)
    games = parser.parse_args().games
    if games < 1:
        parser.error("play at least one game")
    with tempfile.TemporaryDirectory() as folder:
        figures = presses_a_card(Path(folder), games)
    print(
        f"Presses an infection card over {games} games: median {statistics.median(figures):.2f}, "
        f"from {min(figures):.2f} to {max(figures):.2f} (target: a median of at most {TARGET})"
    )


if __name__ == "__main__":
    main()
