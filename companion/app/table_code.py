"""The code that lets a phone play: random on first start, and kept in the data folder."""

import logging
import re
import secrets
from pathlib import Path

from companion.app.settings import CODE_RULE, VALID_CODE
from companion.errors import CompanionError, Phrase
from companion.live import StorageError
from companion.typed_files.writing import write_atomically

log = logging.getLogger(__name__)

# Nothing that reads like something else on the panel.
ALPHABET = "ACDEFHJKLMNPRTUVWXY34679"
LENGTH = 6
VALID_KEY = re.compile(r"[0-9a-f]{64}")


class StoredCode:
    """A code given by the owner is used as it is, and leaves the stored one alone."""

    def __init__(self, folder: Path, given: str | None = None) -> None:
        self._path = None if given else folder / "table-code"
        self.is_fixed = bool(given)
        self.code = given or _load_or_create(folder / "table-code", VALID_CODE, random_code())
        self.cookie_key = _load_or_create(
            folder / "cookie-key", VALID_KEY, secrets.token_hex(32)
        ).encode()

    def change(self, code: str | None) -> None:
        """Every phone has to join again, since the cookie is made from the code."""
        if self._path is None:
            raise CompanionError(Phrase("The table code is fixed in the settings."))
        code = code or random_code()
        if not VALID_CODE.fullmatch(code):
            raise CompanionError(CODE_RULE)
        try:
            write_atomically(self._path, f"{code}\n".encode())
        except OSError as error:
            raise StorageError(str(error)) from error
        self.code = code


def random_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def _load_or_create(path: Path, valid: re.Pattern[str], fresh: str) -> str:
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
