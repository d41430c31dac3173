"""Saying one text through espeak-ng, or through the program that the settings name."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from companion.errors import CompanionError, Phrase
from hardware.host import Preferences

ESPEAK = "espeak-ng"
# espeak-ng 1.51's plain "cmn" turns characters into pinyin, and then reads that as English.
ESPEAK_VOICES = {"zh": "cmn-latn-pinyin"}
# Names that its English voice says badly, mostly in its own phonemes. A short one gets its country.
ESPEAK_SPELLINGS = {
    "Algiers": "[[al_dZZ'i@z]]",
    "Buenos Aires": "[[bw'EnoUs 'aIrEs]]",
    "Chennai": "[[tSS'En'aI]]",
    "Delhi": "Delhi, India",
    "Ho Chi Minh": "[[h'oU tS'i: m'In]]",
    "Istanbul": "[[,Ist@nb'u:l]]",
    "Johannesburg": "[[dZoUh'anIsb3:g]]",
    "Khartoum": "[[xA:rt'u:m]]",
    "Seoul": "Seoul in Korea",
    "Sydney": "[[s'Idni:]]",
    "Taipei": "[[t'aIp'eI]]",
}
BADLY_SAID = re.compile(rf"\b({'|'.join(ESPEAK_SPELLINGS)})\b")
WORDS_A_MINUTE = 150
# For each volume. 100 is espeak-ng's own.
AMPLITUDES = (12, 25, 50, 100, 170)
LONGEST_SECONDS = 90.0
CHECK_EVERY = 0.02
# A Pi calls its HDMI sound "MAI".
HDMI = re.compile(r"\b(HDMI|MAI)\b")
NO_SOUND_CARD = Phrase("no sound card")


class SpeechFailed(CompanionError):
    pass


class Speech:
    def __init__(
        self,
        program: Sequence[str] = (),
        root: Path = Path("/"),
        volume: Callable[[], int] = lambda: Preferences.volume,
    ) -> None:
        self._volume = volume
        self._program = tuple(program)
        self._root = root

    @property
    def name(self) -> str:
        return self._program[0] if self._program else ESPEAK

    def why_mute(self) -> Phrase | None:
        """A program that the owner chose may have its own way to a speaker, so it is tried."""
        if self._program:
            return None
        if sys.platform == "linux" and not self._sound_cards():
            return NO_SOUND_CARD
        return None if shutil.which(ESPEAK) else Phrase("no espeak-ng")

    def has_volume(self) -> bool:
        """A program that the owner chose sets its own."""
        return not (self._program or self.why_mute())

    def command(self, language: str) -> list[str]:
        if self._program:
            return [part.replace("{language}", language) for part in self._program]
        voice = ESPEAK_VOICES.get(language, language)
        loudness = "-a", str(AMPLITUDES[self._volume() - 1])
        return [ESPEAK, "-v", voice, "-s", str(WORDS_A_MINUTE), *loudness, "-b1", "--stdin"]

    def spelled(self, text: str, language: str) -> str:
        if self._program or language != "en":
            return text
        return BADLY_SAID.sub(lambda name: ESPEAK_SPELLINGS[name[0]], text)

    def say(self, text: str, language: str, cut_off: Callable[[], bool] = lambda: False) -> None:
        """Returns once it is said or cut off. Raises SpeechFailed."""
        try:
            process = subprocess.Popen(
                self.command(language),
                env=self._environment(),
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                # A script's own children must fall silent with it.
                start_new_session=True,
            )
        except OSError as error:
            problem = Phrase("{name} cannot be run: {why}.", name=self.name, why=error.strerror)
            raise SpeechFailed(problem) from None
        with process:
            line = f"{self.spelled(text, language)}\n".encode()
            complaints = self._hear_out(process, line, cut_off)
        if complaints is None:
            return
        # espeak-ng ends as if all were well when it cannot open the sound card.
        if process.returncode or (not self._program and re.search("(?m)^error: ", complaints)):
            why = complaints.strip().rpartition("\n")[2][:120] or process.returncode
            raise SpeechFailed(Phrase("{name} failed: {why}", name=self.name, why=why))

    def _hear_out(
        self, process: "subprocess.Popen[bytes]", text: bytes | None, cut_off: Callable[[], bool]
    ) -> str | None:
        """What it wrote to its error stream, or None if it was cut off."""
        deadline = time.monotonic() + LONGEST_SECONDS
        while not cut_off() and time.monotonic() < deadline:
            try:
                return process.communicate(text, CHECK_EVERY)[1].decode(errors="replace")
            except subprocess.TimeoutExpired:
                text = None
        _end(process)
        if not cut_off():
            raise SpeechFailed(Phrase("{name} did not finish.", name=self.name))
        return None

    def _sound_cards(self) -> list[int]:
        """Every Pi lists its HDMI sockets as cards, with or without a screen in them."""
        try:
            devices = (self._root / "proc/asound/pcm").read_text(errors="replace").splitlines()
        except OSError:
            return []
        playing = (it for it in devices if "playback" in it and not HDMI.search(it))
        # A USB speaker is surely there, and a headphone socket may be empty.
        usb_first = sorted(playing, key=lambda it: "USB" not in it)
        return [int(card[0]) for it in usb_first if (card := re.match(r"\d+", it))]

    def _environment(self) -> dict[str, str]:
        """ALSA plays on the first card unless told otherwise, and that may be an HDMI socket."""
        cards = [] if (self._root / "etc/asound.conf").exists() else self._sound_cards()
        return ({"ALSA_CARD": str(cards[0])} if cards else {}) | dict(os.environ)


def _end(process: "subprocess.Popen[bytes]") -> None:
    with contextlib.suppress(OSError):
        if hasattr(os, "killpg"):
            os.killpg(process.pid, signal.SIGKILL)
        else:
            process.kill()
