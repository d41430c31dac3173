"""Through simulated games, whatever is still to do is in sight, or on a page that Next turns to.

STAGE_GAMES sets how many games are played at each size and in each language.
"""

import os
import random
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.phone import Phone
from tests.support.repeats import some_of
from tests.support.rulebook import CITIES, COLOUR

GAMES = int(os.environ.get("STAGE_GAMES", "3"))
PHONE, ON_ITS_SIDE, TELEVISION = (375, 553), (844, 350), (1920, 1080)
SCREENS = [(size, it) for size in (PHONE, ON_ITS_SIDE, TELEVISION) for it in ("en", "it", "zh")]
# The words of the stage that lie wholly inside the screen, uncut and with nothing over them.
IN_SIGHT = """() => {
  const text = document.querySelector(".stage-text"), frame = text.getBoundingClientRect();
  const walker = document.createTreeWalker(text, NodeFilter.SHOW_TEXT), range = new Range();
  const isClear = ({ left, right, top, bottom }) => {
    // A line's box is taller than its letters.
    const [high, low] = [top + (bottom - top) / 5, bottom - (bottom - top) / 5];
    const inside = left >= frame.left - 1 && right <= frame.right + 1
      && high >= frame.top && low <= frame.bottom;
    const corners = [[left + 1, high], [right - 1, low]];
    return inside && corners.every((it) => text.contains(document.elementFromPoint(...it)));
  };
  let words = "";
  while (walker.nextNode()) {
    range.selectNodeContents(walker.currentNode);
    const boxes = [...range.getClientRects()].filter((it) => it.width > 2);
    if (boxes.length > 0 && boxes.every(isClear)) words += `${walker.currentNode.data}|`;
  }
  return words;
}"""
NEXT = re.compile("^(Next|Avanti|继续|下一步)$")
LONG = [{"name": "Maximiliana Wolfeschlegel"}, {"name": "Bartholomew"}]
KINDS = [
    ({"players": LONG, "assistance": "all"}, "step"),
    ({"challenges": ["virulent-strain", "superbug", "emergency-events", "hinterlands"]}, "step"),
    ({"tracking": "full", "player_deck": "dealt", "hands": "open", "players": LONG}, "card"),
    ({"challenges": ["virulent-strain", "mutation"]}, "card"),
]


def still_to_do(state):
    showing = state["narration"]["showing"]
    for at, it in enumerate(showing["instructions"]):
        if at == showing["focus"] or not it["repeated"]:
            rows = (row[part] for row in it["listed"] for part in ("name", "does", "note"))
            notes = it["notes"] if it["kind"] != "turn" else []
            yield from filter(None, (it["title"], it["marker"], *it["steps"], *rows, *notes))


def read_every_page(phone, language="en"):
    """Returns how many pages it took."""
    page, moment = phone.page, phone.catch_up()
    state = phone.client.get(f"/api/state?lang={language}").json
    words, pages = page.evaluate(IN_SIGHT), 1
    while page.locator(".stage-pager path[d^='M6 9']").is_visible():
        expect(page.locator(".control-draw b")).to_have_text(NEXT)
        phone.tap(".control-draw")
        words, pages = words + page.evaluate(IN_SIGHT), pages + 1
    assert phone.client.state == moment
    assert [it for it in still_to_do(state) if it not in words] == [], words
    return pages


def crowded(rng):
    """A late board, on which chains are long."""
    cubes = {it: {COLOUR[it]: 3} for it in rng.sample(sorted(CITIES), 14) if COLOUR[it] != "red"}
    return {
        "cubes": cubes,
        "epidemics": 3,
        "player_deck": {"drawn": 30},
        "cures": {"blue": "cured"},
    }


def a_press(client, rng):
    state = client.state
    keys, roll = state["narration"]["keys"], rng.random()
    if roll < 0.12 and state["can_undo"]:
        return client.play("undo")
    if roll < 0.4 and (suspects := keys["outbreak"]["suspects"]) and state["outbreaks"] < 6:
        return client.ok("/api/commands", suspects[0]["command"])
    if keys["draw"]["does"] == "go-on":
        return client.ok("/api/go-on", {})
    legal = client.get("/api/legal").json["commands"]
    play = next((it for it in legal if it["type"] == "draw"), legal[0])
    return client.ok("/api/plays", {"commands": [play], "whole_step": keys["draw"]["whole_step"]})


