"""The whole daemon with a physical panel, where nobody is watching a terminal."""

import socket
import sys
import tempfile

from companion.app import network
from companion.live import LiveGame
from companion.rules import NewGame
from companion.text import Words
from tests.support.daemon import Daemon

FITTED = (sys.executable, "-m", "tests.support.fitted_daemon")


def test_systemd_hears_ready_and_pulses_and_sigterm_blanks_the_panel(tmp_path):
    with (
        tempfile.TemporaryDirectory() as short,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
    ):
        systemd.bind(f"{short}/notify")
        systemd.settimeout(20)
        notify = {"NOTIFY_SOCKET": f"{short}/notify", "WATCHDOG_USEC": "300000"}
        with Daemon(tmp_path, program=FITTED, **notify) as daemon:
            heard = [systemd.recv(100).strip() for _ in range(3)]
            assert heard == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
            daemon.client.start()
            daemon.client.press("draw")
            assert daemon.stop() == (0, "frames sent: True, lit: False\n")


def test_it_stays_up_without_a_disk_and_plays_once_there_is_one(tmp_path):
    (tmp_path / "data").touch()
    with Daemon(tmp_path, program=FITTED) as daemon:
        assert "Cannot save games" in daemon.welcome
        assert daemon.client.post("/api/games").error == (507, "not-saved")
        (tmp_path / "data").unlink()
        assert daemon.client.start()["revision"] == 1


def test_it_starts_on_a_damaged_database_and_says_so(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "games.sqlite3").write_text("junk" * 1000)
    with Daemon(tmp_path, program=FITTED) as daemon:
        assert str(tmp_path / "data" / "damaged-1") in daemon.welcome
        assert daemon.client.start()["revision"] == 1


def test_it_can_listen_before_the_network_has_given_out_its_address():
    with network.listen("127.0.0.1", 0, Words(), early=True) as listener:
        assert listener.getsockopt(socket.IPPROTO_IP, network.IP_FREEBIND)


def test_a_clock_that_jumps_back_changes_no_order(tmp_path, monkeypatch):
    with LiveGame(tmp_path) as live:
        for year in (2030, 1970):
            monkeypatch.setattr(
                "companion.live.log._now", lambda y=year: f"{y}-01-01T00:00:00+00:00"
            )
            last = live.start(NewGame(), "panel")
    with LiveGame(tmp_path) as live:
        assert live.snapshot.game == last.game
        assert [game.started[:4] for game in live.games(5)] == ["1970", "2030"]
