"""Tells systemd that the companion is up and still turning. Away from systemd it does nothing."""

import contextlib
import os
import socket

# Several pulses to a deadline, so that one slow write to the SD card is not taken for a hang.
PULSES_PER_DEADLINE = 4


class Watchdog:
    """Never raises and never blocks. Call pulse() from the main loop, `every` seconds."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self.every: float | None = _pulse_seconds() if address else None

    def ready(self) -> None:
        self._send(b"READY=1")

    def pulse(self) -> None:
        if self.every is not None:
            self._send(b"WATCHDOG=1")

    def stopping(self) -> None:
        self._send(b"STOPPING=1")

    def _send(self, message: bytes) -> None:
        if not self._address or not hasattr(socket, "AF_UNIX"):
            return
        with (
            contextlib.suppress(OSError),
            socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel,
        ):
            channel.setblocking(False)
            channel.sendto(message, self._address)


def _pulse_seconds() -> float | None:
    microseconds = os.environ.get("WATCHDOG_USEC", "")
    # With another process's id, the watchdog was inherited from a parent and is not ours.
    ours = os.environ.get("WATCHDOG_PID") in (None, str(os.getpid()))
    if not (ours and microseconds.isdecimal()):
        return None
    return float(microseconds) / 1e6 / PULSES_PER_DEADLINE or None
