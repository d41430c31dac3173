"""Private hands and seats, and a whole game in `full`, over HTTP."""

import random

import pytest

from tests.support.client import Stream, in_focus
from tests.support.server import serving
from tests.support.team import best_play

FULL = {"tracking": "full", "player_deck": "dealt", "seed": 3}
MINE = ["atlanta", "paris", "forecast"]
# Seats 1 and 2 in two games that differ only in where the hidden cards are.
HIDDEN = (
    [["chicago", "essen", "milan", "london", "madrid", "airlift"], ["lima", "one-quiet-night"]],
    [["lima", "tokyo", "cairo", "osaka", "delhi", "one-quiet-night"], ["airlift", "essen"]],
)
READS = (
    "state",
    "log",
    "legal",
    "corrections",
    "odds",
    "look-ahead",
    "advice",
    "undo-preview",
    "games",
    "seats",
    "box",
)
PROBES = [
    *({"type": "direct-flight", "city": city} for city in ("essen", "tokyo")),
    *({"type": "discard", "card": card} for card in ("essen", "lima")),
    *({"type": "share", "card": it, "giver": 1, "receiver": 0} for it in ("essen", "tokyo")),
    *({"type": "move-card", "seat": 1, "card": it, "to": "discard"} for it in ("essen", "lima")),
    {"type": "cure", "colour": "blue"},
    {"type": "event", "card": "airlift", "pawn": 0, "city": "lima"},
    {"type": "event", "card": "one-quiet-night"},
    {"type": "move-card", "seat": 0, "card": "tokyo", "to": "hand"},
]


class SeatStream(Stream):
    def __init__(self, client, phone):
        self.connection = client.connect()
        self.connection.request("GET", "/api/stream", headers=phone)
        self.response = self.connection.getresponse()


def claim(client, seat, phone=None, **fields):
    reply = client.post("/api/seats", {"seat": seat, **fields}, phone)
    assert reply.status == 200, reply.body
    return {"X-Seat": reply.json["token"]}


def play(client, phone, kind, **fields):
    return client.post("/api/commands", {"type": kind, **fields}, phone)


def start(client, hidden=HIDDEN[0], **fields):
    roles = ("dispatcher", "researcher", "medic")
    players = [{"role": it, "hand": hand} for it, hand in zip(roles, [MINE, *hidden], strict=True)]
    return client.start(**FULL | fields, position={"players": players})


def hands(client, phone=None):
    return [it["hand"] for it in client.get("/api/state", phone).json["players"]]


def all_that_seat_0_sees(client, hidden, player_deck):
    """Through two turns, in which seat 1 passes a hidden card and draws."""
    start(client, hidden, player_deck=player_deck)
    phones, seen = [claim(client, seat) for seat in range(3)], []
    streams = [SeatStream(client, phone) for phone in (phones[0], {})]

    def step(seat, kind, /, **fields):
        reply = play(client, phones[seat], kind, **fields)
        assert reply.status == 200, reply.body
        look()
        return reply.json

    def look():
        seen.extend(stream.next_event()[1].encode() for stream in streams)
        seen.extend(client.get(f"/api/{it}", phones[0]).body for it in READS)
        seen.extend(client.get(f"/api/{it}").body for it in ("state", "legal", "odds"))
        # A press returns once the frame is drawn. These two leave the page as it was.
        client.press("down")
        client.press("up")
        seen.append(client.get("/api/panel/screen.png").body)

    def probe():
        replies = [client.post("/api/commands", it, phones[0]) for it in PROBES]
        assert {it.status for it in replies} == {422}
        seen.extend(it.body for it in replies)

    look()
    probe()
    step(0, "set-active", seat=1)
    probe()
    step(1, "share", card=hidden[0][0], giver=1, receiver=2)
    step(0, "undo")
    state = step(0, "draw")
    if player_deck == "real":
        for card in ("seoul", "bogota") if hidden is HIDDEN[0] else ("miami", "manila"):
            state = step(1, "take", card=card)
    assert state["prompt"] == {"type": "discard", "seat": 1, "cards": 1}
    probe()
    step(0, "undo")
    for stream in streams:
        stream.close()
    return seen


@pytest.mark.parametrize("player_deck", ["dealt", "real"])
def test_no_view_depends_on_another_seats_cards(tmp_path, monkeypatch, player_deck):
    monkeypatch.setattr("companion.live.log._now", lambda: "2020-01-01T00:00:00+00:00")
    views = []
    for number, hidden in enumerate(HIDDEN):
        with serving(tmp_path / str(number)) as client:
            views.append(all_that_seat_0_sees(client, hidden, player_deck))
    for first, second in zip(*views, strict=True):
        assert first == second


def test_a_seat_is_claimed_reclaimed_and_kept_over_a_restart(tmp_path):
    with serving(tmp_path) as client:
        start(client)
        lost = claim(client, 0)
        assert (hands(client), hands(client, lost)) == ([None] * 3, [MINE, None, None])
        assert client.post("/api/seats", {"seat": 0}).error == (422, "seat-is-taken")
        assert client.post("/api/seats", {"seat": 3}).error == (422, "out-of-range")
        cookie = client.post("/api/seats", {"seat": 0, "force": True}).headers["Set-Cookie"]
        phone = {"Cookie": cookie.partition(";")[0]}
        claim(client, 2, phone)
    with serving(tmp_path) as client:
        assert hands(client, lost) == [None] * 3
        assert hands(client, phone) == [MINE, None, HIDDEN[0][1]]
        assert client.get("/api/seats", phone).json == {"claimed": [0, 2], "mine": [0, 2]}
        start(client)
        assert hands(client, phone) == [None] * 3


