"""Whether the companion could start its own Wi-Fi. It starts nothing."""

import os
import shutil
from collections.abc import Iterator

from companion.app.doctor.finding import Finding
from companion.app.doctor.machine import Machine
from companion.app.hotspot import nmcli as manager
from companion.app.hotspot.nmcli import NoHotspot, nmcli
from companion.app.hotspot.profiles import kept_networks, own_profiles
from companion.app.hotspot.switch import ONE_ADDRESS
from companion.app.network import EVERYWHERE
from companion.app.settings import APP_NAME, Settings
from companion.text import Words
from hardware import pi

TO_SWITCH = ("network-control", "wifi.share.protected", "wifi.share.open")
TO_PREPARE = "settings.modify.system"


def check_wifi(settings: Settings, machine: Machine, words: Words) -> Iterator[Finding]:
    if not (pi.is_pi(machine.root) or shutil.which("nmcli")):
        return
    subject = words.say("Own Wi-Fi")
    try:
        adapter = manager.usable_adapter(manager.adapters(), machine.root)
        _check_rights(settings, machine)
    except NoHotspot as failure:
        # A companion plays without it, so only a broken installation is a fault.
        is_broken = machine.for_service and failure.why in (manager.REFUSED, manager.NO_ANSWER)
        yield Finding("fault" if is_broken else "note", subject, words.render(failure.why))
        return
    if settings.host not in EVERYWHERE:
        yield Finding("note", subject, words.render(ONE_ADDRESS))
    elif running := kept_networks(settings.data_dir).get(adapter.uuid):
        yield Finding("ok", subject, words.say("On, as {name}.", name=running.name))
    else:
        yield Finding("ok", subject, words.say("Ready on {adapter}.", adapter=adapter.name))


def _check_rights(settings: Settings, machine: Machine) -> None:
    if machine.for_service and os.geteuid() != 0:
        # Only root can ask as the service.
        return
    listed = nmcli("general", "permissions", user=APP_NAME if machine.for_service else None)
    rights = dict(it.removeprefix("org.freedesktop.NetworkManager.").split(":") for it in listed)
    kept = kept_networks(settings.data_dir)
    is_prepared = kept and kept.keys() <= {*own_profiles()}
    if any(rights.get(it) != "yes" for it in (*TO_SWITCH, *[TO_PREPARE] * (not is_prepared))):
        raise NoHotspot(manager.REFUSED)
