"""The companion's own voice, with small programs of the test's own in place of a speaker."""

import array
import io
import os
import shlex
import subprocess
import sys
import time
import wave

import pytest

from companion.app.settings import load_settings
from companion.errors import CompanionError
from companion.rules.commands import Draw, Pass
from companion.text import LANGUAGES, Words, speech
from hardware import speech as speaking
from hardware.speech import Speech, SpeechFailed
from hardware.voice import Voice
from tests.support.daemon import Daemon
from tests.support.panel_host import FakeHost
from tests.support.positions import position, refereed
from tests.support.rig import Rig
from tests.support.tools import need

GAME = position(["cairo", "lima"], {"cairo": {"black": 3}})
# Notes its process, its arguments and its text. Then it speaks for as long as it is told to.
SPEAKER = """
import os, sys, time
text = sys.stdin.buffer.read().decode().strip()
with open(sys.argv[1], "a", encoding="utf-8") as notes:
    print(os.getpid(), *sys.argv[3:], text, file=notes)
time.sleep(float(sys.argv[2]))
"""


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


class Speaker:
    def __init__(self, folder, seconds=0, *arguments):
        self.notes = folder / "spoken.txt"
        self.notes.touch()
        self.program = [
            sys.executable,
            "-S",
            "-c",
            SPEAKER,
            str(self.notes),
            str(seconds),
            *arguments,
        ]

    def voice(self):
        return Voice(Speech(self.program))

    def heard(self, count):
        until(lambda: self.notes.read_text("utf-8").count("\n") >= count)
        lines = [line.split(" ", 1) for line in self.notes.read_text("utf-8").splitlines()]
        self.pids = [int(pid) for pid, _ in lines]
        return [text for _, text in lines]


def test_a_new_play_or_an_undo_cuts_off_the_old_words_and_waits_for_none(tmp_path):
    speaker = Speaker(tmp_path, 600)
    with Rig.wired("breadboard", tmp_path, GAME, voice=speaker.voice()) as rig:
        for count, key in enumerate(("draw", "outbreak", "undo"), 1):
            rig.press(key)
            said = speaker.heard(count)
            assert [is_running(pid) for pid in speaker.pids] == [False] * (count - 1) + [True]
        assert said[:2] == [
            "Next city: Cairo, one black.",
            "Outbreak in Cairo. Outbreak marker to 1. "
            "Algiers, Baghdad, Istanbul, Khartoum, Riyadh: one black.",
        ]
        assert said[2].startswith("Taken back.")
    assert not is_running(speaker.pids[-1])


def test_a_restart_a_resumed_game_and_going_on_repeat_nothing(tmp_path):
    speaker = Speaker(tmp_path)
    with Rig.wired("breadboard", tmp_path, GAME, voice=speaker.voice()) as rig:
        rig.press("draw")
        speaker.heard(1)
    with Rig.wired("breadboard", tmp_path, voice=speaker.voice()) as rig:
        rig.live.resume(1, "phone")
        rig.live.go_on("phone")
        rig.wait(2)
        time.sleep(0.3)
        rig.press("draw")
        assert speaker.heard(2) == ["Next city: Cairo, one black.", "Next city: Lima, one yellow."]


def test_it_is_silent_while_a_phone_calls(tmp_path):
    speaker = Speaker(tmp_path, 600)
    with Rig.wired("breadboard", tmp_path, GAME, voice=speaker.voice()) as rig:
        rig.press("draw")
        speaker.heard(1)
        rig.live.change_habits({"voice": "caller", "caller": "phone"}, "phone")
        rig.wait(1)
        until(lambda: not is_running(speaker.pids[0]))
        rig.press("outbreak")
        time.sleep(0.3)
        rig.live.change_habits({"voice": "companion"}, "phone")
        rig.wait(1)
        rig.press("draw")
        assert speaker.heard(2) == ["Next city: Cairo, one black.", "Next city: Lima, one yellow."]


