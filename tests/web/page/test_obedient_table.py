"""A table that follows only the phone page's words keeps the rulebook's board.

OBEDIENT_TURNS sets how long each game is played.
"""

import os
from contextlib import closing

import pytest

from companion.narration import taking_back
from tests.support.obedient.at_a_phone import AtAPhone
from tests.support.obedient.players import Players, new_game
from tests.support.repeats import some_of

TURNS = int(os.environ.get("OBEDIENT_TURNS", "5"))


def play(browser, folder, tracking, deck, seed, **habits):
    """With `habits`, the game is played to its end."""
    game = new_game(seed, tracking, deck)
    with closing(AtAPhone(browser, folder, game, **habits)) as phone:
        try:
            return Players(phone, seed, 0.15 if habits else 0.45).play(99 if habits else TURNS)
        except Exception as error:
            error.add_note(f"At {phone.blocks()}")
            raise


@some_of(
    ("tracking", "deck", "seed"),
    [("decks", "dealt", 5), ("cubes", "real", 8), ("full", "real", 2)],
    keep=[1],
)
def test_its_board_stays_right(browser, tmp_path, tracking, deck, seed):
    seen = play(browser, tmp_path, tracking, deck, seed)
    print(dict(seen))
    wanted = ("undo", "redo", "event", "correction", "restart", "outbreak")
    assert [it for it in wanted if not seen[it]] == []


@some_of(("pace", "hints", "seed"), [("card", True, 1), ("step", False, 2)], keep=[1])
def test_its_outbreaks_and_ending_are_right(browser, tmp_path, pace, hints, seed):
    seen = play(browser, tmp_path, "cubes", "dealt", seed, pace=pace, hints=hints)
    print(dict(seen))
    assert [it for it in ("undo", "spread", "chain") if not seen[it]] == []
    assert seen["outbreaks"] + seen["cubes"] == 1


def test_it_notices_a_broken_narration(browser, tmp_path, monkeypatch):
    monkeypatch.setattr(taking_back, "_cubes", lambda *_, **__: ())
    with pytest.raises(AssertionError):
        play(browser, tmp_path, "cubes", "dealt", 1)
