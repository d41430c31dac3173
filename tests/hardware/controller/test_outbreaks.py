"""The Outbreak key: the card on show, the list of cities, and their chains."""

import pytest

from tests.hardware.controller.frames import placed
from tests.support.positions import position
from tests.support.rig import words_on

BLACK, RED = {"black": 3}, {"red": 3}
CARDS = ["cairo", "lima", "paris", "tokyo"]


def test_a_chain_is_picked_with_the_full_neighbour_first(rig):
    panel = rig(position(["algiers"], {"algiers": BLACK, "istanbul": BLACK}))
    panel.follow(("draw", "card", "Algiers"), ("outbreak", "outbreak", "marker to 1"))
    assert placed(panel.screen) == [
        (city, "black", 1) for city in ("cairo", "istanbul", "madrid", "paris")
    ]
    panel.follow(
        ("outbreak", "suspects", "from the Algiers card"),
        ("outbreak", "outbreak", "around Istanbul", "marker to 2", "Moscow"),
        (600, "outbreak"),
    )
    assert "Algiers" not in words_on(panel.screen)
    panel.follow(("undo", "undo", "Outbreak 2 in Istanbul", "take 1 black off", "Moscow"))


def test_a_city_that_should_have_had_room_breaks_out_all_the_same(rig):
    rig(position(["santiago"])).follow(
        ("draw", "card"),
        ("outbreak", "outbreak", "around Santiago", "Lima"),
        ("outbreak", "suspects"),
        (">lima santiago", "outbreak", "around Lima", "marker to 2"),
    )


def test_the_neighbours_on_show_lead_even_if_none_should_be_full(rig):
    panel = rig(position(["cairo", "osaka"], {"cairo": BLACK}))
    panel.follow(
        ("draw", "card"), ("draw", "card"), ("outbreak", "outbreak"), ("outbreak", "suspects")
    )
    assert panel.rows() == ["taipei osaka", "tokyo osaka", "cairo cairo"]


@pytest.mark.parametrize("early", [[], ["epidemic", "undo"], ["outbreak", "outbreak"]], ids=str)
def test_no_page_of_a_long_list_is_lost_whatever_is_pressed(rig, early):
    cubes = {"hong-kong": RED, "bangkok": RED}
    panel = rig(position(["hong-kong"], cubes, shields=("medic",), cures={"red": "cured"}))
    panel.follow(("draw", "card"), ("outbreak", "outbreak", "Bangkok", "unless shielded"))
    assert "Taipei" not in words_on(panel.screen)
    shown = [panel.press(*early)]
    while panel.press("draw").kind == "outbreak":
        shown.append(panel.screen)
    assert [city for it in shown for city, *_ in placed(it)].count("taipei") == 1


def test_a_city_that_two_cards_reached_has_two_rows_that_differ(rig):
    panel = rig(position(["cairo", "algiers"], {"cairo": BLACK, "algiers": {"black": 2}}))
    panel.habits(pace="step")
    panel.follow(("draw", "step"), ("outbreak", "suspects"), (">cairo cairo", "outbreak"))
    panel.follow(("outbreak", "suspects"))
    details = [row.detail for row in panel.screen.body.rows if row.text == "Algiers"]
    assert details == ["(Cairo)", "own card"]


def test_an_epidemics_outbreak_comes_before_its_shuffle(rig):
    rig(position(cubes={"santiago": {"yellow": 1}}, bottom="santiago")).follow(
        ("epidemic", "epidemic", "Fill to 3 yellow", "If it had yellow"),
        ("undo", "undo", "Santiago back to what it had"),
        ("epidemic", "epidemic"),
        ("outbreak", "outbreak", "around Santiago", "Lima"),
        ("draw", "shuffle", "Rate marker up"),
    )


@pytest.mark.parametrize("by_key", [True, False])
def test_an_outbreak_can_be_entered_after_going_on(rig, by_key):
    panel = rig(position(CARDS, {"cairo": BLACK}))
    panel.follow(("draw", "card"), ("draw", "card"), ("draw", "turn"))
    panel.press("outbreak") if by_key else panel.menu("corrections", "outbreak")
    panel.follow((0, "suspects"), (">cairo cairo", "outbreak", "around Cairo", "marker to 1"))
    panel.follow(("draw", "turn", "Player 2"))


def test_a_mistaken_outbreak_gives_its_card_back(rig):
    rig(position(CARDS)).follow(
        ("draw", "card"),
        ("draw", "card"),
        ("outbreak", "outbreak", "Lima"),
        ("undo", "undo", "Bogotá"),
        ("draw", "undo", "marker to 0"),
        ("draw", "card", "Lima", "Shown before: Add 1 yellow"),
    )


def test_with_no_city_to_break_out_it_says_so(rig):
    rig(position(CARDS)).follow(("outbreak", "notice", "No city"), ("outbreak", "turn"))
