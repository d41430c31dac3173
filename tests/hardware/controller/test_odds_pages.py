import pytest

from companion.rules.commands import SkipTurn
from tests.support.positions import position
from tests.support.rig import REAL_BOARDS, words_on

FULL = {"cairo": {"black": 3}}


def pages(panel):
    seen = []
    while panel.press("down").kind != "turn":
        seen.append(panel.screen.kind)
    return seen


def no_epidemic_due(assistance, **fields):
    """Two of four cards will be drawn."""
    top = [("cairo", "lima", "paris", "tokyo")]
    return position(top, FULL, drawn=2, epidemics=1, assistance=assistance, **fields)


def test_the_likeliest_cards_and_the_risk(rig):
    panel = rig(no_epidemic_due("all", outbreaks=7))
    panel.turn_to("risk")
    panel.follow((0, "risk", "Risk this turn", "Losing | 50%", "Any outbreak | 50%", "Cairo | 50%"))
    panel.turn_to("odds")
    panel.follow((0, "odds", "Epidemic | 0%", "Cairo | 50%"), ("down", "odds", "Tokyo | 50%"))


def test_many_cards_with_one_chance_are_counted_not_named(rig):
    rig(position(drawn=2, epidemics=1)).follow(
        ("down", "counters"), ("down", "odds", "Each of 48 cities | 4%")
    )


@pytest.mark.parametrize("board", REAL_BOARDS)
def test_old_counts_give_no_outbreak_odds_until_the_board_is_checked(rig, board):
    top, cubes = [("cairo", "lima", "paris", "tokyo")], FULL | {"lima": {"yellow": 3}}
    panel = rig(position(top, cubes, drawn=2, epidemics=1, assistance="all"), board)
    panel.phone(SkipTurn())
    panel.menu("pages")
    panel.turn_to("risk")
    assert "%" not in words_on(panel.screen)
    panel.follow(("outbreak", "check"), (">cairo black", "check", "Done: 1 full"))
    panel.follow((">done", "risk", "Any outbreak | 50%"))
    assert (panel.state.count("cairo", "black"), panel.state.count("lima", "yellow")) == (3, 2)
    panel.follow(("outbreak", "treated"), ("outbreak", "risk", "Any outbreak | 0%"))
    assert not [it for it in panel.seen if "at most" in words_on(it) or "≥" in words_on(it)]


def test_the_check_takes_a_city_that_was_not_offered(rig):
    panel = rig(no_epidemic_due("cards"))
    panel.phone(SkipTurn())
    panel.follow(("menu>corrections>check", "check"))
    panel.follow((">other", "picker"), (">paris", "options"))
    panel.follow((">black", "check", "black: Paris", "Done: 1 full"), ("outbreak", "turn"))
    assert panel.state.cubes["black"] == {"cairo": 2, "paris": 3}


@pytest.mark.parametrize(
    ("assistance", "shown"),
    [
        ("off", set()),
        ("cards", {"odds", "on-top"}),
        ("all", {"odds", "on-top", "risk"}),
    ],
)
def test_the_setting_governs_the_pages_and_the_chance_between_turns(rig, assistance, shown):
    panel = rig(no_epidemic_due(assistance))
    assert ("%" in words_on(panel.screen)) == bool(shown)
    assert set(pages(panel)) & {"odds", "on-top", "risk"} == shown


def test_the_page_opens_at_once_and_fills_in_when_the_odds_arrive(rig):
    panel = rig(no_epidemic_due("all"))
    ready, panel.odds = panel.odds, lambda: None
    panel.turn_to("working")
    panel.odds = ready
    panel.follow((0.2, "risk", "Any outbreak | 50%"))
