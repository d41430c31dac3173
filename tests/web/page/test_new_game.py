"""New game and Settings."""

import pytest
from playwright.sync_api import expect

from tests.support.axe import faults
from tests.support.phone import SETTLED, Phone

# Nine at set-up, and two in the first turn.
DISCARDS = [
    "lima", "paris", "cairo", "tokyo", "essen", "delhi", "miami", "osaka", "milan",
    "london", "madrid",
]  # fmt: skip


def new_game(visit, client):
    phone = Phone(visit, client, width=375, height=667)
    phone.open("menu", "New game")
    return phone


def lines(phone):
    return phone.sheet.locator(".next-game li")


def radio(phone, group, name):
    return phone.sheet.get_by_role("group", name=group).get_by_role("radio", name=name)


def tap_twice(phone, target):
    phone.wait(SETTLED)
    target.dblclick(delay=30)


def test_a_first_game_is_one_press_however_often_it_is_tapped(client, visit):
    phone = new_game(visit, client)
    expect(lines(phone)).to_have_text(["4 players, Introductory"])
    expect(phone.sheet.get_by_role("radio")).to_have_count(0)
    tap_twice(phone, phone.sheet.get_by_role("button", name="Start"))
    expect(phone.page.locator("dialog")).to_have_count(0)
    settings = client.state["settings"]
    assert (settings["epidemics"], settings["tracking"]) == (4, "cubes")
    assert sorted(settings["shields"]) == ["medic", "quarantine-specialist"]
    assert len(client.get("/api/games").json["games"]) == 1


def test_the_next_game_names_what_the_last_began_with_until_that_is_changed(client, visit):
    client.start(infection_deck="real", players=[{"name": "Ada"}, {"name": "Bo"}], assistance="off")
    phone = new_game(visit, client)
    expect(lines(phone)).to_have_text(
        ["2 players, Standard", "Real infection cards", "Odds: counters only", "Ada, Bo"]
    )
    tap_twice(phone, phone.sheet.get_by_role("button", name="Change"))
    expect(lines(phone)).to_have_count(0)
    expect(phone.sheet.locator("legend:visible")).to_have_text(
        ["Players", "Difficulty", "Epidemic cards"]
    )
    more = phone.sheet.locator("summary").first
    expect(more).to_contain_text("Real infection cards")
    phone.check("Heroic")
    expect(phone.sheet.get_by_role("group", name="Difficulty")).to_contain_text("6 epidemics")
    phone.more_choices()
    phone.sheet.get_by_label("Deal", exact=True).fill("bread")
    radio(phone, "Infection deck", "dealt").check()
    expect(more).to_have_text("More Second edition")
    expect(phone.sheet.get_by_label("Deal", exact=True)).to_have_value("bread")
    state = phone.play("Start")
    chosen = [state["settings"][it] for it in ("epidemics", "infection_deck", "assistance")]
    assert chosen == [6, "dealt", "off"]
    assert [it["name"] for it in state["players"]] == ["Ada", "Bo"]


def test_real_cards_taken_up_in_mid_game_are_not_carried_over(client, visit):
    client.start(position={})
    client.play("use-real-deck")
    phone = new_game(visit, client)
    expect(lines(phone)).to_have_text(["4 players, Standard"])
    assert phone.play("Start")["settings"]["infection_deck"] == "dealt"


def test_the_referee_has_its_own_choices_and_goes_off_again(client, visit):
    phone = new_game(visit, client)
    phone.referee()
    radio(phone, "Player deck", "dealt").check()
    expect(phone.sheet.get_by_role("group", name="Epidemic cards")).to_have_count(0)
    radio(phone, "Hands", "private").check()
    phone.sheet.get_by_label("Name of Player 2").fill("Bo")
    phone.sheet.get_by_label("Who starts").select_option(label="Bo")
    state = phone.play("Start")
    chosen = [state["settings"][it] for it in ("tracking", "player_deck", "hands")]
    assert (chosen, state["active"]) == (["full", "dealt", "private"], 1)

    phone.open("menu", "New game")
    expect(lines(phone)).to_contain_text(["With the referee", "Dealt player cards", "Private"])
    phone.unfold("The referee")
    phone.sheet.get_by_label("With the referee").uncheck()
    settings = phone.play("Start")["settings"]
    assert (settings["tracking"], settings["player_deck"]) == ("cubes", "real")


