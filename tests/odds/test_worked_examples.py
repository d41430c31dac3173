"""Positions small enough to work out on paper."""

import pytest
from msgspec.structs import replace

from companion.odds import Figures, advice, look_ahead, odds
from tests.support.games import Game
from tests.support.rulebook import CITIES

# The first pile's epidemic has come early, so none can come this turn.
CALM = {"epidemics": 1, "player_deck": {"drawn": 2}}


def game(cubes, *groups, discard=(), **position):
    deck = {"groups": groups, "discard": discard}
    return Game(position={"cubes": cubes, "infection": deck} | CALM | position)


def unsure(state, *cities):
    return replace(state, confirmed=tuple(it for it in state.confirmed if it[0] not in cities))


def test_two_cards_of_four():
    cubes = {"algiers": {"black": 3}, "cairo": {"black": 3}}
    found = odds(game(cubes, ["algiers", "lima", "paris", "tokyo"], outbreaks=6).state)
    assert found.outbreaks == (0.5, 0, 0.5)
    assert found.losses == {"outbreaks": 0.5, "cubes": 0, "cards": 0}
    assert (found.cities["cairo"].drawn, found.cities["cairo"].outbreak) == (0, 0.5)
    assert not found.at_most


def test_epidemics_by_turn_follow_the_first_pile():
    found = look_ahead(Game(position={}).state).epidemic_by
    assert [it.chance for it in found] == pytest.approx([0.2, 0.4, 0.6, 0.8, 1, 1, 1, 1])


def test_only_an_unknown_count_that_can_break_out_makes_a_bound():
    cubes = {"tokyo": {"red": 3}, "lima": {"yellow": 3}, "paris": {"blue": 3}}
    state = game(cubes, ["tokyo"], ["lima", "essen"]).state
    bounded = [city for city in cubes if odds(unsure(state, city)).at_most]
    assert bounded == ["tokyo", "lima"]


def test_so_does_one_of_a_colour_that_may_run_out():
    cubes = {"tokyo": {"red": 2}, "lima": {"yellow": 2}}
    state = game(cubes, ["miami", "bogota"]).state
    state = replace(state, box=replace(state.box, cubes=state.box.cubes | {"red": 2, "yellow": 3}))
    assert odds(state).loss == 1
    assert [city for city in cubes if odds(unsure(state, city)).at_most] == ["lima"]


def test_advice_treats_only_the_known_cubes_of_a_chain():
    cubes = {"algiers": {"black": 3}, "cairo": {"black": 3}}
    tip = advice(unsure(game(cubes, ["algiers", "lima"]).state, "cairo")).treat
    assert [option.city for option in tip.options] == ["algiers"]
    assert (tip.least, tip.before) == (Figures(0, 1, 1), Figures(0, 2, 1))


def test_removing_a_card_supposes_an_epidemic():
    state = game({"algiers": {"black": 3}}, discard=["algiers"]).state
    tip = advice(state).events["resilient-population"]
    assert (tip.options[0].city, tip.assumes_epidemic) == ("algiers", True)


def test_treating_a_cured_colours_last_cube_eradicates_it():
    others = [city for city in CITIES if city != "tokyo"]
    due = {"epidemics": 0, "player_deck": {"drawn": 8}, "cures": {"red": "cured"}}
    tip = advice(game({"sydney": {"red": 1}}, others, ["tokyo"], **due).state).treat
    assert tip.before == Figures(0, 1, 1)
    assert [(it.city, it.after) for it in tip.options] == [("sydney", Figures(0, 0, 0))]


def test_no_card_is_worth_removing_from_a_quiet_night():
    playing = game({"cairo": {"black": 3}}, discard=["cairo"])
    playing.send("event", card="one-quiet-night")
    assert advice(playing.state).events["resilient-population"].options == ()


def test_forecast_keeps_a_full_city_off_the_bottom_of_a_short_deck():
    shown = ["paris", "tokyo", "essen", "lima"]
    deck = {"discard": ["miami", "delhi"]}
    deck["removed"] = [city for city in CITIES if city not in shown + deck["discard"]]
    due = {"cubes": {"lima": {"yellow": 3}}, "player_deck": {"drawn": 8}, "infection": deck}
    playing = Game(position=due)
    playing.send("event", card="forecast", cities=shown)
    (best,) = advice(playing.state).events["forecast"].options
    assert best.cities[-1] != "lima"
    assert best.after.expected_outbreaks == pytest.approx(2 / 3)