def test_a_hand_is_never_spoken(tmp_path):
    game = refereed(["cairo"], actions_left=1, game={"hands": "private"})
    with Rig.wired("breadboard", tmp_path, game) as rig:
        rig.live.claim(0, "token")
        for command in (Pass(), Draw()):
            mine = rig.live.play([command], "phone", token="token")
        assert len(mine.state.players[0].hand) == 4
        assert speech(Words(), mine.state, mine.narration) == ""


@pytest.mark.parametrize(
    ("program", "cause"),
    [
        (["no-such-speaker"], "cannot be run"),
        (["sh", "-c", "echo no model >&2; exit 3"], "no model"),
    ],
)
def test_a_failing_program_is_said_once_and_the_game_goes_on(tmp_path, program, cause):
    with Rig.wired("breadboard", tmp_path, GAME, voice=Voice(Speech(program))) as rig:
        rig.press("draw")
        until(lambda: rig.wait(0.1) or rig.screen.kind == "notice")
        assert cause in " ".join(rig.panel.describe()["lines"])
        rig.wait(1)
        rig.press("draw")
        assert rig.screen.body.name == "Cairo"
        rig.press("draw")
        time.sleep(0.3)
        rig.wait(1)
        assert rig.screen.body.name == "Lima"


def test_a_program_that_hangs_is_ended(monkeypatch):
    monkeypatch.setattr(speaking, "LONGEST_SECONDS", 0.1)
    with pytest.raises(SpeechFailed, match="did not finish"):
        Speech(["sleep", "600"]).say("Cairo", "en")


def test_the_daemon_gives_a_name_to_the_set_program_as_text(tmp_path):
    speaker = Speaker(tmp_path, 0, "{language};")
    (tmp_path / "speak.py").write_text(SPEAKER)
    program = [sys.executable, str(tmp_path / "speak.py"), *speaker.program[4:]]
    (tmp_path / "settings.toml").write_text(f'language = "it"\nspeech = {program}')
    name = "$(touch oops) --help"
    box = f'setup_draw = [1]\n[cities]\na = {{ colour = "red", name = "{name}", copies = 3 }}'
    with Daemon(tmp_path, "--config", tmp_path / "settings.toml") as daemon:
        headers = {"Content-Type": "application/octet-stream"}
        added = daemon.client.post("/api/boxes?name=odd.toml", box.encode(), headers).json
        daemon.client.start(box=added["id"])
        daemon.client.play("draw")
        assert speaker.heard(1) == [f"it; Prossima città: {name}, un rosso."]
    assert not (tmp_path / "oops").exists()


@pytest.mark.parametrize(
    ("typed", "program"),
    [
        ("\"piper --model 'my voice.onnx'\"", ("piper", "--model", "my voice.onnx")),
        ('["piper", "-m", "a b"]', ("piper", "-m", "a b")),
        ('"piper\N{NO-BREAK SPACE}-q"', ("piper", "-q")),
        ('""', ()),
        ('"piper | aplay"', "put a pipeline in a script"),
        ('"piper \'open"', "not closed"),
        ("3", "a list of texts"),
    ],
)
def test_the_setting(tmp_path, typed, program):
    (file := tmp_path / "settings.toml").write_text(f"speech = {typed}", "utf-8")
    if isinstance(program, tuple):
        assert load_settings(file).speech == program
    else:
        with pytest.raises(CompanionError, match=program):
            load_settings(file)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux is asked for its sound cards")
@pytest.mark.parametrize(
    ("devices", "mute"),
    [
        ("", True),
        ("00-00: MAI PCM i2s-hifi-0 : MAI PCM i2s-hifi-0 : playback 1", True),
        ("01-00: USB Audio : USB Audio : capture 1", True),
        ("01-00: USB Audio : USB Audio : playback 1 : capture 1", False),
        ("00-00: bcm2835 Headphones : bcm2835 Headphones : playback 8", False),
    ],
)
def test_it_speaks_unasked_only_with_a_sound_card(tmp_path, devices, mute):
    need("espeak-ng", how="sudo apt install espeak-ng")
    (tmp_path / "proc/asound").mkdir(parents=True)
    (tmp_path / "proc/asound/pcm").write_text(devices)
    assert bool(Speech(root=tmp_path).why_mute()) == mute


