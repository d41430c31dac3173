"""What the table has not seen gets out by no route, and spoils no game that goes on."""

import random
from contextlib import closing

import msgspec
import pytest

from companion import rules
from companion.live import deals, log
from companion.rules import Refusal
from companion.storage.database import open_copy
from companion.storage.store import Store
from companion.values import replace
from tests.support.client import Client, in_focus
from tests.support.repeats import some_of
from tests.support.server import serving

DEALT = {"epidemic_cards": "dealt", "deal": "apple"}
PRIVATE = {"tracking": "full", "player_deck": "dealt", "hands": "private", "deal": "apple"}
TOLD = "The unseen cards are shuffled anew"


def guest(client):
    return Client(client.port, code=None)


def end(client):
    client.play("set-outcome", outcome="won")


def next_cards(client):
    return [client.play("draw")["card"]["city"] for _ in range(6)]


def steps(state):
    return [step for it in state["narration"]["showing"]["instructions"] for step in it["steps"]]


def test_hands_stay_private_after_a_drop_in_tracking(client):
    client.start(**PRIVATE)
    client.play("set-tracking", tracking="cubes")
    assert client.get("/api/record").error == (422, "hands-are-private")
    assert client.get("/api/backup").headers["X-Games-Left-Out"] == "1"
    end(client)
    assert guest(client).get("/api/record").error == (401, "no-code")
    assert all(it["hand"] for it in client.get("/api/record").json["new_game"]["players"])


def test_an_ended_games_deal_needs_the_code_and_a_guest_spoils_nothing(client):
    client.start(deal="apple")
    dealt = next_cards(client)
    client.start(deal="apple")
    client.request("DELETE", "/api/games/1")
    end(client)
    assert guest(client).get("/api/games/2/to-come").error == (401, "no-code")
    recap = guest(client).get("/api/games/2").json
    assert (recap["has_deal"], "deal" in recap) == (True, False)
    assert TOLD not in steps(client.play("undo"))
    assert next_cards(client) == dealt


SHOWINGS = {
    "recap": lambda it: it.get("/api/games/1"),
    "to come": lambda it: it.get("/api/games/1/to-come"),
    "backup": lambda it: it.get("/api/backup"),
    "rematch": lambda it: (it.ok("/api/games/1/again", {}), it.ok("/api/games/1/resume", {})),
}


@pytest.mark.parametrize("way_back", [{"type": "undo"}, {"type": "set-outcome", "outcome": None}])
@pytest.mark.parametrize("showing", SHOWINGS)
def test_a_game_that_goes_on_after_a_showing_is_shuffled_anew(tmp_path, showing, way_back):
    with serving(tmp_path / "other") as client:
        client.start(deal="apple")
        dealt = next_cards(client)
    with serving(tmp_path / "data") as client:
        client.start(deal="apple")
        end(client)
        SHOWINGS[showing](client)
    with serving(tmp_path / "data") as client:
        assert TOLD in steps(client.ok("/api/commands", way_back))
        cards = next_cards(client)
        assert cards != dealt
        assert client.get("/api/log").body.decode().count(TOLD) == 1
        assert TOLD not in steps(client.play("undo"))
        assert client.play("draw")["card"]["city"] == cards[-1]
        end(client)
        assert not client.get("/api/games/1").json["has_deal"]


def test_one_undo_too_many_does_not_cost_the_deal(client):
    client.start(**DEALT)
    end(client)
    client.get("/api/games/1/to-come")
    client.play("undo")
    assert in_focus(client.play("redo"))["kind"] == "ending"
    assert client.get("/api/games/1").json["deal"] == "apple"


def test_the_mark_travels_in_a_backup(client, tmp_path):
    client.start(**DEALT)
    end(client)
    with serving(tmp_path / "other") as other:
        other.ok("/api/restore", client.get("/api/backup").body)
        assert TOLD in steps(other.play("undo"))


@pytest.mark.parametrize("game", [DEALT, PRIVATE], ids=["dealt", "private"])
def test_a_rematch_shuts_the_earlier_game_until_it_ends(client, game):
    client.start(**game)
    end(client)
    client.ok("/api/games/1/again", {})
    for _ in ("in play", "set aside"):
        assert "deal" not in client.get("/api/games/1").json
        assert client.get("/api/games/1/to-come").error == (422, "deal-in-play")
        assert client.get("/api/games/1/record").status == (422 if game is PRIVATE else 200)
        assert b"apple" not in client.get("/api/backup").body
        client.start()
    client.ok("/api/games/2/resume", {})
    end(client)
    assert client.get("/api/games/1/to-come").json["deal"] == "apple"


