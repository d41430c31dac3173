import msgspec
import pytest

from companion.rules import Refusal
from tests.support.games import Game, command, new_game
from tests.support.rulebook import CITIES


def test_the_defaults():
    game = new_game()
    assert (game.edition, game.players, game.epidemics) == (2, 4, 5)
    assert (game.tracking, game.infection_deck, game.player_deck) == ("cubes", "dealt", "real")


def test_a_position_is_served_back_with_every_card_named():
    position = {
        "cubes": {"cairo": {"black": 3}, "lima": {"yellow": 0}},
        "outbreaks": 2,
        "epidemics": 1,
        "cures": {"red": "eradicated"},
        "infection": {"groups": [["lima", "cairo"]], "discard": ["paris"], "removed": []},
        "player_deck": {"drawn": 12},
    }
    view = Game(position=position).view
    rest = sorted(set(CITIES) - {"cairo", "lima", "paris"})
    assert view["infection"]["groups"] == [["cairo", "lima"], rest]
    assert view["cubes"] == {"cairo": {"black": 3}}
    assert view["cures"] == {"blue": "none", "yellow": "none", "black": "none", "red": "eradicated"}
    assert view["player_deck"] == {"drawn": 12, "left": 38}
    assert (view["turn"], view["active"], view["rate"], view["outbreaks"]) == (7, 2, 2, 2)
    assert (view["prompt"], view["place"], view["outcome"]) == ({"type": "turn"}, [], None)
    assert Game(position={field: view[field] for field in position}).view == view


@pytest.mark.parametrize(
    ("position", "code"),
    [
        ({"cubes": {"atlantis": {"red": 1}}}, "unknown-city"),
        ({"cubes": {"lima": {"green": 1}}}, "unknown-colour"),
        ({"cubes": {"lima": {"red": 4}}}, "out-of-range"),
        ({"cubes": {"lima": {"red": 1}}, "cures": {"red": "eradicated"}}, "already-eradicated"),
        ({"cures": {"green": "cured"}}, "unknown-colour"),
        ({"outbreaks": 9}, "out-of-range"),
        ({"epidemics": 6}, "out-of-range"),
        ({"active": 4}, "out-of-range"),
        ({"player_deck": {"drawn": 51}}, "out-of-range"),
        ({"player_deck": {"left": 51}}, "out-of-range"),
        ({"player_deck": {"drawn": 2, "left": 50}}, "not-one-of"),
        ({"infection": {"discard": ["atlantis"]}}, "unknown-city"),
        ({"infection": {"groups": [["lima"]], "removed": ["lima"]}}, "card-named-twice"),
    ],
)
def test_an_impossible_position_is_refused(position, code):
    with pytest.raises(Refusal) as caught:
        Game(position=position)
    assert caught.value.code == code


@pytest.mark.parametrize(
    ("choices", "code"),
    [
        ({"players": 1}, "not-one-of"),
        ({"players": 6}, "not-one-of"),
        ({"players": []}, "not-one-of"),
        ({"epidemics": 3}, "not-one-of"),
        ({"epidemics": 8}, "not-one-of"),
        ({"players": [{"role": "medic"}, {"role": "medic"}]}, "role-twice"),
        ({"players": [{"role": "quarantine-specialist"}, {}], "edition": 1}, "not-one-of"),
        ({"shields": ["quarantine-specialist"], "edition": 1}, "not-one-of"),
    ],
)
def test_choices_outside_the_box_are_refused(choices, code):
    with pytest.raises(Refusal) as caught:
        Game(**choices)
    assert caught.value.code == code


def test_unknown_fields_are_malformed():
    with pytest.raises(msgspec.ValidationError, match="outbrakes"):
        new_game(position={"outbrakes": 1})
    with pytest.raises(msgspec.ValidationError, match="town"):
        command("draw", town="lima")


def test_a_position_can_be_a_finished_game():
    assert Game(position={"outbreaks": 8}).view["outcome"] == "outbreaks"
    cures = dict.fromkeys(["blue", "yellow", "black", "red"], "cured")
    assert Game(position={"cures": cures}).view["outcome"] == "won"
