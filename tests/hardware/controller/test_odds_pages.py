import pytest

from companion.live import LiveGame
from companion.odds import this_turn
from companion.rules.commands import SkipTurn
from tests.support.positions import position
from tests.support.rig import REAL_BOARDS, Rig, words_on

FULL = {"cairo": {"black": 3}}


@pytest.fixture
def start(tmp_path):
    with LiveGame(tmp_path) as live:
        yield lambda game, board="waveshare-hat": Rig(live, game, board)


def pages(panel):
    seen = []
    while panel.press("down").kind != "turn":
        seen.append(panel.screen.kind)
    return seen


def no_epidemic_due(assistance, **fields):
    """Two of four cards will be drawn."""
    top = [("cairo", "lima", "paris", "tokyo")]
    return position(top, FULL, drawn=2, epidemics=1, assistance=assistance, **fields)


def test_the_likeliest_cards_and_the_risk(start):
    panel = start(no_epidemic_due("all", outbreaks=7))
    panel.follow(("down", "risk", "Risk this turn", "Losing | 50%", "Any outbreak | 50%"))
    panel.follow(("down", "watch", "Full cities", "Cairo | 50%"))
    panel.follow(("down", "odds", "Epidemic | 0%", "Cairo | 50%"), ("down", "odds", "Tokyo | 50%"))


def test_many_cards_with_one_chance_are_counted_not_named(start):
    start(position(drawn=2, epidemics=1)).follow(
        ("down", "watch"), ("down", "odds", "Each of 48 cities | 4%")
    )


def test_a_full_city_is_not_called_safe_where_its_chance_is_out_of_reach(start, monkeypatch):
    monkeypatch.setattr(this_turn, "TURNS_CARDS", 0)
    panel = start(no_epidemic_due("cards", challenges=("mutation",)))
    panel.follow(("down", "watch", "too many ways for card chances"))


@pytest.mark.parametrize("board", REAL_BOARDS)
def test_old_counts_give_the_watch_list_until_the_board_is_checked(start, board):
    top, cubes = [("cairo", "lima", "paris", "tokyo")], FULL | {"lima": {"yellow": 3}}
    panel = start(position(top, cubes, drawn=2, epidemics=1, assistance="all"), board)
    panel.phone(SkipTurn())
    panel.follow(("menu", "menu"), (">pages", "watch", "May be full", "Cairo | 50% | Lima | 50%"))
    panel.follow(("outbreak", "check"), (">cairo black", "check", "Done: 1 full"))
    panel.follow((">done", "risk", "Any outbreak | 50%"))
    assert (panel.state.count("cairo", "black"), panel.state.count("lima", "yellow")) == (3, 2)
    panel.follow(("outbreak", "treated"), ("outbreak", "risk", "Any outbreak | 0%"))
    assert not [it for it in panel.seen if "at most" in words_on(it) or "≥" in words_on(it)]


def test_the_check_takes_a_city_that_was_not_offered(start):
    panel = start(no_epidemic_due("cards"))
    panel.phone(SkipTurn())
    panel.follow(("menu", "menu"), (">check", "check"), (">other", "picker"), (">paris", "options"))
    panel.follow((">black", "check", "black: Paris", "Done: 1 full"), ("outbreak", "watch"))
    assert panel.state.cubes["black"] == {"cairo": 2, "paris": 3}


@pytest.mark.parametrize(
    ("assistance", "shown"),
    [
        ("off", set()),
        ("cards", {"watch", "odds", "on-top"}),
        ("all", {"watch", "odds", "on-top", "risk"}),
    ],
)
def test_the_setting_governs_the_pages_and_the_chance_between_turns(start, assistance, shown):
    panel = start(no_epidemic_due(assistance))
    assert ("%" in words_on(panel.screen)) == bool(shown)
    assert set(pages(panel)) & {"watch", "odds", "on-top", "risk"} == shown


def test_the_page_opens_at_once_and_fills_in_when_the_odds_arrive(start):
    panel = start(no_epidemic_due("all"))
    ready, panel.odds = panel.odds, lambda: None
    panel.turn_to("working")
    panel.odds = ready
    panel.follow((0.2, "risk", "Any outbreak | 50%"))