def test_the_mark_outlasts_taking_a_replace_back(client):
    client.start(deal="apple")
    client.ok("/api/restore?replace", client.get("/api/backup").body)
    end(client)
    client.get("/api/games/1/to-come")
    client.ok(f"/api/restore?replace&replaced={client.get('/api/games').json['replaced']}", b"")
    assert TOLD in steps(client.state)


def test_a_replace_keeps_the_deal_of_a_game_that_has_a_copy(client, tmp_path):
    client.start(deal="apple")
    with serving(tmp_path / "other") as other:
        other.ok("/api/restore", client.get("/api/backup").body)
        end(other)
        client.play("draw")
        client.ok("/api/restore", other.get("/api/backup").body)
    client.ok("/api/restore?replace", client.get("/api/backup").body)
    assert TOLD not in steps(client.play("draw"))
    end(client)
    assert client.get(f"/api/games/{client.state['game']}").json["deal"] == "apple"


def test_a_third_game_on_a_deal_spoils_the_second(client):
    client.start(deal="apple")
    end(client)
    for _ in range(2):
        client.ok("/api/games/1/again", {})
    assert TOLD in steps(client.ok("/api/games/2/resume", {}))


def test_a_game_that_was_shuffled_anew_still_guards_its_rematchs_hands(client):
    client.start(**PRIVATE)
    end(client)
    client.ok("/api/games/1/again", {})
    client.ok("/api/games/1/resume", {})
    for play in ("undo", "draw"):
        client.play(play)
    end(client)
    assert client.get("/api/games/1/record").error == (422, "deal-in-play")


def test_draws_after_a_dealt_card_go_as_far_as_they_can_and_nothing_else_follows(client):
    client.start(**DEALT, position={})
    draw, outbreak = {"type": "draw"}, {"type": "outbreak"}
    reply = client.post("/api/plays", {"commands": [draw, outbreak, outbreak]})
    assert reply.error == (422, "after-an-unseen-card")
    client.start(position={"player_deck": {"drawn": 48}, "epidemics": 5})
    state = client.ok("/api/plays", {"commands": [draw] * 8})
    assert (state["outcome"], len(state["infection"]["discard"])) == ("cards", 4)


# Twins: one history, and everything unseen differs.

GAMES = {
    "dealt epidemics": {"epidemic_cards": "dealt", "challenges": ["mutation"]},
    "private and dealt": PRIVATE,
    "private and real": PRIVATE | {"player_deck": "real", "epidemic_cards": "dealt"},
    "every challenge": {
        "epidemic_cards": "dealt",
        "tracking": "decks",
        "challenges": ["virulent-strain", "superbug", "emergency-events"],
    },
}
# The first twin's second and third seats hold these, and the other's the other way round.
UNSEEN = ("tokyo", "lima")
# They serve a state that is compared anyway, a file, or the code.
SKIPPED = ("stream", "/api/code", "/api/backup", "<path", "<name", "<box")
NO_CODE = {"Authorization": ""}
DRAW, END = {"type": "draw"}, {"type": "set-outcome", "outcome": "cubes"}
PROBES = [
    DRAW,
    {"type": "draw", "city": "paris"},
    {"type": "epidemic"},
    {"type": "epidemic", "force": True},
    {"type": "outbreak"},
    {"type": "intensify"},
    {"type": "draw-bottom", "cubes": 3},
    {"type": "event", "card": "forecast"},
    {"type": "event", "card": "one-quiet-night"},
    {"type": "look", "cards": 2},
    {"type": "remove-card", "city": "paris"},
    {"type": "take", "card": "tokyo", "seat": 0},
    {"type": "take", "card": "osaka", "seat": 0},
    {"type": "take", "card": "lima", "seat": 1},
    {"type": "discard", "card": "tokyo"},
    {"type": "share", "card": "tokyo", "giver": 1, "receiver": 0},
    {"type": "move-card", "card": "tokyo", "seat": 1, "to": "discard"},
    {"type": "set-tracking", "tracking": "cubes"},
    {"type": "set-outcome", "outcome": None},
]


