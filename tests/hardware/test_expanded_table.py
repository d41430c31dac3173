"""With each challenge, a table that follows only the panel's words keeps the book's board.

EXPANDED_TABLES sets how many games are played of each.
"""

import os
from collections import Counter
from contextlib import closing

import pytest

from companion.rules.content import CHALLENGES
from companion.storage.records.record import read_record
from companion.text import instructions
from hardware.screens import faults
from tests.support.expanded.players import Players, new_game
from tests.support.obedient.at_the_panel import AtThePanel
from tests.support.repeats import some_of
from tests.support.rig import REAL_BOARDS, words_on

GAMES = int(os.environ.get("EXPANDED_TABLES", "3"))
# Each game has the next of these decks and paces.
WAYS = [("dealt", "card"), ("dealt", "step"), ("real", "card")]
# What must have come up with each challenge, where the players judge the board.
WANTED = {
    "virulent-strain": ["spread"],
    "mutation": ["mutation", "if-any"],
    "worldwide-panic": ["mutation", "if-any"],
    "emergency-events": ["spread"],
    "superbug": ["superbug", "if-had-purple"],
    "hinterlands": ["rolls"],
}
TABLES = [
    ("cubes", "virulent-strain", "mutation"),
    ("decks", "superbug", "virulent-strain", "emergency-events"),
    ("full", "virulent-strain", "worldwide-panic"),
    ("decks", "virulent-strain", "worldwide-panic", "emergency-events", "hinterlands"),
    *((level, it.id) for it in CHALLENGES.values() for level in it.levels),
]


def play(folder, tracking, challenges, games=GAMES):
    seen = Counter()
    for seed in range(games):
        deck, pace = WAYS[seed % len(WAYS)]
        game = new_game(seed, tracking, deck, challenges, 2 + seed % 4, 4 + (seed + 2) % 4)
        habits = {"pace": pace, "hints": seed % 2 == 0}
        with closing(
            AtThePanel(REAL_BOARDS[seed % 3], folder / str(seed), game, **habits)
        ) as panel:
            try:
                seen += Players(panel, seed).play()
            except Exception as error:
                error.add_note(f"Seed {seed} at {panel.lines()}")
                raise
            assert [(words_on(it), faults(it)) for it in panel.rig.seen if faults(it)] == []
            assert read_record(panel.live.record(), "record").state == panel.live.snapshot.state
    return seen


@some_of("table", TABLES, keep=[0, 1, 2], ids="+".join)
def test_its_board_stays_right(tmp_path, table):
    tracking, *challenges = table
    seen = play(tmp_path, tracking, challenges)
    print(dict(seen))
    wanted = [it for challenge in challenges for it in WANTED[challenge] if tracking != "full"]
    assert [it for it in ("undo", "restart", *wanted) if not seen[it]] == []
    assert seen["rolls"] == (seen["steps"] if "hinterlands" in challenges else 0)


def test_it_notices_a_condition_that_is_left_out(tmp_path, monkeypatch):
    monkeypatch.setattr(instructions, "when_text", lambda *_: "")
    with pytest.raises((AssertionError, KeyError)):
        play(tmp_path, "cubes", ["worldwide-panic"], 2)
