"""One evening by pins alone on each board, which uses every item of the menu."""

import pytest

from companion.live import deals
from companion.rules.commands import CheckBoard, Three
from hardware.controller.menus import machine, menu
from hardware.screens import faults, render
from tests.support.panel_host import FakeHotspot
from tests.support.rig import REAL_BOARDS, Rig


class Evening:
    def __init__(self, rig):
        self.rig = rig
        self.chosen, self.corrections = set(), set()

    def shows(self, *kinds):
        screen = self.rig.screen
        assert screen.kind in kinds, screen
        assert (faults(screen), self.rig.frame()) == ([], render(screen))

    def use(self, *rows):
        self.rig.press("menu")
        for row in rows:
            self.chosen.add((self.rig.screen.kind, row))
            if self.rig.screen.kind == "counts":
                self.corrections |= set(self.rig.rows()) - {"shown"}
            self.rig.choose(row)
        self.shows(self.rig.screen.kind)

    def draw_until(self, kind):
        while self.rig.screen.kind != kind:
            assert self.rig.presses < 1000, f"stuck on {self.rig.screen}"
            self.rig.press("draw")
        self.shows(kind)

    def dial(self, *rows, key):
        self.use("count", *rows)
        self.shows("count")
        self.rig.press(key, "outbreak")


def note_ids(monkeypatch, module, name):
    """Wraps each item of the module's list, to learn the ids of the rows that it gives."""
    items = getattr(module, name)
    ids = {item: set() for item in items}

    def noting(item):
        def rows(context):
            made = item(context)
            ids[item] |= {it.id for it in (made if isinstance(made, list) else [made]) if it}
            return made

        return rows

    monkeypatch.setattr(module, name, tuple(map(noting, items)))
    return ids


def play_events(evening, rig):
    evening.use("forecast")
    sixth = rig.rows()[5]
    rig.choose(sixth, "keep")
    rig.press("draw")
    assert rig.screen.city == sixth
    rig.press("outbreak")
    neighbour = rig.screen.place[0].city
    evening.use("outbreak", f"{neighbour} {sixth}")
    assert rig.state.outbreaks == 2
    rig.press("undo")
    evening.use("redo")
    assert rig.state.outbreaks == 2
    evening.draw_until("turn")
    evening.use("recall")
    assert rig.screen.kind == "shown-before"
    evening.draw_until("turn")
    rig.press("epidemic")
    evening.draw_until("intensify")
    evening.use("resilient-population")
    removed = rig.rows()[0]
    rig.choose(removed)
    if rig.screen.kind == "picker":  # Four buttons choose a colour first.
        rig.choose(removed := rig.rows()[0])
    assert rig.state.infection.removed == (removed,)
    evening.use("one-quiet-night")
    evening.draw_until("quiet")
    evening.draw_until("turn")
    evening.use("missed-turn")
    rig.press("outbreak")
    assert (rig.state.turn, rig.state.active, rig.screen.title) == (
        4,
        3,
        "A missed turn was counted",
    )


def correct_everything(evening, rig):
    up, down = ("up", "down") if rig.board.has_stick else ("epidemic", "draw")
    had = rig.state.count("atlanta", "red")
    evening.dial("city", *["blue"] * (not rig.board.has_stick), "atlanta", "red", key=up)
    assert rig.state.count("atlanta", "red") == had + 1
    evening.dial("supply", "red", key=up)
    assert "red" in rig.state.counted_supply
    evening.dial("outbreaks", key=down)
    evening.dial("drawn", key=down)
    evening.dial("epidemics", key=up)
    evening.use("count", "turn", "0")
    evening.use("count", "cures", "blue", "cured")
    evening.use("count", "one-quiet-night")
    state = rig.state
    assert (state.outbreaks, state.player_deck.drawn, state.epidemics) == (1, 7, 2)
    assert (state.active, state.cures["blue"], state.quiet_night) == (0, "cured", True)


