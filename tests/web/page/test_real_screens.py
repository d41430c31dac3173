"""Televisions, phones on their side, large text, the Back button and a power cut."""

import signal

import pytest
from playwright.sync_api import expect

from tests.support.browser import Visitor
from tests.support.daemon import Daemon
from tests.support.phone import SETTLED, Phone
from tests.support.server import serving

CHAIN = ["algiers", "cairo", "baghdad", "karachi", "delhi"]
LONG = ["Maximiliana", "Bartholomew", "Wolfeschlegel", "Christabella"]
# Each text's box, by its words, and how many lines it takes.
TEXTS = """(selector) => [...document.querySelectorAll(selector)].map((it) => {
  const range = document.createRange();
  range.selectNodeContents(it);
  const { left, right, top, bottom } = range.getBoundingClientRect();
  return { left, right, top, bottom, lines: range.getClientRects().length };
})"""


def chain(client):
    cubes = {city: {"black": 3} for city in CHAIN}
    client.start(infection_deck="real", position={"cubes": cubes})
    client.play("draw", city=CHAIN[0])
    for city in CHAIN:
        client.play("outbreak", city=city)


def is_in_view(page, city):
    inner = page.locator(f'.map-city[data-city="{city}"]').bounding_box()
    outer = page.locator(".map-frame").bounding_box()
    return all(
        outer[at] <= inner[at] and inner[at] + inner[size] <= outer[at] + outer[size]
        for at, size in (("x", "width"), ("y", "height"))
    )


def name_pixels(page):
    return page.locator(".map-world").evaluate("(it) => it.getScreenCTM().a * 13")


@pytest.mark.parametrize(
    ("width", "height", "map_height", "names"),
    [(1920, 1080, 800, 20), (3840, 2160, 1600, 40), (844, 390, 300, 8.5), (667, 331, 250, 6.5)],
)
def test_a_chain_shows_whole_and_as_large_as_the_screen_allows(
    client, visit, width, height, map_height, names
):
    chain(client)
    page = visit(width=width, height=height)
    page.click(".tab-map")
    expect(page.locator(f'.broke[data-ring="{CHAIN[-1]}"]')).to_be_visible()
    frame = page.locator(".map-frame").bounding_box()
    assert frame["height"] >= map_height
    assert name_pixels(page) >= names
    assert all(is_in_view(page, city) for city in CHAIN)


