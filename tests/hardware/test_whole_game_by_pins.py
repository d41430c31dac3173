"""From an empty data folder to an ending, touching only pins and reading only the screen."""

from collections import Counter

import pytest

from companion.live import deals
from hardware.screens import render
from tests.support.rig import REAL_BOARDS, Rig

EPIDEMIC_TURNS = {2, 7, 12, 17, 22}  # One in each of the five piles.


def play_without_treating(rig):
    """Follows the screens on a board of its own. Returns that board's outbreak count."""
    board, outbreaks, turn, full = Counter(), 0, 0, []
    while (screen := rig.screen).kind != "ending":
        assert rig.frame() == render(screen)
        assert rig.presses < 400, f"stuck on {screen}"
        assert screen.question is None
        for it in screen.place:
            spot, tops_up = (it.city, it.colour), screen.kind == "chain" and it.cubes == 3
            if board[spot] + it.cubes > 3 and it.city not in full and not tops_up:
                full.append(it.city)
            board[spot] = min(board[spot] + it.cubes, 3)
        used = Counter(colour for _, colour in board.elements())
        if max(used.values(), default=0) > 24:
            rig.press("menu")
            rig.choose("ran-out")
        elif full and screen.hints[0].text != "More":
            rig.press("outbreak")
            city, outbreaks = full.pop(0), outbreaks + 1
            if rig.screen.kind == "suspects":
                rig.choose(next(row for row in rig.rows() if row.startswith(f"{city} ")))
        else:
            turn += screen.kind == "turn"
            rig.press("epidemic" if screen.kind == "turn" and turn in EPIDEMIC_TURNS else "draw")
    return outbreaks


@pytest.mark.parametrize(("seed", "board"), list(enumerate(REAL_BOARDS)))
def test_a_whole_game_by_pins_alone(tmp_path, monkeypatch, board, seed):
    secret = deals.new_secret(seed)
    monkeypatch.setattr(deals, "secret_for", lambda _: secret)
    with Rig.wired(board, tmp_path) as rig:
        while rig.live.snapshot is None:
            assert rig.presses < 10, f"no game starts from {rig.screen}"
            rig.press("outbreak")
        outbreaks = play_without_treating(rig)
        assert rig.state.outcome in ("outbreaks", "cubes")
        assert rig.state.outbreaks == outbreaks > 0
        ending = rig.frame()
        assert ending == render(rig.screen)
    with Rig.wired(board, tmp_path) as restarted:
        assert restarted.frame() == ending
