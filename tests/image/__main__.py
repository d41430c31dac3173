"""Boots the card image on an emulated Pi 3: python -m tests.image FOLDER [CHECK...]"""

import array
import http.client
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from tests.image import guest
from tests.image.emulator import CARD_SIZE, DATA_START, I2C_DISPLAY, MIB, Card, Pi, run

KILLS = 10
# A line of the first boot, and the seconds after it within which the plug is pulled.
FIRST_STEPS = ("Inserted module", 8), ("Pass 5", 6), (r"Starting pandemic-companion\.", 30)
TIMINGS = 3
READY = r"Reached target multi-user"
IN_2031 = "1940000000000"


def on_the_panel(client):
    return " ".join(client.get("/api/panel/screen").json["lines"])


def all_notices(client):
    """Reads through them, as far as New game."""
    read = []
    while "New game" not in (screen := on_the_panel(client)):
        read.append(screen)
        assert len(read) < 20, read
        client.press("draw")
    return " ".join(read)


def locked(card):
    """It has no password, key or way in."""
    root = card.copy_off("system.squashfs")
    listed = subprocess.check_output(["unsquashfs", "-ll", root], text=True)
    assert not re.search(r"bin/sshd?\b|ssh_host|\.nmconnection|/random-seed|hotspot\.json", listed)
    for unit in ("getty@", "serial-getty@", "debug-shell", "emergency", "rescue"):
        assert f"/etc/systemd/system/{unit}.service -> /dev/null" in listed
    shadow = subprocess.check_output(["unsquashfs", "-cat", root, "etc/shadow"], text=True)
    assert {it.split(":")[1] for it in shadow.splitlines()} <= {"*", "!", "!*"}


