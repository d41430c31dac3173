"""Dealt epidemics, the recap and a rematch, at the panel."""

import re

import pytest

from companion.live import LiveGame
from companion.rules import NewGame
from companion.rules.commands import Event, SetOutcome
from companion.rules.model.new_game import Position
from companion.text import Words
from hardware.screens import faults
from tests.support.rig import Rig, words_on

ALL = ("virulent-strain", "mutation", "emergency-events")


@pytest.fixture
def live(tmp_path):
    with LiveGame(tmp_path) as live:
        yield live


def dealt(deal, **fields):
    return NewGame(epidemic_cards="dealt", questions=False, deal=deal, **fields)


def screens_to_the_end(rig):
    for _ in range(400):
        yield (screen := rig.screen)
        if screen.kind == "ending":
            return
        rig.press("outbreak" if screen.kind == "asking" else "draw")
    raise AssertionError("the game never ended")


@pytest.mark.parametrize("pace", ["card", "step"])
def test_draw_alone_plays_the_game_and_the_screens_use_up_the_real_cards(live, pace):
    rig = Rig(live, dealt("pears"), "breadboard")
    rig.habits(pace=pace)
    screens = list(screens_to_the_end(rig))
    takes = [words_on(it) for it in screens if it.kind == "take"]
    assert len(takes) == 25
    assert sum(int(re.search(r"Take (\d)", it)[1]) for it in takes) == 45
    assert (
        sum("Epidemic |" in it for it in takes) == sum(it.kind == "epidemic" for it in screens) == 5
    )
    assert [it.kind for it in screens if any(hint.key == "epidemic" for hint in it.hints)] == []


@pytest.mark.parametrize("language", ["en", "it", "zh"])
def test_every_screen_fits_under_the_challenges_and_after_the_game(live, language):
    rig = Rig(live, dealt(language * 100, challenges=ALL, tracking="decks"), words=Words(language))
    screens = list(screens_to_the_end(rig))
    for opening in (["draw"], ["menu", "to-come"], ["menu", "deal"]):
        rig.press(opening[0])
        rig.choose(*opening[1:])
        while rig.screen.kind in ("recap", "deal"):
            screens.append(rig.screen)
            rig.press("draw" if opening == ["draw"] else "down")
        rig.press(*["undo"] * (rig.screen.kind == "menu"))
    assert {"take", "recap", "deal"} <= {it.kind for it in screens}
    assert [(words_on(it), faults(it)) for it in screens if faults(it)] == []


def test_an_announcement_outlasts_an_event_a_restart_and_an_undo(live):
    rig = Rig(live, dealt("bread", position=Position()))
    rig.follow(
        ("epidemic", "refusal", "Press Draw"),
        ("draw", "turn"),
        ("draw", "take", "Epidemic", "Take 1 card"),
    )
    rig.phone(Event("one-quiet-night"))
    rig.restart()
    rig.follow(
        (0, "take", "Shown before", "Take 1 card"),
        ("undo", "undo"),
        ("undo", "undo", "go back on top"),
    )
    rig.follow(("draw", "take", "Epidemic", "Take 1 card"), ("draw", "epidemic"))


def test_the_form_keeps_the_choice_and_a_finished_deal_plays_again(live):
    rig = Rig(live)
    rig.choose("epidemic_cards", "start")
    assert "Leave out the epidemics" in words_on(rig.screen)
    cities = [rig.press("draw").city for _ in range(5)]
    rig.press("menu")
    assert not {"again", "deal", "to-come"} & set(rig.rows())
    rig.press("undo")
    rig.phone(SetOutcome("won"))
    rig.follow(("menu", "menu"), (">again", "table", "Leave out"))
    assert [rig.press("draw").city for _ in range(5)] == cities
    rig.follow(
        ("menu", "menu"), (">new-game", "new-game", "Same as"), (">start", "table", "Leave out")
    )
    assert [rig.press("draw").city for _ in range(5)] != cities


def test_the_recap_does_not_make_way_for_the_press_that_asks_for_it(rig, monkeypatch):
    panel, waits = rig(NewGame(deal="pears")), []
    panel.phone(SetOutcome("won"))
    monkeypatch.setattr(panel.live.odds, "wait_for_press", lambda: waits.append(1))
    assert (panel.press("draw", after=30).kind, waits) == ("recap", [])
    panel.live.timeline()
    assert waits
