"""The phone as referee: whole games with private hands, and every rarer play with real cards."""

from playwright.sync_api import expect

from tests.support.phone import Phone

SEED = 1
BLUE = ["chicago", "essen", "london", "madrid", "milan", "paris"]
STATIONS = ["atlanta", "cairo", "lima", "osaka", "sydney", "tokyo"]
# Every player card that a page shows, or has kept.
HELD = """() => ({
  shown: [...document.querySelectorAll("[data-card]")].map((chip) => chip.dataset.card),
  kept: JSON.parse(localStorage["last-game"]).state,
  undo: document.querySelector(".control-undo").textContent,
})"""


def play(phone, label):
    phone.sheet.get_by_role("button", name=label).first.wait_for()
    return phone.play(label)


def step(phone, *labels):
    """Taps through sheets that send nothing yet."""
    for label in labels:
        phone.sheet.get_by_role("button", name=label).first.wait_for()
        phone.wait(400)
        phone.choose(label)


def send_by(phone, selector):
    button = phone.sheet.locator(selector)
    button.wait_for()
    phone.wait(400)
    with phone.page.expect_response(lambda response: response.request.method == "POST"):
        button.click()
    return phone.catch_up()


def city(name):
    return f'[data-city="{name}"]'


def sit(phone, name, *confirmations):
    phone.open("menu", "Seats", name, *confirmations)
    expect(phone.sheet.get_by_role("button", name=name)).to_contain_text("On this phone")
    phone.choose("Done")
    phone.page.locator(".seat", has_text=name).locator("[data-card]").first.wait_for()


def own_hand(client, phone, seat):
    """Asked of the companion with that phone's cookies, and not read from its page."""
    cookies = "; ".join(f"{it['name']}={it['value']}" for it in phone.page.context.cookies())
    return client.get("/api/state", {"Cookie": cookies}).json["players"][seat]["hand"]


def test_two_phones_play_a_whole_game_and_see_only_their_own_cards(client, visit):
    client.start(seed=3, players=[{"name": "Ada"}, {"name": "Bo"}])
    phones = ada, bo = Phone(visit, client), Phone(visit, client, width=320, height=568)
    ada.open("menu", "New game")
    ada.choose("Change")
    ada.referee()
    for group, name in [
        ("Player deck", "dealt"),
        ("Hands", "private"),
        ("Difficulty", "Heroic"),
    ]:
        ada.sheet.get_by_role("group", name=group).get_by_role("radio", name=name).check()
    ada.sheet.get_by_label("Role of Player 1").select_option("scientist")
    ada.sheet.get_by_label("Who starts").select_option(label="Bo")
    state = ada.play("Start")
    assert (state["settings"]["hands"], state["settings"]["player_deck"]) == ("private", "dealt")
    assert (state["active"], state["players"][0]["role"]) == (1, "scientist")
    assert state["players"][1]["role"] is not None
    # The same again, but seeded, so that the game is a short one that reaches the hand limit.
    settings = {name: state["settings"][name] for name in ("tracking", "player_deck", "epidemics")}
    state = client.start(seed=SEED, players=[{"name": "Ada"}, {"name": "Bo"}], **settings)
    ada.catch_up()
    bo.catch_up()
    sit(ada, "Ada")
    sit(bo, "Bo")
    names = {card: it["name"] for card, it in client.get("/api/box").json["cities"].items()}

    def check_privacy(state):
        true = [own_hand(client, phone, seat) for seat, phone in enumerate(phones)]
        for seat, phone in enumerate(phones):
            phone.page.wait_for_selector(f'[data-revision="{state["revision"]}"]')
            held, others = phone.page.evaluate(HELD), true[1 - seat]
            assert set(true[seat]) <= set(held["shown"])
            assert not set(others) & set(held["shown"])
            assert held["kept"]["players"][1 - seat]["hand"] in (None, [])
            if state["card"] is None and state["prompt"]["type"] in ("infect", "discard"):
                assert not [card for card in others if names.get(card, card) in held["undo"]]

    # Only what involves a hand is tapped: the infection cards turn as if from the panel.
    discards = 0
    while not state["outcome"]:
        kind = state["prompt"]["type"]
        phone = phones[state["prompt"].get("seat", state["active"])]
        if kind not in ("turn", "discard"):
            state = client.play("draw")
            continue
        if state["narration"]["keys"]["draw"]["does"] == "go-on":
            state = client.ok("/api/go-on", {})
        check_privacy(state)
        phone.catch_up()
        phone.wait()
        if kind == "discard":
            expect(phones[1 - phones.index(phone)].page.get_by_text("Waiting")).to_be_visible()
            phone.tap(".control-draw")
            for _ in range(state["prompt"]["cards"]):
                state = play(phone, "Discard")
                discards += 1
            continue
        phone.touch(".control-move")
        state = send_by(phone, "[data-way=drive] button >> nth=0")
        assert phone.tap(".control-draw")["actions_left"] == 3
        state = play(phone, "Draw anyway")
        check_privacy(state)
    check_privacy(state)
    assert discards > 0
    for phone in phones:
        expect(phone.stage).to_contain_text("Lost")

    client.start(seed=3, players=2)
    ada.catch_up()
    assert ada.page.locator("[data-card]").count() == 0
    assert '"hand"' not in ada.page.evaluate("localStorage['last-game']")


