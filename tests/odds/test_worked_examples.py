"""Positions small enough to work out on paper."""

import pytest
from msgspec.structs import replace

from companion.odds import Count, Figures, advice, look_ahead, odds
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


def test_the_likeliest_outbreaks_are_worth_counting_first():
    cubes = {"tokyo": {"red": 3}, "lima": {"yellow": 3}, "paris": {"blue": 3}}
    state = game(cubes, ["tokyo"], ["lima", "essen"]).state
    found = odds(unsure(state, *cubes))
    assert found.worth_counting == (Count("tokyo", "red"), Count("lima", "yellow"))


def test_only_the_colour_that_may_run_out_is_worth_counting():
    cubes = {"tokyo": {"red": 2}, "lima": {"yellow": 2}}
    state = unsure(game(cubes, ["miami", "bogota"]).state, *cubes)
    box = replace(state.box, cubes=state.box.cubes | {"red": 2, "yellow": 3})
    found = odds(replace(state, box=box))
    assert (found.loss, found.worth_counting) == (1, (Count("lima", "yellow"),))


def test_advice_asks_about_the_rest_of_a_chain():
    cubes = {"algiers": {"black": 3}, "cairo": {"black": 3}}
    tip = advice(unsure(game(cubes, ["algiers", "lima"]).state, "cairo"))
    assert tip.treat.options[0].city == "algiers"
    assert tip.treat.check == tip.one_quiet_night.check == (Count("cairo", "black"),)


def test_removing_a_card_asks_about_the_rest_of_its_chain():
    cubes = {"algiers": {"black": 3}, "cairo": {"black": 3}}
    tip = advice(unsure(game(cubes, discard=["algiers"]).state, "cairo")).resilient_population
    assert (tip.options[0].city, tip.assumes_epidemic) == ("algiers", True)
    assert tip.check == (Count("cairo", "black"),)


def test_treating_a_cured_colours_last_cube_eradicates_it():
    others = [city for city in CITIES if city != "tokyo"]
    due = {"epidemics": 0, "player_deck": {"drawn": 8}, "cures": {"red": "cured"}}
    tip = advice(game({"sydney": {"red": 1}}, others, ["tokyo"], **due).state).treat
    assert tip.before == Figures(0, 1, 1)
    assert [(it.city, it.after) for it in tip.options] == [("sydney", Figures(0, 0, 0))]


def test_no_card_is_worth_removing_from_a_quiet_night():
    playing = game({"cairo": {"black": 3}}, discard=["cairo"])
    playing.send("event", card="one-quiet-night")
    assert advice(playing.state).resilient_population.options == ()


def test_forecast_keeps_a_full_city_off_the_bottom_of_a_short_deck():
    shown = ["paris", "tokyo", "essen", "lima"]
    deck = {"discard": ["miami", "delhi"]}
    deck["removed"] = [city for city in CITIES if city not in shown + deck["discard"]]
    due = {"cubes": {"lima": {"yellow": 3}}, "player_deck": {"drawn": 8}, "infection": deck}
    playing = Game(position=due)
    playing.send("event", card="forecast", cities=shown)
    (best,) = advice(playing.state).forecast.options
    assert best.cities[-1] != "lima"
    assert best.after.expected_outbreaks == pytest.approx(2 / 3)
