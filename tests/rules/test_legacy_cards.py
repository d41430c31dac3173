"""Cards that do not count, a box's own words, and cities that join in mid-game."""

from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from companion import rules
from companion.boxes import box_from_table
from companion.odds import look_ahead, odds
from companion.rules import NewGame, Position
from companion.rules.model.new_game import InfectionPosition, PlayerDeckPosition
from tests.support.client import in_focus

RAIDS = """name = "Raids"
setup_draw = [1, 1]
[cities]
Oslo = { colour = "blue", copies = 3 }
Baku = { colour = "black", copies = 3 }
[cards.Raid]
counts = false
copies = 3
"""


def start_raids(client, **more):
    client.ok("/api/boxes", RAIDS.encode())
    return client.start(box="raids", **more)


def test_a_free_card_uses_no_draw_of_set_up_or_of_a_step(client):
    start_raids(client, infection_deck="real")
    prompts = [
        client.play("draw", city=it)["prompt"]
        for it in ("raid", "oslo", "baku", "oslo", "raid", "raid")
    ]
    assert [(it["type"], it.get("number")) for it in prompts] == [
        ("setup", 1), ("setup", 2), ("turn", None), ("infect", 2), ("infect", 2), ("infect", 2),
    ]  # fmt: skip
    told = in_focus(client.state)
    assert (told["heading"], told["steps"]) == (
        "Extra card",
        ["Do what it says. It does not count"],
    )
    assert client.play("draw", city="baku")["prompt"] == {"type": "turn"}


def test_a_whole_step_stops_at_a_free_card_and_a_late_epidemic_takes_all_of_it_back(client):
    groups = [["raid"], ["oslo"], ["baku"]]
    start_raids(client, position={"infection": {"groups": groups}})
    whole = {"commands": [{"type": "draw"}], "whole_step": True}
    assert client.ok("/api/plays", whole)["step"] == ["raid"]
    assert client.ok("/api/plays", whole)["step"] == ["raid", "oslo", "baku"]
    assert client.ok("/api/late-epidemic", {})["infection"]["groups"][:3] == groups


@cache
def orders(piles, discard, cards):
    """Each way that a step can fall: its cards, what is left, and its chance."""
    piles = tuple(filter(None, piles))
    if not cards:
        return [((), piles, discard, Fraction(1))]
    if not piles:
        return orders((discard,), (), cards)
    return [
        ((card, *later), *left, chance * copies / len(piles[0]))
        for card, copies in Counter(piles[0]).items()
        for later, *left, chance in orders(
            (less(piles[0], card), *piles[1:]),
            tuple(sorted((*discard, card))),
            cards - (card != "raid"),
        )
    ]


def less(pile, card):
    return pile[: pile.index(card)] + pile[pile.index(card) + 1 :]


@pytest.mark.parametrize(
    ("groups", "discard"),
    [
        ((("oslo", "raid", "raid"), ("baku", "baku", "oslo", "raid")), ("baku", "oslo")),
        ((("raid",), ("raid",), ("baku", "oslo", "raid"), ("baku", "baku", "oslo")), ("oslo",)),
        ((("oslo", "raid"),), ("baku", "baku", "baku", "oslo", "oslo", "raid", "raid")),
    ],
)
@pytest.mark.parametrize("drawn", [0, 8])
def test_card_chances_with_free_cards_agree_with_turning_every_order(groups, discard, drawn):
    cities = {"Oslo": {"colour": "blue", "copies": 3}, "Baku": {"colour": "black", "copies": 3}}
    box = box_from_table(
        {"setup_draw": [1], "cities": cities, "cards": {"Raid": {"counts": False, "copies": 3}}},
        "box",
    )
    where = Position(
        infection=InfectionPosition(groups=groups, discard=discard),
        player_deck=PlayerDeckPosition(drawn=drawn),
    )
    state = rules.start(box, NewGame(position=where))
    # The first pile of ten holds one epidemic.
    epidemic = Fraction(2, 10 - drawn)
    starts = [(groups, discard, 1 - epidemic)] + [
        (
            (tuple(sorted((*discard, card))), *groups[:-1], less(groups[-1], card)),
            (),
            epidemic / len(groups[-1]),
        )
        for card in groups[-1]
    ]
    for card, figures in odds(state).cities.items():
        ways = [(turned, p * q) for *deck, p in starts for turned, *_, q in orders(*deck, 2)]
        assert figures.drawn == pytest.approx(sum(p for turned, p in ways if card in turned))
        assert figures.copies == pytest.approx(sum(p * turned.count(card) for turned, p in ways))
    assert look_ahead(state).cities.keys() == {"oslo", "baku", "raid"}


def test_season_2_is_told_in_its_own_words_and_places_no_cube(client):
    client.start(box="legacy_season_2", infection_deck="real", position={})
    struck = client.play("epidemic", city="lagos")
    drawn = client.play("draw", city="lagos")
    for state, said in ((struck, "Take all supplies off"), (drawn, "Take 1 supply off")):
        assert (state["place"], said in state["narration"]["speech"]) == ([], True)
        assert {it["do"] for it in state["narration"]["beats"]} <= {"note", "marker", "shuffle"}
    for count in (1, 2):
        counted = client.play("outbreak")
        assert counted["narration"]["speech"] == f"Plague. Move its marker to {count}."
    assert "linked" not in str(counted["narration"])
    undone = [client.play("undo") for _ in range(3)][-1]
    assert "Lagos back to what it had" in [it["text"] for it in undone["narration"]["beats"]]


def test_a_new_city_is_linked_both_ways_and_goes_with_an_undo(client):
    client.start(infection_deck="real", position={"cubes": {"essen": {"blue": 3}}})
    oslo = {"id": "oslo", "name": "Oslo", "colour": "blue"}
    refused = [oslo, oslo | {"name": "Londra", "links": ["essen"]}, oslo | {"id": "newyork"}]
    codes = [client.post("/api/commands", {"type": "new-card", **it}).error[1] for it in refused]
    assert codes == ["field-needed", "card-exists", "card-exists"]
    client.play("new-card", **oslo, names={"zh": "奥斯陆"}, links=["essen"], group=0)
    client.play("draw", city="essen")
    assert client.play("outbreak", city="essen")["cubes"]["oslo"] == {"blue": 1}
    assert client.play("draw", city="oslo")["cubes"]["oslo"] == {"blue": 2}
    cubes = client.state["cubes"]
    client.ok("/api/records", client.get("/api/record").body)
    assert (
        client.state["cubes"],
        client.get("/api/box?lang=zh").json["cities"]["oslo"]["name"],
    ) == (cubes, "奥斯陆")
    first = client.get("/api/log").json["turns"][0]["plays"][0]["parent"]
    assert "Oslo" in client.play("undo", to=first)["narration"]["speech"]
    assert "oslo" not in client.get("/api/box").json["cities"]
