"""What each supported board has, and where it is wired. Pins are BCM numbers."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from hardware.keys import KEYS, Key

Driver = Literal["ssd1306", "ssd1309", "sh1106"]


@dataclass(frozen=True)
class Pins:
    """One switch for each key, closing to ground. Only a stick has the last three."""

    draw: int
    epidemic: int
    outbreak: int
    undo: int
    up: int | None = None
    down: int | None = None
    menu: int | None = None

    def by_key(self) -> dict[Key, int]:
        return {key: pin for key in KEYS if (pin := getattr(self, key, None)) is not None}


@dataclass(frozen=True)
class I2c:
    port: int = 1
    address: int = 0x3C
    reset_pin: int | None = None


@dataclass(frozen=True)
class Spi:
    """Chip select is absent on purpose: the kernel owns that pin."""

    port: int = 0
    device: int = 0
    dc_pin: int = 24
    reset_pin: int = 25
    hertz: int = 2_000_000  # Within the SH1106's rating at any supply voltage.


@dataclass(frozen=True)
class Oled:
    """A 128x64 monochrome display."""

    driver: Driver
    bus: I2c | Spi
    upside_down: bool = False


@dataclass(frozen=True)
class Board:
    name: str
    labels: Mapping[Key, str]  # What the player sees printed on each key.
    pins: Pins
    oled: Oled | None  # None on the simulated board.
    undo_on_stick: bool = False  # Undo is a tilt of the stick whose press is Outbreak.
    gpio_chip: int | None = None  # None finds the chip that drives the header.
    buzzer_pin: int | None = None  # A passive piezo to ground.
    led_pin: int | None = None  # An LED and its resistor to ground.

    @property
    def has_stick(self) -> bool:
        return self.pins.up is not None and self.pins.down is not None

    @property
    def simulated(self) -> bool:
        return self.oled is None


_STICK: dict[Key, str] = {"outbreak": "●", "menu": "▶", "up": "▲", "down": "▼"}

BOARDS: dict[str, Board] = {
    board.name: board
    for board in (
        Board(
            name="waveshare-hat",
            labels={"draw": "KEY1", "epidemic": "KEY2", "undo": "KEY3", **_STICK},
            pins=Pins(draw=21, epidemic=20, outbreak=13, undo=16, up=6, down=19, menu=26),
            oled=Oled("sh1106", Spi(), upside_down=True),
        ),
        Board(
            name="adafruit-bonnet",
            labels={"draw": "#5", "epidemic": "#6", "undo": "◀", **_STICK},
            pins=Pins(draw=5, epidemic=6, outbreak=4, undo=27, up=17, down=22, menu=23),
            oled=Oled("ssd1306", I2c()),
            undo_on_stick=True,
        ),
        Board(
            name="breadboard",
            labels={"draw": "1", "epidemic": "2", "outbreak": "3", "menu": "3", "undo": "4"},
            pins=Pins(draw=5, epidemic=6, outbreak=13, undo=19),
            oled=Oled("ssd1306", I2c()),
        ),
        Board(
            name="simulated",
            labels={
                **_STICK,
                "draw": "D",
                "epidemic": "E",
                "outbreak": "O",
                "menu": "M",
                "undo": "U",
            },
            pins=Pins(draw=21, epidemic=20, outbreak=13, undo=16, up=6, down=19, menu=26),
            oled=None,
        ),
    )
}
