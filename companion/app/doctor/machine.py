"""Who is running on this machine: the installed service, or a companion started by hand."""

import sqlite3
import subprocess
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from companion.app.settings import APP_NAME, SYSTEM_FILE, Settings
from companion.storage.database import LOCK_NAME

UNIT = f"etc/systemd/system/{APP_NAME}.service"
PATIENCE_SECONDS = 10


@dataclass(frozen=True)
class Machine:
    root: Path
    service: str | None  # systemd's word for its state. None where it is not installed.
    for_service: bool  # The settings under examination are the service's.
    folder_held: bool

    @property
    def settings_in_use(self) -> bool:
        return self.folder_held or (self.for_service and self.service == "active")

    @property
    def pins_in_use(self) -> bool:
        return self.folder_held or self.service == "active"


def survey(settings: Settings, root: Path) -> Machine:
    service = _service_state() if (root / UNIT).exists() else None
    system_file = (root / SYSTEM_FILE.relative_to("/")).resolve()
    for_service = bool(service and settings.file and settings.file.resolve() == system_file)
    return Machine(root, service, for_service, _is_held(settings.data_dir))


def _service_state() -> str:
    try:
        done = subprocess.run(
            ["systemctl", "is-active", APP_NAME],
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired):
        return "unknown"
    return done.stdout.strip() or "unknown"


def _is_held(folder: Path) -> bool:
    # Read-only, so that looking makes no file.
    address = f"{(folder / LOCK_NAME).absolute().as_uri()}?mode=ro"
    try:
        with closing(sqlite3.connect(address, uri=True, timeout=0)) as lock:
            lock.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False
