"""A table that follows only the phone page's words keeps the rulebook's board.

OBEDIENT_TURNS sets how long each game is played.
"""

import os
from contextlib import closing

import pytest

from companion.narration import taking_back
from tests.support.obedient.at_a_phone import AtAPhone
from tests.support.obedient.players import Players, new_game

TURNS = int(os.environ.get("OBEDIENT_TURNS", "5"))


def play(browser, folder, tracking, deck, seed):
    with closing(AtAPhone(browser, folder, new_game(seed, tracking, deck))) as phone:
        try:
            return Players(phone, seed, mischief=0.45).play(TURNS)
        except Exception as error:
            error.add_note(f"At {phone.blocks()}")
            raise


@pytest.mark.parametrize(
    ("tracking", "deck", "seed"), [("decks", "dealt", 3), ("cubes", "real", 8), ("full", "real", 2)]
)
def test_its_board_stays_right(browser, tmp_path, tracking, deck, seed):
    seen = play(browser, tmp_path, tracking, deck, seed)
    print(dict(seen))
    wanted = ("undo", "redo", "event", "correction", "restart", "outbreak")
    assert [it for it in wanted if not seen[it]] == []


def test_it_notices_a_broken_narration(browser, tmp_path, monkeypatch):
    monkeypatch.setattr(taking_back, "_cubes", lambda *_, **__: ())
    with pytest.raises(AssertionError):
        play(browser, tmp_path, "cubes", "dealt", 1)
