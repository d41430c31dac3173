import http.client
import random
import socket
import threading

import pytest
import zxingcpp
from PIL import Image, ImageOps

from companion.app.network import best_address
from tests.support.daemon import Daemon, run_program


def refusal(folder, *arguments):
    """The one line with which the program declines to start."""
    ran = run_program(folder, "--host", "127.0.0.1", "--port", 0, *arguments)
    assert ran.returncode != 0
    [line] = ran.stderr.splitlines()
    return line


def test_the_terminal_gives_the_address_and_a_qr_code_with_the_table_code(tmp_path):
    with Daemon(tmp_path, PYTHONIOENCODING="utf-8") as daemon:
        assert "simulated" in daemon.welcome
        lines = [line for line in daemon.welcome.splitlines() if "█" in line or "▀" in line]
    rows = [[char in lit for char in line] for line in lines for lit in ("█▀", "█▄")]
    picture = Image.new("L", (len(rows[0]), len(rows)))
    picture.putdata([255 * lit for row in rows for lit in row])
    picture = ImageOps.expand(ImageOps.scale(picture, 6, Image.Resampling.NEAREST), 24, 255)
    assert zxingcpp.read_barcode(picture).text == f"http://127.0.0.1:{daemon.port}/?code=TABLE7"


def test_a_restart_keeps_the_code_and_the_game(tmp_path):
    with Daemon(tmp_path, code=None) as first:
        first.client.start()
        state = first.client.play("draw")
        stream = first.client.stream()
        assert first.stop() == (0, "")
        stream.close()
    with Daemon(tmp_path, code=None, port=first.port) as second:
        assert second.code == first.code
        assert second.client.state == state
        assert second.client.play("undo")["infection"]["discard"] == []


def test_a_kill_at_any_moment_loses_nothing_that_was_acknowledged(tmp_path):
    moments, acknowledged = random.Random(1), None
    for _ in range(5):
        with Daemon(tmp_path) as daemon:
            client = daemon.client
            if acknowledged:
                # The kill may have come between a write and its answer.
                resumed = client.state
                assert (
                    resumed == acknowledged or resumed["revision"] == acknowledged["revision"] + 1
                )
            acknowledged = client.start()
            threading.Timer(moments.uniform(0.02, 0.2), daemon.process.kill).start()
            with pytest.raises((OSError, http.client.HTTPException)):
                while True:
                    over = acknowledged["outcome"]
                    acknowledged = client.start() if over else client.advance(acknowledged)


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in refusal(tmp_path, "--port", port)


def test_a_data_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    assert str(tmp_path / "file") in refusal(tmp_path, "--data-dir", tmp_path / "file" / "games")


def test_a_second_daemon_on_the_same_data(tmp_path):
    with Daemon(tmp_path) as daemon:
        assert "Another pandemic-companion" in refusal(tmp_path, "--data-dir", daemon.data)
        assert daemon.client.start()["revision"] == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--port", "70000"], "0 to 65535"),
        (["--hardware", "hat"], "waveshare-hat"),
        (["--code", "two words"], "no spaces"),
        (["dance"], "dance"),
    ],
)
def test_a_mistake_on_the_command_line_names_its_cause(tmp_path, arguments, cause):
    ran = run_program(tmp_path, "--host", "127.0.0.1", *arguments)
    assert ran.returncode != 0
    assert cause in ran.stderr
    assert "Traceback" not in ran.stderr


@pytest.mark.parametrize(
    ("interfaces", "best"),
    [
        ({"lo": "127.0.0.1"}, None),
        ({"docker0": "172.17.0.1", "tun0": "10.8.0.2", "eth0": "192.168.1.5"}, "192.168.1.5"),
        ({"tailscale0": "100.64.0.1", "wlan0": "10.42.0.1"}, "10.42.0.1"),
        ({"eth0": "169.254.3.3", "usb0": "192.168.7.2"}, "192.168.7.2"),
        ({"eth0": "192.168.1.5", "wlan0": "192.168.4.2"}, "192.168.4.2"),
    ],
)
def test_the_address_for_phones_is_the_lans(interfaces, best):
    assert best_address(interfaces.items()) == best
