"""Turning the hotspot on and off, on a thread of its own, so that the game never waits."""

import logging
import math
import shutil
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from companion.app.hotspot import nmcli as manager
from companion.app.hotspot.nmcli import Adapter, NoHotspot, nmcli
from companion.app.hotspot.profiles import (
    FILE_NAME,
    HOME,
    PROFILE,
    kept_networks,
    own_profiles,
    prepare,
)
from companion.app.network import EVERYWHERE
from companion.errors import Phrase
from hardware import pi
from hardware.host import HotspotStatus, OwnNetwork, Wish

log = logging.getLogger(__name__)

START_SECONDS = 30
# While a screen shows it, in case it was switched elsewhere.
LOOK_EVERY = 15.0
READY_SECONDS, JOIN_SECONDS, ASK_EVERY = 300, 45, 2
ONE_ADDRESS = Phrase("Phones could not reach the game on it. Take host out of the settings.")


def find_hotspot(folder: Path, host: str, root: Path = pi.ROOT) -> "Switch | None":
    """On a Pi there always is one, if only to say what it lacks."""
    return Switch(folder, host, root) if pi.is_pi(root) or shutil.which("nmcli") else None


class Switch:
    """One job runs at a time, and a wish waits for a look."""

    def __init__(self, folder: Path, host: str, root: Path) -> None:
        self._folder, self._host, self._root = folder, host, root
        self._status = HotspotStatus()
        self._working = threading.Lock()
        self._wished = False
        self._looked = -math.inf
        # The profile that was dropped for the hotspot.
        self._usual: str | None = None

    def status(self) -> HotspotStatus:
        if self._wished:
            return HotspotStatus(busy=True)
        # It outlasts a restart of the companion, though not one of the Pi.
        may_run = self._status.running or self._looked == -math.inf
        if may_run and time.monotonic() > self._looked + LOOK_EVERY:
            self._looked = time.monotonic()
            if (self._folder / FILE_NAME).exists():
                _in_the_background(self._look)
        return self._status

    def ask(self, wish: Wish, leaving: str | None = None) -> None:
        if not self._wished:
            self._wished = True
            _in_the_background(partial(self._grant, wish, leaving))

    def open_unless_joined(self, home: str | None, on_giving_up: Callable[[], None]) -> None:
        """For a Pi that has just started: its own Wi-Fi, unless it joins its `home` in time."""

        def is_ready() -> bool:
            is_able = any(it.state not in ("unmanaged", "unavailable") for it in manager.adapters())
            return is_able and len(own_profiles()) == len(kept_networks(self._folder)) > 0

        def is_joined() -> bool:
            return any(it.state == "connected" for it in manager.adapters())

        def job() -> None:
            if not _comes_true(is_ready, READY_SECONDS):
                return
            if not _comes_true(is_joined, JOIN_SECONDS if home else 0):
                self._grant("on", HOME if home else None)
                if home and self._status.running:
                    on_giving_up()

        _in_the_background(job)

    def _look(self) -> None:
        with self._working, suppress(NoHotspot):
            if (running := self._running(manager.adapters())) != self._status.running:
                self._status = HotspotStatus(running=running)

    def _grant(self, wish: Wish, leaving: str | None) -> None:
        with self._working:
            try:
                found = manager.adapters()
                self._status = (
                    self._stop(found) if wish == "off" else self._start(found, wish, leaving)
                )
            except NoHotspot as failure:
                log.warning("%s", failure)
                self._status = HotspotStatus(running=self._left_running(), problem=failure.why)
            finally:
                self._looked, self._wished = time.monotonic(), False

    def _start(self, found: list[Adapter], wish: Wish, leaving: str | None) -> HotspotStatus:
        running = self._running(found)
        if running and (wish == "on" or running.password is None):
            return HotspotStatus(running=running)
        if self._host not in EVERYWHERE:
            raise NoHotspot(ONE_ADDRESS)
        adapter = manager.usable_adapter([*filter(_is_ours, found)] or found, self._root)
        profile, network = list(prepare(self._folder).items())[wish == "open"]
        # Looked at last of all, since a network may have come up since the question.
        adapter = next((it for it in manager.adapters() if it.name == adapter.name), adapter)
        if not _is_ours(adapter):
            if adapter.uuid and adapter.network != leaving:
                return HotspotStatus(in_the_way=adapter.network)
            self._usual = adapter.uuid
        try:
            nmcli("connection", "up", "uuid", profile, "ifname", adapter.name, wait=START_SECONDS)
        except NoHotspot as failure:
            self._back_to(adapter, profile)
            is_told = failure.why in (manager.REFUSED, manager.NO_MANAGER)
            if is_told or manager.has_country(self._root):
                raise
            raise NoHotspot(manager.NO_COUNTRY) from None
        return HotspotStatus(running=network)

    def _back_to(self, before: Adapter, failed: str) -> None:
        """A start that failed may have dropped the network, or may yet finish."""
        with suppress(NoHotspot):
            now = next((it.uuid for it in manager.adapters() if it.name == before.name), "")
            if before.uuid not in ("", now):
                nmcli("connection", "up", "uuid", before.uuid, wait=START_SECONDS)
            elif now == failed:
                nmcli("connection", "down", "uuid", failed, wait=START_SECONDS)

    def _stop(self, found: list[Adapter]) -> HotspotStatus:
        for adapter in filter(_is_ours, found):
            nmcli("connection", "down", "uuid", adapter.uuid, wait=START_SECONDS)
            # NetworkManager goes back by itself, unless that network was joined by hand.
            if self._usual:
                with suppress(NoHotspot):
                    nmcli("--wait", "0", "connection", "up", "uuid", self._usual)
        self._usual = None
        return HotspotStatus()

    def _running(self, found: list[Adapter]) -> OwnNetwork | None:
        networks = kept_networks(self._folder)
        up = (networks.get(it.uuid) for it in found if it.state == "connected")
        return next(filter(None, up), None)

    def _left_running(self) -> OwnNetwork | None:
        try:
            return self._running(manager.adapters()) if self._status.running else None
        except NoHotspot:
            return self._status.running


def _is_ours(adapter: Adapter) -> bool:
    return adapter.network.startswith(PROFILE)


def _comes_true(check: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while True:
        with suppress(NoHotspot):
            if check():
                return True
        if time.monotonic() >= deadline:
            return False
        time.sleep(ASK_EVERY)


def _in_the_background(job: Callable[[], None]) -> None:
    threading.Thread(target=job, name="hotspot", daemon=True).start()
