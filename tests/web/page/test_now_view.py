import re

import pytest
from playwright.sync_api import expect

from tests.support.phone import SETTLED, Phone

DRAW, EPIDEMIC, UNDO = ".control-draw", ".control-epidemic", ".control-undo"
LATE = "It was the last player's"
# Two players and five epidemics make five piles of 10. The first one's epidemic has come.
CALM = {"active": 0, "epidemics": 1, "player_deck": {"drawn": 2}}
SECOND_PILE = {"active": 0, "epidemics": 1, "player_deck": {"drawn": 10}}


@pytest.fixture
def phone_at(client, visit):
    def open_at(*top, full=(), position=None, pace="card", **choices):
        cubes = {city: {"black": 3} for city in full}
        groups = [it.split() for it in top]
        position = {"infection": {"groups": groups}, "cubes": cubes} | (position or {})
        players = [{"name": "Ada"}, {"name": "Bo"}]
        client.start(players=players, epidemics=5, position=position, **choices)
        client.ok("/api/habits", {"pace": pace})
        return Phone(visit, client)

    return open_at


def test_one_tap_too_many_does_not_start_the_next_turn(phone_at):
    phone = phone_at("lima", "paris", "osaka", "essen")
    phone.tap(DRAW)
    last = phone.tap(DRAW)
    expect(phone.title).to_have_text("Paris")
    expect(phone.page.locator("h1")).to_have_text("Turn 1")
    expect(phone.stage.locator(".stage-heading")).to_contain_text("Last card · Next: Bo")
    assert phone.tap(DRAW)["revision"] == last["revision"]
    expect(phone.title).to_have_text("Bo")
    expect(phone.page.locator("h1")).to_have_text("Turn 2 Bo")
    expect(phone.page.locator(".stage-cards .chip")).to_have_text(["Osaka", "Essen"])

    phone.tap(DRAW)
    last = phone.tap(DRAW)
    expect(phone.title).to_have_text("Essen")
    phone.client.live.go_on("panel")
    expect(phone.title).to_have_text("Ada")
    phone.wait(SETTLED)
    phone.touch(DRAW)
    expect(phone.toast).to_contain_text("had just moved on")
    assert phone.catch_up()["revision"] == last["revision"]


def test_undo_brings_the_last_card_back_on_every_phone_and_then_takes_it_back(
    client, visit, phone_at
):
    first, second = phone_at("lima", "paris"), Phone(visit, client)
    place = first.page.locator(DRAW).bounding_box()
    for _ in range(3):
        turn = first.tap(DRAW)
    assert first.page.locator(DRAW).bounding_box() == place
    assert first.tap(UNDO)["revision"] == turn["revision"]
    for phone in (first, second):
        expect(phone.title).to_have_text("Paris")
        expect(phone.stage.locator(".stage-before")).to_contain_text("Add 1 blue")
    assert second.tap(UNDO)["step"] == ["lima"]
    for phone in (first, second):
        expect(phone.stage.locator(".is-undo")).to_contain_text("Paris -1 blue")
    assert second.redo()["step"] == ["lima", "paris"]


def test_the_turn_names_the_cities_on_top_that_it_will_reach(phone_at):
    phone = phone_at("cairo", "lima paris", "osaka", position=CALM)
    expect(phone.title).to_have_text("Ada")
    expect(phone.stage).to_contain_text("take 2 cards")
    expect(phone.stage.locator(".stage-cards > *")).to_have_text(
        ["On top", "Cairo", "then", "Lima", "Paris"]
    )
    expect(phone.stage.locator(".pin")).to_have_count(3)


@pytest.mark.parametrize(
    ("choices", "keys", "kept"),
    [
        ({}, ["draw", "outbreak"], ["Outbreak in Cairo", "Add 1 black", "Khartoum"]),
        ({"pace": "step"}, ["draw"], ["Cairo +1 black", "Lima +1 yellow", "Next: Bo"]),
        ({"epidemic_cards": "dealt"}, ["draw"], ["Take 2 cards"]),
    ],
)
def test_a_cure_or_an_event_is_confirmed_over_an_instruction(phone_at, choices, keys, kept):
    phone = phone_at("cairo", "lima", full=["cairo"], position=CALM, **choices)
    phone.page.set_viewport_size({"width": 375, "height": 667})
    for key in keys:
        phone.tap(f".control-{key}")
    done = phone.stage.locator(".stage-notice")
    for tool, label, named in [
        ("cure", "Cure black", "Cured black"),
        ("event", "One Quiet Night", "One Quiet Night"),
    ]:
        phone.open(tool)
        phone.play(label)
        phone.wait()
        expect(done).to_contain_text(named)
        expect(done).to_be_in_viewport(ratio=1)
        for words in kept:
            expect(phone.stage).to_contain_text(words)


def test_an_epidemic_says_whose_it_is_and_can_be_handed_to_the_last_player(phone_at):
    def game(state):
        facts = ("turn", "active", "phase", "epidemics", "cubes", "infection", "player_deck")
        return {name: state[name] for name in facts}

    phone = phone_at("lima", "paris", position=SECOND_PILE)
    heading = phone.stage.locator(".stage-heading")
    for _ in range(3):
        phone.tap(DRAW)
    as_bos = phone.tap(EPIDEMIC)
    expect(heading).to_contain_text("Epidemic 2 of 5 · Bo")
    expect(phone.stage).to_contain_text("Rate marker up, to space 3")
    phone.tap(EPIDEMIC)
    state = phone.play(LATE)
    assert (state["active"], state["epidemics"], state["infection"]["discard"]) == (0, 1, [])
    assert game(phone.tap(UNDO)) == game(as_bos)
    expect(phone.stage).to_contain_text("Epidemic 2 of 5 · Bo")

    phone.open("correct")
    phone.play(LATE)
    expect(phone.stage.locator(".is-undo")).to_contain_text("Lima -1 yellow")
    state = phone.tap(DRAW)
    assert (state["active"], state["epidemics"], state["player_deck"]["drawn"]) == (0, 2, 12)
    expect(heading).to_contain_text("Epidemic 2 of 5 · Ada")
    expect(phone.stage).to_contain_text("Rate marker up, to space 3")


