"""A Pi in a temporary folder. The installer's PATH holds no real system command."""

import shlex
import subprocess
import sys
from pathlib import Path

from tests.support.tools import need

CHECKOUT = Path(__file__).parents[3]
INSTALL = CHECKOUT / "hardware/install"
NAME = "pandemic-companion"
BOOT_CONFIG = "#dtparam=i2c_arm=on\ndtparam=audio=on\n\n[cm5]\ndtoverlay=dwc2,dr_mode=host\n"
FILE_TOOLS = (
    "awk", "basename", "bash", "cat", "chmod", "cmp", "cp", "dirname", "flock", "grep", "ln",
    "mkdir", "mktemp", "mv", "readlink", "rm", "sed", "touch",
)  # fmt: skip
# Each is logged, and fails if its line matches $FAIL. Then it does what is written here.
COMMANDS = {
    "apt-get": '[[ $1 != install ]] || touch "$STATE/packages"',
    "dpkg-query": "[[ -e $STATE/packages ]] && printf installed",
    "dpkg": 'echo "${ARCHITECTURE:-arm64}"',
    "getent": "[[ -e $STATE/user ]]",
    "useradd": '[[ ! -e $STATE/user ]] && touch "$STATE/user"',
    "userdel": 'rm "$STATE/user"',
    "id": 'echo "${USER_ID:-0}"',
    "journalctl": "echo the journal",
    "systemctl": """
        case $1 in
        restart)
            rm -f "$STATE/running"
            version=$(cat "$PANDEMIC_INSTALL_ROOT/opt/pandemic-companion/current/version")
            [[ $version != interrupted ]] || kill -TERM $PPID
            [[ $version != broken ]] && echo "$version" >"$STATE/running" ;;
        disable) rm -f "$STATE/running" ;;
        esac""",
    **dict.fromkeys(("chown", "groupadd", "sync"), ":"),
}
# The trial of a new version is the real one if $REAL_PYTHON is set. It takes a second.
PYTHON = """
    case "$*" in
    "-m venv"*) mkdir "${*: -1}/bin" && cp "$0" "${*: -1}/bin/python" ;;
    *"pip install"*) [[ -f ${*: -1}/pyproject.toml ]] && echo "$VERSION" >"${0%/bin/*}/version" ;;
    *preflight*)
        [[ -z $REAL_PYTHON ]] || exec "$REAL_PYTHON" "${@:2}"
        if grep -q waveshare "${*: -1}"; then echo spi; else echo i2c; fi ;;
    esac"""


class StandInPi:
    def __init__(self, folder, boot="boot/firmware/config.txt"):
        self.root, self.state, self.bin = folder / "the root", folder / "state", folder / "bin"
        for path in (self.root / "run", self.state / "tmp", self.bin):
            path.mkdir(parents=True)
        self.write("proc/device-tree/model", "Raspberry Pi Zero 2 W Rev 1.0\0")
        self.boot = self.write(boot, BOOT_CONFIG)
        self.settings = self.root / f"etc/{NAME}/settings.toml"
        for tool in FILE_TOOLS:
            (self.bin / tool).symlink_to(need(tool, how="these tests need Linux"))
        for name, body in COMMANDS.items():
            self._command(self.bin / name, body)
        self._command(self.write("usr/bin/python3", ""), PYTHON)

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text)
        return self.root / path

    def run(self, *flags, stdin=subprocess.DEVNULL, real_trial=False, **variables):
        (self.state / "log").write_text("")
        environment = {
            "PATH": str(self.bin),
            "PANDEMIC_INSTALL_ROOT": str(self.root),
            "STATE": str(self.state),
            "TMPDIR": str(self.state / "tmp"),
            "VERSION": "1",
            "PYTHONPATH": str(CHECKOUT),
            "REAL_PYTHON": sys.executable if real_trial else "",
        }
        return subprocess.run(
            [INSTALL / "install.sh", *flags],
            env=environment | variables,
            cwd=self.state,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=60,
        )

    def install(self, *flags, **options):
        done = self.run(*flags, **options)
        assert done.returncode == 0, done.stdout
        return done.stdout

    def reboot(self):
        for path in (self.root / "run").iterdir():
            path.unlink()

    @property
    def calls(self):
        return (self.state / "log").read_text().splitlines()

    @property
    def running(self):
        path = self.state / "running"
        return path.read_text().strip() if path.exists() else None

    def files(self, *without):
        """Every file's content and mode, and every link's target."""
        return {
            name: path.readlink() if path.is_symlink() else (path.read_bytes(), path.stat().st_mode)
            for path in self.root.rglob("*")
            if path.is_symlink() or path.is_file()
            if (name := path.relative_to(self.root).as_posix()).split("/")[0] not in without
        }

    def _command(self, path, body):
        log = shlex.quote(str(self.state / "log"))
        path.write_text(
            f'#!/usr/bin/env bash\nline="${{0##*/}} $*"\necho "$line" >>{log}\n'
            f"[[ -z $FAIL || $line != *$FAIL* ]] || exit 1\n{body}\n"
        )
        path.chmod(0o755)
