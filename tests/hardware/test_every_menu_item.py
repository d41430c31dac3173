"""One evening by pins alone on each board, which uses every item of the menu."""

from collections import defaultdict

import pytest

from companion.live import deals
from companion.values import replace
from hardware.screens import render
from tests.hardware.controller.frames import assert_whole, named, placed
from tests.support.panel_host import FakeHotspot
from tests.support.rig import REAL_BOARDS, Rig, words_on

# Lists whose every row must be used, by the rows that lead to them.
LISTS = [(), ("event",), ("deal",), ("corrections",), ("settings",)]


class Evening:
    def __init__(self, rig):
        self.rig = rig
        self.offered, self.chosen = defaultdict(set), defaultdict(set)

    def shows(self, *kinds):
        screen = self.rig.screen
        assert screen.kind in kinds, screen
        assert_whole([screen])
        assert self.rig.frame() == render(screen)

    def use(self, *rows):
        self.rig.press("menu")
        for at, row in enumerate(rows):
            self.offered[rows[:at]] |= set(self.rig.rows())
            self.chosen[rows[:at]].add(row)
            self.rig.choose(row)
        self.shows(self.rig.screen.kind)

    def draw_until(self, kind):
        while self.rig.screen.kind != kind:
            assert self.rig.presses < 1000, f"stuck on {self.rig.screen}"
            self.rig.press("draw")
        self.shows(kind)

    def dial(self, *rows, key):
        self.use("corrections", *rows)
        self.shows("count")
        self.rig.press(key, "outbreak")

    def change(self, *rows):
        """Opens the choices for a new game."""
        self.use("new-game")
        self.rig.press("outbreak")
        self.rig.choose(*rows)
        self.shows(self.rig.screen.kind)


def play_events(evening, rig):
    evening.use("event", "forecast")
    second = rig.rows()[1]
    rig.press("down" if rig.board.has_stick else "draw", *["outbreak"] * 5, "draw")
    assert named(rig.screen) == [second]
    neighbour, *_ = placed(rig.press("outbreak"))[0]
    evening.use("corrections", "outbreak", f"{neighbour} {second}")
    assert rig.state.outbreaks == 2
    rig.press("undo")
    evening.use("corrections", "redo")
    assert rig.state.outbreaks == 2
    evening.draw_until("turn")
    evening.use("corrections", "late-epidemic", "this-turn")
    evening.draw_until("shuffle")
    assert (rig.state.epidemics, rig.state.active, rig.state.outbreaks) == (1, 0, 0)
    evening.use("event", "resilient-population")
    rig.choose(removed := rig.rows()[0])
    assert rig.state.infection.removed == (removed,)
    evening.use("event", "one-quiet-night")
    evening.draw_until("quiet")
    evening.draw_until("turn")
    evening.use("corrections", "missed-turn")
    rig.press("outbreak")
    assert (rig.state.turn, rig.state.active) == (3, 2)
    assert "A missed turn was counted" in words_on(rig.screen)


def correct_everything(evening, rig):
    up, down = ("up", "down") if rig.board.has_stick else ("epidemic", "draw")
    had = rig.state.count("atlanta", "red")
    evening.dial("city", *["blue"] * (not rig.board.has_stick), "atlanta", "red", key=up)
    assert rig.state.count("atlanta", "red") == had + 1
    evening.dial("supply", "red", key=up)
    assert "red" in rig.state.counted_supply
    evening.dial("outbreaks", key=up)
    evening.dial("drawn", key=down)
    evening.dial("epidemics", key=up)
    evening.use("corrections", "turn", "0")
    evening.use("corrections", "cures", "blue", "cured")
    evening.use("corrections", "one-quiet-night")
    state = rig.state
    assert (state.outbreaks, state.player_deck.drawn, state.epidemics) == (1, 5, 2)
    assert (state.active, state.cures["blue"], state.quiet_night) == (0, "cured", True)
    evening.use("corrections", "one-quiet-night")


