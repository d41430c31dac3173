"""The listening socket, and the address by which phones can reach it."""

import errno
import ipaddress
import socket
from collections.abc import Iterable
from contextlib import ExitStack
from urllib.parse import quote

import ifaddr

from companion.errors import CompanionError
from companion.text import Words

BACKLOG = 128
IP_FREEBIND = 15  # Linux only, and unnamed in Python.
EVERYWHERE = ("", "0.0.0.0", "::")
# Containers, virtual machines and VPNs, by the start of their interface names.
UNREACHABLE = (
    "br-", "cni", "docker", "flannel", "ipsec", "lxc", "lxd", "podman", "ppp", "tailscale", "tap",
    "tun", "utun", "vbox", "veth", "virbr", "vmnet", "wg", "zt",
)  # fmt: skip


class CannotListen(CompanionError):
    pass


def listen(host: str, port: int, words: Words, *, early: bool = False) -> socket.socket:
    """With `early`, the address may be one that the network has yet to hand out."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        if not early:
            return socket.create_server((host, port), family=family, backlog=BACKLOG)
        with ExitStack() as on_failure:
            listener = on_failure.enter_context(socket.socket(family))
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.setsockopt(socket.IPPROTO_IP, IP_FREEBIND, 1)
            listener.bind((host, port))
            listener.listen(BACKLOG)
            on_failure.pop_all()
        return listener
    except (OSError, TypeError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            message = words.say(
                "Port {port} is already in use. Choose another with --port.", port=port
            )
        elif number == errno.EACCES:
            message = words.say("Port {port} needs root. Choose one above 1023.", port=port)
        else:
            message = words.say("{host} is not an address of this machine.", host=host)
        raise CannotListen(message) from None


def reachable_address(host: str) -> str | None:
    """Where phones should connect, or None while there is no network."""
    if host not in EVERYWHERE:
        return host
    return best_address(
        (adapter.name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )


def best_address(interfaces: Iterable[tuple[str, str]]) -> str | None:
    """Prefers the LAN to a VPN or a container, and Wi-Fi, where the phones are, to a cable."""

    def rank(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, address = interface[0], ipaddress.ip_address(interface[1])
        virtual = name.startswith(UNREACHABLE)
        return virtual, address.is_link_local, not address.is_private, not name.startswith("wl")

    usable = [it for it in interfaces if not ipaddress.ip_address(it[1]).is_loopback]
    return min(usable, key=rank)[1] if usable else None


def page_url(address: str, port: int, path: str = "/", code: str | None = None) -> str:
    host = f"[{address}]" if ":" in address else address
    query = f"?code={quote(code, safe='')}" if code else ""
    return f"http://{host}:{port}{path}{query}"
