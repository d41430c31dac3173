from playwright.sync_api import expect

from tests.support.axe import faults
from tests.support.phone import SETTLED, click_afresh
from tests.support.rulebook import NEIGHBOURS

# Fields that say how a state was reached, rather than what it is.
PASSING = ("revision", "game", "latest", "change", "text", "narration")
TOP = ["cairo", "delhi", "essen", "lima", "osaka", "paris", "seoul", "tokyo"]
POSITION = {
    "cubes": {"cairo": {"black": 3}},
    "epidemics": 1,
    "player_deck": {"drawn": 2},
    "infection": {"groups": [TOP]},
}


def enter(client, entries, **new_game):
    """Each entry is a card, or with "!" an outbreak."""
    client.start(infection_deck="real", **(new_game or {"position": POSITION}))
    for entry in entries.split():
        if entry.endswith("!"):
            client.play("outbreak", city=entry[:-1])
        else:
            client.play("draw", city=entry)
    return settled(client)


def settled(client):
    return {key: value for key, value in client.state.items() if key not in PASSING}


def open_log(visit):
    page = visit(width=320, height=568, reduced_motion="reduce")
    page.get_by_role("link", name="Log").click()
    return page


def sheet(page):
    return page.locator("dialog[open]").last


def tap(page, *names):
    for name in names:
        sheet(page).get_by_role("button", name=name).click()


def mend(page, entry, *names):
    page.locator("button.log-play", has_text=entry).click()
    sheet(page).wait_for()
    page.wait_for_timeout(SETTLED)
    tap(page, *names)


def pick(page, name):
    sheet(page).get_by_role("searchbox").fill(name)
    # The picker ignores what could be the second half of a double tap.
    page.wait_for_timeout(SETTLED)
    tap(page, name)


def accept(page):
    click_afresh(sheet(page).get_by_role("button", name="Accept", exact=True))
    expect(page.locator("dialog")).to_have_count(0)


def test_a_card_entered_three_turns_earlier_is_mended_and_the_mend_undone(client, visit):
    wrong = enter(client, "paris essen tokyo seoul osaka lima delhi")
    page = open_log(visit)
    expect(page.locator(".log-turn h2")).to_have_text(["Turn 5", "Turn 4", "Turn 3", "Turn 2"])
    mend(page, "Paris")
    expect(sheet(page)).to_contain_text("Turn 2")
    assert (client.state["turn"], faults(page)) == (5, [])
    tap(page, "It was another card")
    pick(page, "Cairo")
    expect(sheet(page)).to_contain_text("Paris (blue): 1 becomes 0")
    assert (settled(client), faults(page)) == (wrong, [])
    accept(page)
    mended = settled(client)
    expect(page.locator(".log")).not_to_contain_text("Paris")
    expect(page.locator(".log-play").first).to_contain_text("An earlier entry was mended")

    page.get_by_role("button", name="Undo the mend").click()
    expect(page.locator(".log")).to_contain_text("Paris")
    assert settled(client) == wrong | {"can_redo": True}
    right = enter(client, "cairo essen tokyo seoul osaka lima delhi")
    assert mended == right


def test_an_impossible_later_entry_is_named_and_mended_in_the_same_go(client, visit):
    right = enter(client, "lima essen paris cairo")
    wrong = enter(client, "paris essen lima cairo cairo!")
    page = open_log(visit)
    mend(page, "Paris", "It was another card")
    pick(page, "Lima")
    expect(sheet(page).locator(".mend-flag")).to_contain_text("“Lima, card 1 of 2” in turn 3")
    expect(sheet(page).get_by_role("button", name="Accept")).to_have_count(0)
    assert settled(client) == wrong
    tap(page, "Mend it too", "It was Paris", "Mend another entry too")
    assert faults(page) == []
    tap(page, "Outbreak 1 in Cairo", "Remove it")
    expect(sheet(page)).to_contain_text("Outbreaks: 1 becomes 0")
    accept(page)
    assert settled(client) == right


