import threading
from types import SimpleNamespace

import pytest

from companion.live import odds_cache
from tests.support.rig import Rig

PATIENCE = 10


class Office:
    """A cache whose game and work are stand-ins: a state is its revision."""

    def __init__(self, monkeypatch):
        self.revision, self.started, self.pauses = 1, [], []
        self.meanwhile = lambda: None
        self.finished = threading.Event()
        monkeypatch.setattr(odds_cache, "odds", self.work)
        monkeypatch.setattr(odds_cache, "look_ahead", self.work)
        monkeypatch.setattr(odds_cache, "advice", lambda state, _: f"advice {state}")
        self.cache = odds_cache.OddsCache(
            lambda: SimpleNamespace(revision=self.revision, state=self.revision)
        )
        monkeypatch.setattr(self.cache._calm, "wait", self.pause)
        self.cache.go_on()

    def pause(self, seconds):
        """The press is drawn while the work waits."""
        assert seconds <= odds_cache.PAUSE_SECONDS
        self.pauses.append(len(self.started))
        self.cache.go_on()

    def work(self, state, checkpoint):
        self.started.append(state)
        self.meanwhile()
        checkpoint()
        checkpoint()
        self.finished.set()
        return f"figures {state}"

    def press(self):
        self.cache.give_way()
        self.revision += 1


@pytest.fixture
def office(monkeypatch):
    return Office(monkeypatch)


def test_each_revision_is_worked_out_once(office):
    assert office.cache.odds() == office.cache.odds() == (1, "figures 1")
    office.press()
    office.cache.go_on()
    assert office.cache.odds() == (2, "figures 2")
    assert office.cache.look_ahead() == office.cache.look_ahead() == (2, "figures 2")
    assert office.cache.advice() == (2, "advice 2")
    assert (office.started, office.pauses) == ([1, 2, 2], [])


def test_a_press_that_changes_nothing_only_pauses_the_work(office):
    office.meanwhile = office.cache.give_way
    assert office.cache.odds() == (1, "figures 1")
    assert (office.started, len(office.pauses)) == ([1], 1)


def test_work_asked_for_in_mid_press_waits_before_it_starts(office):
    office.press()
    assert office.cache.odds() == (2, "figures 2")
    assert office.pauses == [0]


def test_a_change_restarts_the_work(office):
    office.meanwhile = lambda: office.revision == 1 and office.press()
    assert office.cache.odds() == (2, "figures 2")
    assert (office.started, len(office.pauses)) == ([1, 2], 1)


def test_so_does_a_change_that_was_announced_earlier_and_slow_to_be_written(office):
    office.cache.give_way()
    office.meanwhile = lambda: setattr(office, "revision", 2)
    assert office.cache.odds() == (2, "figures 2")


def test_a_caller_is_answered_however_fast_the_game_moves(office):
    office.meanwhile = office.press
    last = odds_cache.MOST_RESTARTS + 1
    assert office.cache.odds() == (last, f"figures {last}")
    assert office.cache.ready(last) == f"figures {last}"


def test_ready_starts_the_work_and_returns_while_it_is_under_way(office):
    begun, go_on = threading.Event(), threading.Event()
    office.meanwhile = lambda: (begun.set(), go_on.wait(PATIENCE))
    assert office.cache.ready(1) is None
    assert begun.wait(PATIENCE)
    assert office.cache.ready(1) is None
    office.cache.give_way()
    assert not office.finished.is_set()
    go_on.set()
    assert office.cache.odds() == (1, "figures 1")
    assert (office.cache.ready(1), office.started) == ("figures 1", [1])


def test_ready_never_gives_an_earlier_revisions_odds(office):
    office.cache.odds()
    office.press()
    assert office.cache.ready(2) is None


def test_a_failure_does_not_jam_the_cache(office):
    office.meanwhile = lambda: 1 / 0
    with pytest.raises(ZeroDivisionError):
        office.cache.odds()
    office.meanwhile = lambda: None
    assert office.cache.odds() == (1, "figures 1")


def test_the_panel_and_the_phones_share_the_card_odds(client, monkeypatch):
    worked_out, card_odds = [], odds_cache.card_odds
    monkeypatch.setattr(odds_cache, "card_odds", lambda it: worked_out.append(it) or card_odds(it))
    client.start(position={})
    rig = Rig(client.live)
    for _ in range(2):
        rig.menu("pages")
        assert "odds" in [rig.press("down").kind for _ in range(3)]
    assert client.get("/api/card-odds").json["epidemics"]
    assert len(worked_out) == 1
