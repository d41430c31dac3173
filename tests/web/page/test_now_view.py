import re

import pytest
from playwright.sync_api import expect

from tests.support.phone import SETTLED, Phone

DRAW = ".control-draw"


@pytest.fixture
def phone_at(client, visit):
    def open_at(*top, full=(), **choices):
        cubes = {city: {"black": 3} for city in full}
        position = {"infection": {"groups": [[city] for city in top]}, "cubes": cubes}
        client.start(players=[{"name": "Ada"}, {"name": "Bo"}], position=position, **choices)
        return Phone(visit, client)

    return open_at


def test_one_tap_too_many_does_not_start_the_next_turn(phone_at):
    phone = phone_at("lima", "paris", "osaka", "essen")
    phone.tap(DRAW)
    last = phone.tap(DRAW)
    expect(phone.title).to_have_text("Paris")
    expect(phone.page.locator("h1")).to_have_text("Turn 1")
    assert phone.tap(DRAW)["revision"] == last["revision"]
    expect(phone.title).to_have_text("Bo")
    expect(phone.page.locator("h1")).to_have_text("Turn 2 Bo")
    expect(phone.page.locator(".stage-cards .chip")).to_have_text(["Lima", "Paris"])

    phone.tap(DRAW)
    last = phone.tap(DRAW)
    expect(phone.title).to_have_text("Essen")
    phone.client.live.go_on("panel")
    expect(phone.title).to_have_text("Ada")
    phone.wait(SETTLED)
    phone.touch(DRAW)
    expect(phone.toast).to_contain_text("had just moved on")
    assert phone.catch_up()["revision"] == last["revision"]
    phone.page.get_by_role("button", name="Show the last card again").click()
    expect(phone.page.locator(".stage-before")).to_contain_text("Add 1 blue")


def test_a_rhythm_of_taps_answers_nothing(phone_at):
    phone = phone_at("lima", "cairo", full=["cairo"])
    place = phone.page.locator(DRAW).bounding_box()
    phone.tap(DRAW)
    asked = phone.tap(DRAW)
    assert phone.page.locator(DRAW).bounding_box() == place
    phone.touch(".answer.no")
    assert phone.tap(DRAW) == asked
    assert phone.tap(".answer.yes")["outbreaks"] == 1
    expect(phone.title).to_have_text("Outbreak 1 in Cairo")
    expect(phone.page.locator(".stage-steps li")).to_have_count(5)


def test_a_no_brings_the_next_card_as_one_undo_step(phone_at):
    phone = phone_at("cairo", "lima", full=["cairo"])
    phone.tap(DRAW)
    state = phone.tap(".answer.no")
    assert state["step"] == ["cairo", "lima"]
    expect(phone.stage).to_contain_text("Cairo: no outbreak")
    expect(phone.page.locator(".control-undo")).to_contain_text("Lima")
    assert phone.tap(".control-undo")["prompt"]["city"] == "cairo"
    expect(phone.stage).to_contain_text("Lima -1 yellow")
    assert phone.tap(".control-redo")["step"] == ["cairo", "lima"]


def test_cubes_do_not_read_as_new_after_a_cure_or_an_undo(phone_at):
    phone = phone_at("lima", "paris")
    fresh, old = phone.page.locator(".stage-steps"), phone.page.locator(".stage-before")
    phone.tap(DRAW)
    expect(fresh).to_have_text("Add 1 yellow")
    phone.tap(DRAW)
    phone.tap(".control-undo")
    expect(old).to_contain_text("Add 1 yellow")
    expect(fresh).to_have_text(["Paris -1 blue"])
    phone.tap(DRAW)
    phone.open("cure")
    assert phone.play("Eradicate too: yellow")["cures"]["yellow"] == "eradicated"
    expect(old).to_contain_text("Add 1 blue")
    expect(fresh).to_have_count(0)


def test_a_quiet_night_stands_between_two_turns_too(phone_at):
    phone = phone_at()
    phone.open("event")
    phone.play("One Quiet Night")
    expect(phone.stage).to_contain_text("Quiet night is next")
    quiet = phone.tap(DRAW)
    expect(phone.stage).to_contain_text("Nothing is infected")
    assert phone.tap(DRAW)["revision"] == quiet["revision"]
    expect(phone.title).to_have_text("Bo")


def test_an_unasked_outbreak_and_resilient_population(phone_at):
    phone = phone_at("lima", "paris")
    phone.tap(DRAW)
    phone.open("outbreak")
    assert phone.play("Lima")["card"]["outbreaks"] == ["lima"]
    phone.open("event", "Resilient Population")
    phone.pick("lima")
    expect(phone.page.locator(".control-undo")).to_contain_text("Resilient")
    assert phone.catch_up()["infection"]["removed"] == ["lima"]


