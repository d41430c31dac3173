import shutil
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser import Visitor
from tests.support.phone import click_afresh
from tests.support.server import serving

OLD_GAMES = Path(__file__).parents[2] / "formats" / "3" / "questions"
FULL_CAIRO = {"cubes": {"cairo": {"black": 3}}, "epidemics": 1, "player_deck": {"drawn": 2}}


def open_log(client, visit):
    client.start(infection_deck="real", players=[{"name": "<b>Ada"}, {}], position=FULL_CAIRO)
    for city in ("lima", "paris", "cairo"):
        client.play("draw", city=city)
    page = visit()
    page.get_by_role("link", name="Log").click()
    expect(page.locator(".log-play")).to_have_count(3)
    return page


def go_back(page):
    click_afresh(page.get_by_role("button", name="Go back to before it"))


def test_the_log_is_newest_first_and_goes_back_after_a_preview(client, visit):
    page = open_log(client, visit)
    client.play("outbreak", city="cairo")
    plays = page.locator(".log-play")
    expect(plays).to_contain_text(["Outbreak 1 in Cairo", "Cairo, card 1", "Paris", "Lima"])
    expect(page.locator(".log-turn header")).to_have_text(["Turn 3<b>Ada", "Turn 2Player 2"])

    plays.filter(has_text="Paris").click()
    go_back(page)
    preview = page.get_by_role("dialog")
    expect(preview.locator("ul").first).to_contain_text("Riyadh -1 black")
    expect(preview.locator("ol > li")).to_have_text(
        ["Put Cairo back on top", "Put Paris back on top"]
    )
    expect(preview).not_to_contain_text("Lima")
    click_afresh(preview.get_by_role("button", name="Undo 3 plays"))
    expect(plays).to_have_count(1)
    assert (client.state["infection"]["discard"], client.state["outbreaks"]) == (["lima"], 0)

    click_afresh(page.locator(".log").get_by_role("button", name="Redo"))
    expect(plays).to_contain_text(["Paris", "Lima"])


def test_a_preview_that_the_game_has_outrun_is_refreshed_before_it_is_accepted(client, visit):
    page = open_log(client, visit)
    page.locator(".log-play").first.click()
    go_back(page)
    sheet = page.get_by_role("dialog", name="Go back?")
    undo = sheet.get_by_role("button", name="Undo 1 play")
    expect(undo).to_be_enabled()
    moved_on = client.play("cure", colour="red")
    expect(page.locator(".log .log-play")).to_have_count(4)
    click_afresh(undo)
    expect(sheet.get_by_role("alert")).to_contain_text("The game moved on")
    expect(sheet).to_contain_text("Cairo -1 black, if you added one")
    assert client.state == moved_on
    click_afresh(sheet.get_by_role("button", name="Undo 2 plays"))
    expect(sheet).to_have_count(0)
    assert client.state["infection"]["discard"] == ["lima", "paris"]


def test_a_late_epidemic_is_told_in_its_own_turn(client, visit):
    page = open_log(client, visit)
    client.play("draw", city="delhi")
    client.ok("/api/late-epidemic", {})
    latest = page.locator(".log-turn").first
    expect(latest.locator(".log-line")).to_have_text(["Infections taken back, for an epidemic"])
    expect(latest.get_by_role("heading")).to_have_text("Turn 3")
    click_afresh(latest.get_by_role("button", name="Undo", exact=True))
    expect(page.locator(".log-play")).to_contain_text(["Delhi", "Cairo", "Paris", "Lima"])


def test_an_old_entry_that_says_nothing_has_no_row(browser, tmp_path):
    folder = shutil.copytree(OLD_GAMES, tmp_path / "old")
    with serving(folder) as client, closing(Visitor(browser, client.port)) as visitor:
        client.ok("/api/games/1/resume", {})
        page = visitor.open()
        page.get_by_role("link", name="Log").click()
        # Of its 16 entries, 3 were a plain "no".
        expect(page.locator(".log-play")).to_have_count(13)
        expect(page.locator(".log-lines:empty")).to_have_count(0)
        assert visitor.faults == []
