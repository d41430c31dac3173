"""Outbreaks on a phone, the board check, and the risk that is shown only after one."""

import re

from playwright.sync_api import expect

from tests.support.axe import faults
from tests.support.phone import Phone

BLACK = {"black": 3}
DRAW, OUTBREAK = ".control-draw", ".control-outbreak"
# 83% is the chance that either of two cities comes up among two cards of four.
FROM_A_BOUND = re.compile(
    r"≤|[Aa]t (most|least) \d|83%|Cubes left|[Ii]f full|full\?|[Mm]ay be full"
)


def start(client, *top, cubes, **choices):
    """No epidemic can come this turn or the next."""
    groups = [[it] if isinstance(it, str) else list(it) for it in top]
    position = {"epidemics": 1, "player_deck": {"drawn": 2}, "infection": {"groups": groups}}
    return client.start(position=position | {"cubes": cubes}, **choices)


def stale(client, **choices):
    cubes = {"cairo": BLACK, "lima": {"yellow": 3}, "paris": {"blue": 2}}
    start(client, ("cairo", "lima", "paris", "tokyo"), cubes=cubes, **choices)
    client.play("skip-turn")


def test_outbreak_says_so_when_no_city_can(client, visit):
    before = start(client, "cairo", cubes={"cairo": BLACK})
    phone = Phone(visit, client)
    assert phone.tap(OUTBREAK) == before
    expect(phone.toast).to_have_text("No city can break out now.")
    expect(phone.page.locator("dialog")).to_have_count(0)


def test_an_outbreak_is_one_tap_and_a_chain_is_picked(client, visit):
    start(client, "algiers", "lima", cubes={"algiers": BLACK, "istanbul": BLACK})
    phone = Phone(visit, client, width=320, height=568)
    phone.tap(DRAW)
    phone.tap(OUTBREAK)
    expect(phone.title).to_have_text("Outbreak in Algiers")
    expect(phone.stage).to_contain_text("Outbreak marker to 1")
    phone.open("outbreak")
    expect(phone.sheet.locator("strong").first).to_have_text("Istanbul")
    listed = phone.sheet.locator("strong").all_inner_texts()
    assert sorted(listed) == ["Cairo", "Istanbul", "Madrid", "Paris"]
    assert phone.play("Istanbul")["outbreaks"] == 2
    expect(phone.stage.locator(".stage-rows")).not_to_contain_text("Algiers")


def test_an_earlier_cards_outbreak_leaves_the_card_on_show(client, visit):
    start(client, "cairo", "lima", cubes={"cairo": BLACK})
    phone = Phone(visit, client)
    phone.tap(DRAW)
    phone.tap(DRAW)
    phone.open("correct", "An outbreak we missed")
    phone.play("Cairo")
    expect(phone.title).to_have_text("Outbreak in Cairo")
    phone.tap("[data-key=before]")
    expect(phone.sheet).to_contain_text("Add 1 yellow")


def test_a_step_shows_together_or_a_card_at_a_time(client, visit):
    start(client, "cairo", "lima", "paris", "tokyo", cubes={"cairo": BLACK})
    client.ok("/api/habits", {"pace": "step"})
    page = visit(width=320, height=568)
    page.wait_for_selector(".stage-title")
    phone = Phone(visit, client)
    phone.tap(DRAW)
    rows = phone.stage.locator(".stage-row")
    expect(rows).to_have_text(["Cairo +1 black", "Lima +1 yellow"])
    phone.open("outbreak")
    phone.play("Cairo")
    expect(phone.stage.locator(".is-step .stage-row")).to_have_text(["Lima +1 yellow"])
    page.wait_for_selector(".stage-marker")
    assert faults(page) == []
    phone.open("more")
    assert phone.play("A card at a time")["step"] == ["paris"]


def test_a_cure_closes_its_sheet_and_hints_at_eradication(client, visit):
    start(client, cubes={"cairo": BLACK})
    phone = Phone(visit, client)
    phone.open("cure")
    assert phone.play("Cure black")["cures"]["black"] == "cured"
    expect(phone.page.locator("dialog[open]")).to_have_count(0)
    expect(phone.stage).to_contain_text("No black left? Eradicate it")


def test_the_check_by_ticks_and_then_a_treat(client, visit):
    stale(client, assistance="all")
    phone = Phone(visit, client)
    line = phone.page.locator("[data-key=risk]")
    expect(line).to_have_text("Check the board")
    line.click()
    expect(phone.sheet.locator(".ticks label")).to_have_text(["Lima", "Cairo"])
    # Its style comes with it, on a phone that has opened nothing else.
    expect(phone.sheet.locator(".ticks")).to_have_css("display", "grid")
    phone.wait()
    phone.sheet.get_by_role("checkbox", name="Cairo").check()
    assert phone.play("Done: 1 full")["cubes"]["lima"] == {"yellow": 2}
    expect(line).to_contain_text("Outbreak 50%")
    phone.tap("[data-key=risk]")
    state = phone.play("Cairo treated")
    assert (state["cubes"]["cairo"], state["confirmed"]) == ({"black": 2}, {})
    expect(line).to_contain_text("No outbreak can come")


def test_no_view_shows_or_asks_for_a_figure_that_rests_on_old_counts(client, visit):
    stale(client)
    page = visit()
    asked = set()
    page.on("request", lambda it: asked.add(it.url.partition("?")[0].rpartition("/")[2]))
    views = {"map": ".map-link", "decks/infection": ".deck-card"}
    for level, risk, never in (
        ("cards", "Risk and advice are off", {"odds", "advice"}),
        ("all", "depends on which cities are full", {"advice"}),
    ):
        client.play("set-assistance", assistance=level)
        for place, loaded in (views | {"decks/risk": f"text={risk}", "now": ".counter"}).items():
            page.evaluate("place => { location.hash = place }", place)
            page.wait_for_selector(loaded, state="attached")
            expect(page.locator("[aria-busy=true]:visible")).to_have_count(0)
            assert not FROM_A_BOUND.search(page.inner_text("main"))
        assert asked & never == set()
    assert {"card-odds", "odds"} <= asked
    page.evaluate("location.hash = 'map'")
    expect(page.locator(".map-world .map-risk.drawn")).to_have_count(4)
    expect(page.locator(".map-world :is(.map-count, .map-risk.outbreak)")).to_have_count(0)
    page.locator(".map-city[data-city=cairo]").press("Enter")
    sheet = page.get_by_role("dialog", name="Cairo")
    expect(sheet.locator("dt, dd")).to_have_text(["Drawn this turn", "50%", "Epidemic here", "0%"])
    expect(sheet.locator("[aria-current=true][aria-label$=black]")).to_have_count(0)


def test_the_supply_is_no_counter_where_cubes_are_treated_unseen(client, visit):
    blue = ("atlanta", "chicago", "essen", "london", "madrid", "milan", "paris")
    start(client, cubes={city: {"blue": 3} for city in blue})
    counters = Phone(visit, client).page.locator(".counter > span")
    expect(counters).to_have_text(["Outbreaks", "Turns", "Rate", "Cures", "Epidemic"])
