"""What a process is using, from Linux's /proc."""

import os
import re
import resource
from pathlib import Path


def megabytes(pid):
    return _status(pid, "VmRSS")


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def threads(pid):
    return len(list(Path(f"/proc/{pid}/task").iterdir()))


def open_files(pid):
    return len(list(Path(f"/proc/{pid}/fd").iterdir()))


def peak_megabytes(pid):
    return _status(pid, "VmHWM")


def cap_memory(pid, most):
    """Past this it gets MemoryError. Threads' stacks count too, though barely used."""
    unused = _status(pid, "VmData") - _status(pid, "RssAnon") - _status(pid, "RssFile")
    resource.prlimit(pid, resource.RLIMIT_DATA, (int((most + unused) * 2**20),) * 2)


def _status(pid, name):
    return int(re.search(rf"{name}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
