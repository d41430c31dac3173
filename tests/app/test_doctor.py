"""The doctor, on a laptop and on a Pi made of a temporary folder, mock pins and a fake bus."""

import os
import shutil
import socket
import sys
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from gpiozero.pins.mock import MockFactory, MockPin

from companion.app.doctor import panel_test, run_doctor
from companion.app.settings import load_settings
from companion.text import Words
from hardware import pi
from hardware.boards import BOARDS, I2c, Oled
from hardware.screens import Message, Screen, faults
from tests.support import fake_bus
from tests.support.daemon import Daemon

OPEN_PIN_FACTORY = pi.open_pin_factory


class Patient:
    def __init__(self, root, monkeypatch, capsys):
        self.root, self.monkeypatch, self.capsys = root, monkeypatch, capsys
        self.data = root / "data"
        self.file = self.write("etc/pandemic-companion/settings.toml", "")
        self.pins = MockFactory()
        monkeypatch.setenv("PATH", str(root / "bin"))

    def write(self, name, text=""):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)
        return self.root / name

    def fit(self, board, more="", oled=None):
        self.file.write_text(f'board = "{board}"\n{more}')
        self.write("proc/device-tree/model", "Raspberry Pi 5")
        self.write("sys/bus/gpio/devices/gpiochip4/of_node/compatible", "raspberrypi,rp1-gpio\0")
        for device in ("gpiochip0", "gpiochip4", "i2c-1", "spidev0.0"):
            self.write(f"dev/{device}")
        self.monkeypatch.setattr(pi, "open_pin_factory", lambda *_: self.pins)
        self.display = fake_bus.attach(oled or BOARDS[board].oled, self.pins, self.monkeypatch)
        if board == "waveshare-hat":
            sys.modules["spidev"].__spec__ = "installed"

    def install_service(self, state, owner="pandemic-companion"):
        self.write("etc/systemd/system/pandemic-companion.service")
        self.write("bin/systemctl", f"#!/bin/sh\necho {state}\n").chmod(0o755)
        self.data.mkdir()
        self.monkeypatch.setattr(Path, "owner", lambda _: owner)

    def examine(self, test_panel=False, **given):
        """The lines that report a fault."""
        given = {"host": "127.0.0.1", "port": 0, "data_dir": self.data} | given
        settings = load_settings(self.file, **given)
        status = run_doctor(settings, Words(), test_panel=test_panel, root=self.root)
        self.said = self.capsys.readouterr().out
        found = [line for line in self.said.splitlines() if line.startswith("FAULT")]
        assert status == bool(found)
        return found

    def fault(self, **given):
        (only,) = self.examine(**given)
        return only


@pytest.fixture
def patient(tmp_path, monkeypatch, capsys):
    return Patient(tmp_path, monkeypatch, capsys)


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        yield holder.getsockname()[1]


def test_a_laptop_is_well_and_is_left_as_it_was(patient):
    before = set(patient.root.rglob("*"))
    assert patient.examine(test_panel=None) == []
    assert "simulated" in patient.said
    assert set(patient.root.rglob("*")) == before


def test_a_running_box_is_no_fault(tmp_path, capsys):
    with Daemon(tmp_path) as daemon:
        daemon.client.start(seed=1)
        (lock,) = tmp_path.rglob("daemon.lock")
        (tmp_path / "empty.toml").touch()
        given = {"host": "127.0.0.1", "port": daemon.client.port, "data_dir": lock.parent}
        settings = load_settings(tmp_path / "empty.toml", **given)
        assert run_doctor(settings, Words(), test_panel=None, root=tmp_path) == 0
    assert "while the companion runs" in capsys.readouterr().out
    assert run_doctor(settings, Words(), test_panel=None, root=tmp_path) == 0
    assert "is free" in capsys.readouterr().out


def test_a_port_that_another_program_holds(patient, taken_port):
    assert f"Another program has port {taken_port}" in patient.fault(port=taken_port)