def test_an_example_box_is_listed_only_as_the_next_games(client, visit):
    client.start(box="nine-cities")
    phone = new_game(visit, client)
    phone.more_choices()
    boxes, referee = (
        phone.sheet.get_by_label("Box", exact=True),
        phone.sheet.locator("summary").last,
    )
    expect(boxes).to_have_value("Example: nine cities")
    expect(boxes.locator("option", has_text="Example")).to_have_count(1)
    expect(referee).to_be_hidden()
    phone.choose("Manage")
    expect(phone.sheet.locator(".menu-row", has_text="Example")).to_contain_text(["nine cities"])
    phone.choose("Close")
    boxes.select_option(label="First edition")
    expect(referee).to_have_text("The referee off")
    assert phone.play("Start")["settings"]["tracking"] == "cubes"

    phone.open("menu", "Boxes")
    expect(phone.sheet).to_contain_text("First edition")
    expect(phone.sheet).not_to_contain_text("Example")


def test_the_form_opens_at_once_if_the_next_games_box_has_gone(client, visit):
    box = client.ok("/api/boxes", b'name = "Ours"\nextends = "first-edition"')["id"]
    client.start(box=box)
    client.request("DELETE", f"/api/boxes/{box}")
    phone = new_game(visit, client)
    expect(phone.sheet.locator("summary").first).to_have_text("More Second edition")
    expect(lines(phone)).to_have_count(0)


@pytest.mark.parametrize("deck", ["dealt", "real"])
def test_a_game_under_way_is_dealt_only_with_its_discards(client, visit, deck):
    phone = new_game(visit, client)
    phone.more_choices()
    phone.sheet.get_by_label("Enter a game under way").check()
    phone.choose("Next: the board")
    # 48 cities, 5 events and 4 epidemics, less four hands of 2 and one turn's cards.
    phone.sheet.get_by_role("spinbutton", name="Player cards left").fill("47")
    tap_twice(phone, phone.sheet.get_by_role("button", name="Start from here"))
    expect(phone.sheet).to_contain_text("By turn 2, more infection cards have been turned")
    expect(phone.sheet.locator(".button")).to_have_text(["Cancel", "Continue with real cards"])
    expect(phone.page.locator("dialog")).to_have_count(3)
    if deck == "dealt":
        phone.choose("Cancel", "Infection discards")
        phone.wait(SETTLED)
        for city in DISCARDS:
            phone.sheet.locator(f"[data-city={city}]").click()
        phone.choose("Done", "Start from here")
    else:
        phone.choose("Continue with real cards")
    expect(phone.page.locator("dialog")).to_have_count(0)
    assert (client.state["settings"]["infection_deck"], client.state["turn"]) == (deck, 2)


def test_a_setting_holds_at_once_while_the_table_plays_on(client, visit):
    client.start(position={})
    phone = Phone(visit, client, width=375, height=667)
    phone.open("menu", "Settings")
    expect(phone.sheet.locator("legend")).to_have_text(
        ["Pace", "Hints", "Voice", "Odds", "Language", "This screen"]
    )
    client.play("draw")
    phone.catch_up()
    for group, name in (("Pace", "By step"), ("Hints", "off"), ("Odds", "all odds")):
        phone.wait(SETTLED)
        with phone.page.expect_response(lambda response: response.request.method == "POST"):
            radio(phone, group, name).check()
    state = phone.catch_up()
    assert (state["habits"]["pace"], state["habits"]["hints"]) == ("step", False)
    assert state["settings"]["assistance"] == "all"
    client.play("set-assistance", assistance="off")
    expect(radio(phone, "Odds", "counters only")).to_be_checked()
    phone.page.clock.resume()
    assert faults(phone.page) == []
