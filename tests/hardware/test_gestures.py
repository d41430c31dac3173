import pytest

from hardware.boards import BOARDS
from hardware.gestures import Edge, Gestures
from hardware.keys import KEYS


def presses(*edges, board="waveshare-hat", until=60.0):
    """Plays (ms, "+key" or "-key") edges, waking at each deadline as the loop does."""
    gestures, found = Gestures(BOARDS[board]), []

    def wait(to):
        while gestures.deadline is not None and gestures.deadline <= to:
            found.extend(gestures.advance(gestures.deadline))

    for ms, change in edges:
        wait(ms / 1000)
        found.extend(gestures.feed(Edge(change[1:], change[0] == "+", ms / 1000)))
    wait(until)
    assert gestures.deadline is None
    return [(round(press.at * 1000), press.key) for press in found]


def bouncing(key, down, up):
    times = (down, down + 1, down + 2, down + 5, down + 6, up, up + 2, up + 3, up + 8, up + 9)
    signs = "+-+-+-+-+-"
    return [(ms, sign + key) for ms, sign in zip(times, signs, strict=True)]


@pytest.mark.parametrize("key", ["draw", "epidemic", "undo", "up", "down"])
def test_a_plain_key_acts_on_first_contact(key):
    found = Gestures(BOARDS["waveshare-hat"]).feed(Edge(key, True, 5.0))
    assert [(press.key, press.at) for press in found] == [(key, 5.0)]


@pytest.mark.parametrize("board", ["waveshare-hat", "adafruit-bonnet"])
@pytest.mark.parametrize("key", ["draw", "epidemic", "outbreak", "undo", "up", "down"])
def test_two_quick_bouncing_presses_are_two_presses(board, key):
    edges = bouncing(key, 0, 60) + bouncing(key, 120, 180)
    assert presses(*edges, board=board) == [(0, key), (120, key)]


def test_outbreak_held_is_the_menu_alone():
    assert presses((0, "+outbreak"), (1500, "-outbreak")) == [(0, "menu")]


@pytest.mark.parametrize("board", ["waveshare-hat", "adafruit-bonnet"])
@pytest.mark.parametrize("held", [60, 2000])
def test_the_sticks_right_is_the_menu_once(board, held):
    assert presses(*bouncing("menu", 0, held), board=board) == [(0, "menu")]


def test_a_flicker_does_not_break_a_hold():
    edges = (0, "+outbreak"), (300, "-outbreak"), (305, "+outbreak"), (900, "-outbreak")
    assert presses(*edges) == [(0, "menu")]


def test_a_release_just_short_of_the_hold_is_a_short_press():
    assert presses((0, "+outbreak"), (695, "-outbreak")) == [(0, "outbreak")]


def test_a_late_loop_judges_a_press_by_the_times_of_its_edges():
    gestures = Gestures(BOARDS["breadboard"])
    gestures.feed(Edge("outbreak", True, 0.0))
    gestures.feed(Edge("outbreak", False, 0.1))
    assert [press.key for press in gestures.advance(5.0)] == ["outbreak"]


def test_down_repeats_while_held():
    assert presses((0, "+down"), (700, "-down")) == [(ms, "down") for ms in (0, 400, 520, 640)]


def test_a_late_loop_gets_no_burst_of_repeats():
    gestures = Gestures(BOARDS["waveshare-hat"])
    gestures.feed(Edge("down", True, 0.0))
    assert len(gestures.advance(3.0) + gestures.advance(3.0)) == 1


def test_draw_never_repeats():
    assert presses((0, "+draw"), (5000, "-draw")) == [(0, "draw")]


@pytest.mark.parametrize(
    "edges",
    [
        [(0, "+undo"), (10, "+outbreak"), (90, "-outbreak"), (150, "-undo")],
        [(0, "+undo"), (10, "+outbreak"), (50, "-undo"), (150, "-outbreak")],
        [(0, "+outbreak"), (10, "+undo"), (50, "-undo"), (150, "-outbreak")],
        [(0, "+outbreak"), (90, "+undo"), (100, "-outbreak"), (150, "-undo")],
        [(0, "+menu"), (10, "+outbreak"), (90, "-outbreak"), (150, "-menu")],
        [(0, "+menu"), (10, "+outbreak"), (50, "-menu"), (150, "-outbreak")],
        [(0, "+outbreak"), (10, "+menu"), (50, "-menu"), (150, "-outbreak")],
        [(0, "+outbreak"), (90, "+menu"), (100, "-outbreak"), (150, "-menu")],
        [(0, "+outbreak"), (10, "+down"), (50, "-down"), (150, "-outbreak")],
    ],
)
def test_a_crooked_push_on_the_bonnets_stick_is_only_outbreak(edges):
    assert [key for _, key in presses(*edges, board="adafruit-bonnet")] == ["outbreak"]


def test_undo_on_a_key_of_its_own_ignores_the_stick():
    edges = (0, "+outbreak"), (10, "+undo"), (50, "-undo"), (150, "-outbreak")
    assert (10, "undo") in presses(*edges)


@pytest.mark.parametrize("stuck", KEYS)
def test_a_stuck_key_falls_silent_and_blocks_nothing(stuck):
    others = [k for k in KEYS if k != stuck]
    edges = [(0, "+" + stuck)]
    for n, key in enumerate(others):
        edges += bouncing(key, 20_000 + n * 500, 20_100 + n * 500)
    found = presses(*edges, (40_000, "-" + stuck), board="adafruit-bonnet")
    assert [key for ms, key in found if ms > 10_000] == others
    assert (0, "undo") not in found


def test_a_key_that_was_down_at_start_does_nothing_when_let_go():
    assert presses((100, "-outbreak"), (200, "-undo"), board="adafruit-bonnet") == []
