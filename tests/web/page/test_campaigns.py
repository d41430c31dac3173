"""Other boxes, `decks` tracking, deck changes and the shelf of boxes."""

import tomllib

from playwright.sync_api import expect

from companion.odds import this_turn
from companion.odds.budget import Budget, TooLarge
from tests.support.axe import faults
from tests.support.phone import Phone

ISLES = """name = "Ísles <b>"
setup_draw = [1]
players = [5]
epidemics = [1, 2, 3, 4, 5, 6, 7, 8, 9]
last_cure_wins = false
[cubes]
green = 9
violet = 9
[hands]
5 = 2
[cities]
Skye = { colour = "green", copies = 2 }
Mull = { colour = "violet" }
[cards."Storm"]
copies = 1
"""


def check(phone, name):
    # Axe waits on timers, so the clock runs from here on.
    phone.page.clock.resume()
    assert faults(phone.page) == [], name


def name_card(phone, card):
    with phone.page.expect_response(lambda response: response.request.method == "POST"):
        phone.pick(card)
    return phone.catch_up()


def upload(phone, content):
    with phone.page.expect_file_chooser() as chooser:
        phone.choose("Upload a file")
    chooser.value.set_files({"name": "my box.toml", "mimeType": "text/plain", "buffer": content})


def change(phone, what):
    phone.open("correct", "Change the decks", what)


def test_a_real_deck_with_three_copies_of_nine_cities(client, visit):
    client.start(box="nine-cities", assistance="all")
    phone = Phone(visit, client, width=320, height=568)
    page = phone.page
    phone.open("menu", "New game")
    phone.more_choices()
    phone.sheet.get_by_role("group", name="Infection deck").get_by_label("real cards").check()
    phone.sheet.get_by_label("Enter a game under way").check()
    phone.choose("Next: the board")
    phone.sheet.get_by_label("Player cards left", exact=True).fill("41")
    expect(phone.sheet).not_to_contain_text("Cubes on the board")
    phone.choose("Infection discards")
    phone.pick("oslo", "oslo", "baku", "baku", "baku", "baku", "doha")
    check(phone, "copies")
    phone.choose("Done: 3 cards")
    expect(phone.sheet).to_contain_text("3 cards")
    # Those are too few, but real cards can be turned all the same.
    phone.choose("Start from here")
    state = phone.play("Accept anyway")
    assert state["infection"]["discard"] == ["oslo", "oslo", "doha"]
    expect(page.locator("[data-key=risk]")).to_be_hidden()

    phone.wait()
    phone.touch(".control-draw")
    name_card(phone, "oslo")
    expect(phone.title).to_have_text("Oslo")
    assert [phone.tap(".control-outbreak")["outbreaks"] for _ in range(2)] == [1, 2]
    expect(phone.stage).to_contain_text("Each full one: press again")
    check(phone, "now")

    # One card is still to draw, from 23: three of them Baku, and no Oslo.
    page.get_by_role("link", name="Map").click()
    expect(page.locator(".map-list [data-key=baku]")).to_contain_text("13%")
    check(phone, "map")
    page.locator(".map-list [data-key=oslo]").click()
    expect(phone.sheet).to_contain_text("0 in the deck, 3 in the discards")
    expect(phone.sheet.locator(".city-counts")).to_be_hidden()
    phone.choose("Close")
    page.get_by_role("link", name="Decks").click()
    expect(page.locator('[data-key="group 0 baku"]')).to_have_text("Baku×3")
    expect(page.get_by_role("link", name="Risk")).to_be_hidden()
    check(phone, "decks")
    page.get_by_role("link", name="Now").click()

    phone.wait()
    phone.touch(".control-draw")
    name_card(phone, "quito")
    phone.open("event")
    phone.play("Forecast")
    order = ["baku", "baku", "doha", "baku", "accra", "accra"]
    phone.pick(*order)
    assert phone.play("Put them back")["infection"]["groups"][:6] == [[it] for it in order]
    phone.open("cure")
    assert phone.play("Eradicate too: blue")["cures"]["blue"] == "eradicated"


