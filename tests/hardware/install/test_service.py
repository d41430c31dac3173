"""The unit, the power-off rule, and the daemon's two ways of speaking to the system."""

import json
import os
import socket
import subprocess

import pytest

from companion.app.power import find_power_off
from companion.app.watchdog import Watchdog
from companion.errors import CompanionError
from tests.hardware.install.stand_in import INSTALL, NAME
from tests.support.tools import need

UNIT = (INSTALL / f"{NAME}.service").read_text()


def output(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    return done.returncode, done.stdout + done.stderr


def test_the_installer_passes_shellcheck():
    assert output(need("shellcheck", how="install shellcheck"), INSTALL / "install.sh") == (0, "")


def test_systemd_has_nothing_to_say_about_the_unit(tmp_path):
    analyze = need("systemd-analyze", how="install systemd")
    program, unit = tmp_path / NAME, tmp_path / f"{NAME}.service"
    program.touch(0o755)
    text = UNIT.replace(f"/opt/{NAME}/current/bin", str(tmp_path))
    unit.write_text(text)
    assert output(analyze, "verify", unit) == (0, "")
    # It exits with 0 on a misspelt key, so only its silence counts.
    unit.write_text(text.replace("WatchdogSec", "WatchdogSecs"))
    assert "WatchdogSecs" in output(analyze, "verify", unit)[1]


def test_the_unit_restarts_keeps_its_devices_and_waits_for_nothing():
    keys = dict(line.split("=", 1) for line in UNIT.splitlines() if "=" in line and line[0] != "#")
    assert (keys["Type"], keys["Restart"], keys["User"]) == ("notify", "always", NAME)
    assert int(keys["WatchdogSec"]) > 0
    assert set(keys["SupplementaryGroups"].split()) == {"gpio", "i2c", "spi", "audio"}
    assert f"LG_WD=/run/{keys['RuntimeDirectory']}" in keys["Environment"].split()
    assert keys["Wants"] == f"{NAME}-wifi.service"
    assert not {"After", "Requires", "PrivateDevices", "ProtectClock"} & set(keys)


def test_the_rule_lets_the_service_power_off_and_switch_networks_and_nothing_more():
    login = ["power-off", "power-off-multiple-sessions", "power-off-ignore-inhibit", "reboot"]
    actions = [f"org.freedesktop.login1.{it}" for it in login]
    actions.append("org.freedesktop.systemd1.manage-units")
    network = ["network-control", "wifi.share.protected", "wifi.share.open"]
    network += ["settings.modify.system", "settings.modify.own", "enable-disable-wifi"]
    actions += [f"org.freedesktop.NetworkManager.{it}" for it in network]
    script = f"""
        let rule;
        const polkit = {{addRule: it => rule = it, Result: {{YES: "yes", NOT_HANDLED: null}}}};
        {(INSTALL / f"50-{NAME}.rules").read_text()}
        console.log(JSON.stringify(
            ["{NAME}", "pi"].map(user => {json.dumps(actions)}.map(id => rule({{id}}, {{user}})))));
    """
    _, answers = output(need("node", how="install nodejs"), "-e", script)
    assert json.loads(answers) == [["yes"] * 2 + [None] * 3 + ["yes"] * 3 + [None] * 3, [None] * 11]


@pytest.fixture
def systemctl(tmp_path, monkeypatch):
    """The only program on the PATH."""
    path = tmp_path / "systemctl"
    path.write_text('#!/bin/sh\necho "$@" >"$0.asked"\n')
    path.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "proc/device-tree").mkdir(parents=True)
    (tmp_path / "proc/device-tree/model").write_text("Raspberry Pi 4 Model B\0")
    return path


def test_only_a_pi_can_be_powered_off(tmp_path, systemctl):
    assert find_power_off(tmp_path / "a laptop") is None
    power_off = find_power_off(tmp_path)
    assert not systemctl.with_suffix(".asked").exists()
    power_off()
    assert systemctl.with_suffix(".asked").read_text().split()[-1] == "poweroff"


def test_a_refused_power_off_gives_the_reason(tmp_path, systemctl):
    systemctl.write_text("#!/bin/sh\necho Access denied >&2\nexit 1\n")
    with pytest.raises(CompanionError, match="Access denied"):
        find_power_off(tmp_path)()


@pytest.fixture
def notify(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)  # A socket's path has to be short.
    monkeypatch.delenv("WATCHDOG_PID", raising=False)
    monkeypatch.setenv("WATCHDOG_USEC", "30000000")
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.settimeout(5)
        yield listener


@pytest.mark.parametrize("abstract", [False, True])
def test_the_watchdog_speaks_systemds_protocol(notify, monkeypatch, abstract):
    name = f"{NAME}-test-{os.getpid()}"
    notify.bind("\0" * abstract + name)
    monkeypatch.setenv("NOTIFY_SOCKET", "@" * abstract + name)
    watchdog = Watchdog()
    assert 0 < watchdog.every <= 15
    watchdog.ready()
    watchdog.pulse()
    watchdog.stopping()
    assert [notify.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"STOPPING=1"]


def test_the_watchdog_outlives_a_missing_or_deaf_listener(notify):
    watchdog = Watchdog()
    watchdog.ready()
    notify.bind("notify")
    for _ in range(2000):
        watchdog.pulse()
    assert notify.recv(99) == b"WATCHDOG=1"


@pytest.mark.parametrize(
    "setting", ["NOTIFY_SOCKET=", "WATCHDOG_USEC=0", "WATCHDOG_USEC=soon", "WATCHDOG_PID=0"]
)
def test_no_pulse_is_due_unless_systemd_asks_this_process(notify, monkeypatch, setting):
    monkeypatch.setenv(*setting.split("="))
    assert Watchdog().every is None