def test_forecast_by_buttons_and_by_dragging_outlasts_another_change(client, phone_at):
    phone = phone_at("lima", "paris", "osaka", "essen", "cairo", "delhi")
    phone.open("event", "Forecast", "Draw Paris sooner")
    client.play("set-outbreaks", outbreaks=1)
    phone.catch_up()
    handles = phone.page.locator(".forecast-handle")
    handles.nth(5).drag_to(handles.nth(0))
    phone.play("Put them back")
    expect(phone.sheet.get_by_role("alert")).to_contain_text("The game moved on")
    groups = phone.play("Put them back")["infection"]["groups"]
    assert groups[:6] == [["delhi"], ["paris"], ["lima"], ["osaka"], ["essen"], ["cairo"]]


def test_real_cards_are_found_in_any_language_and_can_be_forced(phone_at):
    phone = phone_at("lima", infection_deck="real")
    phone.touch(DRAW)
    search = phone.sheet.get_by_role("searchbox")
    for typed, name in [("SAO p", "São Paulo"), ("londr", "London"), ("伦敦", "London")]:
        search.fill(typed)
        expect(phone.sheet.locator(".city-button")).to_have_text([name])
    phone.wait()
    search.press("Enter")
    assert phone.play("Accept anyway")["step"] == ["london"]

    order = ["osaka", "lima", "paris", "essen", "cairo", "delhi"]
    phone.open("event", "Forecast")
    phone.pick(*order)
    assert phone.play("Put them back")["infection"]["groups"][:6] == [[city] for city in order]


def test_corrections(phone_at):
    phone = phone_at(full=["cairo"])
    for labels, number, found in [
        (["Outbreaks"], 3, lambda it: it["outbreaks"]),
        (["Player cards left"], 40, lambda it: it["player_deck"]["left"]),
        (["Epidemics"], 1, lambda it: it["epidemics"]),
        (["Cubes in the supply", "black"], 22, lambda it: it["supply"]["black"]),
    ]:
        phone.open("correct", *labels)
        phone.sheet.get_by_role("spinbutton").fill(str(number))
        assert found(phone.play("Save")) == number
    phone.open("correct", "Cures", "blue")
    assert phone.play(re.compile("^cured"))["cures"]["blue"] == "cured"
    for labels, field, value in [
        (["Whose turn", "Bo"], "active", 1),
        (["We missed a turn", "Yes"], "active", 0),
        (["Quiet night"], "quiet_night", True),
        (["End the game", "We won"], "outcome", "won"),
        (["Play on"], "outcome", None),
    ]:
        phone.open("correct", *labels[:-1])
        assert phone.play(labels[-1])[field] == value


def test_assistance_governs_the_chances_shown(phone_at):
    phone = phone_at("cairo", full=["cairo"], assistance="off")
    gauges = phone.page.locator(".gauges")
    assert "%" not in gauges.inner_text()
    phone.open("menu", "Assistance")
    phone.check("Everything")
    phone.play("Save")
    # Two of the ten cards in the first pile.
    expect(gauges).to_contain_text("20%")
    expect(gauges).to_contain_text("Outbreak 100%")


def test_entering_a_game_under_way(client, visit):
    phone = Phone(visit, client)
    phone.page.get_by_role("button", name="under way").click()
    phone.choose("Next")
    phone.sheet.get_by_role("spinbutton", name="Player cards left").fill("38")
    phone.choose("Epidemics so far: more", "Cubes on the board", "Paris", "Paris", "Done")
    for pile, city in [("discards", "lima"), ("on top", "paris"), ("under those", "essen")]:
        phone.choose(pile)
        phone.pick(city)
        phone.choose("Done")
    state = phone.play("Start from here")
    assert (state["cubes"], state["epidemics"]) == ({"paris": {"blue": 2}}, 1)
    assert state["infection"]["groups"][:2] == [["paris"], ["essen"]]
    assert (state["infection"]["discard"], state["player_deck"]["left"]) == (["lima"], 38)


def test_the_longest_city_name_keeps_to_one_line_on_the_narrowest_phone(client, visit):
    client.start(infection_deck="real")
    client.play("draw", city="lima")
    phone = Phone(visit, client, width=320, height=568)
    one_line = phone.title.bounding_box()["height"]
    for city in ("johannesburg", "washington", "ho-chi-minh-city"):
        client.play("draw", city=city)
        phone.catch_up()
        assert phone.title.bounding_box()["height"] <= one_line
