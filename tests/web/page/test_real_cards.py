from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.browser import Visitor
from tests.support.server import serving

POSITION = {
    "epidemics": 1,
    "player_deck": {"drawn": 10},
    "infection": {
        "groups": [["lima"], ["cairo"], ["essen", "paris", "tokyo"]],
        "discard": ["miami"],
        "removed": ["osaka"],
    },
}


def open_guide(page):
    page.evaluate("location.hash = 'decks'")
    page.locator(".decks").get_by_role("button", name="Continue with real cards").click()
    return page.get_by_role("dialog")


def test_it_lists_the_piles_to_build_and_switches_the_deck(client, visit):
    client.start(position=POSITION)
    guide = open_guide(visit())
    steps = guide.locator(".real-steps > li")
    expected = [
        ("out of the game", ["Osaka"]),
        ("discard pile", ["Miami"]),
        ("Pile 1: these 2 cards in this order", ["Lima", "Cairo"]),
        ("Pile 2: shuffle these 3", ["Essen", "Paris", "Tokyo"]),
    ]
    for index, (words, cards) in enumerate(expected):
        expect(steps.nth(index)).to_contain_text(words)
        expect(steps.nth(index).locator(".chip")).to_have_text(cards)
    expect(steps.nth(4).locator(".chip")).to_have_count(41)
    expect(steps.nth(5)).to_contain_text("pile 1 on top and pile 3 at the bottom")

    client.play("draw")
    expect(guide.get_by_role("alert")).to_contain_text("Check your piles again")
    expect(steps.nth(1).locator(".chip")).to_have_text(["Miami", "Lima"])
    guide.get_by_role("button", name="Switch to this deck").click()
    expect(guide).to_have_count(0)
    assert client.state["settings"]["infection_deck"] == "real"


@pytest.mark.parametrize(
    ("plays", "notes"),
    [
        (["draw"], ["Lima: Add 1 yellow", "Draw 1 more infection card to end Ada's turn"]),
        (["epidemic"], ["Finish the epidemic: shuffle", "Draw 2 more infection cards"]),
        (["forecast"], ["put the top 6 cards", "Ada's turn, and its player cards are not drawn"]),
        (["draw", "draw"], ["Cairo: Add 1 black", "It is Player 2's turn"]),
    ],
)
def test_when_the_box_dies_it_says_how_to_finish_the_turn(browser, tmp_path, plays, notes):
    position = POSITION | {"active": 0, "cubes": {"cairo": {"black": 3}}}
    with serving(tmp_path) as client:
        client.start(players=[{"name": "Ada"}, {}, {}, {}], position=position, seed=1)
        for play in plays:
            client.play("event", card=play) if play == "forecast" else client.play(play)
        visitor = Visitor(browser, client.port)
        guide = open_guide(visitor.open())
        expect(guide.get_by_role("button", name="Switch to this deck")).to_be_visible()
    with closing(visitor):
        for note in notes:
            expect(guide.locator(".real-notes")).to_contain_text(note)
        expect(guide.locator(".real-steps .chip")).to_have_count(48)
        expect(guide.get_by_role("button", name="Switch to this deck")).to_have_count(0)
    assert visitor.faults == []
