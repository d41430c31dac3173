"""settings.txt, which is the settings file with three more lines for the home Wi-Fi."""

import re
import unicodedata
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from companion.app.settings import LARGEST_FILE, Settings, read_settings
from companion.errors import CompanionError, Phrase
from companion.typed_files import Fields, decode_text, read_bytes

FILE = Path("/boot/firmware/settings.txt")
GAMES = Path("/data/games")
LONGEST_NAME = 32
# Not read as TOML: a password may hold any sign, and means just what was typed.
_WIFI_LINE = re.compile(r"(?im)^[^\S\n]*wi-?fi[ _-]?(name|password|country)[^\S\n]*[=＝:](.*)$")
_QUOTED = re.compile(r"""(?:["“”„](.*)["“”]|['‘’](.*)['‘’])(?:\s*#.*)?""")
_PASSWORD = re.compile(r"|[ -~]{8,63}|[0-9A-Fa-f]{64}")


class Card(NamedTuple):
    settings: Settings
    # The home network's `name` and `password`, and the `country`, where they are given.
    wifi: dict[str, str]
    mistakes: list[Phrase | str]


def read_card(path: Path = FILE) -> Card:
    """Whatever is wrong keeps its default, so that the game always starts."""
    settings, wifi, name = Settings(), dict[str, str](), Path(path.name)
    faults: list[Phrase] = []
    unreadable: tuple[Phrase | str, ...] = ()
    try:
        text = decode_text(read_bytes(path, LARGEST_FILE), name)
        wifi = _wifi(text, Fields({}, name, faults=faults))
        settings = read_settings(_WIFI_LINE.sub("", text).encode(), name, faults)
    except CompanionError as error:
        unreadable = error.causes
    # These two would hide the games, or the page.
    settings = replace(settings, data_dir=GAMES, host=Settings().host)
    return Card(settings, wifi, [*unreadable, *faults])


def _wifi(text: str, report: Fields) -> dict[str, str]:
    typed = ((key.lower(), _unquoted(value)) for key, value in _WIFI_LINE.findall(text))
    wifi = {key: value for key, value in typed if value}

    def fault(key: str, problem: Phrase) -> None:
        report.fault(f"wifi_{key}", problem)
        wifi.pop("country" if key == "country" else "name", None)

    if "country" in wifi:
        wifi["country"] = wifi["country"].upper()
        listed = files("tzdata.zoneinfo").joinpath("iso3166.tab").read_text("utf-8")
        if wifi["country"] not in re.findall(r"(?m)^[A-Z]{2}(?=\t)", listed):
            fault("country", Phrase("give its two letters, such as GB, IT or CN"))
    if not _PASSWORD.fullmatch(wifi.get("password", "")):
        fault("password", Phrase("it has 8 to 63 plain letters, digits or signs"))
    elif "password" in wifi and "name" not in wifi:
        fault("name", Phrase("it is empty, but there is a password"))
    elif len(wifi.get("name", "").encode()) > LONGEST_NAME or "\0" in wifi.get("name", ""):
        fault("name", Phrase("a name has 1 to {most} letters", most=LONGEST_NAME))
    return wifi


def _unquoted(value: str) -> str:
    value = unicodedata.normalize("NFC", value).replace("\N{NO-BREAK SPACE}", " ").strip()
    quoted = _QUOTED.fullmatch(value)
    return quoted[1] or quoted[2] or "" if quoted else value