@some_of(("size", "language"), SCREENS, keep=[1, 3, 8])
def test_through_whole_games(client, visit, size, language):
    client.start()
    phone = Phone(visit, client, width=size[0], height=size[1], locale=language)
    seen = Counter()
    for seed in range(GAMES):
        rng, (choices, pace) = random.Random(f"{size}{language}{seed}"), KINDS[seed % len(KINDS)]
        under_way = {} if "challenges" in choices else {"position": crowded(rng)}
        client.ok("/api/habits", {"pace": pace})
        state = client.start(**choices, **under_way, seed=seed, epidemic_cards="dealt")
        for _ in range(30 if GAMES == 3 else 200):
            seen["paged"] += read_every_page(phone, language) > 1
            seen.update(it["kind"] for it in state["narration"]["showing"]["instructions"])
            if state["outcome"]:
                break
            state = a_press(client, rng)
    print(dict(seen))
    assert [it for it in ("step", "outbreak", "epidemic", "undo", "turn") if not seen[it]] == []
    # A television has no key to turn a page with.
    assert not (size == TELEVISION and seen["paged"])


def three_full(client):
    cubes = {it: {"black": 3} for it in ("istanbul", "baghdad", "cairo")}
    top = {"groups": [["istanbul"], ["ho-chi-minh-city"], ["lima"]]}
    client.start(
        position={"cubes": cubes, "epidemics": 3, "player_deck": {"drawn": 30}, "infection": top}
    )
    client.ok("/api/plays", {"commands": [{"type": "draw"}], "whole_step": True})


def in_the_maps_frame(page, city):
    inner = page.locator(f'.map-city[data-city="{city}"]').bounding_box()
    outer = page.locator(".map-frame").bounding_box()
    return all(
        outer[at] <= inner[at] and inner[at] + inner[size] <= outer[at] + outer[size]
        for at, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize("size", [PHONE, ON_ITS_SIDE, TELEVISION])
def test_a_chain_leaves_the_rest_of_its_step_in_sight_and_the_map_follows_it(client, visit, size):
    three_full(client)
    phone = Phone(visit, client, width=size[0], height=size[1])
    page, step = phone.page, {"istanbul", "ho-chi-minh-city", "lima"}
    if size == TELEVISION:
        assert all(in_the_maps_frame(page, it) for it in step)
    else:
        assert (
            set(page.locator(".pin").evaluate_all("(all) => all.map((it) => it.dataset.pin)"))
            == step
        )
    for city in ("istanbul", "baghdad", "cairo"):
        client.play("outbreak", city=city, card="istanbul")
        assert read_every_page(phone) == 1
        assert "Lima|" in page.evaluate(IN_SIGHT)
        if size == TELEVISION:
            expect(page.locator(".map-world .map-ring.current")).to_have_attribute(
                "data-ring", city
            )
            assert in_the_maps_frame(page, city)
        elif size == ON_ITS_SIDE:
            expect(page.locator(".pin.centre")).to_have_attribute("data-pin", city)


def test_the_map_tab_goes_on_a_page_at_a_time_and_undo_turns_one_back(client, visit):
    three_full(client)
    phone = Phone(visit, client, width=PHONE[0], height=PHONE[1])
    phone.tap(".tab-map")
    before = client.play("outbreak", city="istanbul")
    assert read_every_page(phone) > 1
    phone.tap(".control-undo")
    expect(phone.page.locator(".control-draw b")).to_have_text("Next")
    assert phone.tap(".control-epidemic") == before
    expect(phone.toast).to_contain_text("more to read")
    phone.tap(".control-draw")
    assert phone.tap(".control-draw")["narration"]["showing"]["instructions"][0]["kind"] == "turn"


def test_the_check_notices_words_that_are_covered(client, visit):
    three_full(client)
    phone = Phone(visit, client)
    phone.page.locator(".controls").evaluate(
        "(it) => { it.style.cssText = 'position: fixed; inset: 0' }"
    )
    with pytest.raises(AssertionError, match="Lima"):
        read_every_page(phone)


def test_every_looks_ink_has_the_contrast_that_wcag_asks_for(client, visit):
    """Axe cannot judge text that lies over a drawing."""
    client.start()
    page = Phone(visit, client).page
    colours = ("blue", "yellow", "black", "red", "green", "orange", "other")
    kinds = ("card", "epidemic", "outbreak", "step", "turn", "repeated", "won", "ending")
    looks = [f"stage is-{kind} tint-{colour}" for kind in kinds for colour in colours]
    read = """(stage, looks) => looks.map((look) => {
      stage.className = look;
      const style = getComputedStyle(stage), land = getComputedStyle(stage.firstChild).fill;
      return [style.color, style.backgroundColor, land];
    })"""
    for look, (ink, *grounds) in zip(
        looks, page.locator(".stage").evaluate(read, looks), strict=True
    ):
        for ground in grounds:
            dark, light = sorted(map(luminance, (ink, ground)))
            assert (light + 0.05) / (dark + 0.05) >= 4.5, look


def luminance(colour):
    parts = [int(it) / 255 for it in re.findall(r"\d+", colour)[:3]]
    linear = [it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in parts]
    return sum(it * weight for it, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))