def test_on_its_side_a_phone_shows_a_whole_outbreak_beside_the_buttons(client, visit):
    client.start(infection_deck="real", position={})
    client.play("draw", city="cairo")
    client.play("outbreak", force=True)
    page = visit(width=844, height=350)
    for part in (".stage-title", ".stage-row >> nth=4", ".control-draw"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_the_board_is_there_before_the_first_game_and_then_follows_the_cards(client, visit):
    page = visit(width=1920, height=1080)
    expect(page.locator(".map-name", has_text="Lima")).to_be_visible()
    client.start(infection_deck="real")
    for city in ("lima", "tokyo"):
        client.play("draw", city=city)
        ring = page.locator(f'[data-ring="{city}"]')
        expect(ring).to_be_visible()
        assert is_in_view(page, city)
        assert name_pixels(page) >= 24


def test_back_closes_one_sheet_at_a_time_and_then_changes_the_view(client, visit):
    client.start()
    phone = Phone(visit, client, width=1024)
    page, sheets = phone.page, phone.page.locator("dialog[open]")
    phone.tap(".tab-log")
    phone.tap(".tab-decks")
    phone.open("correct", "Change the decks")
    for left in (1, 0):
        expect(sheets).to_have_count(left + 1)
        page.evaluate("history.back()")
        expect(sheets).to_have_count(left)
        expect(page.locator(".view-decks")).to_be_visible()
    # One that was closed by hand costs no press of Back.
    phone.open("menu", "Close")
    page.evaluate("history.back()")
    expect(page.locator(".view-log")).to_be_visible()


def test_a_power_cut_is_told_within_five_seconds(browser, tmp_path):
    with Daemon(tmp_path, "--hardware", "simulated") as daemon:
        daemon.client.start(infection_deck="real", epidemic_cards="dealt", position={})
        visitor = Visitor(browser, daemon.port)
        phone = Phone(visitor.open, daemon.client)
        # Stopped, it neither answers nor hangs up.
        daemon.process.send_signal(signal.SIGSTOP)
        try:
            phone.touch(".control-draw")
            expect(phone.page.get_by_text("Sending…")).to_be_visible()
            phone.wait(5000)
            expect(phone.banner).to_contain_text("Do not reload")
            phone.banner.get_by_role("button").click()
            expect(phone.sheet).to_contain_text("piles: 9 cards + an epidemic; 9 cards + an")
            expect(phone.sheet.locator(".sheet-body")).to_have_css("opacity", "1")
        finally:
            daemon.process.send_signal(signal.SIGCONT)
        expect(phone.banner).to_have_count(0)
        visitor.close()


def test_a_new_code_takes_the_buttons_away_and_ignores_case(browser, tmp_path):
    with serving(tmp_path, fixed_code=False) as client:
        client.code = (tmp_path / "table-code").read_text().strip()
        client.start()
        visitor = Visitor(browser, client.port)
        page = visitor.open(code=client.code)
        expect(page.locator(".control-draw")).to_be_visible()
        client.ok("/api/code", {"code": "GameNight"})
        expect(page.locator(".control-draw")).to_be_hidden()
        page.get_by_role("button", name="Join").click()
        page.get_by_label("Table code").fill("gamenight")
        page.keyboard.press("Enter")
        expect(page.locator(".control-draw")).to_be_visible()
        visitor.close()


def test_counts_that_cannot_be_are_asked_about(client, visit):
    phone = Phone(visit, client)
    phone.page.get_by_role("button", name="Enter a game under way").click()
    phone.choose("Next: the board")
    phone.sheet.get_by_role("spinbutton", name="Player cards left").fill("36")
    phone.choose("Start from here")
    expect(phone.sheet).to_contain_text("would be 13")
    expect(phone.sheet).to_contain_text("Epidemic 1 must have come")
    phone.choose("Cancel")
    assert client.get("/api/state").status == 404
    phone.choose("Start from here", "Continue with real cards")
    expect(phone.title).to_have_text("Player 1")
    assert client.state["player_deck"]["left"] == 36


@pytest.mark.parametrize("language", ["en", "it"])
def test_large_text_keeps_the_counters_apart_and_the_labels_whole(client, visit, language):
    client.start(position={}, challenges=["mutation"])
    page = visit(width=360, locale=language)
    page.wait_for_selector(".counter")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    boxes = page.evaluate(TEXTS, ".counter > *")
    assert max(it["right"] for it in boxes) <= 360
    pairs = [(a, b) for at, a in enumerate(boxes) for b in boxes[at // 2 * 2 + 2 :]]
    assert pairs
    for a, b in pairs:
        assert a["right"] + 4 <= b["left"] or a["bottom"] <= b["top"] + 2, (a, b)
    too_wide = (
        "(all) => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.innerText)"
    )
    assert page.locator(".control, .tabs").evaluate_all(too_wide) == []


def test_long_names_stay_whole_in_the_pawn_chooser_and_inside_a_toast(client, visit):
    roles = ["dispatcher", "medic", "scientist", "researcher"]
    players = [{"name": name, "role": role} for name, role in zip(LONG, roles, strict=True)]
    client.start(tracking="full", player_deck="dealt", hands="open", players=players, position={})
    phone = Phone(visit, client, width=320)
    phone.wait(SETTLED)
    phone.open("move")
    names = phone.page.evaluate(TEXTS, ".segments span")
    assert [it["lines"] for it in names] == [1] * len(LONG)
    phone.page.evaluate(
        """async (name) => {
          const { href } = document.querySelector('link[href$="core/sheet.js"]');
          (await import(href)).toast(name);
        }""",
        "W" * 40,
    )
    [toast] = phone.page.evaluate(TEXTS, ".toast")
    assert 0 <= toast["left"] < toast["right"] <= 320


def test_the_recap_keeps_its_spoilers_until_asked_and_compares_a_rematch(client, visit):
    client.start(epidemic_cards="dealt", deal="<b>apple</b>")
    for _ in range(40):
        client.play("draw")
    client.play("set-outcome", outcome="won")
    phone = Phone(visit, client)
    phone.tap(".control-draw")
    history = phone.page.locator(".history")
    expect(history).to_contain_text("The epidemics' spacing")
    assert "apple" not in phone.page.content()
    assert not client.live._writer.log.game.shown
    coming = client.get("/api/games/1/to-come").json["topics"]
    assert coming[0]["lines"][0] not in phone.page.content()
    for row, shows in (
        ("Show the deal", "<b>apple</b>"),
        ("What would have come", coming[0]["lines"][0]),
    ):
        phone.wait()
        history.get_by_role("button", name=row).click()
        expect(phone.sheet).to_contain_text(shows)
        phone.choose("Close")
    phone.wait()
    history.get_by_role("button", name="Play this deal again").click()
    expect(phone.stage).to_contain_text("Leave out the epidemics")
    expect(phone.page.locator(".control-epidemic")).to_be_hidden()
    client.play("set-outcome", outcome="cubes")
    phone.catch_up()
    phone.tap(".control-draw")
    expect(history.locator(".same-deal strong")).to_have_text(
        ["The game is won", "Lost: the cubes ran out"]
    )
    lines = history.locator(".same-deal li").last.inner_text().splitlines()
    assert (lines[1].startswith("Turn 1"), lines[2].endswith("dealt epidemics")) == (True, True)
