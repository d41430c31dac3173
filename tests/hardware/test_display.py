import errno
import random
import sys
import threading
from dataclasses import replace

import pytest
from gpiozero.pins.mock import MockFactory
from PIL import Image

from companion.text import Words
from hardware.boards import BOARDS, I2c, Oled, Spi
from hardware.display import Display, DisplayThread, Picture
from hardware.oled import DummyConnection, OledConnection
from tests.support.fake_bus import attach

BONNET, HAT = BOARDS["adafruit-bonnet"].oled, BOARDS["waveshare-hat"].oled


def noise(seed, brightness=200):
    return Picture(Image.frombytes("1", (128, 64), random.Random(seed).randbytes(1024)), brightness)


@pytest.fixture
def wire(monkeypatch):
    def wire(oled):
        factory = MockFactory()
        fake = attach(oled, factory, monkeypatch)
        return Display(OledConnection(oled, factory, Words()), Words()), fake

    return wire


@pytest.mark.parametrize("upside_down", [False, True])
@pytest.mark.parametrize("bus", [I2c(), I2c(port=3, address=0x3D), Spi()])
@pytest.mark.parametrize("driver", ["ssd1306", "ssd1309", "sh1106"])
def test_every_pixel_reaches_the_controllers_memory(wire, driver, bus, upside_down):
    display, fake = wire(Oled(driver, bus, upside_down))
    for seed in range(3):
        display.show(noise(seed))
        assert fake.frame() == noise(seed).frame


def test_the_simulated_board_draws_on_lumas_dummy():
    connection = DummyConnection()
    Display(connection, Words()).show(noise(1))
    assert connection.device.image == noise(1).frame


@pytest.mark.parametrize("oled", [BONNET, HAT])
def test_dims_without_redrawing_then_sleeps_wakes_and_blanks(wire, oled):
    display, fake = wire(oled)
    picture = noise(1)
    display.show(picture)
    sent = fake.data_bytes
    display.show(replace(picture, brightness=9))
    display.check()
    assert (fake.contrast, fake.lit, fake.data_bytes) == (9, True, sent)
    display.show(replace(picture, brightness=None))
    assert not fake.lit
    fake.power_on()  # A loss of power that nothing saw.
    display.show(picture)
    assert (fake.frame(), fake.contrast) == (picture.frame, 200)
    display.close()
    assert (fake.lit, fake.open_handles) == (False, 0)
    assert not any(any(page[2:128]) for page in fake.memory)


def test_a_display_missing_at_start_is_reported_once_and_taken_up_later(wire, caplog):
    display, fake = wire(BONNET)
    fake.unplug()
    display.show(noise(1))
    display.check()
    display.show(noise(2))
    assert caplog.messages == [
        "No display answers at address 0x3C on I2C bus 1. Check its four wires."
    ]
    assert fake.open_handles == 0
    fake.plug_in()
    display.check()
    assert (fake.frame(), fake.contrast, display.problem) == (noise(2).frame, 200, None)


@pytest.mark.parametrize("drawn_while_away", [False, True])
def test_a_replugged_display_is_initialised_again(wire, drawn_while_away):
    display, fake = wire(BONNET)
    display.show(noise(1))
    fake.unplug()
    display.show(noise(2)) if drawn_while_away else display.check()
    fake.plug_in()
    display.check()
    assert fake.frame() == noise(2 if drawn_while_away else 1).frame
    assert fake.open_handles == 1


def test_one_timeout_costs_no_frame(wire):
    display, fake = wire(BONNET)
    display.show(noise(1))
    fake.failing_writes = 1
    display.show(noise(2))
    assert fake.frame() == noise(2).frame


@pytest.mark.parametrize(
    ("oled", "number", "advice"),
    [
        (BONNET, errno.ENOENT, "/dev/i2c-1 does not exist. Turn I2C on"),
        (BONNET, errno.EACCES, "adduser $USER i2c"),
        (HAT, errno.ENOENT, "/dev/spidev0.0 does not exist. Turn SPI on"),
        (HAT, errno.EACCES, "adduser $USER spi"),
    ],
)
def test_a_bus_that_will_not_open_names_the_cure_and_is_tried_again(wire, oled, number, advice):
    display, fake = wire(oled)
    fake.bus_errno = number
    display.show(noise(1))
    assert advice in display.problem
    fake.bus_errno = None
    display.check()
    assert fake.frame() == noise(1).frame


def test_a_missing_spi_library_names_its_package(wire, monkeypatch):
    display, _ = wire(HAT)
    monkeypatch.setitem(sys.modules, "spidev", None)
    display.show(noise(1))
    assert "python3-spidev" in display.problem


class SlowDisplay:
    """Draws each picture only when the test lets it."""

    def __init__(self):
        self.drawn, self.busy, self.go = [], threading.Event(), threading.Event()

    def show(self, picture):
        self.busy.set()
        assert self.go.wait(10)
        if picture.brightness == 13:
            raise RuntimeError("a bug")
        self.drawn.append(picture)

    def close(self):
        self.drawn.append("closed")


def test_the_thread_skips_to_the_newest_picture():
    slow = SlowDisplay()
    thread = DisplayThread(slow, check_every=60)
    thread.show(noise(0))
    assert slow.busy.wait(10)
    for seed in (1, 2, 3):
        thread.show(noise(seed))
    assert not thread.wait_until_drawn(0)
    slow.go.set()
    assert thread.wait_until_drawn(10)
    thread.close()
    assert slow.drawn == [noise(0), noise(3), "closed"]


def test_the_thread_outlives_a_bug():
    slow = SlowDisplay()
    slow.go.set()
    thread = DisplayThread(slow, check_every=60)
    for picture in (noise(0, brightness=13), noise(1)):
        thread.show(picture)
        assert thread.wait_until_drawn(10)
    thread.close()
    assert slow.drawn == [noise(1), "closed"]


def test_the_thread_finds_a_display_plugged_in_later_without_a_press(wire):
    display, fake = wire(BONNET)
    fake.unplug()
    thread = DisplayThread(display, check_every=0.005)
    thread.show(noise(1))
    assert thread.wait_until_drawn(10)
    fake.plug_in()
    for _ in range(2000):
        if display.problem is None:
            break
        threading.Event().wait(0.005)
    assert fake.frame() == noise(1).frame
    thread.close()
    assert not fake.lit


@pytest.mark.parametrize("oled", [HAT, Oled("sh1106", I2c())])
def test_a_lit_sh1106_is_left_alone(wire, oled):
    display, fake = wire(oled)
    display.show(noise(1))
    sent = fake.command_bytes, fake.data_bytes
    for _ in range(30):
        display.check()
    assert (fake.command_bytes, fake.data_bytes) == sent


def test_an_i2c_display_is_taken_out_of_reset(wire):
    display, fake = wire(Oled("ssd1309", I2c(reset_pin=25)))
    assert fake.in_reset()
    display.show(noise(1))
    assert fake.frame() == noise(1).frame
