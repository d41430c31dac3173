"""A table that follows only the panel's words keeps the rulebook's board.

OBEDIENT_GAMES sets how many games are played at each level.
"""

import os
from collections import Counter
from contextlib import closing

import pytest
from msgspec.structs import replace

from companion.narration import plays, revisions, taking_back
from tests.support.obedient.at_the_panel import AtThePanel
from tests.support.obedient.players import Players, new_game
from tests.support.panel_rig import REAL_BOARDS

GAMES = int(os.environ.get("OBEDIENT_GAMES", "4"))
MISCHIEF = ("undo", "redo", "event", "correction", "restart", "outbreak", "to-top", "shuffle")
AT_EACH_LEVEL = {
    "decks": ("cure", "spread", "unspread", "restore", "remove-added", "This turn"),
    "cubes": ("cure", "true count", "remove-added", "This turn"),
    "full": ("remove", "put-back", "pawn"),
}


def play(folder, tracking, games=GAMES):
    seen = Counter()
    for seed in range(games):
        game = new_game(seed, tracking, ("real", "dealt")[seed % 2])
        with closing(AtThePanel(REAL_BOARDS[seed % 3], folder / str(seed), game)) as panel:
            try:
                seen += Players(panel, seed).play()
            except Exception as error:
                error.add_note(f"Seed {seed} at {panel.lines()}")
                raise
    return seen


@pytest.mark.parametrize("tracking", AT_EACH_LEVEL)
def test_its_board_stays_right(tmp_path, tracking):
    seen = play(tmp_path, tracking)
    print(dict(seen))
    assert [it for it in (*MISCHIEF, *AT_EACH_LEVEL[tracking]) if not seen[it]] == []


def as_new(carry):
    return lambda *facts: [replace(scene, seen=False) for scene in carry(*facts)]


@pytest.mark.parametrize(
    ("tracking", "owner", "name", "broken"),
    [
        ("decks", taking_back, "_surely_placed", lambda *_: True),
        ("cubes", revisions, "carried", as_new(revisions.carried)),
        ("cubes", revisions, "_with_shuffle", lambda _change, scenes: scenes),
        ("full", plays._Teller, "_treat", lambda *_: None),
        ("full", taking_back, "_infection_cards", lambda *_: ()),
    ],
    ids=["no conditions", "told twice", "no shuffle", "silent Medic", "cards stay"],
)
def test_it_notices_a_broken_narration(tmp_path, monkeypatch, tracking, owner, name, broken):
    monkeypatch.setattr(owner, name, broken)
    with pytest.raises((AssertionError, ValueError)):
        play(tmp_path, tracking, 6)