def test_a_seat_is_taken_over_and_its_cards_go_onto_the_table(client, visit):
    players = [{"name": "Ada", "hand": BLUE[:4]}, {"name": "Bo", "hand": STATIONS[:4]}]
    client.start(seed=1, tracking="full", player_deck="dealt", players=players)
    old, new = Phone(visit, client), Phone(visit, client)
    sit(old, "Ada")
    sit(new, "Bo")
    sit(new, "Ada", "Take it over")
    expect(old.sheet).to_contain_text("Another phone now holds the cards of Ada.")
    held = old.page.evaluate(HELD)
    assert (held["shown"], held["kept"]["players"][0]["hand"]) == ([], None)

    new.catch_up()
    new.open("correct", "Track only cubes")
    expect(new.sheet.locator("[data-card]")).to_have_count(8)
    # 53 cards less 8 in hand, in five piles.
    expect(new.sheet.locator("[data-pile]")).to_have_text(["9 cards and an epidemic"] * 5)
    assert play(new, "Track only cubes")["settings"]["tracking"] == "cubes"
    expect(new.page.locator(".control-outbreak")).to_be_visible()
    expect(new.page.locator(".control-move")).to_be_hidden()


def table(client, *players, **position):
    position = {"players": players, "active": 0, "stations": STATIONS} | position
    return client.start(seed=1, tracking="full", hands="open", position=position)


def test_real_cards_are_named_from_the_set_up_on(client, visit):
    players = [{"hand": BLUE[:4], "role": "medic"}, {"role": "scientist"}]
    client.start(seed=1, tracking="full", hands="open", players=players, first=1)
    phone = Phone(visit, client)
    phone.page.get_by_role("button", name="Name Player 2's cards").click()
    for card in ["airlift", "lima", "cairo", "tokyo"]:
        state = send_by(phone, city(card))
    assert state["players"][1]["hand"] == ["airlift", "lima", "cairo", "tokyo"]
    while state["prompt"]["type"] == "setup":
        state = client.play("draw")
    client.play("set-actions", actions=1)
    phone.catch_up()
    assert phone.tap(".control-epidemic")["actions_left"] == 0
    assert phone.tap(".control-draw")["prompt"]["type"] == "take"
    phone.tap(".control-draw")
    send_by(phone, city("osaka"))
    state = send_by(phone, city("epidemic"))
    assert (state["epidemics"], state["players"][1]["cards"]) == (1, 5)

    phone.open("correct", "Cards in a hand", "Player 2", "Osaka")
    phone.play("name it again")
    phone.page.get_by_role("button", name="Name Player 2's cards").click()
    assert send_by(phone, city("sydney"))["players"][1]["hand"][-1] == "sydney"


