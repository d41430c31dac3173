"""A card as a file, and QEMU's Pi 3 booting it. We stand in for the Pi's firmware."""

import base64
import hashlib
import re
import socket
import subprocess
import threading
import time
from pathlib import Path

from tests.support.client import Client

MIB = 1 << 20
BOOT_START, DATA_START = 4 * MIB, 1024 * MIB
# QEMU takes only a power of two.
CARD_SIZE = 4096 * MIB
PATIENCE = 600
FRAME_BYTES = 128 * 64 // 8
# A console to read, and time for a machine that is many times slower than a Pi.
FOR_THE_TEST = (
    "console=ttyAMA0 systemd.journald.forward_to_console=1 systemd.show_status=no "
    "systemd.default_device_timeout_sec=300 systemd.default_timeout_start_sec=600"
)
I2C_DISPLAY = ("-device", "ssd0303,bus=i2c-bus.1,address=0x3c", "-trace", "i2c_send")
GUEST_UNIT = """[Unit]
Before=NetworkManager.service
[Service]
Type=notify
NotifyAccess=all
ExecStart=/usr/bin/python3 -Iu /boot/firmware/guest.py {}
"""


def run(*command):
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)


class Card:
    def __init__(self, image, folder):
        self.folder, self.path = folder, folder / "card.img"
        self._fat = "-i", f"{self.path}@@{BOOT_START}"
        run("cp", "--sparse=always", image, self.path)
        run("truncate", "-s", CARD_SIZE, self.path)
        self.copy_on(Path(__file__).with_name("guest.py"))

    def copy_on(self, *files):
        run("mcopy", "-so", *self._fat, *files, "::")

    def copy_off(self, name):
        run("mcopy", "-no", *self._fat, f"::{name}", self.folder)
        return self.folder / name

    def set(self, **settings):
        """Edits settings.txt, and saves it as an old Notepad does."""
        path = self.copy_off("settings.txt")
        text = path.read_text("utf-8-sig")
        for key, value in settings.items():
            text = text.replace(re.search(f"(?m)^{key} = .*", text)[0], f'{key} = "{value}"')
        path.write_text(text, "utf-8-sig", newline="\r\n")
        self.copy_on(path)

    def system_hash(self):
        """Of the whole partition that holds the root."""
        with self.path.open("rb") as file:
            file.seek(BOOT_START)
            return hashlib.sha256(file.read(DATA_START - BOOT_START)).hexdigest()

    def data_size(self):
        with self.path.open("rb") as file:
            file.seek(DATA_START + 1024 + 4)
            return int.from_bytes(file.read(4), "little") * 4096


class Pi:
    """Leaving the `with` pulls the plug."""

    def __init__(self, card, *devices, guest="cable", kernel_options=""):
        tree = card.copy_off("bcm2837-rpi-3-b.dtb")
        run("fdtput", "-r", tree, "/soc/serial@7e201000/bluetooth")
        # QEMU's SPI has no DMA, and hangs on it.
        run("fdtput", "-d", tree, "/soc/spi@7e204000", "dmas", "dma-names")
        run("fdtput", "-ptx", tree, "/system", "linux,revision", "a02082")
        options = [card.copy_off("cmdline.txt").read_text().strip(), FOR_THE_TEST, kernel_options]
        if guest:
            unit = base64.b64encode(GUEST_UNIT.format(guest).encode()).decode()
            options.append(f"systemd.set_credential_binary=systemd.extra-unit.guest.service:{unit}")
            options.append("systemd.wants=guest.service")
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        command = [
            "qemu-system-aarch64", "-M", "raspi3b", "-display", "none", "-monitor", "none",
            "-serial", "stdio", "-no-reboot", "-dtb", tree, "-append", " ".join(options),
            "-kernel", card.copy_off("kernel8.img"), "-initrd", card.copy_off("initramfs8"),
            "-drive", f"file={card.path},if=sd,format=raw", "-device", "usb-net,netdev=cable",
            "-netdev", f"user,id=cable,restrict=on,hostfwd=tcp:127.0.0.1:{self.port}-:8080",
            # With a thread each, the four cores mostly wait for one another.
            "-accel", "tcg,thread=single", *devices,
        ]  # fmt: skip
        # Each with its seconds since power.
        self.lines, self._sent = [], 0
        self._log = (card.folder / "console.log").open("a", buffering=1)
        self._powered = time.monotonic()
        self._process = subprocess.Popen(
            list(map(str, command)),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.pull_the_plug()
        self._reader.join()
        self._log.close()

    def pull_the_plug(self):
        self._process.kill()
        self._process.wait()

    @property
    def seconds(self):
        return time.monotonic() - self._powered

    def _read(self):
        for line in self._process.stdout:
            if "i2c_send " in line:
                self._sent += 1
                # The driver sends an empty frame first.
                if self._sent != 2 * FRAME_BYTES:
                    continue
                line = "first screen\n"
            self.lines.append((self.seconds, line))
            self._log.write(f"{self.seconds:6.1f} {line}")

    def until(self, check, what):
        deadline = time.monotonic() + PATIENCE
        while not (found := check()):
            assert self._process.poll() is None, f"It stopped before {what}: see {self._log.name}"
            assert time.monotonic() < deadline, f"No {what}: see {self._log.name}"
            time.sleep(0.2)
        return found

    def says(self, pattern):
        """When the console first said it, and the match."""

        def said():
            return next(((at, m) for at, it in self.lines if (m := re.search(pattern, it))), None)

        return self.until(said, pattern)

    def client(self):
        client = Client(self.port, self.says(r"\?code=(\w+)")[1][1])
        client.patience = 5
        self.until(lambda: _answers(client), "answer")
        client.patience = 120
        return client


def _answers(client):
    try:
        return client.get("/api/panel/screen").status == 200
    except OSError:
        return False