def test_by_step_a_tap_is_a_turn_and_epidemic_asks_whose(phone_at):
    phone = phone_at("lima", "paris", "osaka", "essen", pace="step")
    for rows, name in [
        (["Lima +1 yellow", "Paris +1 blue"], "Bo"),
        (["Osaka +1 red", "Essen +1 blue"], "Ada"),
    ]:
        before = phone.tap(DRAW)
        expect(phone.stage.locator(".stage-row")).to_have_text(rows)
        expect(phone.stage).to_contain_text(f"Next: {name}")
    assert phone.tap(EPIDEMIC) == before
    expect(phone.sheet.locator("h2, strong")).to_have_text(["Whose epidemic?", "Ada drew it", LATE])
    state = phone.play("Ada drew it")
    assert (state["turn"], state["active"], state["epidemics"]) == (3, 0, 1)
    expect(phone.stage).to_contain_text("Epidemic 1 of 5 · Ada")
    expect(phone.stage).to_contain_text("Rate marker up, to space 2")


def test_cubes_do_not_read_as_new_after_a_cure_or_an_undo(phone_at):
    phone = phone_at("lima", "paris")
    fresh, old = (
        phone.page.locator(".stage-part > .stage-steps"),
        phone.page.locator(".stage-before"),
    )
    phone.tap(DRAW)
    expect(fresh).to_have_text("Add 1 yellow")
    phone.tap(DRAW)
    phone.tap(UNDO)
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


def test_an_outbreak_in_a_city_thought_empty_and_resilient_population(phone_at):
    phone = phone_at("lima", "paris")
    phone.tap(DRAW)
    assert phone.tap(".control-outbreak")["card"]["outbreaks"] == ["lima"]
    phone.open("event", "Resilient Population")
    phone.pick("lima")
    expect(phone.page.locator(UNDO)).to_contain_text("Resilient")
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
        (["Quiet night"], "in_force", ["one-quiet-night"]),
        (["End the game", "We won"], "outcome", "won"),
        (["Play on"], "outcome", None),
        (["End the game", "we ran out of cubes"], "outcome", "cubes"),
    ]:
        phone.open("correct", *labels[:-1])
        assert phone.play(labels[-1])[field] == value
    expect(phone.stage).to_contain_text("Lost: the cubes ran out")


def test_assistance_governs_the_chances_shown(phone_at):
    phone = phone_at("cairo", full=["cairo"], assistance="off")
    gauges = phone.page.locator(".view-now")
    assert "%" not in gauges.inner_text()
    phone.open("menu", "Settings")
    phone.check("all odds")
    # Two of the ten cards in the first pile.
    expect(gauges).to_contain_text("20%")
    expect(gauges).to_contain_text("Outbreak 100%")


def test_entering_a_game_under_way(client, visit):
    phone = Phone(visit, client)
    phone.page.get_by_role("button", name="under way").click()
    phone.choose("Next")
    # Four players and four epidemics make a deck of 49. One turn has been played.
    phone.sheet.get_by_role("spinbutton", name="Player cards left").fill("47")
    phone.choose("Epidemics so far: more", "Cubes on the board", "Paris", "Paris", "Done")
    discards = ["lima", "cairo"]
    on_top = ["paris", "delhi", "lagos", "miami", "milan", "osaka", "seoul"]
    for pile, cities in [("discards", discards), ("on top", on_top), ("under those", ["essen"])]:
        phone.choose(pile)
        phone.pick(*cities)
        phone.choose("Done")
    with phone.page.expect_response("**/api/games*"):
        phone.choose("Start from here")
    state = phone.catch_up()
    assert (state["cubes"], state["epidemics"]) == ({"paris": {"blue": 2}}, 1)
    assert state["infection"]["groups"][:2] == [sorted(on_top), ["essen"]]
    assert (state["infection"]["discard"], state["player_deck"]["left"]) == (discards, 47)


def test_the_longest_city_name_keeps_to_one_line_on_the_narrowest_phone(client, visit):
    client.start(infection_deck="real")
    client.play("draw", city="lima")
    phone = Phone(visit, client, width=320, height=568)
    one_line = phone.title.bounding_box()["height"]
    for city in ("johannesburg", "washington", "ho-chi-minh-city"):
        client.play("draw", city=city)
        phone.catch_up()
        assert phone.title.bounding_box()["height"] <= one_line


def test_a_tap_explains_a_figure(phone_at):
    phone = phone_at()
    phone.tap(".counter[data-key=Epidemic]")
    # Two of the ten cards in the first pile.
    expect(phone.sheet).to_contain_text("bring an epidemic is 20%.Epidemics so far: 0 of 5.")


def test_rules_that_cannot_be_fetched_do_not_speak_of_a_tap(phone_at):
    phone = phone_at()
    phone.page.route("**/*", lambda route: route.abort())
    phone.open("menu", "Rules")
    expect(phone.toast).to_have_text("The companion is not answering.")


def test_a_fixed_code_cannot_be_changed(phone_at):
    phone = phone_at()
    phone.open("menu", "Invite a player")
    expect(phone.sheet.locator(".table-code")).to_be_visible()
    expect(phone.sheet).not_to_contain_text("Change the code")