def test_a_forgotten_card_is_accepted_anyway_while_the_table_plays_on(client, visit):
    enter(client, "paris")
    client.play("draw", city="miami", force=True)
    for city in ("essen", "tokyo"):
        client.play("draw", city=city)
    right = settled(client)
    enter(client, "paris essen")
    page = open_log(visit)
    mend(page, "Essen", "An infection card")
    pick(page, "Miami")
    tap(page, "Accept anyway")
    expect(sheet(page)).to_contain_text("Now in the discards: Miami")
    client.play("draw", city="tokyo")
    expect(sheet(page)).to_contain_text("Turn: 3 becomes 4")
    accept(page)
    assert settled(client) == right


def test_decks_tracking_with_a_card_that_is_not_a_city(client, visit):
    box = """name = "Fjords"
    setup_draw = [1]
    cubes = { green = 24, black = 24 }
    [cities]
    Oslo = { colour = "green", copies = 3 }
    Baku = { colour = "black", copies = 3 }
    [cards."Wild card"]
    copies = 2
    """
    game = {"box": client.ok("/api/boxes", box.encode())["id"], "tracking": "decks"}
    right = enter(client, "oslo wild-card baku", **game)
    enter(client, "oslo oslo baku baku!", **game)
    page = open_log(visit)
    mend(page, "Outbreak 1", "Remove it")
    accept(page)
    mend(page, "Oslo, card 1 of 2", "It was another card")
    pick(page, "Wild card")
    accept(page)
    expect(page.locator(".log-line")).to_have_text(
        [
            "An earlier entry was mended",
            "Baku, card 2 of 2",
            "Wild card, card 1 of 2",
            "Oslo, card 1 of 1",
        ]
    )
    assert settled(client) == right
    page.get_by_role("link", name="History").click()
    page.get_by_role("link", name="Fjords").first.click()
    expect(page.locator(".history")).to_contain_text("Only the decks were tracked")
    expect(page.locator(".recap-head")).to_be_visible()
    expect(page.locator(".history")).not_to_contain_text("no cure")


def test_a_strains_epidemic_its_colour_and_a_forgotten_mutation_event_are_mended(client, visit):
    def play(epidemic, strain, *forgotten):
        both = ["virulent-strain", "mutation"]
        client.start(infection_deck="real", tracking="decks", challenges=both, position={})
        for city in forgotten:
            client.play("event", card="the-mutation-threatens")
            client.play("draw", city=city)
        client.play("epidemic", city="lima", card=epidemic)
        client.play("choose", colour=strain)
        client.play("draw", city="lima")
        return settled(client)

    right = play("slippery-slope", "red", "essen")
    play("chronic-effect", "yellow")
    page = open_log(visit)
    mend(page, "Chronic Effect", "It was another epidemic")
    pick(page, "Slippery Slope")
    accept(page)
    mend(page, "The strain is", "The strain was red")
    accept(page)
    mend(page, "Epidemic in Lima", "A special card")
    pick(page, "The Mutation Threatens")
    pick(page, "Essen")
    accept(page)
    assert settled(client) == right


def test_an_entry_keeps_its_turn_and_its_card_after_the_log_was_left(client, visit):
    enter(client, "paris essen")
    client.play("draw", city="miami", force=True)
    page = open_log(visit)
    expect(page.locator(".log-turn h2")).to_have_count(2)
    page.get_by_role("link", name="Now").click()
    client.play("draw", city="tokyo")
    page.get_by_role("link", name="Log").click()
    expect(page.locator("button.log-play", has_text="Tokyo")).to_be_visible()
    mend(page, "Miami", "It was another card")
    pick(page, "Lima")
    expect(sheet(page)).to_contain_text("Turn 3Change “Miami, card 1 of 2” to Lima")


def test_a_wrong_card_is_mended_together_with_its_outbreak(client, visit):
    client.start(infection_deck="real", position=POSITION)
    client.play("draw", city="paris")
    client.play("outbreak", city="paris", card="paris")
    page = open_log(visit)
    mend(page, "card 1 of 2", "It was another card")
    pick(page, "Cairo")
    click_afresh(sheet(page).get_by_role("button", name="Mend it too"))
    click_afresh(sheet(page).get_by_role("button", name="It was Cairo"))
    accept(page)
    assert client.state["cubes"].keys() == {"cairo", *NEIGHBOURS["cairo"]}
