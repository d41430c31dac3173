"""The default game on a phone: its form and habits, outbreaks, a step a press, and risk."""

import re

from playwright.sync_api import expect

from tests.support.axe import faults
from tests.support.phone import Phone

BLACK = {"black": 3}
DRAW, OUTBREAK = ".control-draw", ".control-outbreak"


def start(client, *top, cubes, **choices):
    """No epidemic can come this turn or the next."""
    groups = [[it] if isinstance(it, str) else list(it) for it in top]
    position = {"epidemics": 1, "player_deck": {"drawn": 2}, "infection": {"groups": groups}}
    return client.start(questions=False, position=position | {"cubes": cubes}, **choices)


def stale(client, **choices):
    cubes = {"cairo": BLACK, "lima": {"yellow": 3}, "paris": {"blue": 2}}
    start(client, ("cairo", "lima", "paris", "tokyo"), cubes=cubes, **choices)
    client.play("skip-turn")


def test_a_new_game_is_players_epidemics_and_start_and_asks_nothing(client, visit):
    client.start()
    phone = Phone(visit, client)
    phone.open("menu", "New game")
    expect(phone.sheet.locator("legend:visible")).to_have_text(["Players", "Epidemics"])
    assert phone.play("Start")["settings"]["questions"] is False


def test_another_phone_finds_the_tables_habits(client, visit):
    client.start()
    first, second = Phone(visit, client), Phone(visit, client)
    first.open("menu", "New game")
    first.more_choices()
    first.check("By step")
    first.check("Off")
    first.play("Start")
    expect(first.page.locator(DRAW)).to_contain_text("Three cards")
    second.catch_up()
    second.open("menu", "New game")
    second.more_choices()
    for name in ("By step", "Off"):
        expect(second.sheet.get_by_role("radio", name=name)).to_be_checked()


def test_an_outbreak_is_one_tap_and_a_chain_is_picked(client, visit):
    start(client, "algiers", "lima", cubes={"algiers": BLACK, "istanbul": BLACK})
    phone = Phone(visit, client, width=320, height=568)
    phone.tap(DRAW)
    phone.tap(OUTBREAK)
    expect(phone.title).to_have_text("Outbreak 1 in Algiers")
    expect(phone.stage).to_contain_text("Outbreak marker to 1")
    phone.open("outbreak")
    expect(phone.sheet.locator(".menu-row:visible strong")).to_have_text(["Istanbul"])
    assert phone.play("Istanbul")["outbreaks"] == 2
    expect(phone.stage.locator(".stage-steps")).not_to_contain_text("Algiers")


def test_an_earlier_cards_outbreak_leaves_the_card_on_show(client, visit):
    start(client, "cairo", "lima", cubes={"cairo": BLACK})
    phone = Phone(visit, client)
    phone.tap(DRAW)
    phone.tap(DRAW)
    phone.open("correct", "An outbreak we missed")
    phone.play("Cairo")
    expect(phone.title).to_have_text("Outbreak 1 in Cairo")
    expect(phone.stage.locator(".stage-before")).to_contain_text("Add 1 yellow")


def test_a_step_shows_together_or_a_card_at_a_time(client, visit):
    start(client, "cairo", "lima", "paris", "tokyo", cubes={"cairo": BLACK})
    client.ok("/api/habits", {"pace": "step"})
    page = visit(width=320, height=568)
    page.wait_for_selector(".stage-title")
    phone = Phone(visit, client)
    phone.tap(DRAW)
    rows = phone.stage.locator(".stage-row")
    expect(rows).to_have_text(["Cairo full? +1 black", "Lima +1 yellow"])
    phone.tap(OUTBREAK)
    expect(rows).to_have_text(["Lima +1 yellow"])
    page.wait_for_selector(".stage-marker")
    assert faults(page) == []
    phone.tap(DRAW)
    expect(phone.stage.locator(".stage-cards .chip")).to_have_text(["Cairo", "Lima"])
    phone.open("menu")
    assert phone.play("A card at a time")["step"] == ["paris"]


def test_a_cure_is_two_taps(client, visit):
    start(client, cubes={"cairo": BLACK})
    phone = Phone(visit, client)
    phone.open("cure")
    assert phone.play("Cure black")["cures"]["black"] == "cured"
    expect(phone.page.locator("dialog[open]")).to_have_count(0)
    expect(phone.stage).to_contain_text("mark it eradicated")


def test_the_check_by_ticks_and_one_tap_for_a_treat(client, visit):
    stale(client, assistance="all")
    phone = Phone(visit, client)
    line = phone.page.locator(".gauge-risk")
    expect(line).to_contain_text("Cairo 50% · Lima 50%")
    line.get_by_role("button", name="Check the board").click()
    expect(phone.sheet.locator(".ticks label")).to_have_text(["Lima", "Cairo"])
    phone.wait()
    phone.sheet.get_by_role("checkbox", name="Cairo").check()
    assert phone.play("Done: 1 full")["cubes"]["lima"] == {"yellow": 2}
    expect(line).to_contain_text("Outbreak 50%")
    state = phone.tap(".gauge-risk button:has-text('Cairo treated')")
    assert (state["cubes"]["cairo"], state["confirmed"]) == ({"black": 2}, {})
    expect(line).to_contain_text("No outbreak can come")


def test_the_check_on_the_map_ends_if_the_game_moves_on(client, visit):
    stale(client)
    phone = Phone(visit, client, width=1100)
    page, marks = phone.page, phone.page.locator(".map-world .map-count")
    expect(marks).to_have_count(0)
    phone.open("correct", "Check the board", "On the map")
    expect(marks).to_have_text(["?", "?"])
    client.play("set-active", seat=0)
    expect(phone.toast).to_contain_text("not checked")
    phone.open("correct", "Check the board", "On the map")
    for city in ("lima", "cairo", "paris", "cairo"):
        page.locator(f".map-city[data-city={city}]").press("Enter")
    phone.tap(".check-bar .primary")
    expect(marks).to_have_text(["3", "3"])
    assert client.state["confirmed"] == {"lima": ["yellow"], "paris": ["blue"]}


def test_no_view_shows_or_asks_for_a_figure_that_rests_on_old_counts(client, visit):
    stale(client)
    page = visit()
    asked = set()
    page.on("request", lambda it: asked.add(it.url.partition("?")[0].rpartition("/")[2]))
    views = {"map": ".map-link", "decks/infection": ".deck-card", "decks/risk": "text=Watch list"}
    for level, never in (("cards", {"odds", "outlook", "advice"}), ("all", {"outlook", "advice"})):
        client.play("set-assistance", assistance=level)
        for place, loaded in (views | {"now": ".gauge-risk >> text=50%"}).items():
            page.evaluate("place => { location.hash = place }", place)
            page.wait_for_selector(loaded, state="attached")
            expect(page.locator("[aria-busy=true]:visible")).to_have_count(0)
            assert not re.search(r"≤|[Aa]t (most|least) \d|83%|Cubes left", page.inner_text("main"))
        assert asked & never == set()
    assert {"card-odds", "odds"} <= asked
