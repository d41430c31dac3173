import pytest

from tests.support.client import CODE, Client
from web.rate_limit import FREE_GUESSES, SECONDS_A_GUESS, RateLimit


def cookie_from(reply):
    return {"Cookie": reply.headers["Set-Cookie"].partition(";")[0]}


@pytest.mark.parametrize("code", [None, "WRONG", CODE.lower(), "é"])
def test_reading_is_open_but_playing_and_the_frame_need_the_code(client, code):
    before, stranger = client.start(), Client(client.port, code)
    assert stranger.state == before
    assert stranger.post("/api/commands", {"type": "draw"}).status == 401
    assert stranger.post("/api/games", {}).status == 401
    assert stranger.post("/api/panel/keys", {"key": "draw"}).status == 401
    assert stranger.get("/api/panel/screen.png").status == 401
    assert stranger.get("/api/panel/stream").status == 401
    assert client.state == before


@pytest.mark.parametrize("path", ["/", "/panel"])
def test_the_link_trades_its_code_for_a_cookie(client, path):
    phone = Client(client.port, None)
    reply = phone.get(f"{path}?code={CODE}")
    assert (reply.status, reply.headers["Location"]) == (303, path)
    assert "HttpOnly" in reply.headers["Set-Cookie"]
    assert CODE not in reply.headers["Set-Cookie"]
    assert phone.post("/api/games", {}, cookie_from(reply)).status == 200
    assert phone.get(f"{path}?code=WRONG").headers["Set-Cookie"] is None


def test_a_typed_code_may_be_in_lower_case_with_spaces(client):
    assert Client(client.port, None).post("/api/join", {"code": " tab le7 "}).status == 200


@pytest.mark.parametrize("origin", ["http://other.example", "http://127.0.0.1:1", "null"])
def test_another_site_cannot_post_with_a_players_cookie(client, origin):
    phone = Client(client.port, None)
    cookie = cookie_from(phone.get(f"/?code={CODE}"))
    assert phone.post("/api/games", {}, cookie | {"Origin": origin}).status == 401
    own = {"Origin": f"http://127.0.0.1:{client.port}"}
    assert phone.post("/api/games", {}, cookie | own).status == 200


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("192.168.1.20:8080", 200),
        ("[fe80::1]:8080", 200),
        ("raspberrypi", 200),
        ("Pandemic.local.:8080", 200),
        ("other.example", 400),
        ("127.0.0.1.other.example:8080", 400),
        ("box.local.other.example", 400),
    ],
)
def test_only_names_that_no_other_site_can_own_are_served(client, host, status):
    client.start()
    assert client.get("/api/state", {"Host": host}).status == status


def test_guessing_is_slowed_without_locking_the_table_out(client):
    client.start()
    guesser = Client(client.port, "WRONG")
    statuses = [guesser.post("/api/games", {}).status for _ in range(FREE_GUESSES + 1)]
    assert statuses == [401] * FREE_GUESSES + [429]
    assert client.post("/api/games", {}).status == 200


def test_a_slowed_client_learns_nothing_until_it_has_waited():
    now = [0.0]
    limit = RateLimit(lambda: now[0])
    for _ in range(FREE_GUESSES):
        assert limit.wait_needed("guesser", CODE, right=False) == 0
    assert limit.wait_needed("guesser", CODE, right=True) == SECONDS_A_GUESS
    assert limit.wait_needed("newcomer", CODE, right=True) == 0
    now[0] += SECONDS_A_GUESS
    assert limit.wait_needed("guesser", CODE, right=True) == 0
