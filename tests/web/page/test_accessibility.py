"""Every view and the main sheets, on the narrowest phone, in light and in dark."""

import pytest
from playwright.sync_api import expect

from tests.support.axe import faults
from tests.support.phone import click_afresh

PLAYERS = [{"name": "Wolfeschlegelsteinhausenbergerdorffwilma", "role": "medic"}, {}, {}, {}]
MIDDLE = {
    "epidemics": 1,
    "outbreaks": 6,
    "active": 0,
    "player_deck": {"drawn": 10},
    "cures": {"red": "cured"},
    "cubes": {"cairo": {"black": 3}, "johannesburg": {"yellow": 3}, "tokyo": {"red": 1}},
    "infection": {
        "groups": [["lima"], ["tokyo"], ["johannesburg"], ["cairo", "ho-chi-minh-city"]],
        "discard": ["miami"],
        "removed": ["osaka"],
    },
}
# A place, and what shows once it has loaded.
VIEWS = [
    ("now", ".counter"),
    ("map", ".map-frame [role=button]"),
    ("decks/infection", "text=this turn"),
    ("decks/player", ".chance-bars"),
    ("decks/risk", ".advice-options"),
    ("log", ".log-play"),
    ("history", ".history-wins"),
    ("history/1", ".recap-chart"),
]
# A place, and the buttons that lead from there to a sheet.
SHEETS = [
    ("now", "Outbreaks"),
    ("now", "More"),
    ("now", "More", "Cure"),
    ("now", "More", "Event"),
    ("now", "More", "Correct"),
    ("now", "More", "Correct", "Cubes in a city"),
    ("now", "More", "Correct", "Check the board"),
    ("now", "Menu"),
    ("now", "Menu", "Settings"),
    ("now", "Menu", "Invite a player"),
    ("now", "Menu", "New game"),
    ("now", "Menu", "Continue with real cards"),
    ("decks/infection", "Johannesburg"),
    ("log", "Lima"),
    ("history/1", "Delete"),
]


@pytest.fixture
def page(client, visit):
    client.start(seed=1, position=MIDDLE | {"outbreaks": 7})
    client.play_to_the_end()
    client.start(seed=1, players=PLAYERS, assistance="all", position=MIDDLE)
    client.play("draw")
    client.play("draw")
    client.play("set-active", seat=0)
    client.play("check-board", threes=[{"city": "johannesburg", "colour": "yellow"}])
    return visit(width=320, height=568, reduced_motion="reduce")


def go(page, place):
    page.evaluate("place => { location.hash = place }", place)


def test_every_view_and_sheet_can_be_used_by_everyone(client, page):
    found = {}
    for place, loaded in VIEWS:
        go(page, place)
        page.locator(".view:visible").locator(loaded).first.wait_for()
        expect(page.locator("[aria-busy=true]:visible")).to_have_count(0)
        found[place] = faults(page)

    sheets = page.locator("dialog")
    for place, *buttons in SHEETS:
        go(page, place)
        within = page
        for name in buttons:
            click_afresh(within.get_by_role("button", name=name).first)
            within = sheets.last
        within.wait_for()
        found[" > ".join(buttons)] = faults(page)
        page.evaluate("document.querySelectorAll('dialog').forEach((sheet) => sheet.close())")
        expect(sheets).to_have_count(0)

    go(page, "now")
    page.get_by_role("button", name="Menu").click()
    for name in ("New game", "Change"):
        click_afresh(sheets.get_by_role("button", name=name).first)
    click_afresh(sheets.locator("summary").first)
    click_afresh(sheets.get_by_role("checkbox", name="under way"))
    found["More"] = faults(page)
    sheets.get_by_role("button", name="Next: the board").click()
    expect(sheets).to_have_count(2)
    found["the board"] = faults(page)
    page.evaluate("document.querySelectorAll('dialog').forEach((sheet) => sheet.close())")
    page.get_by_role("button", name="More").click()
    click_afresh(sheets.get_by_role("button", name="Event"))
    click_afresh(sheets.get_by_role("button", name="Forecast"))
    page.get_by_role("dialog", name="Forecast", exact=True).wait_for()
    found["Forecast"] = faults(page)
    page.keyboard.press("Escape")
    client.play("undo")
    client.play("draw")
    client.play("outbreak")
    page.locator(".stage-marker").wait_for()
    found["an outbreak"] = faults(page)
    client.play("set-outcome", outcome="won")
    page.get_by_role("heading", name="You win!", level=1).wait_for()
    found["the ending"] = faults(page)
    assert {place: them for place, them in found.items() if them} == {}


def test_full_tracking_can_be_used_by_everyone(client, visit):
    hand = ["atlanta", "chicago", "essen", "london", "madrid", "milan", "airlift"]
    players = [PLAYERS[0] | {"role": "dispatcher", "hand": hand}, {"hand": ["lima"]}]
    position = MIDDLE | {"players": players}
    client.start(seed=1, tracking="full", player_deck="dealt", position=position)
    page = visit(width=320, height=568, reduced_motion="reduce", clock=True)
    page.get_by_role("button", name="Take your seat").click()
    page.get_by_role("dialog").get_by_role("button", name="Wolfe").click()
    page.get_by_text("On this phone").wait_for()
    found = {"Seats": faults(page)}
    page.keyboard.press("Escape")
    page.get_by_text("You can cure blue now").wait_for()
    found["now"] = faults(page)
    sheets = page.locator("dialog")
    for buttons in [
        ("Move",),
        ("You can cure", "Cure blue"),
        ("More", "Correct", "Track only cubes"),
    ]:
        within = page
        for name in buttons:
            click_afresh(within.get_by_role("button", name=name).first)
            page.clock.run_for(400)
            within = sheets.last
        expect(sheets).to_have_count(len({*buttons} - {"More"}))
        found[" > ".join(buttons)] = faults(page)
        page.evaluate("document.querySelectorAll('dialog').forEach((sheet) => sheet.close())")
        expect(sheets).to_have_count(0)
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Rules").click()
    page.get_by_role("dialog", name="Rules").wait_for()
    found["Rules"] = faults(page)
    page.keyboard.press("Escape")
    go(page, "map")
    page.locator(".map-city[data-city=chicago]").press("Enter")
    found["a city"] = faults(page)
    assert {place: them for place, them in found.items() if them} == {}


def test_a_watcher_with_no_game_can_use_the_page(visit):
    page = visit(code=None, width=320, height=568, reduced_motion="reduce")
    page.get_by_text("Ready when you are").wait_for()
    assert faults(page) == []
    page.get_by_role("button", name="Join").click()
    assert faults(page) == []

    # The checks themselves can fail: this button has neither a size nor a name.
    page.evaluate("document.querySelector('dialog').append(document.createElement('button'))")
    small, nameless = faults(page)
    assert "px: <button>" in small
    assert nameless.startswith("button-name")
