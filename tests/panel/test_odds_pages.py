import pytest

from companion.live import LiveGame
from tests.panel.rig import Rig, position, words_on

FULL = {"cairo": {"black": 3}}


@pytest.fixture
def start(tmp_path):
    with LiveGame(tmp_path) as live:
        yield lambda game: Rig(live, game)


def pages(box):
    seen = []
    while box.press("down").kind != "turn":
        seen.append(box.screen.kind)
    return seen


def no_epidemic_due(assistance, **fields):
    """Two of four cards will be drawn."""
    top = [("cairo", "lima", "paris", "tokyo")]
    return position(top, FULL, drawn=2, epidemics=1, assistance=assistance, **fields)


def test_the_likeliest_cards_and_the_risk(start):
    box = start(no_epidemic_due("all", outbreaks=7))
    box.follow(("down", "odds", "Epidemic | 0%", "Cairo | 50%"), ("down", "odds", "Tokyo | 50%"))
    box.follow(("down", "risk", "Risk this turn", "Losing | 50%", "Any outbreak | 50%"))


def test_many_cards_with_one_chance_are_counted_not_named(start):
    start(position(drawn=2, epidemics=1)).follow(("down", "odds", "Each of 48 cities | 4%"))


def test_a_risk_that_rests_on_an_old_count_says_at_most(start):
    box = start(position(["lima", "paris", "cairo"], FULL, drawn=2, epidemics=1, assistance="all"))
    for _ in range(3):
        box.press("draw")
    box.turn_to("risk")
    assert "at most" in words_on(box.screen)


@pytest.mark.parametrize(
    ("assistance", "shown"),
    [("off", set()), ("cards", {"odds", "on-top"}), ("all", {"odds", "on-top", "risk"})],
)
def test_the_setting_governs_the_pages_and_the_chance_between_turns(start, assistance, shown):
    box = start(no_epidemic_due(assistance))
    assert ("%" in words_on(box.screen)) == bool(shown)
    assert set(pages(box)) & {"odds", "on-top", "risk"} == shown


def test_the_page_opens_at_once_and_fills_in_when_the_odds_arrive(start):
    box = start(no_epidemic_due("all"))
    ready, box.odds = box.odds, lambda: None
    box.turn_to("working")
    box.odds = ready
    box.follow((0.2, "risk", "Any outbreak | 50%"))
