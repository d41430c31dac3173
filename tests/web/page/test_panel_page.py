import base64
import re
import signal
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.browser import Visitor
from tests.support.daemon import Daemon
from tests.support.phone import A_MOMENT
from tests.support.screen_kinds import row_ids

CARDS = {"infection": {"groups": [["cairo"], ["lima"], ["paris"]]}}


def open_panel(visit, **size):
    page = visit("/panel", clock=True, **({"width": 900, "height": 800} | size))
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    expect(page.locator("#frame")).not_to_have_attribute("alt", "The panel’s screen")
    return page


def click(page, key, after=A_MOMENT):
    page.clock.run_for(after)
    with page.expect_response("**/api/panel/keys*"):
        page.click(f"[data-key={key}]")
    settle(page)


def type_key(page, key):
    page.clock.run_for(A_MOMENT)
    with page.expect_response("**/api/panel/keys*"):
        page.keyboard.press(key)
    settle(page)


def settle(page):
    """Until the page has heard what the press did."""
    lines = page.evaluate("fetch('/api/panel/screen').then((it) => it.json())")["lines"]
    expect(page.locator("#frame")).to_have_attribute("alt", "\n".join(lines))


def expect_current_frame(page, client):
    frame = base64.b64encode(client.get("/api/panel/screen.png").body).decode()
    expect(page.locator("#frame")).to_have_attribute("src", f"data:image/png;base64,{frame}")


def test_a_whole_game_by_clicking_and_typing(client, visit):
    page = open_panel(visit)
    assert "code" not in page.url
    while client.get("/api/state").status == 404:
        click(page, "draw")
    for _ in range(600):
        state = client.state
        if state["outcome"]:
            break
        if state["narration"]["keys"]["outbreak"]["does"] == "play" and state["turn"] > 5:
            click(page, "outbreak")
        elif state["narration"]["keys"]["draw"]["does"] == "ask":
            type_key(page, "e")
        else:
            type_key(page, "Space")
    assert state["outcome"] == "outbreaks"
    expect_current_frame(page, client)
    type_key(page, "u")
    assert client.state["outcome"] is None
    expect_current_frame(page, client)


@pytest.mark.parametrize("gap", [120, 300])
def test_a_double_click_is_one_press_and_quick_play_still_works(client, visit, gap):
    client.start(seed=1)
    page = open_panel(visit)
    click(page, "draw")
    page.clock.run_for(gap)
    page.click("[data-key=draw]")
    click(page, "draw", after=450 - gap)
    assert len(client.state["step"]) == 2


@pytest.mark.parametrize("by", ["pointer", "keyboard"])
def test_holding_outbreak_opens_the_menu_and_records_nothing(client, visit, by):
    client.start(position=CARDS)
    page = open_panel(visit)
    click(page, "draw")
    frame = page.locator("#frame")
    assert "Cairo\nAdd 1 black" in frame.get_attribute("alt")
    page.clock.run_for(A_MOMENT)
    page.hover("[data-key=outbreak]")
    page.mouse.down() if by == "pointer" else page.keyboard.down("o")
    with page.expect_response("**/api/panel/keys*"):
        page.clock.run_for(750)
    settle(page)
    page.clock.run_for(A_MOMENT)
    page.mouse.up() if by == "pointer" else page.keyboard.up("o")
    click(page, "down")
    assert frame.get_attribute("alt").startswith("Menu\nCure\n")
    assert client.state["outbreaks"] == 0


def test_a_lost_companion_is_told_within_five_seconds_and_found_again(browser, tmp_path):
    with (
        Daemon(tmp_path, "--hardware", "simulated") as daemon,
        closing(Visitor(browser, daemon.port)) as visitor,
    ):
        page = open_panel(visitor.open)
        frame, problem = page.locator("#frame"), page.get_by_role("alert", include_hidden=True)
        # Stopped, it neither answers nor hangs up.
        daemon.process.send_signal(signal.SIGSTOP)
        try:
            page.clock.run_for(5000)
            expect(problem).to_have_text("The companion is not answering.")
            expect(frame).to_have_css("opacity", "0.3")
        finally:
            daemon.process.send_signal(signal.SIGCONT)
        expect(problem).to_be_empty()
        expect(frame).to_have_css("opacity", "1")
        daemon.client.start(position=CARDS)
        expect(frame).to_have_attribute("alt", re.compile("Player 1"))
    assert visitor.faults == []


def test_the_captions_follow_the_panels_language_and_not_the_browsers(client, visit):
    client.start(position=CARDS)
    page = open_panel(visit, locale="zh")
    undo = page.locator("[data-key=undo]")
    expect(undo).to_contain_text("Undo")
    client.press("menu")
    for row in ("settings", "language"):
        body = client.panel.screen.body
        at = -1 if body.selected is None else body.selected
        for _ in range(row_ids(client.panel._controller).index(row) - at):
            client.press("down")
        client.press("outbreak")
    expect(undo).to_contain_text("Annulla")
    expect(page.locator("html")).to_have_attribute("lang", "it")
    expect_current_frame(page, client)


@pytest.mark.parametrize(("width", "height"), [(844, 390), (667, 320), (568, 280)])
def test_it_fits_a_phone_on_its_side(client, visit, width, height):
    page = open_panel(visit, width=width, height=height)
    for part in page.locator("#frame, button").all():
        box = part.bounding_box()
        assert box["x"] + box["width"] <= width
        assert 0 <= box["y"] <= height - box["height"]
        assert min(box["width"], box["height"]) >= 44


def test_without_the_code_the_page_asks_for_it(client, visit):
    page = visit("/panel", code=None)
    page.fill("#code", "wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("That is not the table code.")
    page.fill("#code", "table7")
    page.keyboard.press("Enter")
    expect_current_frame(page, client)