def test_a_file_in_the_data_folders_way(patient):
    patient.write("data")
    assert "is not a folder" in patient.fault(data_dir=patient.data / "games")


def test_a_full_disk(patient, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=3_000_000))
    assert "only 3 MB" in patient.fault()


def test_a_read_only_disk(patient, monkeypatch):
    real = os.statvfs(patient.root)
    read_only = os.statvfs_result((*real[:8], os.ST_RDONLY, real[9]))
    monkeypatch.setattr(os, "statvfs", lambda _: read_only)
    assert "read-only" in patient.fault()


@pytest.mark.parametrize(
    ("closed", "cure"),
    [
        ("games.sqlite3", "chown -R $USER"),
        ("gpiochip4", "adduser $USER gpio"),
        ("i2c-1", "adduser $USER i2c"),
    ],
)
def test_a_missing_permission(patient, monkeypatch, closed, cure):
    patient.fit("breadboard")
    patient.write("data/games.sqlite3")
    monkeypatch.setattr(os, "access", lambda path, _: Path(path).name != closed)
    assert any(cure in line for line in patient.examine())


@pytest.mark.parametrize("board", ["waveshare-hat", "adafruit-bonnet", "breadboard"])
def test_a_sound_board_passes_and_its_display_is_not_drawn_on(patient, board):
    patient.fit(board, "[pins]\nbuzzer = 12\n")
    assert patient.examine(test_panel=None) == []
    assert "gpiochip4" in patient.said
    assert (patient.display.data_bytes, patient.display.open_handles) == (0, 0)


def test_a_board_named_on_a_laptop(patient):
    assert "--hardware simulated" in patient.examine(hardware="breadboard")[0]


def test_the_wrong_chip(patient):
    patient.fit("breadboard", "gpio_chip = 0")
    assert "chip 4, not 0" in patient.examine()[0]


def test_a_missing_pin_library(patient, monkeypatch):
    patient.fit("breadboard")
    monkeypatch.setattr(pi, "open_pin_factory", OPEN_PIN_FACTORY)
    monkeypatch.setenv("LG_WD", str(patient.root))
    monkeypatch.setitem(sys.modules, "lgpio", None)
    assert "apt install python3-lgpio" in patient.fault()


def test_a_missing_spi_library(patient, monkeypatch):
    patient.fit("waveshare-hat")
    monkeypatch.setitem(sys.modules, "spidev", None)
    assert "apt install python3-spidev" in patient.fault()


@pytest.mark.parametrize(
    ("board", "device", "cure"),
    [("breadboard", "i2c-1", "do_i2c 0"), ("waveshare-hat", "spidev0.0", "do_spi 0")],
)
def test_a_bus_that_is_off(patient, board, device, cure):
    patient.fit(board)
    (patient.root / "dev" / device).unlink()
    assert cure in patient.fault()


def test_a_display_at_the_other_address_or_at_none(patient):
    patient.fit("breadboard", oled=Oled("ssd1306", I2c(address=0x3D)))
    assert "address = 0x3D" in patient.fault()
    patient.display.unplug()
    assert "four wires" in patient.fault()


def test_a_busy_pin_and_a_stuck_key_are_both_named(patient):
    class Faulty(MockPin):
        def __init__(self, factory, info):
            if info.name == "GPIO4":
                raise Exception("'GPIO busy'")
            super().__init__(factory, info)

        def _get_state(self):
            return self.info.name != "GPIO6"

    patient.pins = MockFactory(pin_class=Faulty)
    patient.fit("adafruit-bonnet")
    stuck, busy = patient.examine()
    assert "Key #6 (GPIO 6)" in stuck
    assert "GPIO 4 is busy" in busy


def test_a_pin_used_twice_does_not_end_the_examination(patient):
    patient.fit("breadboard", "[pins]\nled = 5\n")
    assert "GPIO 5 is used twice" in patient.fault()
    assert "Data folder" in patient.said


