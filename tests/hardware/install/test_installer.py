import fcntl
import os
import stat
import tomllib
from pathlib import Path

import pytest

from hardware.boards import BOARDS
from tests.hardware.install.stand_in import BOOT_CONFIG, INSTALL, NAME, StandInPi

I2C = ["dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000"]
SPI = ["dtparam=spi=on"]
GAMES = f"var/lib/{NAME}/games.sqlite3"


@pytest.fixture
def pi(tmp_path):
    return StandInPi(tmp_path)


@pytest.fixture
def used(pi):
    """Installed, rebooted, played on, and with settings of the owner's own."""
    pi.install("--board", "breadboard")
    pi.reboot()
    pi.write(GAMES, "a game")
    pi.settings.write_text('# Ours\nboard = "breadboard" # for now\nlanguage = "it"\n')
    return pi


def added_to_boot(pi):
    text = pi.boot.read_text()
    assert text.startswith(BOOT_CONFIG)
    return [line for line in text.removeprefix(BOOT_CONFIG).splitlines() if line[0] != "#"]


@pytest.mark.parametrize("board", [name for name in BOARDS if name != "simulated"])
def test_a_fresh_install(pi, board):
    said = pi.install("--board", board, real_trial=True)
    assert "sudo reboot" in said
    assert pi.running == "1"
    assert added_to_boot(pi) == ["[all]", *(SPI if board == "waveshare-hat" else I2C)]
    assert (pi.root / f"etc/modules-load.d/{NAME}.conf").exists() == (board != "waveshare-hat")
    settings = tomllib.loads(pi.settings.read_text())
    assert settings == {"board": board, "data_dir": f"/var/lib/{NAME}"}
    files = pi.files()
    assert files[f"usr/local/bin/{NAME}"] == Path(f"/opt/{NAME}/current/bin/{NAME}")
    for placed in (f"etc/systemd/system/{NAME}.service", f"etc/polkit-1/rules.d/50-{NAME}.rules"):
        assert files[placed] == ((INSTALL / Path(placed).name).read_bytes(), stat.S_IFREG | 0o644)
    assert stat.S_IMODE((pi.root / f"opt/{NAME}/current").stat().st_mode) == 0o755
    calls = "\n".join(pi.calls)
    for wanted in ("venv --system-site-packages", "useradd --system", "systemctl enable"):
        assert wanted in calls
    (apt,) = (call.split() for call in pi.calls if call.startswith("apt-get install"))
    assert {"python3-lgpio", "python3-spidev", "python3-venv", "polkitd", "espeak-ng"} <= set(apt)
    assert list((pi.state / "tmp").iterdir()) == []


def test_twice_is_the_same_and_asks_for_a_reboot_until_there_is_one(pi):
    pi.install("--board=breadboard")
    once = pi.files("opt", "run")
    assert "sudo reboot" in pi.install("--board", "breadboard")
    pi.reboot()
    assert "reboot" not in pi.install().splitlines()[-1]
    assert pi.files("opt", "run") == once
    assert len(list((pi.root / "opt" / NAME).glob("release-*"))) == 1
    assert not [call for call in pi.calls if call.startswith(("apt-get", "useradd"))]


@pytest.mark.parametrize("flags", [(), ("--board", "waveshare-hat"), ("--uninstall",)])
def test_a_dry_run_changes_nothing_and_needs_no_root(used, flags):
    before = used.files()
    assert "[dry run]" in used.install("--dry-run", *flags, USER_ID="1000")
    assert used.files() == before
    assert [
        call for call in used.calls if not call.startswith(("python3 -c", "dpkg --print"))
    ] == []


def test_a_dry_run_on_a_fresh_pi_makes_not_even_a_folder(pi):
    before = set(pi.root.rglob("*"))
    assert "SPI" in pi.install("--dry-run", "--board", "waveshare-hat")
    assert set(pi.root.rglob("*")) == before


def test_an_upgrade_keeps_the_games_the_settings_and_a_lowered_bus_speed(used):
    used.boot.write_text(used.boot.read_text().replace("400000", "100000") + "[pi5]\nfoo=1\n")
    before = used.files("opt", "run")
    used.install(VERSION="2")
    assert used.running == "2"
    assert used.files("opt", "run") == before


def test_another_board_changes_one_line_of_the_settings_and_the_bus(used):
    used.settings.chmod(0o640)
    assert "sudo reboot" in used.install("--board", "waveshare-hat")
    assert (
        used.settings.read_text() == '# Ours\nboard = "waveshare-hat" # for now\nlanguage = "it"\n'
    )
    assert stat.S_IMODE(used.settings.stat().st_mode) == 0o640
    assert added_to_boot(used) == ["[all]", *SPI]


def test_the_bus_follows_the_owners_settings(used):
    used.settings.write_text('board = "breadboard"\n[display]\nbus = "spi"\n')
    used.install(real_trial=True)
    assert added_to_boot(used) == ["[all]", *SPI]


