"""What is quick to check of the card image. `make image-test` boots it."""

import re
import subprocess
import sys
import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from gpiozero.pins.mock import MockFactory

from companion import clock
from companion.app.card.settings_file import read_card
from companion.live import LiveGame
from companion.rules import NewGame
from companion.text import Words
from hardware import detection
from hardware.boards import BOARDS
from tests.support.daemon import Daemon
from tests.support.fake_bus import attach
from tests.support.network_manager import until
from tests.support.tools import need

ROOT = Path(__file__).parents[2]
IMAGE = ROOT / "hardware/image"
SHIPPED = (IMAGE / "boot/settings.txt").read_text()
# The card's own start, on loopback and with the simulated board.
ON_A_LAPTOP = """
import dataclasses, pathlib, sys
from companion.app.card import __main__ as card
folder = pathlib.Path.cwd()
card.IN_MEMORY = folder / "memory"
read = card.read_card(folder / "settings.txt")
own = dict(hardware="simulated", host="127.0.0.1", port=0, data_dir=folder / "data")
card.run(read._replace(settings=dataclasses.replace(read.settings, **own)), folder)
"""


def card_with(folder, text, encoding="utf-8"):
    (folder / "settings.txt").write_text(text, encoding, newline="\r\n")
    return read_card(folder / "settings.txt")


def test_the_shipped_settings_and_their_examples_have_no_mistake(tmp_path):
    assert card_with(tmp_path, SHIPPED)[1:] == ({}, [])
    card = card_with(tmp_path, re.sub(r"(?m)^# (?=[\w.]+ = )", "", SHIPPED))
    assert (card.settings.code, card.settings.wiring.display) == ("tuesday", {"rotation": 180})
    assert card_with(tmp_path, 'display.rotation = "180"').settings.wiring == card.settings.wiring


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("quotes", ['""', "“”", ("", ""), ('"', '"  # ours')])
@pytest.mark.parametrize("password", ["00123456", r'a\n "b" #c=d'])
def test_the_wifi_is_taken_as_it_was_typed(tmp_path, encoding, quotes, password):
    wifi = {"name": "Zoë's #1", "password": password, "country": "it"}
    text = SHIPPED
    for key, value in wifi.items():
        text = text.replace(f'wifi_{key} = ""', f"wifi_{key} = {quotes[0]}{value}{quotes[1]}")
    assert card_with(tmp_path, text, encoding)[1:] == (wifi | {"country": "IT"}, [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("wifi_country = UK", "wifi_country: give its two letters"),
        ("wifi_name = Home\nwifi_password = short", "wifi_password: it has 8 to 63"),
        ("wifi_password = longenough", "wifi_name: it is empty"),
        ("wifi_pasword = longenough", "wifi_pasword"),
        ("display.rotation = 90", "expected one of 0, 180"),
        ("code = 'two words'", "A table code is"),
    ],
)
def test_a_mistake_is_named_and_the_other_settings_hold(tmp_path, line, cause):
    settings, wifi, [mistake] = card_with(tmp_path, f"language = it\n{line}")
    assert cause in str(mistake)
    assert (settings.language, settings.code, settings.wiring.display) == ("it", None, {})
    assert "name" not in wifi


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"settings.txt": "[pins\ndraw"}, "settings.txt: line 1"),
        ({"settings.txt": "pins.draw = 20"}, "GPIO 20 is used twice"),
        ({}, "Cannot read"),
        ({"settings.txt": "", "ruined": ""}, "The memory card is damaged"),
        ({"settings.txt": "", "data": "no folder"}, "Cannot save"),
    ],
)
def test_whatever_is_wrong_the_panel_says_so_and_a_game_starts(tmp_path, files, said):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with Daemon(tmp_path, program=[sys.executable, "-c", ON_A_LAPTOP]) as daemon:
        client, read = daemon.client, []
        until(lambda: "New game" not in client.get("/api/panel/screen").json["lines"])
        while client.get("/api/state").status != 200:
            read += client.get("/api/panel/screen").json["lines"]
            assert len(read) < 100
            client.press("draw")
        assert said in " ".join(read)


@pytest.mark.parametrize("name", ["adafruit-bonnet", "breadboard"])
def test_a_board_on_i2c_is_told_by_one_key_and_remembered(tmp_path, monkeypatch, name):
    pins, found = MockFactory(), []
    display = attach(BOARDS[name].oled, pins, monkeypatch)
    asking = threading.Thread(
        target=lambda: found.append(detection.find_board(tmp_path, Words(), pins))
    )
    asking.start()
    until(lambda: display.data_bytes >= 2048)
    pins.pin(BOARDS[name].pins.outbreak).drive_low()
    pins.pin(BOARDS[name].pins.outbreak).drive_high()
    asking.join()
    monkeypatch.setattr(detection, "ASK_SECONDS", 0)
    assert [*found, detection.find_board(tmp_path, Words(), pins)] == [name, name]
    display.unplug()
    assert detection.find_board(tmp_path, Words(), pins) == "waveshare-hat"


@pytest.fixture
def pi_clock(monkeypatch, tmp_path):
    def restart():
        clock.CLOCK.__init__()
        clock.CLOCK.may_be_behind = True

    monkeypatch.setattr(clock, "NETWORK_TIME", tmp_path / "synchronized")
    restart()
    yield restart
    clock.CLOCK.__init__()


def test_only_a_phone_with_the_code_gives_the_date_and_only_forwards(client, pi_clock):
    def year_after(told, headers):
        stamp = f"{datetime(told, 6, 1, tzinfo=UTC).timestamp() * 1000:.0f}"
        client.get("/api/habits", headers | {"X-Time": stamp})
        return int(client.get(f"/api/games/{client.start()['game']}").json["started"][:4])

    joined = client.post("/api/join", {"code": client.code}).headers["Set-Cookie"]
    phone, today = {"Cookie": joined.partition(";")[0]}, datetime.now(UTC).year
    told = [(2050, {}), (2050, phone), (2040, phone)]
    assert [year_after(*it) for it in told] == [today, 2050, 2050]
    clock.NETWORK_TIME.touch()
    assert year_after(2055, phone) == today


def test_after_a_restart_dates_go_on_from_the_last_play(tmp_path, pi_clock):
    clock.CLOCK.not_before(told := datetime.now(UTC).replace(microsecond=0) + timedelta(days=400))
    for _ in range(2):
        with LiveGame(tmp_path / "data") as live:
            live.start(NewGame(), "panel")
            assert datetime.fromisoformat(live.games(1)[0].started) >= told
        pi_clock()


def test_no_message_for_the_panel_or_a_phone_names_a_command():
    for_a_terminal = re.compile(
        r"app/(cli|doctor/.*|backups|network)\.py|storage/backups/saving|hardware/(pi|oled|assembly)"
    )
    command = re.compile(r"sudo|\bmake (install|run)|doctor|terminal|(^| )--[a-z]")
    with (ROOT / "companion/text/locales/it/LC_MESSAGES/messages.po").open("rb") as file:
        with_one = [it for it in read_po(file) if it.id and command.search(str(it.id))]
    assert with_one
    assert [it.id for it in with_one if not for_a_terminal.search(it.locations[0][0])] == []


def test_the_recipe_passes_shellcheck():
    scripts = (
        "build.sh",
        "root/usr/local/sbin/prepare-data",
        "root/etc/initramfs-tools/scripts/card",
    )
    subprocess.run([need("shellcheck", how="install shellcheck"), *scripts], cwd=IMAGE, check=True)
