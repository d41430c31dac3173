"""The checks of a real board: chip, pin library, pins, bus and display."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

from gpiozero import InputDevice, OutputDevice

from companion.app.doctor.finding import Finding
from companion.app.doctor.machine import Machine
from companion.text import Words
from hardware import pi
from hardware.boards import Board, I2c, Spi
from hardware.errors import HardwareError
from hardware.oled import NO_OPERATION, RESET_SECONDS

DISPLAY_ADDRESSES = (0x3C, 0x3D)


def check_fittings(board: Board, machine: Machine, words: Words) -> Iterator[Finding]:
    yield from _gpio(board, machine, words)
    if board.oled:
        with _out_of_reset(board, machine, words):
            yield from _display(board.oled.bus, machine.root, words)


@contextmanager
def _out_of_reset(board: Board, machine: Machine, words: Words) -> Iterator[None]:
    """An I2C display with a reset pin answers only while that is high. A companion holds it so."""
    bus = board.oled and board.oled.bus
    with ExitStack() as held:
        if isinstance(bus, I2c) and bus.reset_pin is not None and not machine.pins_in_use:
            # The check of the pins has said why, if this cannot be done.
            with suppress(HardwareError), pi.claiming(bus.reset_pin, words):
                factory = pi.open_pin_factory(board.gpio_chip, words, machine.root)
                held.enter_context(closing(factory))
                held.enter_context(
                    OutputDevice(bus.reset_pin, initial_value=True, pin_factory=factory)
                )
                time.sleep(RESET_SECONDS)
        yield


def _gpio(board: Board, machine: Machine, words: Words) -> Iterator[Finding]:
    subject, library = words.say("GPIO chip"), words.say("Pin library")
    chip = pi.find_gpio_chip(machine.root) if board.gpio_chip is None else board.gpio_chip
    device = machine.root / f"dev/gpiochip{chip}"
    problem = _chip_problem(chip, device, machine.root, words)
    yield Finding("fault" if problem else "ok", subject, problem or str(device))
    if problem:
        if pi.is_pi(machine.root) and not find_spec("lgpio"):
            yield Finding("fault", library, _missing("lgpio", words))
        return
    try:
        factory = pi.open_pin_factory(chip, words, machine.root)
    except HardwareError as error:
        yield Finding("fault", library, words.explain(error))
        return
    with closing(factory):
        yield Finding("ok", library, "lgpio")
        if machine.pins_in_use:
            yield Finding("ok", words.say("Pins"), words.say("Held by the running companion."))
        else:
            yield from _pins(board, factory, words)


def _chip_problem(chip: int | None, device: Path, root: Path, words: Words) -> str | None:
    header = pi.find_gpio_chip(root)
    if chip is None and not pi.is_pi(root):
        return words.say("This is not a Raspberry Pi. Use --hardware simulated.")
    if chip is None:
        return words.say("The header's chip was not found. Run gpiodetect, and set gpio_chip.")
    if header is not None and device.resolve() != (root / f"dev/gpiochip{header}").resolve():
        return words.say(
            "The header is on chip {header}, not {chip}. Take gpio_chip out of the settings.",
            header=header,
            chip=chip,
        )
    if not device.exists():
        return words.say(
            "{device} does not exist. Check the chip's number with gpiodetect.", device=device
        )
    return _permission_problem(device, "gpio", words)


def _permission_problem(device: Path, group: str, words: Words) -> str | None:
    return None if os.access(device, os.R_OK | os.W_OK) else pi.no_permission(device, group, words)


def _pins(board: Board, factory: pi.PinFactory, words: Words) -> Iterator[Finding]:
    keys = {pin: key for key, pin in board.pins.by_key().items()}
    outputs = [board.buzzer_pin, board.led_pin]
    if bus := board.oled and board.oled.bus:
        outputs += [bus.dc_pin if isinstance(bus, Spi) else None, bus.reset_pin]
    problems = []
    for pin in [*keys, *(it for it in outputs if it is not None)]:
        try:
            # An output is only claimed, pulled low so that a buzzer stays quiet.
            with (
                pi.claiming(pin, words),
                InputDevice(pin, pull_up=pin in keys, pin_factory=factory) as line,
            ):
                stuck = pin in keys and line.is_active
        except HardwareError as error:
            problems.append(words.explain(error))
            continue
        if stuck:
            problems.append(
                words.say(
                    "Key {label} (GPIO {pin}) reads as held down. Free it, or check its wiring.",
                    label=board.labels[keys[pin]],
                    pin=pin,
                )
            )
    yield from (Finding("fault", words.say("Pins"), problem) for problem in problems)
    if not problems:
        yield Finding("ok", words.say("Pins"), words.say("All free, and no key is stuck."))


def _display(bus: I2c | Spi, root: Path, words: Words) -> Iterator[Finding]:
    if isinstance(bus, I2c):
        kind, device = "i2c", root / f"dev/i2c-{bus.port}"
    else:
        kind, device = "spi", root / f"dev/spidev{bus.port}.{bus.device}"
    if device.exists():
        problem = _permission_problem(device, kind, words)
    else:
        problem = words.say(
            "{device} does not exist. Reboot if you have just installed. Otherwise run: {command}",
            device=device,
            command=f"sudo raspi-config nonint do_{kind} 0",
        )
    yield Finding("fault" if problem else "ok", words.say("Bus"), problem or str(device))
    subject = words.say("Display")
    if isinstance(bus, I2c):
        if not problem:
            yield _address(bus, subject, words)
    elif not find_spec("spidev"):
        yield Finding("fault", subject, _missing("spidev", words))
    elif not problem:
        text = words.say("An SPI display cannot be detected. The screen test shows if it works.")
        yield Finding("note", subject, text)


def _address(bus: I2c, subject: str, words: Words) -> Finding:
    wanted = f"0x{bus.address:02X}"
    if _answers(bus.port, bus.address):
        return Finding("ok", subject, words.say("Answers at {address}.", address=wanted))
    for other in DISPLAY_ADDRESSES:
        if other != bus.address and _answers(bus.port, other):
            text = words.say(
                "It answers at {found}, not {address}. Under [display], set: address = {found}",
                found=f"0x{other:02X}",
                address=wanted,
            )
            return Finding("fault", subject, text)
    text = words.say(
        "No display answers at address {address} on I2C bus {port}. Check its four wires.",
        address=wanted,
        port=bus.port,
    )
    return Finding("fault", subject, text)


def _answers(port: int, address: int) -> bool:
    import smbus2  # It does not load on Windows.

    try:
        with closing(smbus2.SMBus(port)) as bus:
            # Leaves the picture alone, so it is safe beside the running companion.
            bus.write_i2c_block_data(address, 0x00, [NO_OPERATION])
    except OSError:
        return False
    return True


def _missing(module: str, words: Words) -> str:
    return words.say(
        "{module} is missing. Run: sudo apt install python3-{module}, "
        "and make the virtual environment with --system-site-packages.",
        module=module,
    )
