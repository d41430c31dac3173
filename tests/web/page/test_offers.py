"""The pickers, while the game moves on behind them."""

from playwright.sync_api import expect

from tests.support.phone import Phone
from tests.support.rulebook import CITIES


def test_corrections_come_after_a_lost_request_and_open_after_a_play(client, visit):
    client.start(position={})
    phone = Phone(visit, client)
    phone.page.route("**/api/corrections*", lambda route: route.abort(), times=1)
    phone.open("correct")
    phone.until(phone.sheet.get_by_role("button", name="End the game").count)
    client.play("set-outbreaks", outbreaks=2)
    phone.choose("Outbreaks 2")
    expect(phone.sheet.get_by_role("spinbutton")).to_have_value("2")
    phone.page.keyboard.press("Escape")
    phone.choose("End the game")
    client.play("set-outcome", outcome="won")
    expect(phone.sheet).to_contain_text("That no longer applies.")


def test_a_picker_says_which_card_it_now_asks_for(client, visit):
    client.start(infection_deck="real", position={})
    phone = Phone(visit, client)
    phone.touch(".control-draw")
    client.play("draw", city="lima")
    phone.shows_the_moment()
    phone.pick("cairo")
    expect(phone.sheet.locator("h2")).to_have_text("Card 2 of 2 is…")


def test_real_discards_are_shuffled_before_they_become_the_deck(client, visit):
    client.start(infection_deck="real", position={"infection": {"discard": list(CITIES)}})
    phone = Phone(visit, client)
    phone.touch(".control-draw")
    expect(phone.sheet).to_contain_text("First shuffle the real discards")
    assert phone.play("Reshuffle")["infection"]["discard"] == []
    expect(phone.toast).to_have_text("The discards became the deck")