def look_around(evening, rig):
    evening.use("pages")
    pages = []
    while rig.screen.kind != "turn":
        evening.shows(rig.screen.kind)
        pages.append(rig.screen.kind)
        rig.press("down" if rig.board.has_stick else "draw")
    assert list(dict.fromkeys(pages)) == [
        "watch",
        "odds",
        "diseases",
        "discards",
        "on-top",
        "recent",
        "join",
    ]
    evening.use("assistance", "off")
    assert rig.state.table.assistance == "off"
    evening.use("join")
    evening.shows("join")
    rig.host.hotspot = FakeHotspot(busy=True)
    evening.use("wifi")
    bright = rig.oled.contrast
    evening.use("settings", "language", "language", "language", "brightness", "sound")
    assert rig.oled.contrast < bright
    assert [row.detail for row in rig.screen.body.rows][:3] == ["English", "3/4", "off"]
    evening.use("check", "done")
    assert rig.state.count("atlanta", "red") == 1
    evening.use("settings", "pace")
    evening.use("count", "one-quiet-night")
    evening.use("one-card")
    assert len(rig.state.step) == 1
    evening.use("settings", "pace")


def try_tracking_only_decks(evening, rig):
    evening.use("new-game", "tracking", "tracking", "start")
    evening.draw_until("turn")
    rig.press("draw", "outbreak")
    assert (rig.state.table.tracking, rig.state.outbreaks) == ("decks", 1)
    evening.use("new-game", "tracking", "start")


def try_tracking_everything(evening, rig):
    evening.use("new-game", "tracking", "player_deck", "start")
    evening.draw_until("turn")
    evening.dial("actions", key="down" if rig.board.has_stick else "draw")
    assert (rig.state.table.tracking, rig.state.actions_left) == ("full", 3)
    evening.use("only-cubes")
    rig.press("outbreak")
    assert rig.state.table.tracking == "cubes"
    evening.use("resume", "1")


def finish(evening, rig):
    before = rig.state
    evening.use("new-game", "start")
    evening.shows("table")
    evening.draw_until("turn")
    blues = [city for city, it in rig.state.box.cities.items() if it.colour == "blue"]
    rig.live.play(
        [CheckBoard(tuple(Three(city, colour) for city in blues for colour in rig.state.cubes))],
        "phone",
    )
    rig.wait(1)
    rig.press("draw")
    evening.use("ran-out")
    assert rig.state.outcome == "cubes"
    evening.use("resume", "1")
    assert rig.state == before
    for ending in ("cubes", "won"):
        evening.use("end-game", ending)
        assert (rig.screen.kind, rig.state.outcome) == ("ending", ending)
        evening.use("play-on")
    evening.use("eradicate", "blue")
    for colour in ("yellow", "black", "red"):
        evening.use(f"cure {colour}")
    assert (rig.screen.kind, rig.state.outcome) == ("ending", "won")
    evening.use("shut-down")
    rig.press("outbreak", pause=10)
    evening.shows("goodbye")
    assert rig.host.powered_off == 1


@pytest.mark.parametrize("board", REAL_BOARDS)
def test_a_whole_game_that_uses_every_menu_item(tmp_path, monkeypatch, board):
    secret = deals.new_secret(1)
    monkeypatch.setattr(deals, "secret_for", lambda _: secret)
    lists = {
        "menu": note_ids(monkeypatch, menu, "ITEMS"),
        "settings": note_ids(monkeypatch, machine, "SETTINGS"),
    }
    with Rig.wired(board, tmp_path, buzzer_pin=12) as rig:
        evening = Evening(rig)
        rig.choose("start")
        evening.draw_until("turn")
        parts = (play_events, correct_everything, look_around, try_tracking_only_decks)
        for part in (*parts, try_tracking_everything, finish):
            part(evening, rig)
    # A role's own action, a Hinterlands outbreak and the changes to the decks need an expansion,
    # and a rematch needs a game with a deal.
    assert sum(not ids for ids in lists["menu"].values()) == 4
    for kind, items in lists.items():
        chosen = {row for where, row in evening.chosen if where == kind}
        assert [ids for ids in items.values() if ids and not ids & chosen] == []
    assert evening.corrections <= {row for where, row in evening.chosen if where == "counts"}
