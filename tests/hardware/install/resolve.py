"""Checks that every dependency has a wheel for a 64-bit Pi. It needs the network.

python -m tests.hardware.install.resolve
"""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

# Each release's Python, and the minor version of its glibc.
SYSTEMS = {"Bookworm": ("3.11", 36), "Trixie": ("3.13", 41)}
PROJECT = Path(__file__).parents[3] / "pyproject.toml"


def resolves(system, python, glibc):
    requirements = tomllib.loads(PROJECT.read_text())["project"]["dependencies"]
    # pip does not take a newer tag to include the older ones.
    tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, glibc + 1))]
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pip", "download", "--quiet", "--dest", folder]
        command += ["--disable-pip-version-check", "--only-binary=:all:"]
        command += [f"--python-version={python}", *(f"--platform={tag}_aarch64" for tag in tags)]
        worked = subprocess.run([*command, *requirements]).returncode == 0
        result = f"{len(list(Path(folder).iterdir()))} wheels" if worked else "FAILED"
    print(f"{system}, Python {python}, aarch64: {result}")
    return worked


if __name__ == "__main__":
    results = [resolves(name, *facts) for name, facts in SYSTEMS.items()]
    sys.exit(not all(results))
