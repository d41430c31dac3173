"""A campaign from a pasted list to its next game, with no file written by hand."""

from collections import Counter

from playwright.sync_api import expect

from tests.live.test_campaigns import STARTING
from tests.support.axe import faults
from tests.support.phone import SETTLED, Phone

PASTED = """Tuesdays
3 London\n3 NYC\n3 Washington DC\nJacksonville x3\nLagso x3\nSao Paulo x3
Cairo x3\nIstanbul x3\nTripoli x3\nNight raid x2"""


def test_season_2_is_pasted_played_changed_and_taken_up_on_another_phone(client, visit):
    phone = Phone(visit, client, width=320, height=568)
    page, sheet = phone.page, phone.sheet
    phone.open("menu", "Boxes", "Legacy Season 2", "Start a deck from this", "Paste a list")
    sheet.get_by_label("A city on each line").fill(PASTED)
    phone.choose("Read it", "Replace the cards")
    expect(sheet).to_contain_text("First answer this.Tuesdays ×1 is not a known city")
    sheet.get_by_label("Tuesdays ×1").select_option(label="Leave it out")
    expect(sheet.locator(".paste-cards li").nth(1)).to_have_text("New York blue×3")
    sheet.get_by_label("Lagso ×3").select_option(label="It is Lagos")
    sheet.get_by_label("Night raid ×2").select_option(label="A special card")
    phone.choose("Replace the cards", "Change Night raid")
    sheet.get_by_label("It counts against the rate").uncheck()
    phone.choose("Done", "Night raid: fewer")
    expect(sheet).to_contain_text("28 infection cards")
    # A sheet closed by mistake loses nothing.
    phone.choose("Close", "Start a deck from this")
    expect(sheet).to_contain_text("These changes are not saved yet.")
    phone.choose("Save")
    expect(page.locator(".deck-editor")).to_have_count(0)
    expect(page.locator("dialog")).to_have_count(1)
    phone.choose("Close")

    phone.open("menu", "New game", "Play Our campaign")
    expect(sheet.get_by_label("Month").locator(":checked")).to_have_text("January, first try")
    phone.more_choices()
    sheet.get_by_role("group", name="Infection deck").get_by_label("real cards").check()
    state = phone.play("Start")
    assert Counter(state["infection"]["groups"][0]) == STARTING | {"night-raid": 1}
    expect(page.locator("dialog")).to_have_count(0)
    for card in STARTING:
        client.play("draw", city=card)
    client.play("draw", city="night-raid")
    expect(phone.stage).to_contain_text("It does not count")
    client.play("draw", city="lagos")
    expect(phone.stage).to_contain_text("Take 1 supply off")
    phone.catch_up()
    assert phone.tap(".control-outbreak")["outbreaks"] == 1
    expect(page.locator(".counters")).to_contain_text("Plague 1/8")

    phone.open("correct", "Change the decks", "A new city")
    sheet.get_by_label("Name", exact=True).fill("bombay")
    expect(sheet.get_by_role("radio", name="black")).to_be_checked()
    phone.choose("Infection cards: more", "from the next game: more")
    assert phone.play("Add it")["infection"]["discard"][-3:] == ["lagos", "mumbai", "mumbai"]
    phone.open("correct", "Change the decks", "Destroy a card", "The discards")
    phone.pick("cairo")
    expect(phone.toast).to_contain_text("Card destroyed: Cairo")
    page.get_by_role("link", name="Decks").click()
    discards = page.get_by_role("group", name="Discards").locator("li")
    newest = ["Mumbai", "Mumbai", "Lagos", "Night raid", "Washington", "Tripoli", "São Paulo"]
    expect(discards).to_contain_text([*newest, "New York", "London", "Lagos"])
    first = client.play("set-outcome", outcome="won")["game"]

    other = Phone(visit, client)
    other.open("menu", "New game")
    expect(other.sheet).to_contain_text("The campaign goes on, with 29 infection cards.")
    state = other.play("Start")
    carried = STARTING | {"night-raid": 1, "cairo": 2, "mumbai": 2}
    assert (Counter(state["infection"]["groups"][0]), len(state["piles"])) == (carried, 6)

    page.get_by_role("link", name="History").click()
    games = page.locator(".history-games", has_text="Our campaign").locator("ul > li")
    expect(games).to_contain_text(["In playFebruary", "January, first try"])
    client.request("DELETE", f"/api/games/{first}")
    expect(games).to_have_count(1)

    other.open("menu", "Boxes", "Our campaign", "Edit the deck")
    other.sheet.get_by_text("Rate, set-up").wait_for()
    other.wait(SETTLED)
    other.sheet.get_by_text("Rate, set-up").click()
    other.sheet.get_by_label("Rate track").fill("2，3 4")
    other.page.clock.resume()
    assert faults(other.page) == []
    other.choose("Save")
    expect(other.toast).to_contain_text("Saved Our campaign")
    assert client.start(box="campaign_1")["settings"]["rate_track"] == [2, 3, 4]


