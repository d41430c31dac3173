"""Recognises a Raspberry Pi and opens its GPIO chip, saying plainly what stands in the way."""

import atexit
import contextlib
import importlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

from companion.text import Words
from hardware.errors import HardwareError

PinFactory: TypeAlias = Any  # A gpiozero.Factory; the library has no type hints.

ROOT = Path("/")
# The header's controller in the device tree, less the vendor: Pi 5, Pi 4, all earlier models.
HEADER_CONTROLLERS = {"rp1-gpio", "bcm2711-gpio", "bcm2835-gpio"}


def is_pi(root: Path = ROOT) -> bool:
    return "Raspberry Pi" in _read(root / "proc/device-tree/model")


def find_gpio_chip(root: Path = ROOT) -> int | None:
    """The chip that drives the 40-pin header. Its number varies with the model and the kernel."""
    for chip in sorted((root / "sys/bus/gpio/devices").glob("gpiochip*")):
        compatible = _read(chip / "of_node/compatible").split("\0")
        if HEADER_CONTROLLERS & {name.partition(",")[2] for name in compatible}:
            return int(chip.name.removeprefix("gpiochip"))
    return None


def open_pin_factory(chip: int | None, words: Words, root: Path = ROOT) -> PinFactory:
    """Builds lgpio's factory directly: gpiozero's own search reduces the cause to a warning."""
    if chip is None:
        chip = find_gpio_chip(root)
    if chip is None:
        raise HardwareError(
            words.say(
                "No Raspberry Pi GPIO header was found. Away from a Pi, use --hardware simulated."
            )
        )
    device = root / f"dev/gpiochip{chip}"
    if not device.exists():
        raise HardwareError(
            words.say(
                "{device} does not exist. Check the chip's number with gpiodetect.", device=device
            )
        )
    if not os.access(device, os.R_OK | os.W_OK):
        raise HardwareError(no_permission(device, "gpio", words))
    _import_lgpio(words)
    try:
        from gpiozero.pins.lgpio import LGPIOFactory

        return LGPIOFactory(chip=chip)
    except Exception as error:  # lgpio's error class derives from nothing narrower.
        raise HardwareError(
            words.say("Cannot open {device}: {reason}.", device=device, reason=error)
        ) from error


def no_permission(device: Path | str, group: str, words: Words) -> str:
    return words.say(
        "No permission to use {device}. Run: sudo adduser $USER {group}, then log in again.",
        device=device,
        group=group,
    )


@contextlib.contextmanager
def claiming(pin: int, words: Words) -> Iterator[None]:
    """Names the pin, and the likely culprit, if claiming it fails."""
    from gpiozero import GPIOPinInUse

    try:
        yield
    except GPIOPinInUse as error:
        raise HardwareError(
            words.say("GPIO {pin} is given two jobs. Give each its own pin.", pin=pin)
        ) from error
    except Exception as error:
        if "busy" in str(error):
            message = words.say(
                "GPIO {pin} is busy. Stop any other pandemic-companion, or turn off "
                "what holds the pin (1-Wire holds 4; SPI holds 7 and 8).",
                pin=pin,
            )
        else:
            message = words.say("Cannot use GPIO {pin}: {reason}.", pin=pin, reason=error)
        raise HardwareError(message) from error


def _import_lgpio(words: Words) -> None:
    try:
        # Importing lgpio makes a pipe in LG_WD and moves the whole process there. Move back.
        with contextlib.chdir(_pipe_folder()):
            lgpio = importlib.import_module("lgpio")
    except ImportError:
        lgpio = None
    except OSError as error:
        raise HardwareError(
            words.say(
                "lgpio cannot make its pipe ({reason}). Set LG_WD to a writable folder.",
                reason=error,
            )
        ) from error
    # Where there is no wheel, pip may settle for an early release that is an empty module.
    if not hasattr(lgpio, "gpiochip_open"):
        raise HardwareError(
            words.say(
                "The lgpio pin library is missing. Run: sudo apt install python3-lgpio, "
                "and make the virtual environment with --system-site-packages."
            )
        )


def _pipe_folder() -> str:
    if not os.environ.get("LG_WD"):
        os.environ["LG_WD"] = tempfile.mkdtemp(prefix="pandemic-companion-")
        atexit.register(shutil.rmtree, os.environ["LG_WD"], ignore_errors=True)
    return os.environ["LG_WD"]


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="ascii", errors="replace")
    except OSError:
        return ""