def test_a_box_is_uploaded_played_and_deleted(client, visit):
    phone = Phone(visit, client, width=320, height=568)
    phone.page.get_by_role("button", name="New game").first.click()
    phone.more_choices()
    phone.choose("Manage")
    upload(phone, b'extends = "second-edition"\n[copies]\nLimma = 2\nEsen = 0\n')
    expect(phone.sheet.locator(".box-faults li")).to_contain_text(["Limma", "Esen"])
    check(phone, "faults")
    upload(phone, ISLES.replace("copies = 2", "copies = 7").encode())
    expect(phone.sheet.get_by_role("button", name="Ísles <b>")).to_be_visible()
    upload(phone, ISLES.encode("utf-16"))
    with phone.page.expect_response(lambda response: "force" in response.url):
        phone.choose("Replace")
    expect(phone.toast).to_contain_text("Saved Ísles <b>")
    phone.choose("Close")
    expect(phone.sheet.get_by_label("Name of Player 5")).to_be_visible()
    check(phone, "new game")
    state = phone.play("Start")
    assert sorted(state["infection"]["groups"][0]) == ["mull", "skye", "skye", "storm"]
    shapes = phone.page.locator(".cure-mark path").evaluate_all(
        "all => all.map(it => it.getAttribute('d'))"
    )
    assert len(set(shapes)) == len(shapes) >= 2

    for _ in range(4):
        client.play("draw")
    phone.catch_up()
    phone.wait()
    phone.touch(".control-draw")
    expect(phone.sheet).to_contain_text("No infection cards left")
    expect(phone.sheet).to_contain_text("The discards become the deck")
    check(phone, "reshuffle")
    assert phone.play("raise rate")["infection"]["discard"] == []
    phone.wait()
    phone.page.get_by_role("link", name="Decks").click()
    expect(phone.page.locator('[data-key="group 0 storm"]')).to_have_text("Storm")

    phone.open("menu", "Boxes", "Ísles")
    with phone.page.expect_download() as download:
        phone.sheet.get_by_role("link", name="Download").click()
    assert tomllib.loads(download.value.path().read_text("utf-8"))["name"] == "Ísles <b>"
    phone.choose("Delete", "Delete")
    expect(phone.page.get_by_role("button", name="Ísles")).to_have_count(0)
    assert all(box["shipped"] for box in client.get("/api/boxes").json["boxes"])


def test_a_changed_deck_is_carried_to_the_next_game(client, visit):
    piles = {"groups": [["lima", "cairo"]], "discard": ["essen", "osaka"]}
    client.start(infection_deck="real", position={"infection": piles})
    phone = Phone(visit, client)
    phone.open("correct", "Track only decks")
    assert phone.play("Yes")["settings"]["tracking"] == "decks"

    phone.open("correct", "Change the decks")
    phone.sheet.get_by_role("button", name="Add a card").wait_for()
    check(phone, "changes")
    phone.choose("Add a card", "Deck: cards 1 to 2")
    assert sorted(name_card(phone, "lima")["infection"]["groups"][0]) == ["cairo", "lima", "lima"]
    change(phone, "Destroy a card")
    check(phone, "remove")
    phone.choose("The discards")
    name_card(phone, "essen")
    change(phone, "Set a card aside")
    phone.choose("The discards")
    assert name_card(phone, "osaka")["infection"]["removed"] == ["osaka"]
    change(phone, "Restore a")
    phone.choose("The discards")
    assert name_card(phone, "osaka")["infection"]["discard"] == ["osaka"]

    change(phone, "Draw from the bottom")
    phone.choose("Cubes: 1")
    assert name_card(phone, "tokyo")["infection"]["discard"] == ["osaka", "tokyo"]
    expect(phone.title).to_have_text("Tokyo")
    expect(phone.stage).not_to_contain_text("Shown before")
    change(phone, "Change the rate")
    phone.choose("For a while", "Cards a turn: more", "Turns, with this one: more")
    check(phone, "rate")
    assert phone.play("Save")["rate"] == 3
    phone.tap(".counter[data-key=Rate]")
    expect(phone.sheet).to_contain_text("through turn 2")
    phone.choose("Close")
    change(phone, "Rebuild the player deck")
    phone.sheet.get_by_label("Cards, with epidemics", exact=True).fill("20")
    phone.choose("Epidemics among them: fewer")
    assert phone.play("Save")["piles"] == [5, 5, 5, 5]

    client.play("set-outcome", outcome="won")
    phone.stage.get_by_role("button", name="Keep this game's deck").click()
    phone.sheet.get_by_label("Name of the box").fill("February")
    check(phone, "save")
    phone.play("Save")
    expect(phone.page.locator("dialog")).to_have_count(0)
    phone.open("menu", "New game")
    expect(phone.sheet).to_contain_text("FebruaryThe campaign goes on")
    (deck,) = phone.play("Start")["infection"]["groups"]
    assert (len(deck), deck.count("lima"), deck.count("essen")) == (48, 2, 0)