def test_only_its_holder_shares_a_private_card(client):
    start(client)
    taker, holder = claim(client, 0), claim(client, 1)
    share = {"card": "essen", "giver": 1, "receiver": 0}
    for phone in (None, taker):
        assert play(client, phone, "share", **share).error == (422, "hand-is-private")
        assert {"type": "share", **share} not in client.get("/api/legal", phone).json["commands"]
    assert {"type": "share", **share} in client.get("/api/legal", holder).json["commands"]
    assert play(client, holder, "share", **share).json["actions_left"] == 3
    assert hands(client, taker)[0] == [*MINE, "essen"]


def test_naming_a_held_card_is_questioned_only_by_a_phone_that_sees_it(client):
    start(client, player_deck="real")
    phone = claim(client, 2, claim(client, 0))
    client.play("draw")
    listed = {it.get("card") for it in client.get("/api/legal", phone).json["commands"]}
    assert ("essen" in listed, "lima" in listed) == (True, False)
    assert play(client, phone, "take", card="lima").json["error"]["forceable"]
    assert play(client, phone, "take", card="essen").status == 200
    state = play(client, phone, "take", card="lima", force=True).json
    assert state["prompt"] == {"type": "take", "seat": 1, "cards": 1}


@pytest.mark.parametrize("edition", [1, 2])
def test_hands_are_open_by_default_only_with_four_epidemics(client, edition):
    for epidemics in (4, 5, 6):
        client.start(**FULL, edition=edition, epidemics=epidemics)
        assert [hand is not None for hand in hands(client)] == [epidemics == 4] * 4


def test_the_seats_lists_of_plays_are_accepted_to_the_end_of_a_private_game(client):
    dice, state = random.Random(1), client.start(tracking="full", players=2, epidemics=6, seed=1)
    phones = [claim(client, seat) for seat in range(2)]
    while not state["outcome"]:
        phone = phones[state["prompt"].get("seat", state["active"])]
        plays = client.get("/api/legal", phone).json["commands"]
        draws = [it for it in plays if it["type"] in ("draw", "epidemic")]
        chosen = dice.choice(draws if draws and dice.random() < 0.7 else plays)
        reply = client.post("/api/commands", chosen, phone)
        assert reply.status == 200, (chosen, reply.body)
        state = reply.json


def test_a_scripted_team_wins_with_open_hands_and_the_table_code_alone(client):
    players = [{"role": "scientist"}, {"role": "medic"}]
    client.start(**FULL | {"seed": 46}, epidemics=4, players=players)
    while not (state := client.state)["outcome"]:
        client.ok("/api/commands", best_play(state, client.get("/api/legal").json["commands"]))
    assert state["outcome"] == "won"
    assert "none" not in state["cures"].values()
    assert client.get("/api/legal").json["commands"] == []


def two_seats(client, ana, ben, **choices):
    players = [{"name": "Ana", "hand": ana}, {"name": "Ben", "hand": ben}]
    client.start(tracking="full", hands="private", position={"players": players}, **choices)
    return claim(client, 0), claim(client, 1)


def test_only_whoever_played_forecast_puts_its_cards_in_order(client):
    ana, ben = two_seats(client, ["lima"], ["forecast"])
    shown = play(client, ben, "event", card="forecast").json["prompt"]["cities"]
    assert client.get("/api/legal", ana).json["commands"] == []
    waiting = client.get("/api/state", ana).json
    assert waiting["offered"]["cards"] == []
    assert in_focus(waiting)["steps"] == ["Ben orders the top cards, on a phone"]
    client.press("draw")
    assert client.state["revision"] == waiting["revision"]
    assert play(client, ana, "forecast-order", cities=shown).error == (422, "hand-is-private")
    assert play(client, ben, "forecast-order", cities=shown).status == 200


def test_the_holder_of_a_card_that_is_named_twice_is_told_which(client):
    ana, ben = two_seats(client, ["paris"], ["lima", "cairo"])
    play(client, ana, "draw")
    for card in ("lima", "essen"):
        play(client, ana, "take", card=card)
    told = [in_focus(client.get("/api/state", it).json)["steps"][1] for it in (ben, None)]
    assert told == [
        f"Another player also named {it}. Ben must check the hand." for it in ("Lima", "a card")
    ]
    assert "also named" not in str(play(client, ben, "take", card="tokyo").json)


def test_a_game_that_stops_tracking_hands_has_a_record_once_it_ends(client):
    two_seats(client, ["paris"], ["lima"], infection_deck="real")
    assert client.get("/api/record").error == (422, "hands-are-private")
    assert client.play("set-tracking", tracking="cubes")["can_mend"]
    client.play("set-outcome", outcome="won")
    assert client.get("/api/record").json["plays"][0]["type"] == "set-tracking"
