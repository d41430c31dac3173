"""A copy of all games, which is safe to take while the daemon runs."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from companion.errors import CompanionError, Phrase
from companion.live.database import FILE_NAME


def back_up(folder: Path, target: Path) -> int:
    """Returns the number of games. The target appears whole or not at all, and replaces nothing."""
    source = folder / FILE_NAME
    try:
        if not source.exists():
            raise CompanionError(Phrase("There are no saved games in {folder}.", folder=folder))
        if target.exists():
            raise CompanionError(Phrase("{file} already exists. Choose another name.", file=target))
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            copy = Path(scratch, FILE_NAME)
            games = _copy(source, copy)
            # It holds the dealer's secrets.
            copy.chmod(0o600)
            copy.replace(target)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise CompanionError(
            Phrase("Cannot back up to {file}: {reason}.", file=target, reason=reason)
        ) from None
    return games


def _copy(source: Path, target: Path) -> int:
    reading = sqlite3.connect(f"{source.absolute().as_uri()}?mode=ro", uri=True)
    with closing(reading), closing(sqlite3.connect(target)) as copy:
        reading.backup(copy)
        # One file, with no log beside it.
        copy.execute("PRAGMA journal_mode = DELETE")
        return int(copy.execute("SELECT count(*) FROM games").fetchone()[0])
