"""Two phones and the panel at one pace; double taps; sheets that the game outruns."""

import random

import pytest
from playwright.sync_api import expect

from tests.support.phone import Phone
from tests.support.repeats import some_of
from tests.support.screen_kinds import kind_of

CARDS = {
    "infection": {"groups": [["cairo"], ["lima"], ["paris"]], "discard": ["essen"]},
    "cubes": {"tokyo": {"red": 1}, "milan": {"blue": 1}},
}
# The first thing that a phone names: a city, a player, or what stands in their place.
FIRST_NAMED = "document.querySelector('.stage-text :is(h2, h3)').innerText"


def test_two_phones_and_the_panel_show_the_same_moment_after_every_step(client, visit):
    state, dice = client.start(seed=5, players=[{"name": "Ana"}, {"name": "Ben"}]), random.Random(5)
    phones, went_on = [Phone(visit, client), Phone(visit, client)], set()
    while state["turn"] < 5 or len(went_on) < 3:
        keys, by = state["narration"]["keys"], dice.choice([*phones, "panel"])
        resting = state["prompt"]["type"] == "turn" and keys["draw"]["does"] != "go-on"
        key = "epidemic" if resting and state["epidemic_chance"] > 0.3 else "draw"
        key = "undo" if state["can_undo"] and dice.random() < 0.12 else key
        key = "outbreak" if keys["outbreak"]["does"] == "play" and dice.random() < 0.1 else key
        if keys["draw"]["does"] == "go-on" and key == "draw":
            went_on.add(by)
        if by == "panel":
            client.press(key)
        else:
            by.tap(f".control-{key}")
        state = [phone.catch_up() for phone in phones][-1]
        assert phones[0].stage.inner_text() == phones[1].stage.inner_text()
        assert_the_panel_shows(client, phones[0])


def assert_the_panel_shows(client, phone):
    client.panel.step()
    words = " ".join(client.get("/api/panel/screen").json["lines"])
    named = phone.page.evaluate(FIRST_NAMED).strip()
    if kind_of(client.panel._controller, client.panel.screen) == "undo":
        assert named.startswith("Taken back")
    else:
        assert named.rpartition(" in ")[2] in words


@pytest.fixture
def phone(client, visit):
    client.start(position=CARDS, seed=1)
    return Phone(visit, client)


def test_the_map_stops_showing_cubes_to_place_once_anyone_goes_on(client, visit):
    client.start(position=CARDS)
    client.play("draw"), client.play("draw")
    page = visit(width=1024)
    to_place = page.locator('[aria-label^="Lima"][aria-label*="add 1"]')
    expect(to_place).to_have_count(1)
    client.press("draw")
    expect(to_place).to_have_count(0)


def tap_twice(phone, target, gap):
    """Returns the number of plays made."""
    target.wait_for()
    phone.wait()
    box, revision = target.bounding_box(), phone.client.state["revision"]
    for pause in (gap, 0):
        phone.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        phone.page.wait_for_selector("body:not([data-sending])", state="attached")
        phone.wait(pause)
    return phone.client.state["revision"] - revision


@pytest.mark.parametrize("gap", [120, 300])
def test_a_double_tap_is_one_tap(client, phone, gap):
    def twice(selector):
        return tap_twice(phone, phone.page.locator(selector), gap)

    for opener, title in [(".control-more", "More"), (".more-cure", "Cures")]:
        assert twice(opener) == 0
        expect(phone.page.locator("dialog[open] h2")).to_have_text([title])
    phone.page.keyboard.press("Escape")
    assert [twice(f".control-{it}") for it in ("draw", "draw", "undo", "undo")] == [1] * 4
    assert twice(".control-epidemic") == 1
    phone.open("event", "Resilient Population")
    assert twice('[data-city="essen"]') == 1
    assert client.state["infection"]["removed"] == ["essen"]


def test_quick_play_counts_every_tap(client, visit):
    client.start(seed=1)
    phone = Phone(visit, client)
    for _ in range(9):
        phone.touch(".control-draw")
        phone.catch_up()
        phone.wait(420)
    assert len(client.state["step"]) == 9


