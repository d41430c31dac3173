"""The model of a physical table, playing by keys and screens. PANEL_GAMES sets how many games."""

import os
from collections import Counter

import pytest

from companion.live import LiveGame
from tests.bench import presses, risk
from tests.support.panel_players import PanelPlayers
from tests.support.table import EVENTS, Habits

GAMES = int(os.environ.get("PANEL_GAMES", "10"))
BOARDS = ("waveshare-hat", "adafruit-bonnet", "breadboard")
ENDINGS = ("won", "outbreaks", "cubes", "cards")


@pytest.mark.parametrize("pace", ["card", "step"])
def test_players_who_follow_the_screens_get_the_rulebooks_game(tmp_path, pace):
    seen = Counter()
    with LiveGame(tmp_path) as live:
        for seed in range(GAMES):
            habits, board = Habits.random(seed), BOARDS[seed % 3]
            players = PanelPlayers(live, seed, habits, board, pace=pace)
            try:
                seen += players.play()
            except Exception as error:
                error.add_note(f"Seed {seed} on {board}: {habits}\n{players.box.screen}")
                raise
    print(dict(seen))
    assert sum(seen[ending] for ending in ENDINGS) == GAMES
    assert [it for it in (*ENDINGS, *EVENTS, "chain") if not seen[it]] == []


@pytest.mark.parametrize("pace", ["card", "step"])
def test_an_ordinary_turn_is_a_press_a_card_and_one_to_go_on_or_by_step_just_one(tmp_path, pace):
    turns = [
        turn for game in presses.games_played(tmp_path, 2, pace) for turn in game.ordinary_turns
    ]
    assert len(turns) > 10
    assert [count for _, count in turns] == [rate + 1 if pace == "card" else 1 for rate, _ in turns]


@pytest.mark.repeat
def test_after_the_first_epidemic_a_stick_names_a_real_card_in_four_presses(tmp_path):
    _, after = presses.presses_to_name(tmp_path, 12, "waveshare-hat")
    assert after <= presses.NAMING_TARGET


def test_a_checked_board_gives_a_narrow_range_that_holds_the_truth(tmp_path):
    widths, misses = zip(*map(risk.width_and_miss, risk.checked_turns(tmp_path, 6)), strict=True)
    assert not any(misses)
    assert 0 < sum(it >= risk.NARROW for it in widths) < len(widths) * 0.15
