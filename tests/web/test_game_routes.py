import gzip
import io
import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from PIL import Image

from web import assets

POSITION = {
    "cubes": {"cairo": {"black": 3}},
    "outbreaks": 2,
    "epidemics": 1,
    "cures": {"red": "eradicated"},
    "infection": {"groups": [["lima", "cairo"]], "discard": ["paris"], "removed": []},
    "player_deck": {"drawn": 12},
}


def test_before_the_first_game_there_is_nothing_to_read_or_play(client):
    assert client.get("/api/state").error == (404, "no-game")
    assert client.post("/api/commands", {"type": "draw"}).error == (404, "no-game")


def test_a_new_game_has_the_documented_defaults(client):
    state = client.post("/api/games").json
    assert state["prompt"]["type"] == "setup"
    assert state["player_deck"] == {"drawn": 0, "left": 50}
    assert (state["turn"], state["active"], state["rate"], state["outcome"]) == (1, 0, 2, None)
    assert state["supply"] == {"blue": 24, "yellow": 24, "black": 24, "red": 24}
    assert [len(group) for group in state["infection"]["groups"]] == [48]
    assert state == client.state


def test_a_position_reads_back_with_every_card_named(client):
    state = client.start(position=POSITION)
    top, bottom = state["infection"]["groups"]
    assert top == ["cairo", "lima"]
    assert len(bottom) == 45
    assert bottom == sorted(bottom)
    assert (state["turn"], state["active"], state["outbreaks"]) == (7, 2, 2)
    assert state["cubes"] == {"cairo": {"black": 3}}
    assert state["prompt"] == {"type": "turn"}


def test_a_state_can_be_posted_back_as_a_position(client):
    first = client.start(position=POSITION)
    again = client.start(position={field: first[field] for field in POSITION})
    assert [again[field] for field in POSITION] == [first[field] for field in POSITION]


def test_a_full_city_is_offered_its_cube_and_breaks_out_when_the_players_say(client):
    client.start(infection_deck="real", position=POSITION)
    drawn = client.play("draw", city="cairo")
    assert (drawn["prompt"]["type"], drawn["outbreaks"]) == ("infect", 2)
    assert drawn["place"] == [{"city": "cairo", "colour": "black", "cubes": 1}]
    neighbours = ["algiers", "baghdad", "istanbul", "khartoum", "riyadh"]
    place = [{"city": city, "colour": "black", "cubes": 1} for city in neighbours]
    assert client.play("outbreak")["place"] == place


def test_a_contradiction_says_why_and_can_be_forced(client):
    client.start(infection_deck="real", position=POSITION)
    error = client.post("/api/commands", {"type": "draw", "city": "paris"}).json["error"]
    assert error == {
        "code": "not-on-top",
        "message": "Paris is in the discard pile.",
        "forceable": True,
    }
    assert client.play("draw", city="paris", force=True)["cubes"]["paris"] == {"blue": 1}


def test_revisions_rise_through_undo_and_new_games(client):
    states = [client.start(), client.play("draw"), client.play("undo"), client.start()]
    assert [state["revision"] for state in states] == [1, 2, 3, 4]


def test_of_several_commands_on_one_revision_only_one_is_applied(client):
    command = {"type": "draw", "revision": client.start()["revision"]}
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda _: client.post("/api/commands", command), range(6)))
    assert sorted(reply.status for reply in replies) == [200] + [409] * 5
    assert len(client.state["infection"]["discard"]) == 1