def test_done_tapped_twice_starts_no_half_entered_game(client, visit):
    phone = Phone(visit, client)
    phone.page.get_by_role("button", name="under way").click()
    phone.choose("Next", "discards")
    phone.pick("lima")
    client.start()
    phone.catch_up()
    assert tap_twice(phone, phone.sheet.get_by_role("button", name="Done"), 200) == 0
    expect(phone.sheet.get_by_role("button", name="Start from here")).to_be_visible()
    expect(phone.page.locator(".sheet-moved")).to_have_count(0)


def test_a_count_left_open_says_so_keeps_its_number_and_can_then_be_sent(client, phone):
    phone.open("correct", "Player cards left")
    phone.sheet.get_by_role("spinbutton").fill("44")
    moved_on = client.play("draw")
    phone.catch_up()
    assert tap_twice(phone, phone.sheet.get_by_role("button", name="Save"), 200) == 0
    expect(phone.sheet.get_by_role("alert")).to_contain_text("Last: Cairo, card 1 of 2")
    expect(phone.sheet).to_contain_text("now has 48")
    assert client.state == moved_on
    assert phone.play("Save")["player_deck"]["left"] == 44


def test_what_was_not_touched_follows_the_game(client, phone):
    phone.open("correct", "Player cards left")
    client.play("draw")
    phone.catch_up()
    phone.play("Save")
    expect(phone.sheet.get_by_role("spinbutton")).to_have_value("48")
    phone.page.keyboard.press("Escape")
    phone.choose("Cures")
    client.play("cure", colour="red")
    phone.catch_up()
    expect(phone.sheet.locator("small")).to_have_text(["not cured"] * 3 + ["cured"])


def test_a_picker_closes_if_its_card_is_no_longer_wanted(client, visit):
    client.start(infection_deck="real", position={})
    phone = Phone(visit, client)
    phone.touch(".control-draw")
    ended = client.play("set-outcome", outcome="won")
    phone.shows_the_moment()
    phone.pick("lima")
    expect(phone.toast).to_contain_text("The game moved on")
    expect(phone.page.locator("dialog")).to_have_count(0)
    assert client.state == ended


def test_a_new_list_is_in_sight_on_a_small_phone_after_several_undos(client, visit):
    client.start(position=CARDS)
    phone = Phone(visit, client, width=320, height=568)
    for command in ("draw", "outbreak", "draw", "outbreak", "undo", "undo", "undo"):
        client.play(command)
    phone.catch_up()
    phone.wait()
    expect(phone.page.locator(".is-undo .stage-steps li").last).to_be_in_viewport(ratio=1)


@some_of(
    ("opened", "sent"),
    [
        (("correct", "End the game"), "We won"),
        (("correct", "Whose turn"), "Player 3"),
        (("correct", "We missed a turn"), "Yes"),
        (("cure",), "Cure red"),
        (("event",), "One Quiet Night"),
        (("menu", "New game"), "Start"),
    ],
    keep=[0, 3, 5],
)
def test_no_sheet_plays_on_a_game_that_began_after_it_opened(client, phone, opened, sent):
    phone.open(*opened)
    phone.sheet.get_by_role("button", name=sent).first.wait_for()
    another = client.start(position=CARDS)
    phone.shows_the_moment()
    phone.choose(sent)
    expect(phone.sheet.get_by_role("alert")).to_contain_text("Another game is in play")
    assert client.state == another
    assert phone.play(sent)["revision"] == another["revision"] + 1


def test_a_late_epidemic_is_asked_about_and_rewound(client, phone):
    phone.tap(".control-draw")
    last = phone.tap(".control-draw")
    assert phone.tap(".control-epidemic") == last
    phone.play("It was the last player's")
    expect(phone.page.locator(".is-undo li")).to_contain_text(["Cairo -1 black", "Lima -1 yellow"])
    state = phone.tap(".control-draw")
    assert (state["epidemics"], state["active"], state["player_deck"]["drawn"]) == (1, 0, 2)


def test_an_overdue_epidemic_may_have_been_drawn_earlier(client, visit):
    client.start(position={"player_deck": {"drawn": 8}})
    phone = Phone(visit, client)
    phone.tap(".control-draw")
    state = phone.play("We drew it earlier")
    assert (state["epidemics"], state["player_deck"]["drawn"]) == (1, 10)
