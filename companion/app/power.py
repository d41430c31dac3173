"""Shutting the Pi down. The installer's polkit rule lets the service's user ask for it."""

import shutil
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

from companion.errors import CompanionError, Phrase
from hardware import pi

# Shorter than the unit's watchdog, since the caller may be the loop that feeds it.
PATIENCE_SECONDS = 15


class CannotPowerOff(CompanionError):
    pass


def find_power_off(root: Path = pi.ROOT) -> Callable[[], None] | None:
    """None away from a Pi: a game's menu should never switch off somebody's laptop."""
    systemctl = shutil.which("systemctl") if pi.is_pi(root) else None
    return partial(_power_off, systemctl) if systemctl else None


def _power_off(systemctl: str) -> None:
    try:
        done = subprocess.run(
            [systemctl, "--no-ask-password", "--no-wall", "poweroff"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=PATIENCE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise CannotPowerOff(Phrase("Cannot shut down: the system did not answer.")) from None
    except OSError as error:
        raise _refused(error.strerror) from error
    # A negative status is a signal: the shutdown got to systemctl before it could return.
    if done.returncode > 0:
        raise _refused(done.stderr.strip().rpartition("\n")[2] or done.returncode)


def _refused(reason: object) -> CannotPowerOff:
    return CannotPowerOff(Phrase("Cannot shut down: {reason}", reason=reason))
