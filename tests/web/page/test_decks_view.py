import re

from playwright.sync_api import expect

from tests.support.phone import click_afresh

# Four players and five epidemics make five piles of 10. The first is drawn, with its epidemic.
SECOND_PILE = {"epidemics": 1, "player_deck": {"drawn": 10}}
# Two cards into the first pile, its epidemic seen: this turn holds none.
CALM = {"epidemics": 1, "player_deck": {"drawn": 2}}


def group(page, name):
    return page.get_by_role("group", name=name, exact=True)


def panel(page, title):
    return page.locator(".decks .card", has=page.get_by_role("heading", name=title, exact=True))


def open_decks(visit, name="infection"):
    page = visit()
    page.evaluate("name => { location.hash = `decks/${name}` }", name)
    return page


def choose_assistance(page, level):
    sheet = page.get_by_role("dialog")
    sheet.get_by_role("radio", name=level).check()
    sheet.page.wait_for_selector("body:not([data-sending])", state="attached")
    click_afresh(sheet.get_by_role("button", name="Close"))


def test_the_stack_gives_each_groups_chance_and_follows_the_game(client, visit):
    infection = {
        "groups": [["cairo", "lima", "paris", "tokyo"], ["essen", "milan"]],
        "discard": ["delhi", "miami"],
        "removed": ["osaka"],
    }
    client.start(infection_deck="real", players=2, position=CALM | {"infection": infection})
    page = open_decks(visit)
    top = group(page, "On top")
    expect(top.get_by_role("button")).to_have_text(["Cairo", "Lima", "Paris", "Tokyo"])
    expect(top.locator("dd")).to_have_text(["50%", "100%"])
    expect(group(page, "Cards 5 to 6").locator("dd")).to_have_text(["0%", "0%"])
    expect(group(page, "At the bottom")).to_contain_text("39 cards")
    expect(group(page, "Discards").get_by_role("button")).to_have_text(["Miami", "Delhi"])
    expect(group(page, "Removed").get_by_role("button")).to_have_text(["Osaka"])

    page.get_by_text("List them").click()
    top.get_by_role("button", name="Tokyo").focus()
    client.play("draw", city="lima")
    expect(top.locator("dd")).to_have_text(["33%", "100%"])
    expect(top.get_by_role("button", name="Tokyo")).to_be_focused()
    expect(group(page, "At the bottom").get_by_role("button")).to_have_count(39)


def test_the_piles_show_where_the_next_epidemic_can_be(client, visit):
    client.start(position={"epidemics": 1, "player_deck": {"drawn": 6}})
    page = open_decks(visit, "player")
    expect(
        page.get_by_text("The top 4 cards are safe. It is one of cards 5 to 14.")
    ).to_be_visible()
    for kind, count in {"drawn": 6, "safe": 4, "next": 10, "later": 30}.items():
        expect(page.locator(f".player-piles .{kind}")).to_have_count(count)
    by_turn = ["0%", "0%", "20%", "40%", "60%", "80%", "100%"]
    expect(panel(page, "Look-ahead").locator("b")).to_have_text(by_turn)


def test_assistance_governs_what_is_shown(client, visit):
    client.start(position=SECOND_PILE)
    page = open_decks(visit, "risk")
    decks = page.locator(".decks")
    page.get_by_role("button", name="Odds", exact=True).click()
    choose_assistance(page, "all odds")
    expect(panel(page, "This turn").locator("dd").first).to_have_text("20%")

    page.get_by_role("button", name="Odds: all odds").click()
    choose_assistance(page, "counters only")
    for name, shown in {"Risk": "are off", "Player": "cards left", "Infection": "48 cards"}.items():
        decks.get_by_role("link", name=name).click()
        expect(decks).to_contain_text(shown, use_inner_text=True)
        expect(decks).not_to_contain_text(re.compile("%|next epidemic"), use_inner_text=True)


def test_risk_waits_for_a_check_and_advice_gives_its_effect(client, visit):
    position = CALM | {
        "outbreaks": 7,
        "cubes": {"cairo": {"black": 3}},
        "infection": {"groups": [["cairo", "lima", "paris", "tokyo"]]},
    }
    client.start(infection_deck="real", assistance="all", position=position)
    client.play("draw", city="lima")
    client.play("draw", city="paris")
    page = open_decks(visit, "risk")
    this_turn = panel(page, "This turn")
    expect(this_turn.locator("dd")).to_have_text(["0%"])
    expect(page.locator(".decks .card")).to_have_count(1)
    expect(page.locator(".decks").get_by_role("button", name="Check the board")).to_be_visible()
    expect(panel(page, "Treat one cube")).to_have_count(0)

    client.play("check-board", threes=[{"city": "cairo", "colour": "black"}])
    expect(this_turn.locator("dd")).to_have_text(["0%", "100%", "100%"])
    treat = panel(page, "Treat one cube")
    expect(treat.locator(".advice-name")).to_have_text(["Cairo"])
    expect(treat.locator("dd")).to_have_text(["100% → 0%", "100% → 0%", "1.00 → 0"])
    expect(panel(page, "How many outbreaks").locator("b")).to_have_text(["0%", "100%"])
    expect(panel(page, "Ways to lose this turn").locator("b")).to_have_text(["100%", "0%", "0%"])
