"""Games and records that hold answers, or stand at an open question, as 0.1 stored them."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.live import LiveGame, state_view
from companion.rules.commands import Outbreak, Undo
from companion.storage.records.record import read_record
from companion.typed_files import BadFile
from hardware.screens import lines
from tests.support.rig import Rig

SAMPLES = Path(__file__).parent / "3/questions"
# Cairo and Algiers broke out, and Istanbul had 1 and gained 2. Tokyo broke out twice.
AFTER_THE_ANSWERS = {
    "black": {"cairo": 3, "algiers": 3, "istanbul": 3}
    | dict.fromkeys(("baghdad", "khartoum", "riyadh", "madrid", "paris"), 1),
    "red": {"tokyo": 3} | dict.fromkeys(("osaka", "san-francisco", "seoul", "shanghai"), 2),
    "yellow": {"lima": 1},
    "blue": {},
}


@pytest.fixture
def live(tmp_path):
    for name in ("games.sqlite3", "bookmark.json", "habits.json"):
        shutil.copy(SAMPLES / name, tmp_path)
    with LiveGame(tmp_path) as live:
        assert live.recovery is None
        yield live


def answered(state):
    assert (state.cubes, state.outbreaks, state.cures["red"]) == (AFTER_THE_ANSWERS, 4, "cured")
    assert (state.turn, state.epidemics, state.infection.discard) == (
        3,
        1,
        ("cairo", "lima", "tokyo"),
    )


def lost_at_the_supply(state):
    assert (state.outcome, state.count("cairo", "black")) == ("cubes", 1)


def left_open(state):
    """Lima has broken out on the turn's last card, and Santiago was being asked about."""
    assert state.cubes["yellow"] == {"lima": 3, "santiago": 3, "bogota": 1, "mexico-city": 1}
    assert (state.outbreaks, state.turn, state_view(state)["prompt"]) == (1, 2, {"type": "turn"})


GAMES = [(1, "answers", answered), (2, "supply", lost_at_the_supply), (3, "open", left_open)]


@pytest.mark.parametrize(("game", "name", "check"), GAMES)
def test_a_game_its_old_record_and_its_new_one_agree(live, game, name, check):
    check(live.resume(game, "panel").state)
    check(read_record((SAMPLES / f"{name}.json").read_bytes(), name).state)
    check(read_record(live.record(), name).state)


def test_the_open_question_becomes_a_city_that_can_break_out(live):
    panel = Rig(live)
    assert "Santiago" in " ".join(lines(panel.screen))
    panel.press("outbreak", "outbreak")
    assert (panel.state.card.outbreaks, panel.state.outbreaks) == (("lima", "santiago"), 2)
    assert live.habits.hints is False


def test_every_play_can_still_be_undone_and_played_on_from(live):
    live.resume(1, "panel")
    panel, undone = Rig(live), 0
    while live.snapshot.can_undo:
        before, undone = live.snapshot.state, undone + 1
        panel.phone(Undo())
        assert lines(panel.screen)[0] == "Taken back"
        if live.snapshot.can_undo and not live.snapshot.state.outbreaks:
            # At the very first question.
            assert live.play([Outbreak("cairo")], "panel").state.cubes == before.cubes
            live.play([Undo()], "panel")
    assert undone == len(json.loads((SAMPLES / "answers.json").read_bytes())["plays"])


def test_the_database_says_that_it_is_newer_and_its_old_backup_adds_nothing(live, tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as converted:
        assert converted.execute("PRAGMA user_version").fetchone() == (5,)
    shutil.copy(SAMPLES / "games.sqlite3", copy := tmp_path / "copy")
    restored = live.backups.restore(copy, "copy", "phone", merge=True)
    assert (restored.games, restored.already_here) == (0, 3)


def test_a_cure_at_an_epidemics_question_leaves_the_discards_to_remove_from():
    record = {
        "format": 1,
        "new_game": {"infection_deck": "real", "position": {"cubes": {"lima": {"yellow": 1}}}},
        "plays": [
            {"type": "epidemic", "city": "lima"},
            {"type": "cure", "colour": "yellow"},
            {"type": "answer", "yes": False},
            {"type": "event", "card": "resilient-population", "city": "lima"},
        ],
    }
    state = read_record(json.dumps(record).encode(), "record").state
    assert (state.infection.removed, state.cures["yellow"]) == (("lima",), "cured")


def test_an_answer_that_found_no_cubes_gets_chronic_effects_two():
    record = {
        "format": 2,
        "new_game": {"infection_deck": "real", "challenges": ["virulent-strain"], "position": {}},
        "plays": [
            {"type": "epidemic", "city": "chennai", "card": "chronic-effect"},
            {"type": "choose", "colour": "black"},
            {"type": "draw", "city": "chennai"},
            {"type": "answer", "yes": False, "cubes": 0},
        ],
    }
    assert read_record(json.dumps(record).encode(), "record").state.count("chennai", "black") == 2


def test_the_present_format_has_no_answers():
    record = json.loads((SAMPLES / "open.json").read_bytes()) | {"format": 3}
    with pytest.raises(BadFile, match="answer"):
        read_record(json.dumps(record).encode(), "record")
