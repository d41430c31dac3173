"""The model of a physical table, playing by keys and screens. PANEL_GAMES sets how many games."""

import os
import statistics
from collections import Counter

from companion.live import LiveGame
from tests.bench import presses
from tests.support.panel_players import PanelPlayers
from tests.support.table import EVENTS, Habits

GAMES = int(os.environ.get("PANEL_GAMES", "24"))
BOARDS = ("waveshare-hat", "adafruit-bonnet", "breadboard")
ENDINGS = ("won", "outbreaks", "cubes", "cards")
HARD_PARTS = ("chain", "shielded", "eradication not yet marked", "supply question")


def test_players_who_follow_the_screens_get_the_rulebooks_game(tmp_path):
    seen = Counter()
    with LiveGame(tmp_path) as live:
        for seed in range(GAMES):
            habits, board = Habits.random(seed), BOARDS[seed % 3]
            players = PanelPlayers(live, seed, habits, board, patient=seed % 2 == 0)
            try:
                seen += players.play()
            except Exception as error:
                error.add_note(f"Seed {seed} on {board}: {habits}\n{players.box.screen}")
                raise
    print(dict(seen))
    assert sum(seen[ending] for ending in ENDINGS) == GAMES
    assert [it for it in (*ENDINGS, *EVENTS, *HARD_PARTS) if not seen[it]] == []


def test_a_card_costs_at_most_one_and_a_half_presses(tmp_path):
    assert statistics.median(presses.presses_a_card(tmp_path, 21)) <= presses.TARGET
