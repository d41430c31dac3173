"""The hotspot's name and password, and its two profiles in NetworkManager.

Neither ever starts by itself, so after a restart the Pi is on a network that it knows.
"""

import secrets
import uuid
from pathlib import Path
from typing import Annotated

import msgspec

from companion.app.hotspot.nmcli import NoHotspot, nmcli
from companion.errors import Phrase
from companion.typed_files import BadFile, parse_json, read_bytes
from companion.typed_files.writing import write_atomically
from hardware.host import OwnNetwork

FILE_NAME = "hotspot.json"
LARGEST_FILE = 4096
PROFILE = "pandemic-companion-hotspot"
# The profile of the network that the card's settings name.
HOME = "home"
# Narrow on the panel, on a phone's first keyboard, and unlike one another.
LETTERS = "abcdefhjknprstuvxyz"
PASSWORD_LETTERS = 11
OF_BOTH = (
    "connection.autoconnect", "no", "wifi.mode", "ap", "wifi.band", "bg", "wifi.channel", "6",
    "ipv4.method", "shared", "ipv6.method", "disabled",
)  # fmt: skip
# WPA2 alone, without protected management frames, at which some Pis' firmware fails.
PROTECTED = (
    "wifi-sec.key-mgmt", "wpa-psk", "wifi-sec.proto", "rsn", "wifi-sec.pairwise", "ccmp",
    "wifi-sec.group", "ccmp", "wifi-sec.pmf", "disable",
)  # fmt: skip


class _Kept(msgspec.Struct):
    # Within these, a QR code fits the panel and needs no escapes.
    name: Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9][A-Za-z0-9 -]{0,13}\Z")]
    password: Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9]{8,16}\Z")]
    format: int = 1


def kept_networks(folder: Path) -> dict[str, OwnNetwork]:
    """By uuid: the protected one, then the open one. Empty if none has been made up yet."""
    path = folder / FILE_NAME
    try:
        kept = msgspec.convert(parse_json(read_bytes(path, LARGEST_FILE), path), _Kept)
    except (BadFile, msgspec.ValidationError):
        return {}
    # Under one name, a phone would go on trying the password.
    both = OwnNetwork(kept.name, kept.password), OwnNetwork(f"{kept.name} open", None)
    return {str(uuid.uuid5(uuid.NAMESPACE_URL, f"{it.name}/{it.password}")): it for it in both}


def prepare(folder: Path) -> dict[str, OwnNetwork]:
    """Makes whatever is missing. That takes more rights than the installed service has."""
    present = own_profiles()
    networks = kept_networks(folder) or _made_up(folder)
    for profile, network in networks.items():
        if profile not in present:
            name = PROFILE if network.password else f"{PROFILE}-open"
            security = (*PROTECTED, "wifi-sec.psk", network.password) if network.password else ()
            identity = "con-name", name, "connection.uuid", profile, "ssid", network.name
            # In memory: Raspberry Pi OS stores profiles through netplan, which can lose them.
            nmcli("connection", "add", "save", "no", "type", "wifi", *identity, *OF_BOTH, *security)
    return networks


def own_profiles() -> list[str]:
    rows = (it.partition(":") for it in nmcli("--fields", "UUID,NAME", "connection", "show"))
    return [profile for profile, _, name in rows if name.startswith(PROFILE)]


def _made_up(folder: Path) -> dict[str, OwnNetwork]:
    if (folder / FILE_NAME).exists():
        raise NoHotspot(
            Phrase("hotspot.json has no usable name or password. Delete it, and restart the Pi.")
        )
    password = "".join(secrets.choice(LETTERS) for _ in range(PASSWORD_LETTERS))
    made = _Kept(f"Pandemic {10 + secrets.randbelow(90)}", password)
    try:
        write_atomically(folder / FILE_NAME, msgspec.json.encode(made) + b"\n")
    except OSError as error:
        raise NoHotspot(
            Phrase("Its password cannot be kept: {reason}.", reason=error.strerror)
        ) from None
    return kept_networks(folder)
