"""The Map view in a browser: what it draws, how it moves, and a city's sheet."""

import math
from itertools import combinations, pairwise

import pytest
from playwright.sync_api import expect

from companion.boxes import edition_box
from tests.support.client import CODE

PACIFIC = {"los-angeles sydney", "manila san-francisco", "san-francisco tokyo"}
# The widest mark that a city can carry, as a radius in map units.
CITY_ROOM = 19

GEOMETRY = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const edges = ({x, y, width, height}) => [x, y, x + width, y + height];
  return {
    cities: Object.fromEntries(
      all('.map-city').map((c) => [c.dataset.city, [c.cx.baseVal.value, c.cy.baseVal.value]])),
    names: all('.map-name').map((n) => [n.textContent, edges(n.getBBox())]),
    links: Object.fromEntries(all('.map-link').map((l) => [l.dataset.link,
      l.getAttribute('d').split('M').slice(1).map((p) => p.split(/[L ]/).map(Number))])),
  };
}"""


def open_map(visit, query=f"code={CODE}", **options):
    page = visit(f"/?{query}#map", code=None, **options)
    page.wait_for_selector(".map-link", state="attached")
    return page


def start(client, cubes, top, **choices):
    position = {"cubes": cubes, "infection": {"groups": [top]}}
    client.start(infection_deck="real", position=position, **choices)


def city(page, name):
    return page.locator(f".map-city[data-city={name}]")


def centre(page, name):
    box = city(page, name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def in_view(page, name):
    (x, y), frame = centre(page, name), page.locator(".map-frame").bounding_box()
    return 0 < x - frame["x"] < frame["width"] and 0 < y - frame["y"] < frame["height"]


def scale(page):
    return page.locator(".map-world").evaluate("world => world.getCTM().a")


def marked(page, attribute):
    return page.locator(f".map-world [{attribute}]").evaluate_all(
        "(marks, name) => marks.map((mark) => mark.getAttribute(name))", attribute
    )


def points_along(pieces):
    for x1, y1, x2, y2 in pieces:
        steps = int(math.dist((x1, y1), (x2, y2)) / 2)
        for step in range(steps + 1):
            yield x1 + (x2 - x1) * step / steps, y1 + (y2 - y1) * step / steps


def gap(point, edges):
    (x, y), (left, top, right, bottom) = point, edges
    return math.hypot(max(left - x, 0, x - right), max(top - y, 0, y - bottom))


def clashes(drawn):
    names, cities = drawn["names"], drawn["cities"]
    for (one, a), (other, b) in combinations(names, 2):
        if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]:
            yield one, other
    for name, edges in names:
        # Its own city is always near; no second one may be.
        if sum(gap(place, edges) < CITY_ROOM + 5 for place in cities.values()) > 1:
            yield name, "a second city"
    for link, pieces in drawn["links"].items():
        points = list(points_along(pieces))
        xs, ys = zip(*points, strict=True)
        span = min(xs), min(ys), max(xs), max(ys)
        for name, edges in names:
            near = gap(edges[:2], span) < 150
            if near and any(gap(point, edges) == 0 for point in points):
                yield link, name
        for third, place in cities.items():
            near = third not in link.split() and gap(place, span) < CITY_ROOM
            if near and any(math.dist(point, place) < CITY_ROOM for point in points):
                yield link, third


@pytest.mark.parametrize("language", ["en", "it", "zh"])
def test_every_city_and_link_is_drawn_and_nothing_covers_a_name(client, visit, language):
    client.start()
    page = open_map(visit, f"lang={language}")
    for edition in (2, 1):
        client.start(edition=edition)
        cities = edition_box(edition).cities
        expect(page.locator("[data-name=montreal]")).to_have_text(
            cities["montreal"].names[language]
        )
        drawn = page.evaluate(GEOMETRY)
        assert (len(drawn["cities"]), len(drawn["links"])) == (48, 93)
        assert set(drawn["links"]) == {f"{a} {b}" for a in cities for b in cities[a].links if a < b}
        shown = {name.replace(" ", "") for name, _ in drawn["names"]}
        assert shown == {place.names[language].replace(" ", "") for place in cities.values()}
        assert list(clashes(drawn)) == []


def test_pacific_links_wrap_and_cities_without_a_place_find_one(client, visit):
    start(client, {}, ["tokyo", "lima"])
    client.play("draw", city="tokyo")
    page = open_map(visit)
    drawn = page.evaluate(GEOMETRY)
    assert {link for link, pieces in drawn["links"].items() if len(pieces) == 2} == PACIFIC
    assert sorted(marked(page, "data-far")) == sorted(" ".join(PACIFIC).split())
    assert not in_view(page, "san-francisco")
    page.locator("[data-far=san-francisco] text").last.click()
    assert in_view(page, "san-francisco")

    rome, nowhere = page.evaluate(
        """async (cities) => {
          const {layOut} = await import(document.querySelector('[href$="city/layout.js"]').href);
          const layout = layOut({...cities, rome: {latitude: 41.9, longitude: 12.5},
                                 nowhere: {latitude: null, longitude: null}});
          return [layout.get('rome'), layout.get('nowhere')];
        }""",
        client.get("/api/box").json["cities"],
    )
    milan, istanbul, algiers = (drawn["cities"][name] for name in ("milan", "istanbul", "algiers"))
    assert milan[0] < rome["x"] < istanbul[0]
    assert milan[1] < rome["y"] < algiers[1]
    assert nowhere["y"] > max(y for _, y in drawn["cities"].values())


def test_it_follows_the_cards_until_it_is_moved(client, visit):
    start(client, {}, ["cairo", "lima", "tokyo", "paris"])
    client.play("draw", city="lima")
    page = open_map(visit)
    assert in_view(page, "lima")
    assert 13 * scale(page) > 11.5
    client.play("draw", city="cairo")
    expect(page.locator("[data-ring=cairo]")).to_be_attached()

    x, y = centre(page, "cairo")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 60, y + 20, steps=3)
    page.mouse.up()
    assert centre(page, "cairo") == pytest.approx((x - 60, y + 20), abs=1)
    assert page.get_by_role("dialog").count() == 0

    client.play("draw", city="tokyo")
    expect(page.locator("[data-ring=tokyo]")).to_be_attached()
    assert centre(page, "cairo") == pytest.approx((x - 60, y + 20), abs=1)
    page.get_by_role("button", name="Follow the cards").click()
    assert in_view(page, "tokyo")


def test_it_zooms_by_pinch_wheel_button_and_key(client, visit):
    start(client, {}, ["cairo", "lima"])
    client.play("draw", city="cairo")
    page = open_map(visit, has_touch=True)
    scales, (x, y) = [scale(page)], centre(page, "cairo")
    touch = page.context.new_cdp_session(page)
    for kind, spread in (("touchStart", [-50, 50]), ("touchMove", [-65, 65]), ("touchEnd", [])):
        fingers = [{"x": x + away, "y": y, "id": n} for n, away in enumerate(spread)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    scales.append(scale(page))
    assert scales[1] == pytest.approx(scales[0] * 1.3)
    assert centre(page, "cairo") == pytest.approx((x, y), abs=1)

    before = page.locator(".map-world").get_attribute("transform")
    page.mouse.move(x, y)
    page.mouse.wheel(0, -60)
    expect(page.locator(".map-world")).not_to_have_attribute("transform", before)
    scales.append(scale(page))
    page.get_by_role("button", name="Zoom in").click()
    scales.append(scale(page))
    page.locator(".map-frame").press("+")
    scales.append(scale(page))
    assert all(wider < closer for wider, closer in pairwise(scales))

    x, _ = centre(page, "cairo")
    page.keyboard.press("ArrowRight")
    assert centre(page, "cairo")[0] < x
    page.keyboard.press("0")
    assert all(in_view(page, name) for name in ("san-francisco", "sydney", "st-petersburg"))


def test_a_chain_is_traced_and_risk_follows_the_assistance(client, visit):
    full = {name: {"black": 3} for name in ("algiers", "cairo", "riyadh")}
    start(client, full | {"lima": {"yellow": 3}}, ["algiers", "lima"], assistance="all")
    client.play("draw", city="algiers")
    for name in full:
        client.play("outbreak", city=name)
    page = open_map(visit)
    assert marked(page, "data-chain") == ["algiers cairo", "cairo riyadh"]
    expect(page.locator(".map-world .map-ring.broke")).to_have_count(3)
    expect(page.locator(".stage-row")).to_have_text(["Baghdad", "Karachi"])
    expect(page.locator("[data-beside=karachi]")).to_have_text("+1")
    expect(page.locator("[data-beside=paris] [data-colour=black]")).to_have_count(0)

    expect(page.locator(".map-world .map-risk")).to_have_class("map-risk drawn")
    start(client, {"lima": {"yellow": 3}}, ["lima", "paris"], assistance="all")
    client.play("draw", city="paris")
    client.play("set-cubes", city="paris", colour="blue", cubes=1)
    expect(page.locator(".map-world .map-risk.outbreak")).to_have_attribute("data-risk", "lima")
    client.play("set-assistance", assistance="cards")
    expect(page.locator(".map-world .map-risk")).to_have_class("map-risk drawn")
    client.play("set-assistance", assistance="off")
    expect(page.locator(".map-risk")).to_have_count(0)
    city(page, "cairo").click()
    expect(page.get_by_role("dialog", name="Cairo")).not_to_contain_text("%")


def test_a_count_is_set_in_two_taps_or_by_keyboard(client, visit):
    start(client, {}, ["santiago", "lima"])
    client.play("draw", city="santiago")
    page = open_map(visit)
    count = page.locator("[data-cubes-in=santiago] .map-count")
    expect(city(page, "santiago")).to_have_accessible_name("Santiago, latest card, add 1")
    expect(count).to_have_count(0)

    x, y = centre(page, "santiago")
    page.mouse.click(x - 35, y - 25)
    page.get_by_role("dialog", name="Santiago").get_by_role("button", name="2 yellow").click()
    expect(count).to_have_text("2")
    expect(page.get_by_role("dialog")).to_have_count(0)

    city(page, "santiago").press("ArrowUp")
    page.keyboard.press("Enter")
    sheet = page.get_by_role("dialog", name="Lima")
    expect(sheet).to_contain_text("Drawn this turn100%")
    sheet.get_by_role("button", name="3 red").press("Enter")
    expect(page.locator("[data-beside=lima] [data-colour=red]")).to_have_text("3")
    expect(city(page, "lima")).to_be_focused()
    assert client.state["cubes"] == {"santiago": {"yellow": 2}, "lima": {"red": 3}}
