"""Server-sent events. Each stream holds a server thread, so their number and life are limited."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar, cast

from flask import Response, current_app, request

from web.errors import RequestError
from web.services import words

MOST_STREAMS = 32
LIFETIME = 15 * 60.0
HEARTBEAT = 10.0
# A page must learn within seconds that the power has gone.
PING = 1.5
# How soon a stream notices that its client has gone.
CHECK_EVERY = 1.0
# A stream that falls further behind than this skips to the newer items.
BACKLOG = 64

Item = TypeVar("Item")


class Feed(Generic[Item]):
    """The latest few items of a series, for any number of readers. Publishing never waits."""

    def __init__(self, first: Item) -> None:
        self._changed = threading.Condition()
        self._items = deque([first], maxlen=BACKLOG)
        self._count = 1

    def publish(self, item: Item) -> None:
        with self._changed:
            self._items.append(item)
            self._count += 1
            self._changed.notify_all()

    def wake(self) -> None:
        with self._changed:
            self._changed.notify_all()

    def after(self, seen: int | None, timeout: float) -> tuple[int, list[Item]]:
        """A new count to pass back, and the items since. None asks for the latest at once."""
        with self._changed:
            if seen is None:
                return self._count, [self._items[-1]]
            if seen == self._count:
                self._changed.wait(timeout)
            fresh = self._count - seen
            return self._count, list(self._items)[-fresh:] if fresh else []


class Streams:
    def __init__(self) -> None:
        self._slots = threading.BoundedSemaphore(MOST_STREAMS)
        self._closing = False
        # Each ping says how often the table code has changed.
        self.code_changes = 0
        self._feeds: set[Feed[Any]] = set()

    def close(self) -> None:
        self._closing = True
        for feed in tuple(self._feeds):
            feed.wake()

    def respond(self, feed: Feed[Item], encode: Callable[[Item], bytes]) -> Response:
        if not self._slots.acquire(blocking=False):
            message = words().say("Too many live connections. Poll instead.")
            raise RequestError(503, "too-many-streams", message, retry_after=10)
        self._feeds.add(feed)
        gone = request.environ.get("waitress.client_disconnected", lambda: False)
        response = Response(
            self._events(feed, encode, gone, "ping" in request.args), mimetype="text/event-stream"
        )
        response.call_on_close(self._slots.release)
        return response

    def _events(
        self,
        feed: Feed[Item],
        encode: Callable[[Item], bytes],
        gone: Callable[[], bool],
        pinged: bool,
    ) -> Iterator[bytes]:
        seen = None
        opened = last_sent = time.monotonic()
        while not self._closing and not gone() and last_sent - opened < LIFETIME:
            seen, items = feed.after(seen, CHECK_EVERY)
            if items or time.monotonic() - last_sent >= (PING if pinged else HEARTBEAT):
                yield b"".join(map(encode, items)) or self._heartbeat(pinged)
                last_sent = time.monotonic()

    def _heartbeat(self, pinged: bool) -> bytes:
        """Scripts cannot see a comment, so pages ask for one that is an event."""
        changes = b'{"code_changes":%d}' % self.code_changes if self.code_changes else b"{}"
        return event("ping", changes) if pinged else b": ping\n\n"


def event(name: str, data: bytes) -> bytes:
    return b"event: %s\ndata: %s\n\n" % (name.encode(), data)


def streams() -> Streams:
    return cast(Streams, current_app.extensions["streams"])
