"""Requests that read whole games take turns, so that they never crowd out a play."""

import threading
import time
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

# Python runs one thread at a time, and every reader that is let go competes with a play.
REST_SECONDS = 0.02
Given = ParamSpec("Given")
Reply = TypeVar("Reply")

_turn = threading.Lock()


def in_turn(route: Callable[Given, Reply]) -> Callable[Given, Reply]:
    @wraps(route)
    def waiting(*arguments: Given.args, **named: Given.kwargs) -> Reply:
        is_crowded = _turn.locked()
        with _turn:
            if is_crowded:
                time.sleep(REST_SECONDS)
            return route(*arguments, **named)

    return waiting
