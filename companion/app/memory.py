"""Keeps the daemon small, and its pauses short. The heap calls are glibc's."""

import ctypes
import gc
import sys

from companion.live import Snapshot

M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Threads get heaps of their own by default, which costs 10 MB and gains Python nothing."""
    _call("mallopt", M_ARENA_MAX, 1)


def settle() -> None:
    """Once all is loaded. A full collection would otherwise walk every module, stalling a press."""
    gc.freeze()


def trim_between_games(snapshot: Snapshot) -> None:
    """Hands back the gaps that a game leaves in the heap, which otherwise add up."""
    if snapshot.kind == "start":
        # A full collection also empties Python's lists of spare objects.
        gc.collect()
        _call("malloc_trim", 0)


def _call(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
