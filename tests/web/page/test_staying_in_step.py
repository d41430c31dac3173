"""Several phones, a companion that comes and goes, and pages that may only watch."""

from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browser import HOST, Visitor
from tests.support.client import CODE
from tests.support.phone import Phone
from tests.support.server import serving
from web import assets, streams

DRAW = ".control-draw"
SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_two_players_tapping_draw_within_a_second_draw_one_card(client, visit):
    client.start()
    first, second = Phone(visit, client), Phone(visit, client)
    first.tap(DRAW)
    second.catch_up()
    second.wait(900)
    second.touch(DRAW)
    expect(second.toast).to_contain_text("Someone else just played")
    assert len(second.catch_up()["step"]) == 1
    assert len(second.tap(DRAW)["step"]) == 2


def test_a_card_named_for_an_older_moment_is_refused_and_typing_survives(client, visit):
    client.start(infection_deck="real")
    phone = Phone(visit, client)
    phone.touch(DRAW)
    phone.sheet.get_by_role("searchbox").fill("par")
    state = client.play("draw", city="lima")
    expect(phone.title).to_have_text("Lima")
    expect(phone.sheet.get_by_role("searchbox")).to_have_value("par")
    phone.pick("paris")
    expect(phone.sheet.get_by_role("alert")).to_contain_text("The game moved on")
    assert client.state == state
    phone.pick("paris")
    expect(phone.title).to_have_text("Paris")


def test_a_page_says_it_is_out_of_date_and_catches_up_across_a_restart(browser, tmp_path):
    with ExitStack() as stack:
        with serving(tmp_path) as client:
            visitor = stack.enter_context(closing(Visitor(browser, client.port)))
            client.start(position={"infection": {"groups": [["lima"], ["paris"]]}})
            phone = Phone(visitor.open, client)
        phone.until(phone.banner.is_visible)
        expect(phone.banner).to_contain_text("Out of date")
        phone.touch(DRAW)
        expect(phone.toast).to_contain_text("Not sent")
        with serving(tmp_path, client.port) as client:
            client.play("draw")
            phone.until(lambda: phone.title.inner_text() == "Lima")
            expect(phone.banner).to_have_count(0)
            assert phone.tap(DRAW)["step"] == ["lima", "paris"]
    assert visitor.faults == []


def test_a_hidden_page_holds_no_stream_and_catches_up_when_shown(client, visit):
    client.start(infection_deck="real")
    phone = Phone(visit, client)
    page = phone.page
    with page.expect_event("requestfailed", lambda request: "/api/stream" in request.url):
        page.evaluate(SET_HIDDEN, True)
    requests = []
    page.on("request", lambda request: requests.append(urlsplit(request.url).path))
    client.play("draw", city="lima")
    phone.wait(60_000)
    assert requests == []
    page.evaluate(SET_HIDDEN, False)
    expect(phone.title).to_have_text("Lima")
    assert requests.count("/api/stream") == 1


def test_past_the_stream_limit_the_page_polls(client, visit):
    client.start(infection_deck="real")
    with ExitStack() as held:
        for _ in range(streams.MOST_STREAMS):
            held.enter_context(closing(client.stream()))
        phone = Phone(visit, client)
        assert client.get("/api/stream").status == 503
        client.play("draw", city="lima")
        phone.until(lambda: phone.title.inner_text() == "Lima")
        expect(phone.banner).to_have_count(0)


def test_a_page_from_before_an_upgrade_reloads_and_plays_nothing(client, visit, monkeypatch):
    state = client.start()
    phone = Phone(visit, client)
    monkeypatch.setattr(assets, "build", lambda: "upgraded")
    with phone.page.expect_event("load"):
        phone.touch(DRAW)
    expect(phone.page.locator("meta[name=build]")).to_have_attribute("content", "upgraded")
    assert client.state == state


def test_without_the_code_the_page_watches_until_it_joins(client, visit):
    client.start(infection_deck="real")
    phone = Phone(visit, client, code=None)
    client.play("draw", city="lima")
    expect(phone.title).to_have_text("Lima")
    expect(phone.page.locator(DRAW)).to_be_hidden()
    phone.banner.get_by_role("button", name="Join").click()
    phone.sheet.get_by_label("Table code").fill("wrong")
    phone.play("Join")
    expect(phone.sheet.get_by_role("alert")).to_have_text("That is not the table code.")
    phone.sheet.get_by_label("Table code").fill(CODE.lower())
    phone.play("Join")
    assert phone.tap(".control-undo")["step"] == []


def test_changing_the_code_leaves_other_phones_watching(browser, tmp_path):
    (tmp_path / "table-code").write_text(CODE)
    with (
        serving(tmp_path, fixed_code=False) as client,
        closing(Visitor(browser, client.port)) as visitor,
    ):
        client.start()
        owner, other = Phone(visitor.open, client), Phone(visitor.open, client)
        assert "code" not in owner.page.url
        owner.open("menu", "Invite a player")
        expect(owner.page.locator(".table-code")).to_have_text(CODE)
        expect(owner.sheet.get_by_role("img")).not_to_have_js_property("naturalWidth", 0)
        owner.choose("Change the code")
        owner.sheet.get_by_label("New code").fill("OTHER9")
        owner.play("Change it")
        expect(owner.page.locator(".table-code")).to_have_text("OTHER9")
        assert other.tap(DRAW)["step"] == []
        expect(other.sheet).to_contain_text("Join the table")


def test_a_hostile_name_stays_text(client, visit):
    name = "<img src=x onerror=alert(1)>{turn}$&"
    phone = Phone(visit, client, width=320)
    phone.page.get_by_role("button", name="New game").click()
    phone.choose("Change")
    phone.sheet.get_by_label("Name of Player 1").fill(name)
    assert phone.play("Start")["players"][0]["name"] == name
    client.start(players=[{"name": name}, {"name": "W" * 40}], position={})
    expect(phone.title).to_have_text(name)
    phone.open("correct", "Whose turn")
    expect(phone.sheet).to_contain_text(name)
    assert phone.page.locator("img").count() == 0
    phone.play("WWW")
    assert phone.stage.evaluate("it => it.scrollWidth <= it.clientWidth")


@pytest.mark.parametrize("locale", ["en", "it", "zh"])
def test_the_first_load_is_light_and_from_one_host(client, visit, locale):
    client.start(position={}, assistance="all")
    page = visit(width=1024, locale=locale)
    expect(page.locator("[data-key=risk]")).not_to_contain_text("Working")
    expect(page.locator("[data-key=risk]")).to_contain_text("%")
    loads = page.evaluate(
        "['navigation', 'resource'].flatMap(kind => performance.getEntriesByType(kind))"
        ".map(it => [it.name, it.transferSize])"
    )
    assert {urlsplit(url).hostname for url, _ in loads} == {HOST}
    total = sum(size for _, size in loads)
    print(f"first load: {total} bytes in {len(loads)} requests")
    assert 20_000 < total <= 150_000