def test_a_seed_fixes_the_deal_and_is_never_served(client):
    def deal(seed):
        client.start(seed=seed)
        return [client.play("draw") for _ in range(9)][-1]

    first = deal(918273645)
    assert deal(918273645)["infection"] == first["infection"] != deal(10**40)["infection"]
    assert "918273645" not in json.dumps(first)


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("commands", b"{", 400),
        ("commands", b"", 400),
        ("commands", b"[]", 400),
        ("commands", b'{"type": "\xff"}', 400),
        ("commands", b'{"type": "draw", "city": "\\ud800"}', 400),
        ("commands", b'{"type": "draw", "revision": ' + b"9" * 5000 + b"}", 400),
        ("commands", b"[" * 20_000, 400),
        ("commands", {"type": "dance"}, 400),
        ("commands", {"type": "draw", "extra": 1}, 400),
        ("commands", {"type": "draw", "revision": True}, 400),
        ("commands", {"type": "draw", "force": "yes"}, 400),
        ("commands", {"type": "cure"}, 400),
        ("commands", {"type": "draw", "revision": 99}, 409),
        ("commands", {"type": "draw", "city": "lima"}, 422),
        ("commands", {"type": "set-cubes", "city": "oz", "colour": "red", "cubes": 1}, 422),
        ("commands", {"type": "undo"}, 422),
        ("commands", b" " * 70_000, 413),
        ("commands", b" " * 3_000_000, 413),
        ("games", {"players": 6}, 422),
        ("games", {"epidemics": 3}, 422),
        ("games", {"edition": 3}, 400),
        ("go-back", {"to": 0}, 400),
        ("games", {"players": [{"name": "x" * 41}, {}]}, 400),
        ("games", {"position": {"cubes": {"cairo": {"black": 4}}}}, 422),
        ("games", {"position": {"infection": {"discard": ["lima", "lima"]}}}, 422),
        ("games", {"position": {"cube": {}}}, 400),
        ("panel/keys", {"key": "left"}, 400),
        ("nowhere", {}, 404),
        ("state", {}, 405),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_request_is_named_and_changes_nothing(client, path, body, status):
    before = client.start()
    reply = client.post(f"/api/{path}", body)
    assert reply.status == status
    assert reply.json["error"]["code"]
    assert reply.json["error"]["message"]
    assert client.state == before


def test_a_body_too_large_to_read_gets_the_same_error_shape(client):
    reply = client.post("/api/commands", b"", {"Content-Length": str(10**9)})
    assert reply.error == (413, "too-large")


def test_a_body_may_begin_with_a_byte_order_mark(client):
    assert client.post("/api/games", b'\xef\xbb\xbf{"players": 2}').json["piles"] == [10] * 5


def test_a_panel_key_is_handled_and_drawn_before_its_answer(client):
    client.start()
    frames = set()
    for drawn in range(1, 6):
        client.press("draw")
        frames.add(client.get("/api/panel/screen.png").body)
        assert len(client.state["infection"]["discard"]) == drawn
    assert len(frames) == 5
    assert {Image.open(io.BytesIO(frame)).size for frame in frames} == {(128, 64)}


def test_a_refusal_lists_every_contradiction_that_force_would_accept(client):
    where = {"player_deck": {"drawn": 8}, "infection": {"discard": ["lima", "paris"]}}
    before = client.start(infection_deck="real", position=where)
    error = client.post("/api/commands", {"type": "draw", "city": "lima"}).json["error"]
    assert (error["code"], error["also"], error["forceable"]) == (
        "epidemic-overdue",
        ["not-on-top"],
        True,
    )
    assert "Epidemic 1 must have come" in error["message"]
    assert "Lima is in the discard pile" in error["message"]
    both = [{"type": "draw", "city": "lima"}, {"type": "draw", "city": "paris"}]
    error = client.post("/api/plays", {"commands": both}).json["error"]
    assert error["also"] == ["not-on-top", "not-on-top"]
    assert "Paris is in the discard pile" in error["message"]
    assert client.state == before


@pytest.mark.parametrize(
    ("path", "body"),
    [("commands", {"type": "event", "card": "bribe"}), ("games", {"shields": ["scientist"]})],
)
def test_a_card_that_nothing_defines_is_malformed(client, path, body):
    client.start()
    assert client.post(f"/api/{path}", body).error == (400, "malformed")


def test_a_static_file_is_compressed_once(client):
    fetch = partial(client.get, assets.url("phone.css"), {"Accept-Encoding": "gzip"})
    first, misses = fetch(), assets._compressed_once.cache_info().misses
    hits = assets._compressed_once.cache_info().hits
    assert (
        gzip.decompress(fetch().body) == gzip.decompress(first.body) == assets.files()["phone.css"]
    )
    assert assets._compressed_once.cache_info()[:2] == (hits + 1, misses)
