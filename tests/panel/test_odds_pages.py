import pytest

from companion.live import LiveGame
from companion.rules.commands import SkipTurn
from tests.panel.rig import Rig, position, words_on
from tests.support.panel_rig import REAL_BOARDS

FULL = {"cairo": {"black": 3}}


@pytest.fixture
def start(tmp_path):
    with LiveGame(tmp_path) as live:
        yield lambda game, board="waveshare-hat": Rig(live, game, board)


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
    box.follow(("down", "risk", "Risk this turn", "Losing | 50%", "Any outbreak | 50%"))
    box.follow(("down", "watch", "Full cities", "Cairo | 50%"))
    box.follow(("down", "odds", "Epidemic | 0%", "Cairo | 50%"), ("down", "odds", "Tokyo | 50%"))


def test_many_cards_with_one_chance_are_counted_not_named(start):
    start(position(drawn=2, epidemics=1)).follow(
        ("down", "watch"), ("down", "odds", "Each of 48 cities | 4%")
    )


@pytest.mark.parametrize("board", REAL_BOARDS)
def test_old_counts_give_the_watch_list_until_the_board_is_checked(start, board):
    top, cubes = [("cairo", "lima", "paris", "tokyo")], FULL | {"lima": {"yellow": 3}}
    box = start(position(top, cubes, drawn=2, epidemics=1, assistance="all"), board)
    box.phone(SkipTurn())
    box.follow(("menu", "menu"), (">pages", "watch", "May be full", "Cairo | 50% | Lima | 50%"))
    box.follow(("outbreak", "check"), (">cairo black", "check", "Done: 1 full"))
    box.follow((">done", "risk", "Any outbreak | 50%"))
    assert (box.state.count("cairo", "black"), box.state.count("lima", "yellow")) == (3, 2)
    box.follow(("outbreak", "treated"), ("outbreak", "risk", "Any outbreak | 0%"))
    assert not [it for it in box.seen if "at most" in words_on(it) or "≥" in words_on(it)]


def test_the_check_takes_a_city_that_was_not_offered(start):
    box = start(no_epidemic_due("cards"))
    box.phone(SkipTurn())
    box.follow(("menu", "menu"), (">check", "check"), (">other", "picker"), (">paris", "colours"))
    box.follow((">black", "check", "black: Paris", "Done: 1 full"), ("outbreak", "watch"))
    assert box.state.cubes["black"] == {"cairo": 2, "paris": 3}


@pytest.mark.parametrize(
    ("assistance", "shown"),
    [
        ("off", set()),
        ("cards", {"watch", "odds", "on-top"}),
        ("all", {"watch", "odds", "on-top", "risk"}),
    ],
)
def test_the_setting_governs_the_pages_and_the_chance_between_turns(start, assistance, shown):
    box = start(no_epidemic_due(assistance))
    assert ("%" in words_on(box.screen)) == bool(shown)
    assert set(pages(box)) & {"watch", "odds", "on-top", "risk"} == shown


def test_the_page_opens_at_once_and_fills_in_when_the_odds_arrive(start):
    box = start(no_epidemic_due("all"))
    ready, box.odds = box.odds, lambda: None
    box.turn_to("working")
    box.odds = ready
    box.follow((0.2, "risk", "Any outbreak | 50%"))
