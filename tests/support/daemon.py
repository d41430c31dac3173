"""The real daemon in a process of its own, on loopback."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.client import CODE, Client

ROOT = Path(__file__).parents[2]
PROGRAM = (sys.executable, "-m", "companion.app")
UNIT = (ROOT / "hardware/install/pandemic-companion.service").read_text()
# The service's settings for sparing memory.
LEAN = dict(pair.split("=", 1) for pair in re.search("(?m)^Environment=(GLIBC.*)", UNIT)[1].split())


def environment(folder, **extra):
    """Keeps the settings and games of whoever runs the tests out of reach."""
    homes = {"XDG_CONFIG_HOME": str(folder / "config"), "XDG_DATA_HOME": str(folder / "share")}
    return os.environ | LEAN | homes | {"PYTHONPATH": str(ROOT)} | extra


def run_program(folder, *arguments, **extra):
    return subprocess.run(
        [*PROGRAM, *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=60,
        env=environment(folder, **extra),
    )


class Daemon:
    def __init__(self, folder, *options, code=CODE, port=0, program=PROGRAM, **extra):
        self.data = folder / "data"
        arguments = ["--host", "127.0.0.1", "--port", port, "--data-dir", self.data, *options]
        self.process = subprocess.Popen(
            [*program, *map(str, arguments), *(["--code", code] if code else [])],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            cwd=folder,
            env=environment(folder, **extra),
        )
        self.welcome = ""
        while "Ctrl+C" not in self.welcome:
            line = self.process.stdout.readline()
            assert line, self.welcome
            self.welcome += line
        found = re.search(r"http://127.0.0.1:(\d+)/\?code=(\S+)", self.welcome)
        self.port, self.code = int(found[1]), found[2]
        self.client = Client(self.port, self.code)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def stop(self):
        """Ends it as systemd would. Returns its exit status and whatever else it printed."""
        self.process.terminate()
        said = self.process.stdout.read()
        return self.process.wait(timeout=20), said
