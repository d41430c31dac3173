"""Dealt epidemics, the recap and a rematch, at the panel."""

import re

import pytest

from companion.live import LiveGame
from companion.rules import NewGame
from companion.rules.commands import Event, SetOutcome
from companion.rules.model.new_game import Position
from companion.text import Words
from tests.hardware.controller.frames import assert_whole, named
from tests.support.rig import Rig, words_on

ALL = ("virulent-strain", "mutation", "emergency-events")


@pytest.fixture
def live(tmp_path):
    with LiveGame(tmp_path) as live:
        yield live


def dealt(deal, **fields):
    return NewGame(epidemic_cards="dealt", deal=deal, **fields)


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
    takes = [words_on(it) for it in screens if re.search(r"Take \d card", words_on(it))]
    assert len(takes) == 25
    assert sum(int(re.search(r"Take (\d)", it)[1]) for it in takes) == 45
    struck = [it for it in screens if it.kind == "epidemic" and named(it)]
    assert sum("Epidemic |" in it for it in takes) == len(struck) == 5
    assert [it.kind for it in screens if "epidemic" in rig.hinted_keys(it)] == []


@pytest.mark.parametrize("language", ["en", "it", "zh"])
def test_every_screen_fits_under_the_challenges_and_after_the_game(live, language):
    rig = Rig(live, dealt(language * 100, challenges=ALL, tracking="decks"), words=Words(language))
    screens = list(screens_to_the_end(rig))
    for opening in (["draw"], ["menu", "deal", "to-come"], ["menu", "deal", "show-deal"]):
        rig.press(opening[0])
        rig.choose(*opening[1:])
        while rig.screen.kind in ("recap", "deal"):
            screens.append(rig.screen)
            rig.press("draw" if opening == ["draw"] else "down")
    assert {"pause", "recap", "deal"} <= {it.kind for it in screens}
    assert_whole(screens)


def test_an_announcement_outlasts_an_event_a_restart_and_an_undo(live):
    rig = Rig(live, dealt("bread", position=Position()))
    rig.follow(
        ("epidemic", "refusal", "Press Draw"),
        ("draw", "turn"),
        ("draw", "epidemic", "Epidemic", "Take 1 card"),
    )
    rig.phone(Event("one-quiet-night"))
    rig.restart()
    rig.follow(
        (0, "epidemic", "Shown before", "Take 1 card"),
        ("undo", "undo"),
        ("undo", "undo", "go back on top"),
    )
    rig.follow(
        ("draw", "turn"), ("draw", "epidemic", "Epidemic", "Take 1 card"), ("draw", "epidemic")
    )


def test_the_form_keeps_the_choice_and_a_finished_deal_plays_again(live):
    rig = Rig(live)
    rig.follow(("outbreak>epidemic_cards>start", "list", "Leave out the epidemics"))
    cities = [named(rig.press("draw")) for _ in range(5)]
    rig.press("menu")
    assert "deal" not in rig.rows()
    rig.press("undo")
    rig.phone(SetOutcome("won"))
    rig.follow(("menu>deal>again", "list", "Leave out"))
    assert [named(rig.press("draw")) for _ in range(5)] == cities
    rig.follow(("menu>new-game", "new-game", "Dealt epidemics"), ("draw", "list", "Leave out"))
    assert [named(rig.press("draw")) for _ in range(5)] != cities


def test_the_recap_does_not_make_way_for_the_press_that_asks_for_it(rig, monkeypatch):
    panel, waits = rig(NewGame(deal="pears")), []
    panel.phone(SetOutcome("won"))
    monkeypatch.setattr(panel.live.odds, "wait_for_press", lambda: waits.append(1))
    assert (panel.press("draw", after=30).kind, waits) == ("recap", [])
    panel.live.timeline()
    assert waits
