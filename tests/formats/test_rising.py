"""A record becomes format 2 with the first value that format 1 cannot hold."""

import json

import pytest

from companion.live import LiveGame
from companion.live.record import read_record
from companion.rules import NewGame, Position, Seat
from companion.rules.commands import CheckBoard, Draw, Look, NewCard, Outbreak, SetQuestions, Three
from companion.values import replace


@pytest.mark.parametrize(
    ("choices", "plays", "needed"),
    [
        ({}, [Outbreak("cairo")], 1),
        ({"tracking": "decks"}, [Outbreak("cairo")], 1),
        ({"questions": False}, [], 2),
        ({"players": 5}, [], 2),
        ({"epidemics": 7}, [], 2),
        ({"box": "legendary", "epidemics": 7}, [], 1),
        ({"events": 8}, [], 2),
        ({"expansions": ("in-the-lab",)}, [], 2),
        ({}, [NewCard("oslo", "Oslo", "blue", links=("essen",)), Draw("lima")], 2),
        ({"box": "legacy_season_2", "tracking": "decks"}, [], 2),
        ({}, [Look(1), Draw("lima")], 2),
        ({}, [SetQuestions(False), Draw("lima"), Outbreak("lima")], 2),
        ({}, [CheckBoard((Three("sao-paulo", "yellow"),))], 2),
        ({"tracking": "decks"}, [Outbreak("cairo", card="cairo")], 2),
    ],
)
def test_the_format_is_the_oldest_that_holds_the_game(tmp_path, choices, plays, needed):
    with LiveGame(tmp_path) as live:
        live.start(NewGame(infection_deck="real", position=Position(), **choices), "phone")
        for command in (Draw("cairo"), *plays):
            state = live.play([command], "phone").state
        record = live.record()
    assert json.loads(record)["format"] == needed
    read = read_record(record, "record").state
    assert replace(read, box=replace(read.box, id=state.box.id)) == state
    with LiveGame(tmp_path) as live:
        assert live.snapshot.state == state


def test_a_first_format_record_has_only_the_choices_that_the_first_release_knows(tmp_path):
    with LiveGame(tmp_path) as live:
        live.start(NewGame(players=(Seat(), Seat()), position=Position()), "phone")
        stored = json.dumps(json.loads(live.record())["new_game"])
    newer = ("questions", "expansions", "strain", "in_force", "cards_drawn", "samples")
    assert [it for it in newer if it in stored] == []
