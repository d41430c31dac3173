"""At the stated limits the daemon stays under its memory cap, and a log can be read in parts."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import process
from tests.support.daemon import Daemon
from tests.support.limits import ODDS, challenged_games, crowded_games, long_record

MOST_MEGABYTES = 150


@pytest.fixture
def capped(tmp_path):
    if sys.platform != "linux":
        pytest.skip("memory is read from /proc")
    with Daemon(tmp_path, "--hardware", "simulated") as daemon:
        process.cap_memory(daemon.process.pid, MOST_MEGABYTES)
        daemon.client.patience = 120
        yield daemon
        assert process.peak_megabytes(daemon.process.pid) < MOST_MEGABYTES


@pytest.mark.parametrize(
    ("games", "shape"), [(crowded_games, (20, 50, 4)), (challenged_games, (20, 5, 4))]
)
def test_the_odds_of_a_crowded_box_asked_for_all_at_once(capped, games, shape):
    for _ in games(capped.client, [shape]):
        with ThreadPoolExecutor(len(ODDS)) as phones:
            replies = phones.map(capped.client.get, [f"/api/{it}" for it in ODDS])
        assert [it.status for it in replies] == [200] * len(ODDS)


@pytest.mark.repeat
def test_the_longest_record_on_the_largest_deck(capped):
    client, database = capped.client, capped.data / "games.sqlite3"
    client.ok("/api/records", long_record())
    assert sum(len(it["plays"]) for it in client.get("/api/log").json["turns"]) == 10_000
    client.start()
    assert database.stat().st_size < 25e6
    client.request("DELETE", "/api/games/1")
    assert database.stat().st_size < 1e6


def test_the_parts_of_a_log_make_up_the_whole(client):
    def plays(query=""):
        reply = client.get(f"/api/log{query}").json
        return [it for turn in reply["turns"] for it in turn["plays"]], reply.get(
            "earlier", "absent"
        )

    state = client.start(seed=1)
    for number in range(30):
        state = client.play("undo") if number % 7 == 6 else client.advance(state)
    (whole, absent), (parts, earlier) = plays(), plays("?limit=11")
    while earlier:
        part, earlier = plays(f"?limit=11&before={earlier}")
        parts = part + parts
    assert (parts, len(whole), absent) == (whole, 22, "absent")
    assert plays(f"?after={whole[4]['revision']}") == (whole[5:], whole[5]["revision"])
    assert plays("?limit=0")[0] == plays("?after=999")[0] == []
