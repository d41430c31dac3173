"""How the companion is set up: the settings file, overridden by the command line."""

import os
import re
import shlex
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import platformdirs

from companion.app.wiring import Wiring, read_wiring, rewired
from companion.errors import CompanionError, Phrase
from companion.text import LANGUAGES, Words
from companion.typed_files import BadFile, Fields, parse_toml, read_bytes
from hardware.assembly import choose_board
from hardware.boards import BOARDS, Board

APP_NAME = "pandemic-companion"
# Format 2 adds `speech`, and `display.reset` on I2C.
FORMAT = 2
LARGEST_FILE = 64 * 1024
TOP_KEYS = (
    "format", "board", "host", "port", "language", "data_dir", "code", "host_names", "gpio_chip",
    "speech",
)  # fmt: skip
HIGHEST_PORT = 65535
SYSTEM_FILE = Path("/etc") / APP_NAME / "settings.toml"
SHELL_SIGNS = {"|", ">", "<", "&&", ";"}
VALID_CODE = re.compile(r"[!-~]{1,64}")
CODE_RULE = Phrase("A table code is 1 to 64 plain letters, digits or signs, with no spaces.")


@dataclass(frozen=True)
class Settings:
    host: str = "0.0.0.0"
    port: int = 8080
    data_dir: Path = field(default_factory=lambda: platformdirs.user_data_path(APP_NAME))
    hardware: str = "auto"
    code: str | None = None
    language: str = "en"
    host_names: tuple[str, ...] = ()
    wiring: Wiring = field(default_factory=Wiring)
    file: Path | None = None
    # A program and its arguments, to speak in place of espeak-ng.
    speech: tuple[str, ...] = ()


def load_settings(path: Path | None, **overrides: Any) -> Settings:
    """Reads the named file, or else the user's or the system's if there is one."""
    usual = (platformdirs.user_config_path(APP_NAME) / "settings.toml", SYSTEM_FILE)
    path = path or next((file for file in usual if file.exists()), None)
    settings, faults = Settings(), list[Phrase]()
    if path:
        settings = read_settings(read_bytes(path, LARGEST_FILE), path, faults)
    if faults:
        raise BadFile(*faults)
    settings = replace(settings, **_given(overrides))
    if settings.code is not None and not VALID_CODE.fullmatch(settings.code):
        raise CompanionError(CODE_RULE)
    # Absolute, since the pin library changes the working directory while it loads.
    return replace(settings, data_dir=_expanded(settings.data_dir).absolute())


def fitted_board(settings: Settings, words: Words) -> Board:
    return rewired(choose_board(settings.hardware, words), settings.wiring, settings.file)


def read_settings(content: bytes, path: Path, faults: list[Phrase]) -> Settings:
    """A setting that is wrong keeps its default, and adds to `faults`."""
    fields = Fields(parse_toml(content, path), path, faults=faults, top_keys=TOP_KEYS)
    fields.check_format(FORMAT)
    folder, code = fields.text("data_dir"), fields.text("code")
    if code is not None and not VALID_CODE.fullmatch(code):
        fields.fault("code", CODE_RULE)
        code = None
    if folder and not folder.isprintable():
        fields.fault("data_dir", Phrase("write a path with backslashes in 'single quotes'"))
        folder = None
    values = {
        "hardware": fields.choice("board", ["auto", *BOARDS]),
        "host": fields.text("host"),
        "port": fields.whole("port", 0, HIGHEST_PORT),
        "language": fields.choice("language", LANGUAGES),
        "data_dir": path.parent / _expanded(Path(folder)) if folder else None,
        "code": code,
        "host_names": tuple(name.lower() for name in fields.texts("host_names") or ()),
        "wiring": read_wiring(fields),
        "speech": _program(fields),
        "file": path,
    }
    fields.refuse_the_rest()
    return replace(Settings(), **_given(values))


def _program(fields: Fields) -> tuple[str, ...] | None:
    """Reads `speech`. A single text is split as a shell would, but no shell runs it."""
    given = fields.texts("speech")
    if given is None or not isinstance(fields.raw("speech"), str):
        parts = list(given or ())
    else:
        try:
            parts = shlex.split(given[0].replace("\N{NO-BREAK SPACE}", " "))
        except ValueError:
            fields.fault("speech", Phrase("a quote in this is not closed"))
            return None
        if SHELL_SIGNS & set(parts):
            fields.fault("speech", Phrase("no shell runs this, so put a pipeline in a script"))
    if any(letter < " " for part in parts for letter in part):
        fields.fault("speech", Phrase("write a path with backslashes in 'single quotes'"))
    return tuple(map(os.path.expanduser, parts)) or None


def _expanded(path: Path) -> Path:
    try:
        return path.expanduser()
    except RuntimeError:
        raise CompanionError(Phrase("{path} names no user's home.", path=path)) from None


def _given(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}
