"""The settings that change a board's pins and display."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any, get_args

from companion.errors import Phrase
from companion.typed_files import Fields
from hardware.boards import Board, Driver, I2c, Oled, Pins, Spi
from hardware.keys import KEYS, Key

HIGHEST_PIN = 27
WIRED_KEYS = tuple(key for key in KEYS if key != "menu")
ARROWS: dict[Key, str] = {"up": "▲", "down": "▼"}
# The pins that the kernel takes for each bus, by its port.
I2C_PINS = {0: (0, 1), 1: (2, 3)}
SPI_PINS = {0: (7, 8, 9, 10, 11), 1: (19, 20, 21)}
SPI_MEGAHERTZ = (1, 2, 4, 8)


@dataclass(frozen=True)
class Wiring:
    """The pins and display values that the settings file gives, by their keys there."""

    pins: dict[str, int] = field(default_factory=dict)
    display: dict[str, Any] = field(default_factory=dict)
    gpio_chip: int | None = None


def read_wiring(fields: Fields) -> Wiring:
    pins, display = fields.table("pins"), fields.table("display")
    numbers = {name: pins.whole(name, 0, HIGHEST_PIN) for name in (*WIRED_KEYS, "buzzer", "led")}
    facts = {
        "controller": display.choice("controller", get_args(Driver)),
        "bus": display.choice("bus", ("i2c", "spi")),
        "bus_number": display.whole("bus_number", 0, 99),
        "address": _address(display),
        "device": display.whole("device", 0, 2),
        "dc": display.whole("dc", 0, HIGHEST_PIN),
        "reset": display.whole("reset", 0, HIGHEST_PIN),
        "megahertz": _one_of(display, "megahertz", SPI_MEGAHERTZ),
        "rotation": _one_of(display, "rotation", (0, 180)),
    }
    pins.refuse_the_rest()
    display.refuse_the_rest()
    return Wiring(
        {name: pin for name, pin in numbers.items() if pin is not None},
        {name: fact for name, fact in facts.items() if fact is not None},
        fields.whole("gpio_chip", 0, 999),
    )


def rewired(board: Board, wiring: Wiring, file: object) -> Board:
    """Returns the board with the wiring applied. Raises BadFile if that cannot work."""
    stick_right, before = board.pins.menu, replace(board.pins, menu=None).by_key()
    after = before | {key: wiring.pins[key] for key in WIRED_KEYS if key in wiring.pins}
    own_labels = board.labels
    # What is printed on the board stays with its pin.
    printed = {pin: board.labels[key] for key, pin in before.items()}
    labels = {
        key: printed.get(pin) or board.labels.get(key) or ARROWS[key] for key, pin in after.items()
    }
    board = replace(
        board,
        pins=Pins(**{str(key): pin for key, pin in after.items()}),
        labels=labels | {"menu": labels["outbreak"]},
        undo_on_stick=board.undo_on_stick and after["undo"] == before["undo"],
        oled=board.oled and _display(board.oled, wiring.display),
        gpio_chip=board.gpio_chip if wiring.gpio_chip is None else wiring.gpio_chip,
        buzzer_pin=wiring.pins.get("buzzer", board.buzzer_pin),
        led_pin=wiring.pins.get("led", board.led_pin),
    )
    _check(board, wiring, Fields({}, file))
    if stick_right is not None and stick_right not in _pin_uses(board):
        board = replace(board, pins=replace(board.pins, menu=stick_right))
        board = replace(board, labels=labels | {"menu": own_labels["menu"]})
    return board


def _address(display: Fields) -> int | None:
    # i2cdetect prints "3c", and people copy that.
    typed = display.raw("address")
    if isinstance(typed, str) and typed.strip().lower().removeprefix("0x") in ("3c", "3d"):
        return int(typed, 16)
    return display.whole("address", 0x03, 0x77)


def _one_of(display: Fields, key: str, choices: tuple[int, ...]) -> int | None:
    """In quotes or not."""
    typed = display.raw(key)
    value = next((it for it in choices if str(it) == str(typed).strip()), None)
    if typed is not None and value is None:
        listed = ", ".join(map(str, choices))
        display.fault(key, Phrase("expected one of {choices}", choices=listed))
    return value


def _display(oled: Oled, given: dict[str, Any]) -> Oled:
    bus = oled.bus
    if given.get("bus") == ("spi" if isinstance(bus, I2c) else "i2c"):
        bus = Spi() if isinstance(bus, I2c) else I2c()
    if isinstance(bus, I2c):
        bus = I2c(
            given.get("bus_number", bus.port),
            given.get("address", bus.address),
            given.get("reset", bus.reset_pin),
        )
    else:
        bus = Spi(
            given.get("bus_number", bus.port),
            given.get("device", bus.device),
            given.get("dc", bus.dc_pin),
            given.get("reset", bus.reset_pin),
            given.get("megahertz", 0) * 1_000_000 or bus.hertz,
        )
    upside_down = given["rotation"] == 180 if "rotation" in given else oled.upside_down
    return Oled(given.get("controller", oled.driver), bus, upside_down)


def _check(board: Board, wiring: Wiring, report: Fields) -> None:
    if (board.pins.up is None) != (board.pins.down is None):
        report.fault("pins", Phrase("give both up and down, or neither"))
    bus = board.oled.bus if board.oled else None
    idle = {I2c: ("device", "dc", "megahertz"), Spi: ("address",)}[type(bus)] if bus else ()
    for key in idle:
        if key in wiring.display:
            report.fault(f"display.{key}", Phrase("this belongs to the other kind of bus"))
    for pin, jobs in _pin_uses(board).items():
        if len(jobs) > 1:
            problem = Phrase("GPIO {pin} is used twice: {jobs}", pin=pin, jobs=", ".join(jobs))
            report.fault("pins", problem)
    report.raise_faults()


def _pin_uses(board: Board) -> dict[int, list[str]]:
    uses: list[tuple[str, int | None]] = [*board.pins.by_key().items()]
    uses += [("buzzer", board.buzzer_pin), ("led", board.led_pin)]
    match board.oled.bus if board.oled else None:
        case I2c(port, _, reset):
            uses += [("reset", reset), *(("I2C", pin) for pin in I2C_PINS.get(port, ()))]
        case Spi(port, _, dc, reset):
            uses += [
                ("dc", dc),
                ("reset", reset),
                *(("SPI", pin) for pin in SPI_PINS.get(port, ())),
            ]
    jobs = defaultdict(list)
    for job, pin in uses:
        if pin is not None:
            jobs[pin].append(job)
    return jobs
