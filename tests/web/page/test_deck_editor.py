"""A campaign from a pasted list to its next game, with no file written by hand."""

from collections import Counter

from playwright.sync_api import expect

from tests.live.test_campaigns import STARTING
from tests.support.axe import faults
from tests.support.phone import SETTLED, Phone

PASTED = """Our cards
3 London\n3 NYC\n3 Washington DC\nJacksonville x3\nLagso x3\nSao Paulo x3
Cairo x3\nIstanbul x3\nTripoli x3\nNight raid x2"""


def test_season_2_is_pasted_played_changed_and_taken_up_on_another_phone(client, visit):
    phone = Phone(visit, client, width=320, height=568)
    page, sheet = phone.page, phone.sheet
    phone.open("menu", "Boxes", "Legacy Season 2", "Start a deck from this", "Paste a list")
    sheet.get_by_label("A city on each line").fill(PASTED)
    phone.choose("Read it", "Replace the cards")
    expect(sheet).to_contain_text(
        "Line 1 was skipped: “Our cards”.First say what each unknown name"
    )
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
    sheet.get_by_label("Note").fill("January")
    phone.more_choices()
    sheet.get_by_label("Event cards").select_option(label="4")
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
    games = page.locator(".history-games", has_text="Our campaign").locator("li")
    expect(games).to_contain_text(["In play", "January"])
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