def look_around(evening, rig):
    evening.use("pages")
    pages = []
    while rig.screen.kind != "turn":
        evening.shows(rig.screen.kind)
        pages.append(rig.screen.kind)
        rig.press("down" if rig.board.has_stick else "draw")
    kinds = ["on-top", "counters", "odds", "diseases", "discards", "recent", "join"]
    assert list(dict.fromkeys(pages)) == kinds
    evening.use("settings", "odds", "off")
    assert rig.state.table.assistance == "off"
    evening.use("join")
    evening.shows("join")
    rig.host.hotspot = FakeHotspot(busy=True)
    evening.use("settings", "wifi")
    evening.shows("wifi-working")
    bright = rig.oled.contrast
    for row in ("language", "language", "language", "brightness", "sound", "hints", "voice"):
        evening.use("settings", row)
    assert rig.oled.contrast < bright
    details = rig.details()
    assert [details[it] for it in ("language", "brightness")] == ["English", "3/4"]
    assert {details[it] for it in ("sound", "hints", "voice")} == {"off"}
    full = next(it for it, count in rig.state.cubes["red"].items() if count == 3)
    evening.use("corrections", "check", f"{full} red", "done")
    evening.use("corrections", "treated", f"{full} red")
    assert (rig.state.count("atlanta", "red"), rig.state.count(full, "red")) == (1, 2)
    evening.use("settings", "pace")
    evening.use("event", "one-card")
    assert len(rig.state.step) == 1
    evening.use("settings", "pace")


def try_the_referee(evening, rig):
    evening.change("referee", "tracking", "player_deck")
    rig.press("undo", "undo")
    evening.draw_until("turn")
    evening.dial("actions", key="down" if rig.board.has_stick else "draw")
    assert (rig.state.table.tracking, rig.state.actions_left) == ("full", 3)
    evening.use("corrections", "only-cubes")
    rig.press("outbreak")
    assert rig.state.table.tracking == "cubes"


def try_a_deal(evening, rig):
    evening.change("referee", "tracking")
    rig.press("undo")
    rig.choose("epidemic_cards", "start")
    first = named(rig.press("draw"))
    evening.draw_until("turn")
    evening.use("corrections", "end-game", "won")
    for row, kind in (("to-come", "recap"), ("show-deal", "deal"), ("again", "list")):
        evening.use("deal", row)
        evening.shows(kind)
    assert named(rig.press("draw")) == first


def finish(evening, rig):
    for ending in ("cubes", "won"):
        evening.use("corrections", "end-game", ending)
        assert (rig.screen.kind, rig.state.outcome) == ("ending", ending)
        evening.use("corrections", "play-on")
    evening.use("cure", "eradicate", "blue")
    for colour in ("yellow", "black", "red"):
        evening.use("cure", f"cure {colour}")
    assert (rig.screen.kind, rig.state.outcome) == ("ending", "won")
    evening.use("shut-down")
    rig.press("outbreak", pause=10)
    evening.shows("goodbye")
    assert rig.host.powered_off == 1


@pytest.mark.parametrize("board", REAL_BOARDS)
def test_a_whole_game_that_uses_every_menu_item(tmp_path, monkeypatch, board):
    secret_for = deals.secret_for
    monkeypatch.setattr(deals, "secret_for", lambda it: secret_for(replace(it, deal="pears")))
    with Rig.wired(board, tmp_path, buzzer_pin=12) as rig:
        evening = Evening(rig)
        evening.draw_until("turn")
        for part in (play_events, correct_everything, look_around):
            part(evening, rig)
        before = rig.state
        for part in (try_the_referee, try_a_deal):
            part(evening, rig)
        evening.change("resume", "1")
        assert rig.state == before
        finish(evening, rig)
    assert all(evening.offered[it] for it in LISTS)
    assert [row for it in LISTS for row in evening.offered[it] - evening.chosen[it]] == []
