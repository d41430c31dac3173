"""Deals, rematches and the recap, over HTTP."""

import json
import math
import re

import pytest

from companion.live import deals
from tests.support.server import serving

DEALT = {"epidemic_cards": "dealt"}


def played(client, draws=24):
    """The cards of so many presses, and then the game is ended by hand."""
    seen = []
    for _ in range(draws):
        state = client.play("draw")
        seen.append(f"{state['card']['kind']} {state['card']['city']}" if state["card"] else "-")
    return seen, client.play("set-outcome", outcome="won")["game"]


def recap(client, game):
    return client.get(f"/api/games/{game}").json


def test_a_code_gives_the_same_game_on_another_companion_however_it_is_typed(client, tmp_path):
    client.start(**DEALT)
    cards, game = played(client)
    code = recap(client, game)["deal"]
    assert re.fullmatch(r"(\w{5}-){2}\w{5}", code)
    assert 15 * math.log2(len(set(deals.ALPHABET))) >= 60
    with serving(tmp_path / "other") as other:
        other.start(**DEALT, deal=f" {code.lower().replace('-', ' ')} ")
        again, game = played(other)
        assert (again, recap(other, game)["deal"]) == (cards, code)
        other.start(**DEALT)
        assert played(other)[0] != cards


@pytest.mark.parametrize(
    ("one", "another", "same"),
    [
        ("Città di Natale!", "citta  di-natale", True),
        ("ｇａｍｅ　ｎｉｇｈｔ", "Game Night", True),
        ("周五，晚上", "周五晚上", True),
        ("game 1", "game 2", False),
        ("🎲", "🦠", False),
    ],
)
def test_agreed_words_ignore_case_accents_spaces_and_punctuation(client, one, another, same):
    games = []
    for words in (one, another):
        client.start(deal=words)
        games.append(played(client, 5))
    assert (games[0][0] == games[1][0]) == same
    assert recap(client, 1)["deal"].split() == one.split()
    assert [it["id"] for it in recap(client, 1)["same_deal"]] == [1, 2][: 1 + same]


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"deal": " - "}, (422, "blank-deal")),
        ({"deal": "words", "seed": 1}, (422, "deal-or-seed")),
        ({"deal": "x" * 201}, (400, "malformed")),
    ],
)
def test_a_deal_that_cannot_be_is_refused(client, fields, error):
    assert client.post("/api/games", fields).error == error


def test_seeded_and_imported_games_have_no_deal(client):
    client.start(seed=1)
    played(client, 3)
    client.start(**DEALT)
    played(client)
    record = client.get("/api/record").json
    record["new_game"]["deal"] = "a claim"
    del record["started"]
    client.ok("/api/records", json.dumps(record).encode())
    assert (client.state["game"], client.state["outcome"], record["format"]) == (3, "won", 3)
    assert ["deal" in recap(client, it) for it in (1, 2, 3)] == [False, True, False]


def test_a_rematch_is_compared_once_it_ends_and_a_backup_keeps_the_deal(client, tmp_path):
    client.start(**DEALT, players=3, epidemics=6, challenges=["mutation"])
    cards, _ = played(client)
    client.ok("/api/games/1/again", {})
    assert [it["id"] for it in recap(client, 1)["same_deal"]] == [1]
    assert recap(client, 2)["same_deal"] == []
    assert played(client) == (cards, 2)
    backup = client.get("/api/backup").body
    assert [it["id"] for it in recap(client, 2)["same_deal"]] == [1, 2]
    with serving(tmp_path / "other") as other:
        other.ok("/api/restore", backup)
        assert recap(other, 1)["deal"] == recap(client, 1)["deal"]


def test_a_rematch_has_the_same_roles_and_hands(client):
    first = client.start(tracking="full", player_deck="dealt", hands="open")
    client.play("set-outcome", outcome="won")
    assert client.ok("/api/games/1/again", {})["players"] == first["players"]


def test_the_cards_to_come_are_those_that_come_in_a_rematch(client):
    client.start(**DEALT, deal="apple")
    played(client, 9)
    coming = client.get("/api/games/1/to-come").json
    client.ok("/api/games/1/again", {})
    state, turned = [client.play("draw") for _ in range(9)][-1], []
    while not state["epidemics"]:
        state = client.play("draw")
        turned += [state["card"]["city"]] if state["card"] else []
    *before, bottom = turned
    assert len(before) >= 2
    assert (before[:6], bottom) == (coming["infections"][: len(before)], coming["bottom"])
    assert state["turn"] == coming["epidemic_turn"]


def test_a_deal_is_the_same_in_every_release(client):
    """These are the cards that tables have been promised. They must never be updated."""
    challenges = ["virulent-strain", "mutation", "emergency-events"]
    state = client.start(**DEALT, deal="Game night", challenges=challenges, tracking="decks")
    while state["turn"] < 20:
        asks = state["prompt"].get("about") == "strain"
        state = client.play("choose", colour="red") if asks else client.play("draw")
    assert state["cards_drawn"] == [
        "chronic-effect",
        "patient-zero",
        "the-mutation-intensifies",
        "uncounted-populations",
        "logistics-failure",
        "disease-zones-expand",
        "the-mutation-threatens",
        "hidden-pocket",
    ]
    assert state["infection"]["discard"] == [
        "buenos-aires",
        "new-york",
        "khartoum",
        "baghdad",
        "karachi",
        "moscow",
    ]


def real_game(client, *plays, **fields):
    client.start(infection_deck="real", position={}, **fields)
    for play in plays:
        kind, _, city = play.partition(" ")
        client.play(kind, **({"city": city} if city else {}))


def test_the_recap_counts_cards_chains_and_spacing(client):
    real_game(
        client,
        *("skip-turn",) * 3,
        *("draw paris", "draw tokyo"),
        *("epidemic lima", "draw paris", "draw lima", "outbreak lima"),
        *("epidemic santiago", "draw santiago", "draw lima"),
        *("outbreak santiago", "outbreak lima"),
    )
    told = recap(client, 1)
    assert told["most_drawn"] == {"cities": ["lima"], "times": 3}
    # Lima's own card came later, so its outbreak is a chain apart.
    assert len(told["longest_chain"]) == 1
    client.play("undo")
    client.play("outbreak", city="lima", card="santiago")
    told = recap(client, 1)
    assert told["longest_chain"] == ["santiago", "lima"]
    # The second came on its pile's first turn, and of the first's five turns this is the closest.
    assert told["spacing"] == {
        "closest": 1,
        "crueller_than": 0.8,
        "kinder_than": 0,
        "percentile": 90,
    }
    assert [it["headline"] for it in told["topics"]] == ["Lima", "2 outbreaks", "Cruel"]
    client.play("set-drawn", drawn=14)
    assert recap(client, 1)["spacing"] is None
