"""The program's entry. It imports little, since it may start the program over."""

import os
import sys
from contextlib import suppress

# Memory that can be spared only from the very start. The service's unit sets the same.
LEAN = {
    # Each thread would keep its own hoard of freed memory.
    "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0",
    # The columns that a traceback would point at.
    "PYTHONNODEBUGRANGES": "1",
}
# Libraries load these if they can, and the daemon never uses them.
UNUSED = ("ssl", "bz2", "lzma", "_uuid")


def main() -> int:
    runs = sys.argv[1:2] in ([], ["run"]) or sys.argv[1].startswith("--")
    if runs and sys.platform == "linux" and "GLIBC_TUNABLES" not in os.environ:
        with suppress(OSError):
            os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | LEAN)
    for name in UNUSED if runs else ():
        sys.modules.setdefault(name, None)  # type: ignore[arg-type]
    from companion.app import cli

    return cli.main()
