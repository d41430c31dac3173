"""A stand-in NetworkManager on a bus of the test's own, for the real nmcli to talk to."""

import json
import os
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.support.tools import need

SYSTEM_PYTHON = "/usr/bin/python3"
BUS = """<busconfig><type>system</type><listen>unix:path={}</listen><policy context="default">
<allow user="*"/><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>
</policy></busconfig>"""


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


class StandInManager:
    def __init__(self, folder, process=None):
        self.folder, self.process = folder, process

    def set(self, facts):
        (self.folder / "facts.json").write_text(json.dumps(facts))

    def calls(self, kind=None):
        listed = map(json.loads, (self.folder / "calls").read_text().splitlines())
        return [it[kind] if kind else it for it in listed if kind in (None, *it)]

    def hang(self):
        self.process.send_signal(signal.SIGSTOP)

    @property
    def network(self):
        command = ["nmcli", "--get-values", "NAME", "connection", "show", "--active"]
        return subprocess.run(command, capture_output=True, text=True).stdout.strip()


@contextmanager
def network_manager(folder, monkeypatch, facts):
    """With no facts, the bus is there and NetworkManager is not."""
    need("nmcli", how="install network-manager, or see .ci/run for nmcli alone")
    need("/usr/bin/dbus-daemon", how="install dbus-daemon and python3-dbusmock")
    need_mock()
    folder.mkdir()
    (folder / "bus.conf").write_text(BUS.format(folder / "bus"))
    (folder / "calls").touch()
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={folder / 'bus'}")
    with ExitStack() as running:

        def start(*command):
            environment = os.environ | {"STAND_IN_FOLDER": str(folder), "PYTHONPATH": ""}
            process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
            running.callback(process.wait)
            running.callback(process.kill)
            return process

        start("dbus-daemon", "--nofork", f"--config-file={folder / 'bus.conf'}")
        until((folder / "bus").exists)
        manager = StandInManager(folder)
        if facts is not None:
            manager.set(facts)
            template = Path(__file__).with_name("stand_in_manager.py")
            manager.process = start(SYSTEM_PYTHON, "-B", "-m", "dbusmock", "--template", template)
            until((folder / "ready").exists)
        yield manager


def need_mock():
    if not Path("/usr/lib/python3/dist-packages/dbusmock").exists():
        need("python3-dbusmock", how="install it")
