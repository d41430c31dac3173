"""Serving the application with waitress, on a thread of its own."""

import json
import logging
import socket
import threading
from typing import Any, cast

from flask import Flask
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask

from web.routes.backups import LARGEST_SENT
from web.streams import MOST_STREAMS

# Left for commands and pages when every stream is taken.
SPARE_THREADS = 8
MOST_CONNECTIONS = 500
IDLE_SECONDS = 30
SWEEP_SECONDS = 5
# Up to this much is read, so that the sender is still listening when it is refused.
LARGEST_UPLOAD = LARGEST_SENT + 1024 * 1024


class Server:
    def __init__(self, app: Flask, listener: socket.socket) -> None:
        self._app = app
        self._closing = False
        self._sockets: dict[int, Any] = {}
        # Waitress warns whenever a request waits for a thread, however briefly.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            # Frees the thread of a phone that left without a word. Connections inherit it.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, IDLE_SECONDS * 1000)
        server: Any = create_server(
            app,
            map=self._sockets,
            sockets=[listener],
            threads=MOST_STREAMS + SPARE_THREADS,
            connection_limit=MOST_CONNECTIONS,
            channel_timeout=IDLE_SECONDS,
            cleanup_interval=SWEEP_SECONDS,
            channel_request_lookahead=1,
            max_request_body_size=LARGEST_UPLOAD,
            max_request_header_size=32 * 1024,
            outbuf_high_watermark=512 * 1024,
            log_socket_errors=False,
            ident="pandemic-companion",
        )
        server.channel_class = _Channel
        self._server = server
        self._thread = threading.Thread(target=self._serve, name="http", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        """Stops listening and drops every connection, without waiting for clients."""
        self._closing = True
        self._app.extensions["streams"].close()
        self._server.pull_trigger()
        if self._thread.is_alive():
            self._thread.join()
        self._server.task_dispatcher.shutdown(timeout=1)
        wasyncore.close_all(self._sockets)

    def _serve(self) -> None:
        # Waitress's own loop can only be ended by an exception in its thread.
        while not self._closing:
            wasyncore.loop(timeout=SWEEP_SECONDS, use_poll=True, map=self._sockets, count=1)


class _JsonErrorTask(ErrorTask):
    """Gives requests that waitress refuses by itself the application's error shape."""

    def execute(self) -> None:
        error = cast(Any, self.request).error
        code = {413: "too-large", 431: "too-large", 500: "fault"}.get(error.code, "malformed")
        body = json.dumps({"error": {"code": code, "message": f"{error.reason}."}}).encode()
        self.status = f"{error.code} {error.reason}"
        self.response_headers = [("Content-Type", "application/json")]
        self.set_close_on_finish()
        self.content_length = len(body)
        self.write(body)


class _Channel(HTTPChannel):
    error_task_class = _JsonErrorTask
