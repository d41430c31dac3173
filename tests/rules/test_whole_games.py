"""Seeded games against the model of a physical table. TABLE_GAMES sets how many."""

import os
from collections import Counter

import pytest

from companion.rules.flow import cubes, infection
from tests.support.command_players import CommandPlayers
from tests.support.table import EVENTS, Habits

GAMES = int(os.environ.get("TABLE_GAMES", "80"))
ENDINGS = ("won", "outbreaks", "cubes", "cards")
HARD_PARTS = ("chain", "double epidemic", "shielded", "eradication not yet marked")


def play_games(count):
    seen = Counter()
    for seed in range(count):
        try:
            seen += CommandPlayers(seed, Habits.random(seed)).play()
        except Exception as error:
            error.add_note(f"Seed {seed}: {Habits.random(seed)}")
            raise
    return seen


def test_the_board_the_outbreaks_and_the_ending_follow_the_rulebook():
    seen = play_games(GAMES)
    print(dict(seen))
    assert sum(seen[ending] for ending in ENDINGS) == GAMES
    assert [it for it in (*ENDINGS, *EVENTS, *HARD_PARTS) if not seen[it]] == []


@pytest.mark.parametrize(
    ("module", "name", "broken"),
    [(infection, "spread", lambda *_: None), (cubes, "spare", lambda *_: 24)],
    ids=["outbreaks that do not spread", "cubes that never leave the supply"],
)
def test_the_table_notices_a_broken_engine(monkeypatch, module, name, broken):
    monkeypatch.setattr(module, name, broken)
    with pytest.raises(AssertionError):
        play_games(150)
