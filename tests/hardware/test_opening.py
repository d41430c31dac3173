"""Finding the board, the chip and the pins, against a stand-in for a Pi's files and for lgpio."""

import os
import subprocess
import sys
import threading
from dataclasses import replace
from pathlib import Path

import pytest
from gpiozero.pins.mock import MockFactory, MockPin

from companion.text import Words
from hardware import pi
from hardware.assembly import choose_board
from hardware.boards import BOARDS
from hardware.buttons import Buttons
from hardware.errors import HardwareError

PI_5 = {0: "brcm,brcmstb-gpio", 1: None, 4: "raspberrypi,rp1-gpio"}
# Like the real module, this moves to LG_WD and makes its pipe there on import.
LGPIO = """
import os
os.chdir(os.environ["LG_WD"])
open(".lgd-nfy0", "w").close()
SET_PULL_NONE = BOTH_EDGES = RISING_EDGE = FALLING_EDGE = 0
def gpiochip_open(chip): return 100 + chip
"""


def make_pi(root, chips):
    (root / "proc/device-tree").mkdir(parents=True)
    (root / "proc/device-tree/model").write_text("Raspberry Pi 5 Model B Rev 1.0\0")
    (root / "dev").mkdir()
    for number, compatible in chips.items():
        node = root / f"sys/bus/gpio/devices/gpiochip{number}/of_node"
        node.mkdir(parents=True)
        (root / f"dev/gpiochip{number}").touch()
        if compatible:
            (node / "compatible").write_text(compatible + "\0")
    return root


@pytest.fixture
def install_lgpio(tmp_path, monkeypatch):
    def install(source):
        (tmp_path / "site").mkdir()
        (tmp_path / "site/lgpio.py").write_text(source)
        monkeypatch.syspath_prepend(tmp_path / "site")

    monkeypatch.setenv("LG_WD", "")
    yield install
    for name in ("lgpio", "gpiozero.pins.lgpio"):
        sys.modules.pop(name, None)


def test_auto_is_simulated_away_from_a_pi(tmp_path):
    assert choose_board("auto", root=tmp_path).name == "simulated"


@pytest.mark.parametrize("name", ["auto", "wavshare"])
def test_on_a_pi_anything_but_a_boards_name_lists_the_choices(tmp_path, name):
    with pytest.raises(HardwareError, match="waveshare-hat, adafruit-bonnet, breadboard"):
        choose_board(name, root=make_pi(tmp_path, PI_5))


def test_choosing_a_board_loads_no_heavy_library():
    script = "import sys, hardware.assembly; print({'gpiozero', 'luma', 'PIL'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


@pytest.mark.parametrize(
    ("chips", "header"),
    [
        (PI_5, 4),
        ({0: "raspberrypi,rp1-gpio", 10: "brcm,brcmstb-gpio"}, 0),
        ({11: "brcm,brcmstb-gpio", 15: "raspberrypi,rp1-gpio"}, 15),
        ({0: "brcm,bcm2711-gpio\0brcm,bcm2835-gpio", 1: "raspberrypi,firmware-gpio"}, 0),
        ({0: "raspberrypi,firmware-gpio", 1: "brcm,bcm2835-gpio"}, 1),
        ({0: None}, None),
    ],
)
def test_the_headers_chip_is_found_whatever_its_number(tmp_path, chips, header):
    assert pi.find_gpio_chip(make_pi(tmp_path, chips)) == header


@pytest.mark.parametrize(("override", "opened"), [(None, 4), (0, 0)])
def test_lgpio_opens_that_chip_and_leaves_the_working_folder_alone(
    tmp_path, install_lgpio, override, opened
):
    install_lgpio(LGPIO)
    before = Path.cwd()
    assert pi.open_pin_factory(override, Words(), make_pi(tmp_path, PI_5)).chip == opened
    assert Path.cwd() == before
    assert (Path(os.environ["LG_WD"]) / ".lgd-nfy0").exists()


@pytest.mark.parametrize(
    ("chips", "override", "lgpio", "advice"),
    [
        ({}, None, LGPIO, "--hardware simulated"),
        (PI_5, 7, LGPIO, "gpiochip7 does not exist"),
        (PI_5, None, "raise ImportError", "apt install python3-lgpio"),
        (PI_5, None, "", "apt install python3-lgpio"),
        (PI_5, None, "raise FileNotFoundError('.lgd-nfy-3')", "LG_WD"),
        (PI_5, None, LGPIO + "def gpiochip_open(c): raise Exception('no go')", "gpiochip4: no go"),
    ],
    ids=["no header", "wrong chip", "no lgpio", "empty lgpio", "no pipe", "refused"],
)
def test_each_obstacle_is_one_clear_line(tmp_path, install_lgpio, chips, override, lgpio, advice):
    install_lgpio(lgpio)
    with pytest.raises(HardwareError, match=advice) as caught:
        pi.open_pin_factory(override, Words(), make_pi(tmp_path, chips))
    assert "\n" not in str(caught.value)


def test_a_chip_without_permission_names_the_group(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(HardwareError, match=r"adduser \$USER gpio"):
        pi.open_pin_factory(None, Words(), make_pi(tmp_path, PI_5))


def test_a_busy_pin_is_named():
    class BusyPin(MockPin):
        def __init__(self, factory, info):
            if info.name == "GPIO4":
                raise Exception("'GPIO busy'")
            super().__init__(factory, info)

    with pytest.raises(HardwareError, match="GPIO 4 is busy"):
        Buttons(BOARDS["adafruit-bonnet"].pins, MockFactory(pin_class=BusyPin), Words())


def test_a_pin_used_twice_is_named_and_the_rest_are_freed():
    factory, pins = MockFactory(), BOARDS["breadboard"].pins
    with pytest.raises(HardwareError, match="GPIO 5 is given two jobs"):
        Buttons(replace(pins, undo=5), factory, Words())
    Buttons(pins, factory, Words()).close()


@pytest.mark.parametrize(
    ("board", "wiring"),
    [
        ("waveshare-hat", [21, 20, 13, 16, 6, 19]),
        ("adafruit-bonnet", [5, 6, 4, 27, 17, 22]),
        ("breadboard", [5, 6, 13, 19]),
    ],
)
def test_each_pin_reports_its_key_even_after_a_callback_raises(board, wiring):
    factory, edges = MockFactory(), []

    def on_edge(key, closed):
        edges.append((key, closed))
        raise RuntimeError("a bug")

    buttons = Buttons(BOARDS[board].pins, factory, Words())
    buttons.listen(on_edge)
    for pin in wiring:
        factory.pin(pin).drive_low()
        factory.pin(pin).drive_high()
    buttons.close()
    keys = ["draw", "epidemic", "outbreak", "undo", "up", "down"][: len(wiring)]
    assert edges == [(key, closed) for key in keys for closed in (True, False)]


def test_buttons_leave_no_thread_polling():
    before = set(threading.enumerate())
    buttons = Buttons(BOARDS["waveshare-hat"].pins, MockFactory(), Words())
    for thread in set(threading.enumerate()) - before:
        thread.join(5)
    assert set(threading.enumerate()) <= before
    buttons.close()
