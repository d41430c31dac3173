"""The machine as the panel sees it: its address, the stored preferences and the power switch."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from companion.app.network import page_url, reachable_address
from companion.app.table_code import StoredCode
from companion.text import LANGUAGES
from companion.typed_files.writing import write_atomically
from hardware.host import BRIGHTEST, LOUDEST, Hotspot, Invitation, Preferences

log = logging.getLogger(__name__)

LONGEST_FILE = 4096


class _Stored(msgspec.Struct):
    version: Literal[1]
    brightness: Annotated[int, msgspec.Meta(ge=1, le=BRIGHTEST)] = Preferences.brightness
    sound: bool = Preferences.sound
    language: str | None = None
    # The `language` setting at the time. Whichever of the two changed last wins.
    language_setting: str = "en"
    volume: Annotated[int, msgspec.Meta(ge=1, le=LOUDEST)] = Preferences.volume


class BoxHost:
    def __init__(
        self,
        folder: Path,
        host: str,
        port: int,
        table_code: StoredCode,
        power_off: Callable[[], None] | None,
        language: str = "en",
        hotspot: Hotspot | None = None,
    ) -> None:
        self.hotspot = hotspot
        self._path = folder / "preferences.json"
        self._host = host
        self._port = port
        self._table_code = table_code
        self._power_off = power_off
        self._language_setting = language
        stored = _read(self._path)
        holds = stored.language in LANGUAGES and stored.language_setting == language
        chosen = stored.language if holds else None
        self.preferences = Preferences(stored.brightness, stored.sound, chosen, stored.volume)
        if chosen != stored.language:
            self.keep(self.preferences)  # Or it would return if the setting were changed back.

    @property
    def can_power_off(self) -> bool:
        return self._power_off is not None

    def invitation(self) -> Invitation | None:
        try:
            address = reachable_address(self._host)
        except OSError as error:
            log.debug("Cannot list the network's interfaces: %s", error)
            return None
        if address is None:
            return None
        code, bare = self._table_code.code, page_url(address, self._port)
        typed = bare.removeprefix("http://").removesuffix("/").removesuffix(":80")
        return Invitation(typed, code, page_url(address, self._port, code=code), bare)

    def keep(self, preferences: Preferences) -> None:
        self.preferences = preferences
        stored = _Stored(
            1,
            preferences.brightness,
            preferences.sound,
            preferences.language,
            self._language_setting,
            preferences.volume,
        )
        try:
            write_atomically(self._path, msgspec.json.encode(stored) + b"\n")
        except OSError as error:
            log.warning(
                "Cannot keep %s (%s), so it lasts only until a restart", self._path, error.strerror
            )

    def power_off(self) -> None:
        assert self._power_off is not None, "the menu hides what cannot be done"
        self._power_off()


def _read(path: Path) -> _Stored:
    try:
        with path.open(encoding="utf-8-sig") as file:
            return msgspec.json.decode(file.read(LONGEST_FILE), type=_Stored)
    except FileNotFoundError:
        return _Stored(1)
    except (OSError, UnicodeError, RecursionError, msgspec.DecodeError) as error:
        log.warning("Cannot read %s (%s), so the panel's settings are as new", path, error)
        return _Stored(1)