def test_each_volume_is_louder_than_the_last():
    need("espeak-ng", how="sudo apt install espeak-ng")

    def loudness(volume):
        command = [*Speech(volume=lambda: volume).command("en"), "--stdout"]
        sound = subprocess.run(command, input=b"Cairo", capture_output=True, check=True).stdout
        return sum(map(abs, array.array("h", sound[44:])))

    levels = [loudness(it) for it in range(1, 6)]
    assert levels == sorted(set(levels))


def test_settings_changes_the_volume_and_says_something_at_it(tmp_path, monkeypatch):
    speaker, host = Speaker(tmp_path), FakeHost()
    espeak = tmp_path / "espeak-ng"
    espeak.write_text(f'#!/bin/sh\nexec {shlex.join(speaker.program)} "$@"')
    espeak.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    (tmp_path / "proc/asound").mkdir(parents=True)
    (tmp_path / "proc/asound/pcm").write_text("01-00: USB Audio : USB Audio : playback 1")
    voice = Voice(Speech(root=tmp_path, volume=lambda: host.preferences.volume))
    with Rig.wired("breadboard", tmp_path / "data", GAME, voice=voice, host=host) as rig:
        rig.menu("settings")
        for count, shown in enumerate(("5/5", "1/5"), 1):
            rig.choose("volume")
            assert rig.details()["volume"] == shown
            said = speaker.heard(count)
    loudest, softest = (int(it.partition(" -a ")[2].split()[0]) for it in said)
    assert softest < 100 < loudest


def test_another_program_has_no_volume_in_settings(tmp_path):
    with Rig.wired("breadboard", tmp_path, GAME, voice=Speaker(tmp_path).voice()) as rig:
        rig.menu("settings")
        assert "voice" in rig.rows() and "volume" not in rig.rows()


def test_it_plays_past_the_hdmi_sockets_unless_the_owner_has_chosen(tmp_path):
    (tmp_path / "proc/asound").mkdir(parents=True)
    (tmp_path / "proc/asound/pcm").write_text(
        "00-00: MAI PCM : MAI PCM : playback 1\n"
        "01-00: bcm2835 Headphones : bcm2835 Headphones : playback 8\n"
        "02-00: USB Audio : USB Audio : playback 1"
    )
    telling = Speech(["sh", "-c", "echo card=$ALSA_CARD. >&2; exit 1"], tmp_path)
    with pytest.raises(SpeechFailed, match=r"card=2\."):
        telling.say("Cairo", "en")
    (tmp_path / "etc").mkdir()
    (tmp_path / "etc/asound.conf").touch()
    with pytest.raises(SpeechFailed, match=r"card=\."):
        telling.say("Cairo", "en")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_real_espeak_makes_sound_in_its_own_language(tmp_path, language):
    need("espeak-ng", how="sudo apt install espeak-ng")
    with Rig.wired("breadboard", tmp_path, GAME) as rig:
        rig.press("draw", "outbreak")
        said = speech(Words(language), rig.state, rig.live.snapshot.narration).encode()

    def run(*more):
        command = [*Speech().command(language), *more]
        return subprocess.run(command, input=said, capture_output=True, check=True).stdout

    with wave.open(io.BytesIO(run("--stdout"))) as sound:
        samples, rate = array.array("h", sound.readframes(10**7)), sound.getframerate()
    assert 3 < len(samples) / rate < 15
    assert sum(abs(it) > 1000 for it in samples) > len(samples) / 5
    # It marks the words that it reads by another language's rules.
    assert b"(en)" not in run("-q", "-x")


def test_only_espeaks_english_voice_gets_its_own_spellings():
    said = "Outbreak in Chennai. Lima, Sydneyville: one red."
    assert Speech().spelled(said, "en") == said.replace("Chennai", "[[tSS'En'aI]]")
    assert Speech().spelled(said, "it") == Speech(["piper"]).spelled(said, "en") == said
