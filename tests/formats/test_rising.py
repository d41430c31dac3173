"""A database or a record becomes format 2 with the first value that format 1 cannot hold."""

import json
import sqlite3
from contextlib import closing

import pytest

from companion.live import LiveGame
from companion.live.database import FILE_NAME
from companion.live.record import read_record
from companion.rules import NewGame, Position, Seat
from companion.rules.commands import CheckBoard, Draw, Look, NewCard, Outbreak, SetQuestions, Three
from companion.values import replace
from tests.formats.test_stored_samples import FIRST


def first_column(folder, query):
    with closing(sqlite3.connect(f"file:{folder / FILE_NAME}?mode=ro", uri=True)) as database:
        return database.execute(query).fetchone()[0]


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
    assert first_column(tmp_path, "PRAGMA user_version") == json.loads(record)["format"] == needed
    read = read_record(record, "record").state
    assert replace(read, box=replace(read.box, id=state.box.id)) == state
    with LiveGame(tmp_path) as live:
        assert live.snapshot.state == state


def test_a_first_format_game_stores_only_the_choices_that_the_first_release_knows(tmp_path):
    for folder in (released := tmp_path / "released", now := tmp_path / "now"):
        folder.mkdir()
    (released / FILE_NAME).write_bytes((FIRST / FILE_NAME).read_bytes())
    with LiveGame(now) as live:
        live.start(NewGame(), "phone")
    known, stored = (first_column(it, "SELECT new_game FROM games") for it in (released, now))
    assert json.loads(stored).keys() == json.loads(known).keys()


def test_nor_does_its_position_store_a_newer_field(tmp_path):
    with LiveGame(tmp_path) as live:
        live.start(NewGame(players=(Seat(), Seat()), position=Position()), "phone")
    stored = first_column(tmp_path, "SELECT new_game FROM games")
    assert [it for it in ("strain", "in_force", "cards_drawn", "samples") if it in stored] == []
