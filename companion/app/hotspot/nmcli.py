"""Asking NetworkManager, with each failure in words. Every call here can take seconds."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from companion.errors import CompanionError, Phrase

ANSWER_SECONDS = 10
# As nmcli's manual numbers them.
TIMED_OUT, NOT_RUNNING = 3, 8
COUNTRY = "sys/module/cfg80211/parameters/ieee80211_regdom"

NO_MANAGER = Phrase("NetworkManager is not running here. Raspberry Pi OS Lite comes with it.")
NO_ANSWER = Phrase("NetworkManager did not answer. Try again, or restart the Pi.")
REFUSED = Phrase("The companion may not do that. Restart the Pi, or install it again.")
NO_ADAPTER = Phrase("No Wi-Fi adapter here can make a network.")
NO_COUNTRY = Phrase("Wi-Fi is off until its country is set. See Wi-Fi in the manual.")
SWITCHED_OFF = Phrase("Wi-Fi is switched off on this Pi. See Wi-Fi in the manual.")


class NoHotspot(CompanionError):
    def __init__(self, why: Phrase) -> None:
        super().__init__(why)
        self.why = why


class Adapter(NamedTuple):
    name: str
    state: str
    # The profile that it is on or is joining, if any.
    uuid: str
    network: str


def nmcli(*arguments: str, wait: int = 0, user: str | None = None) -> list[str]:
    """Its lines. `wait` is for a change that NetworkManager takes time over."""
    if (program := shutil.which("nmcli")) is None:
        raise NoHotspot(NO_MANAGER)
    command = [program, "--terse", "--escape", "no", *(["--wait", str(wait)] if wait else [])]
    try:
        done = subprocess.run(
            [*command, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env=os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": ""},
            timeout=wait + ANSWER_SECONDS,
            user=user,
        )
    except subprocess.TimeoutExpired:
        raise NoHotspot(NO_ANSWER) from None
    except OSError as error:
        raise _failed(error.strerror) from None
    if done.returncode == 0:
        return done.stdout.splitlines()
    if re.search("(?i)not authorized|insufficient privileges|access ?denied", done.stderr):
        raise NoHotspot(REFUSED)
    if done.returncode == NOT_RUNNING or "Could not create NMClient" in done.stderr:
        raise NoHotspot(NO_MANAGER)
    if done.returncode == TIMED_OUT:
        raise NoHotspot(NO_ANSWER)
    said = re.search(r"Error: (?:Connection activation failed: )?(.*)", done.stderr)
    raise _failed(said[1] if said else done.returncode)


def adapters() -> list[Adapter]:
    listed = nmcli("--fields", "TYPE,DEVICE,STATE,CON-UUID,CONNECTION", "device", "status")
    rows = (line.split(":", len(Adapter._fields)) for line in listed)
    return [Adapter(*rest) for kind, *rest in rows if kind == "wifi"]


def usable_adapter(found: list[Adapter], root: Path) -> Adapter:
    """An idle one, if there is a choice."""
    able = [it for it in found if it.state != "unmanaged" and _can_host(it)]
    if not able:
        raise NoHotspot(NO_ADAPTER)
    if not (ready := [it for it in able if it.state != "unavailable"]):
        raise NoHotspot(SWITCHED_OFF if has_country(root) else NO_COUNTRY)
    return min(ready, key=lambda it: bool(it.uuid))


def has_country(root: Path) -> bool:
    """True too where there is no telling."""
    try:
        return (root / COUNTRY).read_text().strip() != "00"
    except OSError:
        return True


def _can_host(adapter: Adapter) -> bool:
    return nmcli("--get-values", "WIFI-PROPERTIES.AP", "device", "show", adapter.name) == ["yes"]


def _failed(reason: object) -> NoHotspot:
    return NoHotspot(Phrase("NetworkManager says: {reason}", reason=str(reason)[:160]))
