"""From an empty data folder to an ending, touching only pins and reading only the screen."""

import re
from collections import Counter

import pytest

from companion.live import deals
from hardware.screens import lines, render
from tests.support.obedient.reading import read
from tests.support.rig import REAL_BOARDS, Rig

EPIDEMIC_TURNS = {2, 8, 15, 21}  # One in each of the four piles.
CRYING_WOLF = re.compile(r"[Ii]f full|full\?|[Mm]ay be|[Rr]unning out|Out of")


def play_without_treating(rig):
    """Follows the screens on a board of its own. Returns that board's outbreak count."""
    board, outbreaks, turn, full = Counter(), 0, 0, []
    while (screen := rig.screen).kind != "ending":
        assert rig.frame() == render(screen)
        assert rig.presses < 400, f"stuck on {screen}"
        *words, keys = lines(screen)
        assert not CRYING_WOLF.search(" ".join(lines(screen)))
        reading = read(" ".join(words))
        for it in (it for it in reading.chores if it.city):
            spot, cubes = (it.city, it.colour), 3 if it.do == "fill" else it.count
            tops_up = reading.kind == "outbreak" and it.do == "fill"
            if board[spot] + cubes > 3 and it.city not in full and not tops_up:
                full.append(it.city)
            board[spot] = min(board[spot] + cubes, 3)
        used = Counter(colour for _, colour in board.elements())
        if max(used.values(), default=0) > 24:
            rig.press("menu")
            rig.choose("corrections", "end-game", "cubes")
        elif full and "More" not in keys:
            rig.press("outbreak")
            city, outbreaks = full.pop(0), outbreaks + 1
            if rig.screen.kind == "suspects":
                rig.choose(next(row for row in rig.rows() if row.startswith(f"{city} ")))
        else:
            is_turn = "Act, then take 2 cards" in words
            turn += is_turn
            rig.press("epidemic" if is_turn and turn in EPIDEMIC_TURNS else "draw")
    return outbreaks


@pytest.mark.parametrize(("seed", "board"), list(enumerate(REAL_BOARDS)))
def test_a_whole_game_by_pins_alone(tmp_path, monkeypatch, board, seed):
    secret = deals.new_secret(seed)
    monkeypatch.setattr(deals, "secret_for", lambda _: secret)
    with Rig.wired(board, tmp_path) as rig:
        assert "4 players, Introductory" in lines(rig.screen)
        rig.press("draw")
        outbreaks = play_without_treating(rig)
        assert rig.state.outcome in ("outbreaks", "cubes")
        assert rig.state.outbreaks == outbreaks > 0
        ending = rig.frame()
        assert ending == render(rig.screen)
    with Rig.wired(board, tmp_path) as restarted:
        assert restarted.frame() == ending
