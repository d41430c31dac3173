"""A display at the far end of a fake bus: a model of its controller, written from the command set.

The real luma drivers talk to it, so a frame read from here has been through their bytes.
"""

import errno
import sys
from types import SimpleNamespace

import smbus2
from PIL import Image

from hardware.boards import I2c

# Commands that take arguments. The SH1106 has no addressing modes, and no charge pump command.
SHARED_ARGUMENTS = {0x81: 1, 0xA8: 1, 0xD3: 1, 0xD5: 1, 0xD9: 1, 0xDA: 1, 0xDB: 1}
SSD_ARGUMENTS = {**SHARED_ARGUMENTS, 0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1}


class FakeOled:
    def __init__(self, oled):
        self.oled = oled
        self.is_sh1106 = oled.driver == "sh1106"
        self.plugged = True
        self.bus_errno = None  # Set to make opening the bus fail.
        self.open_handles = 0
        self.failing_writes = 0  # So many of the next data transfers time out.
        self.data_bytes = self.command_bytes = 0
        self.in_reset = lambda: False
        self.power_on()

    def power_on(self):
        self.memory = [bytearray(b"\x5a" * 132) for _ in range(8)]  # Powers up holding noise.
        self.lit = self.horizontal = self.remapped = self.scans_up = False
        self.contrast = 0x7F
        self.page = self.column = 0
        self.columns, self.pages = (0, 127), (0, 7)

    def unplug(self):
        self.plugged = False
        self.power_on()

    def plug_in(self):
        self.plugged = True

    def frame(self):
        """What a player sees: black unless the display is lit."""
        image = Image.new("1", (128, 64))
        if not self.lit:
            return image
        assert self.remapped and self.scans_up, "lit without being initialised"
        first = 2 if self.is_sh1106 else 0
        for page, row in enumerate(self.memory):
            # Each byte is a column of eight pixels, lowest bit on top.
            strip = Image.frombytes("1", (8, 128), bytes(row[first : first + 128]), "raw", "1;R")
            image.paste(strip.transpose(Image.Transpose.TRANSPOSE), (0, page * 8))
        return image.rotate(180) if self.oled.upside_down else image

    def command(self, stream):
        arguments = SHARED_ARGUMENTS if self.is_sh1106 else SSD_ARGUMENTS
        self.command_bytes += len(stream)
        stream = iter(stream)
        for code in stream:
            values = tuple(next(stream) for _ in range(arguments.get(code, 0)))
            if code <= 0x0F:
                self.column = self.column & 0xF0 | code
            elif code <= 0x1F:
                self.column = self.column & 0x0F | (code & 0x0F) << 4
            elif 0xB0 <= code <= 0xB7:
                self.page = code & 7
            elif code in (0xAE, 0xAF):
                self.lit = code == 0xAF
            elif code in (0xA0, 0xA1):
                self.remapped = code == 0xA1
            elif code in (0xC0, 0xC8):
                self.scans_up = code == 0xC8
            elif code == 0x81:
                (self.contrast,) = values
            elif code == 0x20 and values:
                self.horizontal = values == (0,)
            elif code == 0x21 and values:
                self.columns, self.column = values, values[0]
            elif code == 0x22 and values:
                self.pages, self.page = values, values[0]

    def data(self, stream):
        if self.failing_writes:
            self.failing_writes -= 1
            raise TimeoutError(errno.ETIMEDOUT, "Connection timed out")
        self.data_bytes += len(stream)
        for byte in stream:
            self.memory[self.page][self.column % 132] = byte
            self.column += 1
            if self.horizontal and self.column > self.columns[1]:
                self.column = self.columns[0]
                self.page = self.page + 1 if self.page < self.pages[1] else self.pages[0]

    def open_bus(self, path):
        if self.bus_errno:
            raise OSError(self.bus_errno, "Cannot open", path)
        self.open_handles += 1


class FakeSMBus:
    def __init__(self, display, port):
        assert port == display.oled.bus.port
        display.open_bus(f"/dev/i2c-{port}")
        self.display = display

    def write_i2c_block_data(self, address, control, values):
        assert control == 0x00, "frames should take the i2c_rdwr path"
        self._reach(address).command(values)

    def i2c_rdwr(self, message):
        control, *values = bytes(message)
        assert control == 0x40
        self._reach(message.addr).data(values)

    def close(self):
        self.display.open_handles -= 1

    def _reach(self, address):
        if (
            not self.display.plugged
            or self.display.in_reset()
            or address != self.display.oled.bus.address
        ):
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        return self.display


class FakeSpiDev:
    def __init__(self, display, factory):
        self.display, self.factory, self.bus = display, factory, display.oled.bus

    def open(self, port, device):
        assert (port, device) == (self.bus.port, self.bus.device)
        self.display.open_bus(f"/dev/spidev{port}.{device}")

    def writebytes(self, values):
        assert self.max_speed_hz <= 4_000_000, "faster than an SH1106 is rated for"
        if self.display.plugged and self.factory.pin(self.bus.reset_pin).state:
            is_data = self.factory.pin(self.bus.dc_pin).state
            (self.display.data if is_data else self.display.command)(values)

    def close(self):
        self.display.open_handles -= 1


def attach(oled, factory, monkeypatch):
    """Puts a FakeOled where luma will look for the real one."""
    display = FakeOled(oled)
    if isinstance(oled.bus, I2c):
        monkeypatch.setattr(smbus2, "SMBus", lambda port: FakeSMBus(display, port))
        if oled.bus.reset_pin is not None:
            display.in_reset = lambda: (
                factory.pin(oled.bus.reset_pin).function != "output"
                or not factory.pin(oled.bus.reset_pin).state
            )
    else:
        # spidev is installed only on a Pi, so there is no class to patch.
        spidev = SimpleNamespace(SpiDev=lambda: FakeSpiDev(display, factory))
        monkeypatch.setitem(sys.modules, "spidev", spidev)
        monkeypatch.setattr("hardware.oled.RESET_SECONDS", 0)
    return display