class Twin:
    def __init__(self, client, game, hands):
        self.client, self.live = client, client.live
        game = {"players": 3, "position": {}, **game, "deal": "apple"}
        if game.get("hands"):
            roles = ("researcher", "scientist", "medic")
            held = (["forecast"], *([it] for it in hands))
            game["position"] = {
                "players": [{"role": a, "hand": b} for a, b in zip(roles, held, strict=True)]
            }
        client.start(**game)
        self.tokens = [client.ok("/api/seats", {"seat": it})["token"] for it in range(3)]

    def deal(self, words):
        def change(store):
            for game in map(store.game, store.ids()):
                store.keep_game(replace(game, secret=deals.IS_A_DEAL + words))
            return replace(self.live._writer.log, game=store.game(self.live.snapshot.game))

        self.live._writer.play(change)

    def send(self, commands, seat=0, **more):
        body = {"commands": commands, **more}
        reply = self.client.post("/api/plays", body, {"X-Seat": self.tokens[seat]})
        return reply.status, reply.body

    def replies(self, probes, scratch):
        """With the code too, unless the game has ended and the gate is open."""
        is_over, seat = self.live.snapshot.state.outcome, {"X-Seat": self.tokens[0]}
        found = {}
        for rule in self.client.app.url_map.iter_rules():
            path = rule.rule.replace("<int(min=1, max=999999999):game_id>", "1")
            wanted = path.startswith("/api/") and not any(it in path for it in SKIPPED)
            if wanted and "GET" in rule.methods and not path.startswith("/api/panel"):
                found[path] = self.client.get(path, seat | (NO_CODE if is_over else {})).body
        if not is_over:
            found["backup"] = held_in(self.client.get("/api/backup").body, scratch)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Store, "append", accepted)
            found |= {str(it): self.send(it, whole_step=len(it) == 1) for it in probes}
        return found


def accepted(*_):
    """Takes the place of storing a play, which may show whatever it turns."""
    raise Refusal("no-choice")


def held_in(backup, path):
    path.write_bytes(backup)
    with closing(Store(path.parent, open_copy(path))) as store:
        games = [store.game(it) for it in store.ids()]
        return [(it.secret, it.new_game, [*map(store.decode, store.rows_of(it))]) for it in games]


def a_play(rng, twin):
    """A seat and what it sends. Nobody spends the cards that differ."""
    state, roll = twin.live._writer.log.last.state, rng.random()
    if state.outcome:
        return 0, {"type": "undo"} if roll < 0.6 else {"type": "set-outcome", "outcome": None}
    if roll < 0.2:
        return 0, rng.choice([END, {"type": "undo"}, {"type": "redo"}])
    if roll < 0.3 and state.is_full:
        return 0, {"type": "set-tracking", "tracking": "cubes"}
    if roll < 0.6 and state.table.hands == "private" and not state.is_full:
        return 0, {"type": "undo"}
    plays = msgspec.to_builtins(rules.legal(state))
    plays = [it for it in plays if not any(card in str(it.get("card")) for card in UNSEEN)]
    plays = [it for it in plays if "flight" not in it["type"]]
    play = DRAW if DRAW in plays and roll < 0.9 else rng.choice(plays)
    return play.get("seat", play.get("giver", state.active * (play["type"] != "event"))), play


@some_of("game", GAMES, keep=[0, 2])
def test_games_that_differ_only_in_what_is_unseen_get_the_same_replies(tmp_path, monkeypatch, game):
    monkeypatch.setattr(log, "_now", lambda: "2026-01-01T00:00:00+00:00")
    rng, came = random.Random(game), set()
    with serving(tmp_path / "one") as one, serving(tmp_path / "other") as other:
        twins = [Twin(one, GAMES[game], UNSEEN), Twin(other, GAMES[game], UNSEEN[::-1])]
        for number in range(40):
            probes = [[it] for it in PROBES]
            probes += [rng.choices([DRAW] * 9 + PROBES, k=rng.randint(2, 8)) for _ in range(8)]
            for twin, words in zip(twins, (b"apple", b"pear %d" % number), strict=True):
                twin.deal(words)
            first, second = (it.replies(probes, tmp_path / "backup") for it in twins)
            assert [it for it in first if first[it] != second[it]] == []
            twins[1].deal(b"apple")
            seat, play = a_play(rng, twins[0]) if number % 10 != 5 else (0, END)
            if [it.send([play], seat)[0] for it in twins] == [200, 200]:
                came.add(play["type"])
    assert came >= {"draw", "undo", "set-outcome", *["set-tracking"] * ("hands" in GAMES[game])}


def test_nothing_follows_a_named_card_that_a_private_hand_may_hold(client):
    twin = Twin(client, GAMES["private and real"], UNSEEN)
    twin.send([DRAW])
    status, body = twin.send([{"type": "take", "card": it} for it in ("tokyo", "osaka")])
    assert (status, b"after-an-unseen-card" in body) == (422, True)