def fresh(card):
    """With nothing edited it plays, speaks, opens its Wi-Fi and takes a phone's time."""
    sound = card.folder / "speech.wav"
    speaker = "-audiodev", f"wav,id=sound,path={sound}", "-device", "usb-audio,audiodev=sound"
    with Pi(card, *speaker, guest="phone") as pi:
        client = pi.client()
        assert "KEY1" in on_the_panel(client), on_the_panel(client)
        cookie = client.post("/api/join", {"code": client.code}).headers["Set-Cookie"]
        client.get("/api/habits", {"Cookie": cookie.partition(";")[0], "X-Time": IN_2031})
        while client.get("/api/state").status != 200 or client.state["turn"] < 2:
            client.press("draw")
        assert len(client.state["infection"]["discard"]) == 9 + 2
        assert client.get("/api/games/1").json["started"].startswith("2031")

        def loudest():
            samples = sound.read_bytes()[44:]
            return max(array.array("h", samples[: len(samples) // 2 * 2]), default=0)

        pi.until(lambda: loudest() > 1000, "speech")
        name = pi.says("The phone got 200 on (.*)")[1][1].strip()
        for key in ("menu", *["up"] * 3, "outbreak"):
            client.press(key)
        assert name in on_the_panel(client), on_the_panel(client)
        trouble = [it for _, it in pi.lines if "Failed to start" in it or "spidev" in it]
        assert not trouble, trouble
    assert card.data_size() == CARD_SIZE - DATA_START
    with Pi(card) as pi:
        client = pi.client()
        client.start()
        first, second = (client.get(f"/api/games/{it}").json["started"] for it in (1, 2))
        assert first < second


def power_cuts(card):
    """No acknowledged play is lost, and the root stays as it was."""
    dice = random.Random(seed := os.environ.get("SEED", str(time.time_ns())))
    system, acknowledged, plays = card.system_hash(), None, 0
    for number in range(KILLS + 1):
        with Pi(card) as pi:
            if number < len(FIRST_STEPS):
                # While the partition is first grown and checked, and the database made.
                pi.says(FIRST_STEPS[number][0])
                time.sleep(dice.uniform(0, FIRST_STEPS[number][1]))
            elif number < KILLS and dice.random() < 0.25:
                time.sleep(dice.uniform(20, 90))
            else:
                client = pi.client()
                assert not [it for _, it in pi.lines if "damaged" in it or "repaired" in it]
                if acknowledged:
                    check_kept(client.state, acknowledged)
                if number == KILLS:
                    break
                threading.Timer(dice.uniform(5, 20), pi.pull_the_plug).start()
                with suppress(OSError, http.client.HTTPException):
                    while True:
                        acknowledged, plays = next_play(client, acknowledged), plays + 1
            print(f"  cut {number + 1} at {pi.seconds:.0f} s, with {plays} plays so far")
    assert (card.system_hash(), card.data_size()) == (system, CARD_SIZE - DATA_START)
    assert plays, f"SEED={seed} played nothing"


def next_play(client, state):
    return client.start() if not state or state["turn"] > 3 else client.play("draw", force=True)


def check_kept(state, acknowledged):
    """One more play may have been stored, and its reply cut off."""
    assert state["revision"] - acknowledged["revision"] in (0, 1)
    if state["revision"] == acknowledged["revision"]:
        assert state["infection"] == acknowledged["infection"]


def upgrade(card):
    """Copying the upgrade's files keeps the games and the settings. It uses the home Wi-Fi."""
    card.set(wifi_name=guest.HOME, wifi_password=guest.PASSWORD, wifi_country="it", language="it")
    with Pi(card, guest="router") as pi:
        client = pi.client()
        client.start()
        played = client.play("draw")
        pi.says(r"dhcp4 \(wlan0\).*192.168.7.20")
    files, extra = card.folder / "upgrade", card.folder / "extra"
    shutil.unpack_archive(BUILT / "pandemic-companion-upgrade.zip", files)
    extra.mkdir()
    (extra / "mark").write_text("This is the newer system")
    run("mksquashfs", extra, files / "system.squashfs", "-quiet", "-no-progress", "-no-recovery")
    card.copy_on(*files.iterdir())
    with Pi(card, guest="phone /mark") as pi:
        pi.says("This is the newer system")
        client = pi.client()
        assert client.state["infection"] == played["infection"]
        assert client.get("/api/panel/screen").json["language"] == "it"
        # Its home is gone now.
        pi.says("Impossibile collegarsi a “Zoë")
        for key in ("menu", "up", "outbreak", "outbreak"):
            client.press(key)
        pi.says("Stopped pandemic-companion.service")


def ruined(card):
    """With its data ruined and a mistake in its settings, it says so and plays."""
    card.set(language="klingon")
    with card.path.open("r+b") as file:
        file.seek(DATA_START)
        file.write(random.randbytes(200 * MIB))
    with Pi(card, *I2C_DISPLAY) as pi:
        pi.says("Press the stick in")
        client = pi.client()
        notices = all_notices(client)
        assert "memory card is damaged" in notices and "klingon" in notices, notices
        client.start()
        assert len(client.play("draw")["infection"]["discard"]) == 1


def start_time(card):
    """From power to the first frame on the bus, against the same system without the companion."""
    card.set(board="adafruit-bonnet")
    with Pi(card, *I2C_DISPLAY) as pi:
        print(f"  first start: {pi.says('first screen')[0]:.0f} s")
        pi.client().start()
    without = " ".join(f"systemd.mask=pandemic-companion{it}.service" for it in ("", "-wifi"))
    screens, bare = [], []
    for _ in range(TIMINGS):
        with Pi(card, *I2C_DISPLAY, guest=None) as pi:
            screens.append(pi.says("first screen")[0])
        with Pi(card, *I2C_DISPLAY, guest=None, kernel_options=without) as pi:
            bare.append(pi.says(READY)[0])
    ratio = statistics.median(screens) / statistics.median(bare)
    screens, bare = ([*map(round, it)] for it in (screens, bare))
    print(f"  first screen {screens} s, bare system {bare} s: {ratio:.2f} times")


CHECKS = {it.__name__: it for it in (locked, fresh, power_cuts, upgrade, ruined, start_time)}
BUILT = Path(sys.argv[1])

print(f"The image is {(BUILT / 'pandemic-companion.img.xz').stat().st_size / 1e6:.0f} MB.")
for chosen in sys.argv[2:] or CHECKS:
    print(f"{chosen}: {CHECKS[chosen].__doc__}", flush=True)
    scratch = Path("build/image-test") / chosen
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True)
    CHECKS[chosen](Card(BUILT / "pandemic-companion.img", scratch))
    print("  passed", flush=True)
