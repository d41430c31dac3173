"""The program's entry. It imports little, since it may start the program over."""

import os
import sys
from contextlib import suppress

# Each thread would keep its own hoard of freed memory, and glibc hears otherwise only at the start.
NO_THREAD_CACHES = "glibc.malloc.tcache_count=0"


def main() -> int:
    runs = sys.argv[1:2] in ([], ["run"]) or sys.argv[1].startswith("--")
    if runs and sys.platform == "linux" and "GLIBC_TUNABLES" not in os.environ:
        with suppress(OSError):
            tuned = os.environ | {"GLIBC_TUNABLES": NO_THREAD_CACHES}
            os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], tuned)
    from companion.app import cli

    return cli.main()
