"""Runs in the emulated Pi. It connects the test's cable, and can be a phone or a router."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import urlopen

HOME, PASSWORD = "Zoë's #1", r'007 "a\b" #c'
HOTSPOT = Path("/data/games/hotspot.json")
CABLE = Path("/run/NetworkManager/system-connections/cable.nmconnection")
BROADCAST, DISCOVER = b"\x80\0", bytes([99, 130, 83, 99, 53, 1, 1, 255])


def run(command):
    subprocess.run(command, shell=True, check=True)


def radio(name, password, more=""):
    network = f'network={{\nssid={name.encode().hex()}\npsk="{password}"\n{more}}}\n'
    Path("/run/radio.conf").write_text(network)
    run("wpa_supplicant -B -i wlan1 -c /run/radio.conf")


def offered_address():
    own = bytes.fromhex(Path("/sys/class/net/wlan1/address").read_text().replace(":", ""))
    request = b"\1\1\6\0test\0\0" + BROADCAST + bytes(16) + own + bytes(202) + DISCOVER
    with socket.socket(type=socket.SOCK_DGRAM) as dhcp:
        dhcp.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b"wlan1")
        dhcp.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        dhcp.bind(("", 68))
        dhcp.settimeout(5)
        while True:
            try:
                dhcp.sendto(request, ("255.255.255.255", 67))
                return socket.inet_ntoa(dhcp.recv(1024)[16:20])
            except OSError:
                time.sleep(1)


def phone():
    while not HOTSPOT.exists():
        time.sleep(2)
    kept = json.loads(HOTSPOT.read_text())
    radio(kept["name"], kept["password"])
    address = offered_address()
    run(f"ip address add {address}/24 dev wlan1")
    with urlopen(f"http://{address.rpartition('.')[0]}.1:8080/", timeout=120) as page:
        print(f"The phone got {page.status} on {kept['name']}")


def router():
    radio(HOME, PASSWORD, "mode=2\nfrequency=2412\nproto=RSN\npairwise=CCMP\ngroup=CCMP\n")
    run("ip address add 192.168.7.1/24 dev wlan1")
    run("dnsmasq -k -C /dev/null -p 0 -9 -x /run/router.pid -F 192.168.7.20,192.168.7.20")


def main(role, shown=None):
    if os.environ.get("IS_AWAY"):
        return {"phone": phone, "router": router}[role]()
    # NetworkManager would take QEMU's adapter for a gadget, and ask it for no address.
    CABLE.parent.mkdir(parents=True, exist_ok=True)
    CABLE.touch(0o600)
    CABLE.write_text("[connection]\nid=cable\ntype=ethernet\n")
    if shown:
        print(Path(shown).read_text())
    if role not in ("phone", "router"):
        return run("systemd-notify --ready")
    # In a namespace of its own, so that NetworkManager has only the first radio.
    run("modprobe mac80211_hwsim radios=2; ip netns add away; iw phy phy1 set netns name away")
    run("systemd-notify --ready")
    return run(f"IS_AWAY=1 ip netns exec away python3 -Iu {__file__} {role}")


if __name__ == "__main__":
    main(*sys.argv[1:])
