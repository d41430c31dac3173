"""An eradication that turns out to be a mistake must not leave its colour's counts at 0."""

import json

import pytest

from companion import rules
from companion.live import LiveGame
from companion.rules import NewGame, Position, Refusal
from companion.rules.commands import Cure, Draw, Eradicate, SetCubes, SetCure
from companion.storage.records.record import read_record
from tests.support.games import overflowing

CUBES = {"lima": {"yellow": 3}, "miami": {"yellow": 1}}
NONE_LEFT = [Cure("yellow"), Eradicate("yellow")]


@pytest.fixture
def live(tmp_path):
    with LiveGame(tmp_path) as live:
        live.start(NewGame(infection_deck="real", position=Position(cubes=CUBES)), "phone")
        yield live


@pytest.mark.parametrize("mistake", [NONE_LEFT, [SetCure("yellow", "eradicated")]])
@pytest.mark.parametrize(
    "correction",
    [
        SetCure("yellow", "none"),
        SetCure("yellow", "cured"),
        SetCubes("miami", "yellow", 1, force=True),
    ],
)
def test_the_counts_come_back_as_bounds(live, mistake, correction):
    live.play(mistake, "phone")
    live.play([Draw("paris")], "phone")
    state = live.play([correction], "phone").state
    assert state.cubes["yellow"] == {"lima": 3, "miami": 1}
    assert not rules.is_exact(state, "lima", "yellow")
    drawn = live.play([Draw("lima")], "phone").state
    assert overflowing(drawn) == ["lima"]
    assert read_record(live.record(), "record").state == drawn


def test_counts_that_were_seen_to_reach_zero_stay_there(live):
    for command in (Cure("yellow"), SetCubes("lima", "yellow", 0), SetCubes("miami", "yellow", 0)):
        live.play([command], "phone")
    assert live.snapshot.state.cures["yellow"] == "eradicated"
    assert live.play([SetCure("yellow", "none")], "phone").state.cubes["yellow"] == {}


def test_counts_are_taken_only_when_an_eradication_is_taken_back(live):
    with pytest.raises(Refusal, match="unused-field"):
        live.play([SetCure("yellow", "cured", {"lima": 1})], "phone")


def test_a_first_format_record_replays_as_it_was_played():
    plays = [
        {"type": "set-cure", "colour": "yellow", "status": "eradicated"},
        {"type": "set-cure", "colour": "yellow", "status": "none"},
        {"type": "draw", "city": "lima"},
        {"type": "draw", "city": "paris"},
    ]
    new_game = {"infection_deck": "real", "position": {"cubes": CUBES}}
    record = json.dumps({"format": 1, "new_game": new_game, "plays": plays}).encode()
    assert read_record(record, "record").state.cubes["yellow"] == {"lima": 1}