def test_the_running_service_is_no_fault_but_bars_the_panel_test(patient, taken_port):
    patient.fit("breadboard")
    patient.install_service("active")
    assert patient.examine(port=taken_port, test_panel=None) == []
    assert patient.pins.pins == {}
    assert "systemctl stop" in patient.fault(port=taken_port, test_panel=True)


def test_a_service_that_keeps_failing(patient):
    patient.install_service("activating", owner="root")
    service, port, folder = patient.examine(port=80)
    assert "journalctl" in service
    assert "above 1023" in port
    assert "chown -R pandemic-companion:" in folder


def test_a_data_folder_that_the_unit_hides(patient):
    patient.install_service("inactive")
    assert "home folders" in patient.fault(data_dir=patient.root / "home/pi/games")


def press_when_asked(patient, monkeypatch, pins):
    """Presses the next pin, with a bounce, at each prompt. Gives the frames seen meanwhile."""
    frames, presses = [], iter(pins)

    def person(*_, **__):
        frames.append(patient.display.frame())
        with suppress(StopIteration):
            pin = patient.pins.pin(next(presses))
            for _ in range(2):
                pin.drive_low()
                pin.drive_high()

    monkeypatch.setattr(panel_test, "print", person, raising=False)
    monkeypatch.setattr(panel_test, "WAIT_SECONDS", 0)
    monkeypatch.setattr(panel_test, "QUIET_SECONDS", 0)
    return frames


@pytest.mark.parametrize(
    ("board", "pins"),
    [
        ("waveshare-hat", [21, 20, 13, 16, 6, 19, 26]),
        ("adafruit-bonnet", [5, 6, 4, 27, 17, 22, 23]),
    ],
)
def test_the_panel_test_names_each_key_on_the_screen(patient, monkeypatch, board, pins):
    patient.fit(board)
    frames = press_when_asked(patient, monkeypatch, pins)
    assert patient.examine(test_panel=True) == []
    assert len({frame.tobytes() for frame in frames}) == len(pins)
    assert all(frame.getpixel((0, 0)) and frame.getpixel((127, 63)) for frame in frames)
    assert not patient.display.lit
    for label in BOARDS[board].labels.values():
        assert faults(Screen(Message(f"Press {label}"))) == []


def test_the_panel_test_finds_swapped_and_dead_keys(patient, monkeypatch):
    patient.fit("breadboard")
    press_when_asked(patient, monkeypatch, [6, 5, 13])
    first, second, dead = patient.examine(test_panel=True)
    assert first.endswith("draw = 6")
    assert second.endswith("epidemic = 5")
    assert "join GPIO 19 to ground" in dead


@pytest.mark.parametrize(("answer", "prompts"), [("", 4), ("No", 0)])
def test_a_terminal_is_offered_the_panel_test(patient, monkeypatch, answer, prompts):
    patient.fit("breadboard")
    frames = press_when_asked(patient, monkeypatch, [5, 6, 13, 19])
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _: answer)
    assert patient.examine(test_panel=None) == []
    assert len(frames) == prompts


def test_the_voice_is_tried_where_there_is_a_sound_card(patient):
    assert patient.examine() == []
    assert "no sound card" in patient.said
    patient.write("proc/asound/pcm", "01-00: USB Audio : USB Audio : playback 1")
    assert patient.examine() == []
    assert "sudo apt install espeak-ng" in patient.said
    espeak = patient.write("bin/espeak-ng", '#!/bin/sh\nread said; test -n "$said"\n')
    espeak.chmod(0o755)
    assert patient.examine() == []
    assert "espeak-ng said a sentence" in patient.said
    # As the real one does, it ends well although it could play nothing.
    espeak.write_text("#!/bin/sh\necho 'error: Device or resource busy' >&2\n")
    assert "resource busy" in patient.fault()


def test_an_i2c_display_with_a_reset_pin_answers(patient):
    patient.fit("breadboard", "[display]\nreset = 25", Oled("ssd1306", I2c(reset_pin=25)))
    assert patient.examine() == []
