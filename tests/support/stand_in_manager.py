"""A python-dbusmock template: its NetworkManager, with one network to an adapter, and faults.

It runs under the system's Python. Each call reads what to do from a file, and adds to a log.
"""

import json
import os
from pathlib import Path

import dbus
import dbusmock
from dbusmock.templates import networkmanager as base
from dbusmock.templates.networkmanager import *  # noqa: F403  Its methods are this one's too.

FOLDER = Path(os.environ["STAND_IN_FOLDER"])
NAME = "org.freedesktop.NetworkManager"
RIGHTS = ("network-control", "wifi.share.protected", "wifi.share.open", "settings.modify.system")
UNAVAILABLE, DISCONNECTED = 20, 30
ACTIVATING, ACTIVATED, DEACTIVATED = 1, 2, 4


def facts():
    return json.loads((FOLDER / "facts.json").read_text())


def note(**what):
    with (FOLDER / "calls").open("a") as calls:
        print(json.dumps(what, default=str), file=calls)


def require(right):
    if right in facts().get("denied", ()):
        raise dbus.DBusException("Not authorized to do that.", name=f"{NAME}.PermissionDenied")


def load(mock, parameters):
    base.load(mock, {"Version": "1.42.4"})
    manager, settings = map(dbusmock.get_object, (base.MANAGER_OBJ, base.SETTINGS_OBJ))
    given, device = facts(), None
    rights = {f"{NAME}.{it}": "no" if it in given.get("denied", ()) else "yes" for it in RIGHTS}
    manager.AddMethod(NAME, "GetPermissions", "", "a{ss}", f"ret = {rights!r}")
    if given.get("adapter", "usual"):
        state = UNAVAILABLE if given.get("radio") == "off" else DISCONNECTED
        device = base.AddWiFiDevice(mock, "wlan0", "wlan0", state)
        if given.get("adapter") == "client only":
            dbusmock.get_object(device).Set(
                base.WIRELESS_DEVICE_IFACE, "WirelessCapabilities", dbus.UInt32(63)
            )

    def drop(*_):
        for active in list(manager.Get(NAME, "ActiveConnections")):
            link, face = dbusmock.get_object(active), base.ACTIVE_CONNECTION_IFACE
            note(down=link.Get(face, "Id"))
            link.Set(face, "State", dbus.UInt32(DEACTIVATED))
            link.EmitSignal(face, "StateChanged", "uu", [DEACTIVATED, 2])
            base.RemoveActiveConnection(mock, device, active)

    def activate(_, profile, *__):
        require("network-control")
        found = dbusmock.get_object(profile).settings
        is_hotspot = found["802-11-wireless"].get("mode") == "ap"
        how = facts().get("start") if is_hotspot else None
        drop()
        if how == "fails":
            raise dbus.DBusException("802.1X supplicant failed", name=f"{NAME}.Failed")
        note(up=found["connection"]["id"])
        manager.count += 1
        state = ACTIVATING if how == "stalls" else ACTIVATED
        return base.AddActiveConnection(mock, [device], profile, "/", str(manager.count), state)

    def add(given):
        require("settings.modify.system")
        wireless = given["802-11-wireless"]
        note(add={**given, "ssid": bytes(wireless["ssid"]).decode()})
        return base.SettingsAddConnection(mock, given)

    manager.count, manager.activate_connection, manager.deactivate_connection = 0, activate, drop
    settings.SettingsAddConnection = add
    known = {
        "connection": {"id": given.get("name", "Home"), "type": "802-11-wireless"},
        "802-11-wireless": {"ssid": dbus.ByteArray(b"Home"), "mode": "infrastructure"},
    }
    home = base.SettingsAddConnection(mock, known)
    if given.get("at home"):
        manager.count = 1
        base.AddActiveConnection(mock, [device], home, "/", "1", ACTIVATED)
    (FOLDER / "ready").touch()