@pytest.mark.parametrize(
    "trouble",
    [
        {"FAIL": "venv --system"},
        {"FAIL": "pip install"},
        {"FAIL": "preflight"},
        {"FAIL": "systemctl enable"},
        {"VERSION": "broken"},
        {"VERSION": "interrupted"},
    ],
    ids=str,
)
def test_a_failed_upgrade_leaves_the_old_version_running(used, trouble):
    used.write(f"etc/systemd/system/{NAME}.service", "the old unit")
    before = used.files("run")
    done = used.run("--board", "waveshare-hat", **{"VERSION": "2"} | trouble)
    assert done.returncode != 0
    assert used.running == "1"
    assert used.files("run") == before


def test_settings_that_the_new_version_refuses_stop_the_upgrade(used):
    used.settings.write_text('board = "breadboard"\nprot = 80\n')
    done = used.run(VERSION="2", real_trial=True)
    assert (done.returncode, used.running) == (1, "1")
    assert "prot" in done.stdout
    assert "Traceback" not in done.stdout


def test_a_first_install_that_does_not_start_stays_for_the_doctor(pi):
    done = pi.run("--board", "breadboard", VERSION="broken")
    assert done.returncode == 1
    assert "the journal" in done.stdout
    assert "doctor" in done.stdout
    assert (pi.root / f"opt/{NAME}/current/version").exists()


def test_uninstalling_keeps_only_the_games_and_the_settings(used):
    before = used.files()
    for _ in range(2):
        used.install("--uninstall")
    after = used.files("run", "proc", "boot")
    kept = (GAMES, f"etc/{NAME}/settings.toml", "usr/bin/python3")
    assert after == {name: before[name] for name in kept}
    assert used.boot.read_text() == BOOT_CONFIG + "[all]\n"
    assert used.running is None
    assert not (used.state / "user").exists()
    used.install()
    assert added_to_boot(used) == ["[all]", *I2C]


def test_the_older_place_for_the_boot_config(tmp_path):
    pi = StandInPi(tmp_path, boot="boot/config.txt")
    pi.install("--board", "waveshare-hat")
    assert added_to_boot(pi) == ["[all]", *SPI]


def test_the_note_left_in_the_older_place_is_not_edited(pi):
    note = pi.write("boot/config.txt", "DO NOT EDIT THIS FILE\n")
    pi.boot.write_text("[all]\narm_boost=1")
    pi.install("--board", "waveshare-hat")
    assert note.read_text() == "DO NOT EDIT THIS FILE\n"
    assert [it for it in pi.boot.read_text().split("\n") if it[:1] != "#"] == [
        "[all]", "arm_boost=1", *SPI, "",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("flags", "variables", "cause"),
    [
        (["--bord"], {}, "unknown option '--bord'"),
        (["--board"], {}, "no board called ''"),
        (["--board", "simulated"], {}, "waveshare-hat adafruit-bonnet breadboard"),
        (["--uninstall", "--board", "breadboard"], {}, "takes no board"),
        ([], {}, "no terminal"),
        (["--board", "breadboard"], {"USER_ID": "1000"}, "sudo"),
        (["--uninstall"], {"USER_ID": "1000"}, "sudo"),
        (["--board", "breadboard"], {"FAIL": "version_info"}, "Python 3.11"),
        (["--board", "breadboard"], {"FAIL": "apt-get"}, "apt could not install"),
    ],
)
def test_a_refusal_names_the_cause_and_changes_nothing(pi, flags, variables, cause):
    before = pi.files("run")
    done = pi.run(*flags, **variables)
    assert done.returncode != 0
    assert cause in done.stdout
    assert pi.files("run") == before


def test_another_machine_is_refused(pi):
    pi.write("proc/device-tree/model", "Some other board")
    done = pi.run("--board", "breadboard")
    assert (done.returncode, pi.calls) == (1, [])
    assert "not a Raspberry Pi" in done.stdout


def test_a_second_installer_is_refused(pi):
    with pi.write(f"run/{NAME}.installing", "").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert "another installer" in pi.run("--board", "breadboard").stdout
    assert pi.running is None


@pytest.mark.parametrize("typed", [b"9\nwhat\n2\n", b"adafruit-bonnet\n"])
def test_a_terminal_is_asked_until_it_names_a_board(pi, typed):
    keyboard, terminal = os.openpty()
    try:
        os.write(keyboard, typed)
        pi.install(stdin=terminal)
    finally:
        os.close(keyboard)
        os.close(terminal)
    assert tomllib.loads(pi.settings.read_text())["board"] == "adafruit-bonnet"


def test_a_32_bit_system_is_turned_away_at_once(pi):
    done = pi.run("--board", "breadboard", ARCHITECTURE="armhf")
    assert (done.returncode, "Raspberry Pi OS Lite (64-bit)" in done.stdout) == (1, True)
    assert pi.calls == ["dpkg --print-architecture"]


def test_it_installs_even_if_there_can_be_no_hotspot(pi):
    assert "no Wi-Fi of its own" in pi.install("--board", "breadboard", FAIL="hotspot.prepare")
    assert pi.running == "1"