def test_odds_out_of_reach_are_said_plainly(client, visit, monkeypatch):
    def give_up(*_):
        raise TooLarge

    monkeypatch.setattr(Budget, "spend", give_up)
    client.start(assistance="all", position={"cubes": {"lima": {"yellow": 3}}})
    page = visit(width=1024)
    expect(page.locator("[data-key=risk]")).to_contain_text("Check the board")
    expect(page.locator("[data-key=risk]")).not_to_contain_text("Outbreak")
    expect(page.locator(".map-legend")).to_contain_text("Chance of its card")
    page.get_by_role("link", name="Decks").click()
    expect(page.locator(".decks")).to_contain_text("too large to look past this turn")
    page.get_by_role("link", name="Risk").click()
    expect(page.locator(".decks")).to_contain_text("too large for exact outbreak odds")


def test_a_full_city_is_not_called_safe_where_its_chance_is_out_of_reach(
    client, visit, monkeypatch
):
    monkeypatch.setattr(this_turn, "TURNS_CARDS", 0)
    position = {"cubes": {"lima": {"yellow": 3}}}
    client.start(assistance="all", challenges=["mutation"], position=position)
    page, why = visit(width=1024), "too many ways for card chances"
    expect(page.locator("[data-key=risk]")).to_contain_text(why)
    expect(page.locator(".map-legend")).not_to_contain_text("Chance of its card")
    page.get_by_role("link", name="Decks").click()
    page.get_by_role("link", name="Risk").click()
    expect(page.locator(".decks")).to_contain_text("No exact outbreak odds")
    expect(page.locator(".decks")).not_to_contain_text("still exact")


def test_a_decks_only_box_does_not_send_the_referee_away_from_the_next(client, visit):
    client.start(tracking="full")
    phone = Phone(visit, client)
    phone.open("menu", "New game")
    phone.more_choices()
    boxes, referee = (
        phone.sheet.get_by_label("Box", exact=True),
        phone.sheet.locator("summary").last,
    )
    boxes.select_option(label="Legacy Season 2")
    expect(referee).to_be_hidden()
    boxes.select_option(label="First edition")
    expect(referee).to_have_text("The referee on")
    assert phone.play("Start")["settings"]["tracking"] == "full"


def test_a_box_is_not_replaced_by_the_deck_of_a_game_begun_meanwhile(client, visit):
    client.ok("/api/boxes", ISLES.encode())
    [mine] = [it["id"] for it in client.get("/api/boxes").json["boxes"] if not it["shipped"]]
    before = client.get(f"/api/boxes/{mine}/file").body
    client.start(box=mine, players=5, tracking="decks")
    phone = Phone(visit, client)
    phone.open("menu", "Boxes", "Keep this game's deck")
    phone.sheet.get_by_label("A campaign").uncheck()
    phone.choose("Save")
    expect(phone.sheet).to_contain_text("Replace the box?")
    client.start()
    phone.catch_up()
    phone.choose("Replace")
    expect(phone.sheet).to_contain_text("Another game has begun.")
    assert client.get(f"/api/boxes/{mine}/file").body == before
