"""Files written in each released format. They are never regenerated: a new format adds a folder."""

import shutil
from pathlib import Path

import pytest

from companion.app.settings import fitted_board, load_settings
from companion.boxes import read_box_file
from companion.live import LiveGame, state_view
from companion.rules.commands import Draw, Redo, Undo
from companion.storage.records.record import read_record
from companion.text import Words

FIRST = Path(__file__).parent / "1"
RAIDS_DECK = ["baku"] * 3 + ["oslo"] * 2 + ["quito"] * 2 + ["raid"]
CAIROS_NEIGHBOURS = ("algiers", "baghdad", "istanbul", "khartoum", "riyadh")


@pytest.fixture
def live(tmp_path):
    shutil.copy(FIRST / "games.sqlite3", tmp_path)
    with LiveGame(tmp_path) as live:
        assert live.recovery is None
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


def check_five_players(state):
    assert (len(state.players), state.outbreaks, state.step) == (5, 1, ("cairo",))
    assert state.cubes["black"] == {"cairo": 3, **dict.fromkeys(CAIROS_NEIGHBOURS, 1)}
    assert state.infection.cards.count("mutation") == 2


@pytest.mark.parametrize("sample", ["2/games.sqlite3", "3/games.sqlite3", "3/backup.sqlite3"])
@pytest.mark.parametrize("how", ["opened", "restored"])
def test_a_later_database_or_backup(tmp_path, sample, how):
    shutil.copy(FIRST.parent / sample, tmp_path / ("games.sqlite3" if how == "opened" else "copy"))
    with LiveGame(tmp_path) as live:
        if how == "restored":
            live.backups.restore(tmp_path / "copy", "copy", "phone", merge=False)
        check_five_players(live.snapshot.state)
        assert live.play([Redo()], "panel").state.card.city == "lima"
        assert sorted(live.resume(1, "panel").state.infection.cards) == RAIDS_DECK
        assert live.recovery is None


def test_the_second_formats_files():
    second = FIRST.parent / "2"
    check_five_players(read_record((second / "record.json").read_bytes(), "record").state)
    box = read_box_file(second / "box.toml")
    assert (box.campaign, box.free_cards, box.levels) == (True, ("raid",), ("decks",))
    assert load_settings(second / "settings.toml").speech == ("say", "-f", "-")


def test_a_campaign(tmp_path):
    (tmp_path / "campaigns").mkdir()
    shutil.copy(FIRST.parent / "3/campaign_1.json", tmp_path / "campaigns")
    shutil.copy(FIRST.parent / "3/games.sqlite3", tmp_path)
    with LiveGame(tmp_path) as live:
        assert sorted(live.boxes.get("campaign_1").infection_cards) == RAIDS_DECK
        assert live.history.summary(1).campaign.note == "March"
