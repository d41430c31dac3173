"""From an empty data folder to an ending, touching only pins and reading only the screen."""

from collections import Counter

import pytest

from companion.live import dealer
from hardware.screens import render
from tests.support.panel_rig import REAL_BOARDS, PanelRig

EPIDEMIC_TURNS = {2, 7, 12, 17, 22}  # One in each of the five piles.


def play_without_treating(rig):
    """Follows the screens on a board of its own. Returns that board's outbreak count."""
    board, outbreaks, turn = Counter(), 0, 0
    while (screen := rig.screen).kind != "ending":
        assert rig.frame() == render(screen)
        assert rig.presses < 400, f"stuck on {screen}"
        for cubes in screen.place:
            board[cubes.city, cubes.colour] += cubes.cubes
        key, asked = "draw", screen.question
        if screen.kind == "turn":
            turn += 1
            key = "epidemic" if turn in EPIDEMIC_TURNS else "draw"
        elif asked and asked.about == "supply":
            used = sum(count for (_, colour), count in board.items() if colour == asked.colour)
            key = "outbreak" if used > 24 else "draw"
        elif asked:
            found = board[asked.city, asked.colour]
            board[asked.city, asked.colour] = 3 if asked.epidemic else min(3, found + 1)
            if found >= (1 if asked.epidemic else 3):
                key, outbreaks = "outbreak", outbreaks + 1
        assert max(board.values(), default=0) <= 3
        rig.press(key)
    return outbreaks


@pytest.mark.parametrize(("seed", "board"), list(enumerate(REAL_BOARDS)))
def test_a_whole_game_by_pins_alone(tmp_path, monkeypatch, board, seed):
    secret = dealer.new_secret(seed)
    monkeypatch.setattr(dealer, "new_secret", lambda _: secret)
    with PanelRig(board, tmp_path) as rig:
        while rig.live.snapshot is None:
            assert rig.presses < 10, f"no game starts from {rig.screen}"
            rig.press("outbreak")
        outbreaks = play_without_treating(rig)
        assert rig.state.outcome in ("outbreaks", "cubes")
        assert rig.state.outbreaks == outbreaks > 0
        ending = rig.frame()
        assert ending == render(rig.screen)
    with PanelRig(board, tmp_path) as restarted:
        assert restarted.frame() == ending