def test_the_rarer_actions_and_events(client, visit):
    expert = {"role": "operations-expert", "hand": [*BLUE, "bogota"]}
    events = ["airlift", "government-grant", "one-quiet-night", "forecast", "resilient-population"]
    dispatcher = {"role": "dispatcher", "hand": [*events, "delhi", "miami"], "city": "delhi"}
    planner = {"role": "contingency-planner", "city": "lima"}
    cubes = {"delhi": {"black": 2, "red": 1}}
    table(client, expert, dispatcher, planner, cubes=cubes, infection={"discard": ["lagos"]})
    phone = Phone(visit, client)
    expect(phone.page.locator(".seat").first).to_contain_text("Holds the cards to cure blue")
    phone.page.get_by_role("button", name="You can cure blue now").click()
    step(phone, "Cure blue", "Chicago", "Paris")
    state = play(phone, "Spend them")
    assert (state["cures"]["blue"], state["players"][0]["hand"]) == (
        "eradicated",
        ["chicago", "bogota"],
    )

    phone.page.evaluate("location.hash = 'map'")
    phone.page.locator(f".map-city{city('delhi')}").press("Enter")
    expect(phone.sheet).to_contain_text("1 action and any city card")
    step(phone, "Operations flight")
    step(phone, "Bogot")
    expect(phone.page.locator("[data-pieces-in=delhi] [data-pawn]")).to_have_count(2)
    assert "at most" not in phone.page.locator(".map").inner_text().lower()
    phone.page.evaluate("location.hash = 'now'")
    assert phone.catch_up()["players"][0]["hand"] == ["chicago"]
    phone.open("act")
    step(phone, "Build a station in Delhi")
    assert set(play(phone, "Sydney")["stations"]) == {*STATIONS, "delhi"} - {"sydney"}
    phone.tap(".control-treat")
    assert play(phone, "Treat black")["cubes"]["delhi"] == {"black": 1, "red": 1}

    phone.open("event")
    step(phone, "Airlift", "Player 3")
    assert send_by(phone, city("paris"))["players"][2]["city"] == "paris"
    phone.open("event")
    step(phone, "Government Grant", "Essen")
    assert "essen" in play(phone, "Osaka")["stations"]
    phone.open("event")
    assert play(phone, "One Quiet Night")["in_force"] == ["one-quiet-night"]
    phone.open("event")
    step(phone, "Resilient Population")
    assert send_by(phone, city("lagos"))["infection"]["removed"] == ["lagos"]
    phone.open("event")
    assert play(phone, "Forecast")["prompt"]["type"] == "forecast"
    expect(phone.sheet).to_have_attribute("aria-label", "Forecast")
    phone.page.keyboard.press("Escape")
    client.play("undo")

    client.play("set-active", seat=1)
    phone.catch_up()
    phone.open("correct", "Actions left")
    phone.sheet.get_by_role("spinbutton").fill("4")
    phone.play("Save")
    phone.open("act")
    assert "delhi" in play(phone, "Player 2 gives Delhi to Player 1")["players"][0]["hand"]
    phone.open("move")
    phone.wait(400)
    phone.sheet.get_by_role("radio", name="Player 3").check()
    state = send_by(phone, f"[data-way=direct-flight] {city('miami')}")
    assert (state["players"][2]["city"], state["players"][1]["hand"]) == ("miami", ["forecast"])
    client.play("set-active", seat=2)
    phone.catch_up()
    phone.open("act")
    assert play(phone, "Store Airlift")["players"][2]["stored"] == "airlift"

    phone.open("correct", "Stations", "Add a station", "Delhi")
    stations = set(client.state["stations"])
    assert set(send_by(phone, city("milan"))["stations"]) == stations - {"delhi"} | {"milan"}


def test_an_event_played_from_a_city_on_the_map_goes_to_that_city(client, visit):
    table(client, {"hand": ["airlift"]}, {})
    phone = Phone(visit, client)
    phone.page.evaluate("location.hash = 'map'")
    phone.page.locator(f".map-city{city('delhi')}").press("Enter")
    step(phone, "Play Airlift")
    with phone.page.expect_response("**/api/plays*"):
        step(phone, "Player 2")
    assert client.state["players"][1]["city"] == "delhi"


def test_both_flights_to_anywhere_are_in_sight_on_a_small_phone(client, visit):
    table(
        client,
        {"role": "operations-expert", "hand": ["atlanta", "bogota"]},
        {},
        stations=["atlanta"],
    )
    phone = Phone(visit, client, width=320, height=568)
    # The turn is one line, to leave room for the hand.
    name, actions = (phone.stage.locator(it).bounding_box() for it in ("h2", ".stage-steps"))
    assert actions["y"] < name["y"] + name["height"]
    phone.open("move")
    for way in ("Charter flight", "Operations flight"):
        expect(phone.sheet.get_by_role("button", name=way)).to_be_in_viewport(ratio=1)


def test_a_hand_over_the_limit_discards_or_plays_an_event(client, visit):
    table(client, {"hand": [*BLUE, "lima", "cairo", "one-quiet-night"]}, {})
    phone = Phone(visit, client)
    phone.tap(".control-draw")
    play(phone, "Discard Lima")
    state = play(phone, "Play One Quiet Night")
    assert (state["prompt"]["type"], state["players"][0]["hand"]) == ("turn", [*BLUE, "cairo"])
    phone.page.evaluate("location.hash = 'decks/player'")
    expect(phone.page.locator(".card", has_text="The next two cards").locator("li")).to_have_count(
        5
    )


def test_a_private_card_is_given_and_another_charters_a_flight(client, visit):
    players = [
        {"name": "Ada", "role": "researcher", "hand": ["atlanta", *BLUE[:3]]},
        {"name": "Bo", "role": "medic", "hand": STATIONS[1:5]},
    ]
    choices = {"edition": 1, "tracking": "full", "player_deck": "dealt", "hands": "private"}
    state = client.start(seed=1, players=players, first=0, **choices)
    while state["prompt"]["type"] == "setup":
        state = client.play("draw")
    phone = Phone(visit, client)
    sit(phone, "Ada")
    phone.catch_up()
    phone.open("act")
    assert play(phone, "Ada gives Essen to Bo")["players"][1]["cards"] == 5
    phone.open("move", "Charter flight")
    state = send_by(phone, city("tokyo"))
    assert (state["players"][0]["city"], state["actions_left"]) == ("tokyo", 2)
    assert own_hand(client, phone, 0) == ["chicago", "london"]
