"""A game played from the phone alone, from the first form to the ending."""

import random

from playwright.sync_api import expect

from tests.support.phone import Phone


def start(phone, group, choice):
    phone.page.get_by_role("button", name="New game").click()
    phone.more_choices()
    phone.sheet.get_by_role("group", name=group).get_by_role("radio", name=choice).check()
    state = phone.play("Start")
    expect(phone.stage).to_contain_text("Deal 2 player cards each")
    return state


def test_a_real_deck_game_is_won(client, visit):
    phone = Phone(visit, client)
    state = start(phone, "Infection deck", "real cards")
    shuffle = random.Random(4).shuffle
    deck, discards = sorted(client.get("/api/box").json["cities"]), []
    shuffle(deck)

    def turn_card(button, card):
        phone.wait()
        phone.touch(button)
        phone.pick(card)
        discards.append(card)
        assert phone.catch_up()["infection"]["discard"] == discards

    for _ in range(9):
        turn_card(".control-draw", deck.pop(0))
    for turn, colour in enumerate(["blue", "yellow", "black"]):
        phone.tap(".control-draw")
        phone.open("cure")
        phone.play(f"Cure {colour}")
        if turn == 2:
            turn_card(".control-epidemic", deck.pop())
            shuffle(discards)
            deck, discards[:] = discards + deck, []
        for _ in range(2):
            turn_card(".control-draw", deck.pop(0))
    phone.open("cure")
    state = phone.play("Cure red")
    assert (state["outcome"], state["turn"], state["epidemics"]) == ("won", 4, 1)
    expect(phone.page.locator(".stage.is-won")).to_be_visible()
