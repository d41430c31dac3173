"""A backup from one companion's page to another's, and damage told on the page."""

from contextlib import closing

from playwright.sync_api import expect

from companion.live import LiveGame
from tests.live.test_disk_faults import three_cards
from tests.storage.test_damage import sql
from tests.support.browser import Visitor
from tests.support.limits import long_record
from tests.support.phone import Phone
from tests.support.server import serving


def test_everything_moves_to_a_companion_that_has_had_damage(client, visit, browser, tmp_path):
    client.start(box="legacy_season_2")
    phone = Phone(visit, client, width=320, height=568)
    phone.page.get_by_role("link", name="History").click()
    phone.page.get_by_role("button", name="Back up everything").click()
    with phone.page.expect_download() as download:
        phone.choose("Download")
    download.value.save_as(file := tmp_path / "backup")
    (cut := tmp_path / "cut").write_bytes(file.read_bytes()[:9000])

    with LiveGame(tmp_path / "other") as live:
        three_cards(live)
    sql(tmp_path / "other", "DELETE FROM entries WHERE revision = 3")
    with serving(tmp_path / "other") as other, closing(Visitor(browser, other.port)) as visitor:
        phone = Phone(visitor.open, other, width=320, height=568)
        page, banner = phone.page, phone.page.locator(".banners")
        expect(banner).to_contain_text("Plays may be missing from game 1.")
        banner.get_by_role("button", name="OK").click()
        expect(banner).to_be_empty()
        page.get_by_role("link", name="History").click()
        expect(page.locator(".history-games")).to_contain_text("Plays may be missing")
        page.get_by_role("button", name="Restore a backup").click()
        phone.sheet.locator("input").set_input_files(cut)
        expect(phone.sheet).to_contain_text("cut is cut short")
        phone.sheet.locator("input").set_input_files(file)
        expect(phone.sheet).to_contain_text("Campaigns: Legacy Season 2 #1")
        phone.choose("Add it")
        expect(phone.sheet).to_contain_text("Restored. Games: 1. Boxes: 0. Campaigns: 1.")
        phone.choose("OK")
        expect(page.locator(".history-games ul > li")).to_contain_text(["In play", "Unfinished"])
        assert visitor.faults == []


def test_a_replace_is_previewed_and_taken_back(client, visit, tmp_path):
    client.start()
    (file := tmp_path / "backup").write_bytes(client.get("/api/backup").body)
    client.start(box="legacy_season_2")
    phone = Phone(visit, client)
    phone.page.get_by_role("link", name="History").click()
    for way, said, taps, games in (
        ("Restore a backup", "Removed or changed: Legacy Season 2 #1", ("Replace", "Replace"), 1),
        ("Take back the last Replace", "Nothing here is lost", ("Take it back",), 2),
    ):
        phone.page.get_by_role("button", name=way).click()
        if games == 1:
            phone.sheet.locator("input").set_input_files(file)
        expect(phone.sheet).to_contain_text(said)
        phone.choose(*taps, "OK")
        expect(phone.page.locator(".history-games ul > li")).to_have_count(games)
    assert client.state["campaign_id"] == "campaign_1"


def test_a_failed_backup_is_told_until_it_is_dismissed(client, visit, tmp_path):
    (tmp_path / "data/backups").touch()
    client.start()
    banner = Phone(visit, client).page.locator(".banners")
    client.live.backups.refresh()
    expect(banner).to_contain_text("its backup failed")
    banner.get_by_role("button", name="OK").click()
    expect(banner).to_be_empty()


def test_a_long_log_comes_in_parts(client, visit):
    client.ok("/api/records", long_record(450))
    page = Phone(visit, client).page
    page.get_by_role("link", name="Log").click()
    expect(page.locator(".log-play")).to_have_count(400)
    page.get_by_role("button", name="Show earlier plays").click()
    expect(page.locator(".log-turn h2")).to_have_text(["Turn 1", "Set-up"])
    expect(page.get_by_role("button", name="Show earlier plays")).to_be_hidden()
