"""A table that follows only the panel's words keeps the rulebook's board.

OBEDIENT_GAMES sets how many games are played at each level.
"""

import os
import re
from collections import Counter
from contextlib import closing

import pytest
from msgspec.structs import replace

from companion.narration import plays, revisions, steps, taking_back
from tests.support.obedient.at_the_panel import AtThePanel
from tests.support.obedient.players import Players, new_game
from tests.support.repeats import some_of
from tests.support.rig import REAL_BOARDS, words_on

GAMES = int(os.environ.get("OBEDIENT_GAMES", "3"))
MISCHIEF = ("undo", "redo", "event", "correction", "restart", "outbreak")
CRYING_WOLF = re.compile(r"[Ii]f full|full\?|[Mm]ay be|[Rr]unning out|Out of")
WANTED = {
    ("cubes", "card"): ("went back", "treated unseen", "chain", "It was", "to-top", "shuffle"),
    ("cubes", "step"): ("step", "rest", "treated unseen", "chain", "cure", "It was"),
    ("full", "card"): ("remove", "put-back", "pawn", "to-top", "shuffle"),
    ("full", "step"): ("step", "pawn"),
    ("decks", "card"): ("cure", "spread", "chain", "restore", "remove-added"),
    ("decks", "step"): ("step", "rest"),
}


def play(folder, tracking, games=GAMES, pace="card"):
    """Every other game has no hints."""
    seen = Counter()
    for seed in range(games):
        deck = "dealt" if pace == "step" else ("real", "dealt")[seed % 2]
        game, board = new_game(seed, tracking, deck), REAL_BOARDS[seed % 3]
        habits = {"pace": pace, "hints": seed % 2 == 0}
        with closing(AtThePanel(board, folder / str(seed), game, **habits)) as panel:
            try:
                seen += Players(panel, seed).play()
            except Exception as error:
                error.add_note(f"Seed {seed} at {panel.lines()}")
                raise
            told = (words_on(screen) for screen in panel.rig.seen if screen.kind != "suspects")
            assert [words for words in told if CRYING_WOLF.search(words)] == []
    return seen


@some_of(("tracking", "pace"), list(WANTED), keep=[0, 1, 2])
def test_its_board_outbreaks_and_ending_stay_right(tmp_path, tracking, pace):
    seen = play(tmp_path, tracking, pace=pace)
    print(dict(seen))
    assert tracking == "decks" or not seen["unfinished"]
    assert [it for it in (*MISCHIEF, *WANTED[tracking, pace]) if not seen[it]] == []


def test_it_notices_a_step_that_loses_its_last_cards(tmp_path, monkeypatch):
    monkeypatch.setattr(steps, "_last_step", lambda _state: [])
    with pytest.raises(AssertionError):
        play(tmp_path, "cubes", 3, "step")


def as_new(carry):
    return lambda *facts: [replace(scene, seen=False) for scene in carry(*facts)]


@pytest.mark.parametrize(
    ("tracking", "owner", "name", "broken"),
    [
        ("decks", taking_back, "_surely_placed", lambda *_: True),
        ("cubes", revisions, "carried_over", as_new(revisions.carried_over)),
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
