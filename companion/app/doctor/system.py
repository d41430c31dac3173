"""The checks that need no board: the service, the port and the data folder."""

import errno
import os
import shlex
import shutil
import socket
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from companion.app.doctor.finding import Finding
from companion.app.doctor.machine import Machine
from companion.app.settings import APP_NAME, Settings
from companion.text import Words

FIRST_OPEN_PORT = 1024
HOMES = ("home", "root")  # The unit hides them.
MEGABYTE = 1_000_000
LEAST_FREE = 20 * MEGABYTE


def check_system(settings: Settings, machine: Machine, words: Words) -> Iterator[Finding]:
    if machine.service:
        yield _service(machine.service, words)
    yield _port(settings, machine, words)
    yield _data_folder(settings.data_dir, machine, words)


def _service(state: str, words: Words) -> Finding:
    subject = words.say("Service")
    if state == "active":
        return Finding("ok", subject, words.say("Running."))
    if state == "inactive":
        text = words.say("Stopped. Start it with: sudo systemctl start {name}", name=APP_NAME)
        return Finding("note", subject, text)
    text = words.say(
        "Not running ({state}). See why with: sudo journalctl -u {name} -n 30",
        state=state,
        name=APP_NAME,
    )
    return Finding("fault", subject, text)


def _port(settings: Settings, machine: Machine, words: Words) -> Finding:
    subject, host, port = words.say("Port"), settings.host, settings.port
    needs_root = words.say("Port {port} needs root. Choose one above 1023.", port=port)
    # The doctor may be root, but the service is not.
    if machine.for_service and 0 < port < FIRST_OPEN_PORT and not machine.settings_in_use:
        return Finding("fault", subject, needs_root)
    failure = _bind(host, port)
    if failure is None:
        return Finding("ok", subject, words.say("{port} is free.", port=port))
    if failure in (errno.EADDRINUSE, errno.EACCES) and machine.settings_in_use:
        text = words.say("{port} is in use, as it should be while the companion runs.", port=port)
        return Finding("ok", subject, text)
    if failure == errno.EADDRINUSE:
        text = words.say(
            "Another program has port {port}. Stop it, or set another port in the settings.",
            port=port,
        )
    elif failure == errno.EACCES:
        text = needs_root
    else:
        text = words.say(
            "{host} is not an address of this machine. Take host out of the settings.", host=host
        )
    return Finding("fault", subject, text)


def _bind(host: str, port: int) -> int | None:
    """The error's number, if binding fails. It never listens, so nobody can connect."""
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            if os.name == "posix":  # As the server does, or a port just closed would look taken.
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((host, port))
    except (OSError, TypeError, UnicodeError) as error:
        return getattr(error, "errno", None) or errno.EINVAL
    return None


def _data_folder(folder: Path, machine: Machine, words: Words) -> Finding:
    subject = words.say("Data folder")
    # Unlike Path.exists, this does not raise for a folder that is closed to us.
    nearest = next(it for it in (folder, *folder.parents) if os.path.lexists(it))
    try:
        problem = _obstacle(folder, nearest, machine, words)
        free = shutil.disk_usage(nearest).free
    except OSError as error:
        text = words.say("Cannot open {device}: {reason}.", device=folder, reason=error.strerror)
        return Finding("fault", subject, text)
    if problem:
        return Finding("fault", subject, problem)
    if free < LEAST_FREE:
        text = words.say(
            "The disk under {folder} has only {free} MB free. Delete something from it.",
            folder=folder,
            free=free // MEGABYTE,
        )
        return Finding("fault", subject, text)
    if nearest != folder:
        return Finding("ok", subject, words.say("{folder} is made at first start.", folder=folder))
    text = words.say("{folder}, with {free} MB free.", folder=folder, free=free // MEGABYTE)
    return Finding("ok", subject, text)


def _obstacle(folder: Path, nearest: Path, machine: Machine, words: Words) -> str | None:
    if machine.for_service and any(folder.is_relative_to(machine.root / it) for it in HOMES):
        return words.say("The service cannot see home folders. Set a data_dir under /var/lib.")
    if not nearest.is_dir():
        return words.say("{path} is not a folder. Move it, or set another data_dir.", path=nearest)
    if hasattr(os, "statvfs") and os.statvfs(nearest).f_flag & os.ST_RDONLY:
        return words.say(
            "The disk under {folder} is read-only. Reboot; if it stays so, replace the card.",
            folder=folder,
        )
    paths = [nearest]
    if nearest == folder:
        with suppress(PermissionError):  # The service's folder is closed to other users.
            paths += [path for path in folder.iterdir() if path.is_file()]
    if machine.for_service:
        user, blocked = APP_NAME, [it for it in paths if _owner(it) != APP_NAME]
    else:
        user, blocked = "$USER", [it for it in paths if not os.access(it, os.R_OK | os.W_OK)]
    if not blocked:
        return None
    quoted = shlex.quote(str(folder))
    cure = [f"sudo chown -R {user}: {quoted}", f"sudo chmod -R u+rwX {quoted}"]
    if nearest != folder:
        cure = [f"sudo mkdir -p {quoted}", cure[0]]
    return words.say(
        "The companion cannot write to {path}. Run: {command}",
        path=blocked[0],
        command=" && ".join(cure),
    )


def _owner(path: Path) -> str | None:
    try:
        return path.owner()
    except KeyError:
        return None
