"""Files written in each released format. They are never regenerated: a new format adds a folder."""

import shutil
from pathlib import Path

import pytest

from companion.app.settings import fitted_board, load_settings
from companion.boxes import read_box_file
from companion.live import LiveGame, state_view
from companion.live.record import read_record
from companion.rules.commands import Draw, Redo, Undo
from companion.text import Words

FIRST = Path(__file__).parent / "1"
CAIROS_NEIGHBOURS = ("algiers", "baghdad", "istanbul", "khartoum", "riyadh")


@pytest.fixture
def live(tmp_path):
    shutil.copy(FIRST / "games.sqlite3", tmp_path)
    with LiveGame(tmp_path) as live:
        assert live.set_aside is None
        yield live


def check_campaign_game(state):
    view = state_view(state)
    spread = {city: {"black": 1} for city in CAIROS_NEIGHBOURS}
    assert view["cubes"] == {"cairo": {"black": 3}, "lima": {"yellow": 1}, **spread}
    assert view["infection"]["discard"] == ["wild-card", "lima", "cairo", "essen"]
    assert (view["turn"], view["rate"], view["outbreaks"], view["cures"]["black"]) == (
        3,
        1,
        1,
        "cured",
    )
    assert [player["name"] for player in view["players"]] == ["Zoë", "明"]
    assert state.box == read_box_file(FIRST / "box.toml")


def test_a_dealt_game_resumes_with_its_redo_and_its_deal(live):
    assert live.snapshot.state.step == ("jakarta", "cairo")
    assert live.play([Redo()], "panel").state.card.city == "montreal"
    live.play([Undo()], "panel")
    assert live.play([Draw()], "panel").state.card.city == "montreal"


def test_a_game_with_private_hands_keeps_its_seats(live):
    assert live.resume(2, "panel").state.players[0].hand == ("hidden", "hidden")
    state = live.current("a" * 32).state
    assert (state.players[0].hand, state.players[0].city) == (("lima", "airlift"), "chicago")
    assert (state.actions_left, state.cubes["blue"]) == (2, {})


def test_a_mended_campaign_game_keeps_its_box_and_its_undo(live):
    check_campaign_game(live.resume(1, "panel").state)
    check_campaign_game(read_record(live.record(), "again").state)
    assert "paris" in live.play([Undo()], "panel").state.infection.discard


def test_a_record():
    check_campaign_game(read_record((FIRST / "record.json").read_bytes(), "record").state)


def test_a_box():
    box = read_box_file(FIRST / "box.toml")
    assert (len(box.infection_cards), box.cities["quito"].links) == (50, ("bogota", "lima"))


def test_settings():
    settings = load_settings(FIRST / "settings.toml")
    board = fitted_board(settings, Words())
    assert (settings.port, settings.language, board.pins.up, board.oled.driver) == (
        9000,
        "it",
        20,
        "sh1106",
    )
