"""Each kind of game comes back the same from its record, and from the database."""

import pytest

from companion.live import LiveGame
from companion.rules import NewGame, Position
from companion.rules.commands import CheckBoard, Draw, Look, NewCard, Outbreak, Three
from companion.storage.records.record import read_record
from companion.values import replace


@pytest.mark.parametrize(
    ("choices", "plays"),
    [
        ({}, [Outbreak("cairo")]),
        ({"tracking": "decks"}, [Outbreak("cairo")]),
        ({"players": 5}, []),
        ({"epidemics": 7}, []),
        ({"box": "legendary", "epidemics": 7}, []),
        ({"events": 8}, []),
        ({"expansions": ("in-the-lab",)}, []),
        ({}, [NewCard("oslo", "Oslo", "blue", links=("essen",)), Draw("lima")]),
        ({"box": "legacy_season_2", "tracking": "decks"}, []),
        ({}, [Look(1), Draw("lima")]),
        ({}, [Draw("lima"), Outbreak("lima")]),
        ({}, [CheckBoard((Three("sao-paulo", "yellow"),))]),
        ({"tracking": "decks"}, [Outbreak("cairo", card="cairo")]),
    ],
)
def test_a_game_is_read_back_as_it_was(tmp_path, choices, plays):
    with LiveGame(tmp_path) as live:
        live.start(NewGame(infection_deck="real", position=Position(), **choices), "phone")
        for command in (Draw("cairo"), *plays):
            state = live.play([command], "phone").state
        record = live.record()
    read = read_record(record, "record").state
    assert replace(read, box=replace(read.box, id=state.box.id)) == state
    with LiveGame(tmp_path) as live:
        assert live.snapshot.state == state
