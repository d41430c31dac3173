"""Opens a display through luma, and says why if it cannot."""

import contextlib
import time
from typing import Any, Protocol, TypeAlias

from gpiozero import DigitalOutputDevice
from luma.core import error as luma_error
from luma.core.device import dummy
from luma.core.interface.serial import i2c, spi
from luma.oled import device as drivers

from companion.text import Words
from hardware.boards import I2c, Oled
from hardware.errors import HardwareError
from hardware.pi import PinFactory, claiming, no_permission

Device: TypeAlias = Any  # A luma device; the library has no type hints.

# luma's own errors are not OSErrors, and it lets plain ones through as well.
BUS_ERRORS = (luma_error.Error, OSError)
NO_OPERATION = 0xE3
DISPLAY_OFF = 0xAE
RESET_SECONDS = 0.01


class Connection(Protocol):
    # Whether a lit display may be sent what it already holds, to check on it.
    bears_checks: bool

    def open(self) -> Device:
        """Initialises the display, or raises HardwareError."""

    def probe(self) -> None:
        """Raises one of BUS_ERRORS if the open display is known to be gone."""

    def set_up_again(self) -> None:
        """Repeats the settings that a loss of power erases, without blanking the display."""

    def close(self) -> None: ...


class DummyConnection:
    """The simulated board's display."""

    bears_checks = True

    def __init__(self) -> None:
        self.device = dummy(mode="1")

    def open(self) -> Device:
        return self.device

    def probe(self) -> None:
        pass

    def set_up_again(self) -> None:
        pass

    def close(self) -> None:
        pass


class OledConnection:
    def __init__(self, oled: Oled, factory: PinFactory, words: Words) -> None:
        self._oled = oled
        # Settings that are sent again are reported to make an SH1106 flicker.
        self.bears_checks = oled.driver != "sh1106"
        self._words = words
        self._control_pins = _ControlPins(factory, words)
        self._serial: Any = None
        self._settings: tuple[int, ...] = ()
        # luma's constructors register an exit hook that keeps the object alive for good, even
        # when they fail. So there is one object, initialised again for each connection.
        self._device = object.__new__(getattr(drivers, oled.driver))

    def open(self) -> Device:
        self.close()
        try:
            self._serial = self._open_bus()
            self.probe()
            self._initialise()
        except (*BUS_ERRORS, ImportError, HardwareError) as error:
            message = self._explain(error)
            self.close()
            raise HardwareError(message) from error
        self._device.persist = True  # Display.close does the blanking, not luma's exit hook.
        return self._device

    def probe(self) -> None:
        # SPI is only ever written to, so there is no telling whether anything listens.
        if isinstance(self._oled.bus, I2c):
            self._serial.command(NO_OPERATION)

    def close(self) -> None:
        if self._serial is not None:
            with contextlib.suppress(*BUS_ERRORS):
                self._serial.cleanup()
            self._serial = None
        self._control_pins.close()

    def set_up_again(self) -> None:
        self._serial.command(*self._settings)

    def _initialise(self) -> None:
        """Keeps a copy of luma's first command, which is "display off" and then every setting."""
        sent: list[tuple[int, ...]] = []

        def send(*codes: int) -> None:
            sent.append(codes)
            self._serial.command(*codes)

        self._device.command = send
        try:
            self._device.__init__(self._serial, rotate=2 if self._oled.upside_down else 0)
        finally:
            del self._device.command
        self._settings = sent[0][1:] if sent[0][0] == DISPLAY_OFF else sent[0]

    def _open_bus(self) -> Any:
        bus = self._oled.bus
        if isinstance(bus, I2c):
            if bus.reset_pin is not None:
                self._reset(bus.reset_pin)
            return i2c(port=bus.port, address=bus.address)
        return spi(
            gpio=self._control_pins,
            port=bus.port,
            device=bus.device,
            bus_speed_hz=bus.hertz,
            gpio_DC=bus.dc_pin,
            gpio_RST=bus.reset_pin,
            reset_hold_time=RESET_SECONDS,
            reset_release_time=RESET_SECONDS,
        )

    def _reset(self, pin: int) -> None:
        """Until its pin is held high, such a display does not even answer."""
        pins = self._control_pins
        pins.setup(pin, pins.OUT)
        for level in (pins.LOW, pins.HIGH):
            pins.output(pin, level)
            time.sleep(RESET_SECONDS)

    def _explain(self, error: Exception) -> str:
        bus, words = self._oled.bus, self._words
        if isinstance(error, HardwareError):
            return str(error)
        if isinstance(error, ImportError):
            return words.say(
                "The SPI library is missing. Run: sudo apt install python3-spidev, "
                "and make the virtual environment with --system-site-packages."
            )
        if isinstance(bus, I2c):
            if self._serial is not None:
                return words.say(
                    "No display answers at address {address} on I2C bus {port}. "
                    "Check its four wires.",
                    address=f"0x{bus.address:02X}",
                    port=bus.port,
                )
            kind, device = "i2c", f"/dev/i2c-{bus.port}"
        else:
            kind, device = "spi", f"/dev/spidev{bus.port}.{bus.device}"
        if isinstance(error, PermissionError | luma_error.DevicePermissionError):
            return no_permission(device, kind, words)
        if isinstance(error, luma_error.DeviceNotFoundError):
            return words.say(
                "{device} does not exist. Turn {bus} on with: {command}",
                device=device,
                bus=kind.upper(),
                command=f"sudo raspi-config nonint do_{kind} 0",
            )
        return words.say("Cannot open {device}: {reason}.", device=device, reason=error)


class _ControlPins:
    """The part of RPi.GPIO that luma's SPI needs. The real one does not work on a Pi 5."""

    LOW, HIGH, OUT = 0, 1, 0

    def __init__(self, factory: PinFactory, words: Words) -> None:
        self._factory = factory
        self._words = words
        self._outputs: dict[int, DigitalOutputDevice] = {}

    def setup(self, pin: int, _direction: int) -> None:
        with claiming(pin, self._words):
            self._outputs[pin] = DigitalOutputDevice(pin, pin_factory=self._factory)

    def output(self, pin: int, level: int) -> None:
        self._outputs[pin].value = level

    def close(self) -> None:
        while self._outputs:
            self._outputs.popitem()[1].close()
