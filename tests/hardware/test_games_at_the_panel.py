"""The model of a physical table, playing by keys and screens. PANEL_GAMES sets how many games."""

import os
import statistics
from collections import Counter
from dataclasses import replace

import pytest

from companion.live import LiveGame
from tests.bench import presses, risk
from tests.support.panel_players import PanelPlayers
from tests.support.repeats import some_of
from tests.support.table import EVENTS, Habits
from tests.support.unasked_players import UnaskedPlayers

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


@some_of("pace", ["card", "step"], keep=[1])
def test_players_who_spot_their_own_outbreaks_get_it_too(tmp_path, pace):
    seen = Counter()
    with LiveGame(tmp_path) as live:
        for seed in range(GAMES):
            habits = replace(Habits.random(seed), deck="dealt")
            board, patient = BOARDS[seed % 3], seed % 2 == 0
            players = UnaskedPlayers(live, seed, habits, board, pace=pace, patient=patient)
            try:
                seen += players.play()
            except Exception as error:
                error.add_note(f"Seed {seed} on {board}: {habits}\n{players.box.screen}")
                raise
    assert sum(seen[ending] for ending in ENDINGS) == GAMES
    assert [it for it in ("won", "cubes", "cards", "chain") if not seen[it]] == []
    assert seen["questions"] == 0


@pytest.mark.repeat
@pytest.mark.parametrize("pace", presses.TARGETS)
def test_a_card_costs_no_more_presses_than_its_target(tmp_path, pace):
    played = presses.tallies(tmp_path, 21, pace)
    assert statistics.median(presses.presses_a_card(played)) <= presses.TARGETS[pace]


def test_a_checked_board_gives_a_narrow_range_that_holds_the_truth(tmp_path):
    widths, misses = zip(*map(risk.width_and_miss, risk.checked_turns(tmp_path, 6)), strict=True)
    assert not any(misses)
    assert 0 < sum(it >= risk.NARROW for it in widths) < len(widths) * 0.15
