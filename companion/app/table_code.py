"""The code that lets a phone play: random on first start, and kept in the data folder."""

import logging
import re
import secrets
from pathlib import Path

from companion.app.files import write_atomically
from companion.app.settings import VALID_CODE

log = logging.getLogger(__name__)

# Nothing that reads like something else on the panel.
ALPHABET = "ACDEFHJKLMNPRTUVWXY34679"
LENGTH = 6
VALID_KEY = re.compile(r"[0-9a-f]{64}")


class StoredCode:
    """A code given by the owner is used as it is, and leaves the stored one alone."""

    def __init__(self, folder: Path, given: str | None = None) -> None:
        self.code = given or _kept(folder / "table-code", VALID_CODE, random_code())
        self.cookie_key = _kept(folder / "cookie-key", VALID_KEY, secrets.token_hex(32)).encode()


def random_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def _kept(path: Path, valid: re.Pattern[str], fresh: str) -> str:
    try:
        stored = path.read_text(encoding="utf-8-sig").strip()
    except (OSError, UnicodeError):
        stored = ""
    if valid.fullmatch(stored):
        return stored
    try:
        write_atomically(path, f"{fresh}\n".encode())
    except OSError as error:
        log.warning("Cannot keep %s (%s), so it lasts only until a restart", path, error.strerror)
    return fresh
