"""One tap, one play, at the pins."""

import pytest

from companion.rules import NewGame
from tests.support.positions import position
from tests.support.rig import REAL_BOARDS, TAP, Rig

SIX = ["cairo", "lima", "paris", "tokyo", "essen", "miami"]
GAME = position(SIX, {"paris": {"blue": 1}}, bottom="osaka")
# What is pressed first, the key that is tapped twice, the plays that it makes, and the screen.
CASES = {
    "draw": ((), "draw", 1, "card"),
    "epidemic": ((), "epidemic", 1, "epidemic"),
    "past an epidemic": (("epidemic",), "draw", 0, "shuffle"),
    "undo": (("draw", "draw"), "undo", 1, "undo"),
    "past the last card": (("draw", "draw"), "draw", 0, "turn"),
    "into a list": (("menu",), "outbreak", 0, "options"),
    "cure": (("menu", "outbreak", "draw"), "outbreak", 1, "turn"),
    "back from the menu": (("draw", "menu"), "undo", 0, "card"),
}


@pytest.mark.parametrize("gap", [0.12, 0.3])
@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("board", REAL_BOARDS)
def test_a_double_tap_counts_once(tmp_path, board, case, gap):
    first, key, plays, kind = CASES[case]
    with Rig.wired(board, tmp_path, GAME) as rig:
        rig.press(*first)
        revision = rig.live.snapshot.revision
        rig.press(key, pause=gap - TAP)
        rig.press(key)
        assert (rig.live.snapshot.revision - revision, rig.screen.kind) == (plays, kind)


def test_quick_play_counts_every_press(tmp_path):
    with Rig.wired("breadboard", tmp_path, NewGame(seed=1)) as rig:
        rig.press(*["draw"] * 9, pause=0.42 - TAP)
        assert len(rig.state.step) == 9


def test_a_list_is_walked_as_fast_as_a_finger_can(tmp_path):
    with Rig.wired("breadboard", tmp_path, GAME) as rig:
        rig.press("menu")
        first = rig.screen.body.selected
        rig.press(*["draw"] * 4, pause=0.04)
        assert rig.screen.body.selected == first + 4