def test_unsaved_changes_join_those_that_the_game_made_meanwhile(client, visit):
    client.start(box="legacy_season_2", position={})
    phone = Phone(visit, client, width=320, height=568)
    phone.open("menu", "Boxes", "Legacy Season 2 #1", "Edit the deck", "Lagos: more")
    for city in ("lagos", "cairo"):
        client.play("remove-card", city=city, group=0, destroy=True)
    phone.choose("Save")
    expect(phone.sheet.get_by_text("The deck changed meanwhile")).to_be_in_viewport()
    phone.choose("Save")
    expect(phone.toast).to_contain_text("Saved")
    assert client.get("/api/boxes/campaign_1").json["copies"] == STARTING | {"cairo": 2}


def test_a_pasted_city_is_linked_or_the_deck_has_no_links(client, visit):
    phone = Phone(visit, client)
    phone.open("menu", "Boxes", "Second edition", "Start a deck from this", "Change Lima")
    phone.sheet.get_by_role("radio", name="red").check()
    phone.choose("Done", "Paste a list")
    phone.sheet.get_by_label("A city on each line").fill("Lima x2\nOslo, blue")
    phone.choose("Read it", "Add to the deck", "Save")
    expect(phone.sheet).to_contain_text("Not linked yet: Oslo.")
    phone.choose("Drop all links")
    expect(phone.toast).to_contain_text("Saved")
    box = client.get("/api/boxes/our-campaign").json
    assert (box["levels"], box["copies"]["lima"], box["cities"]["lima"]["colour"]) == (
        ["decks"],
        3,
        "red",
    )


def test_an_uploaded_table_waits_for_its_answers(client, visit):
    phone = Phone(visit, client, width=320, height=568)
    phone.open("menu", "Boxes")

    def upload(name, text):
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        phone.sheet.locator("input[type=file]").set_input_files(file)

    upload("deck.toml", "name = ")
    expect(phone.sheet).to_contain_text("The box was not saved.")
    upload("March.csv", "City,At start,Now\nLagos,9,8\nCairo,3,two\n,1,1\nInoculated:\nLima,1,1")
    phone.sheet.get_by_label("Column 2").select_option(label="Leave it out")
    phone.sheet.get_by_label("Column 3").select_option(label="The copies")
    phone.sheet.get_by_label("Line 5").select_option(label="Leave them out")
    expect(phone.sheet.locator(".paste-question.open")).to_have_count(2)
    phone.choose("Use these")
    expect(phone.sheet.get_by_text("First answer this.")).to_be_in_viewport()
    phone.sheet.get_by_label("Line 3: “two” is not a number").fill("Cairo; 2")
    phone.sheet.get_by_label("Line 3").press("Enter")
    expect(phone.sheet.locator(".paste-question.open")).to_have_count(1)
    phone.sheet.get_by_role("button", name="Leave it out").last.click()
    expect(phone.sheet.locator(".paste-question.open")).to_have_count(0)
    phone.choose("Use these", "Save")
    expect(phone.toast).to_contain_text("Saved March")
    expect(phone.page.get_by_text("The box was not saved.")).to_have_count(0)
    assert client.get("/api/boxes/campaign_1").json["copies"] == {"lagos": 8, "cairo": 2}


def test_neither_another_deck_nor_a_lost_reply_spoils_unsaved_changes(client, visit):
    client.start(box="legacy_season_2", position={})
    phone = Phone(visit, client)
    phone.open("menu", "Boxes", "Legacy Season 2 #1", "Edit the deck", "Lagos: more", "Close")
    phone.choose("Close", "Second edition", "Start a deck from this", "Lima: more", "Close")
    phone.choose("Close", "Legacy Season 2 #1", "Edit the deck")
    expect(phone.sheet).to_contain_text("28 infection cards")

    def lose_the_reply(route):
        client.ok("/api/decks", route.request.post_data_json)
        route.abort()

    phone.page.route("**/api/decks?*", lose_the_reply, times=1)
    phone.choose("Save")
    expect(phone.sheet).to_contain_text("It may have been saved.")
    phone.choose("Save")
    expect(phone.sheet).to_contain_text("The deck changed meanwhile")
    phone.choose("Save")
    expect(phone.toast).to_contain_text("Saved")
    assert client.get("/api/boxes/campaign_1").json["copies"] == STARTING | {"lagos": 4}


def test_a_campaign_with_no_month_is_asked_and_then_shows_its_year_and_its_odds(client, visit):
    client.start(box="legacy_season_2")
    record = client.get("/api/record").body
    client.request("DELETE", "/api/boxes/campaign_1")
    client.ok("/api/records", record)
    phone = Phone(visit, client, width=320, height=568)
    phone.open("menu", "New game", "Start")
    expect(phone.sheet.get_by_label("Which month?")).to_be_focused()
    phone.sheet.get_by_label("Which month?").select_option(label="March, first try")
    phone.sheet.get_by_label("Event cards").select_option(label="4")
    phone.play("Start")
    expect(phone.page.locator("dialog")).to_have_count(0)
    phone.wait(SETTLED)
    phone.page.get_by_role("link", name="Decks").click()
    # Set-up turns 9 of 27 cards, of which a city has 3.
    expect(phone.page.locator(".deck-copies tbody tr").first).to_have_text("Cairo72%25%3%")
    client.play("set-outcome", outcome="outbreaks")
    phone.page.get_by_role("link", name="History").click()
    march = phone.page.locator(".history-year [aria-current=date]")
    expect(march).to_have_text("Mar")
    expect(march.get_by_role("img")).to_have_accessible_name("lost")
    phone.open("menu", "New game")
    expect(phone.sheet).to_contain_text("March, second try, 6 events")
