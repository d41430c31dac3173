"""Serving the application with waitress, on a thread of its own."""

import json
import logging
import socket
import threading
from typing import Any, cast

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask

from web.streams import MOST_STREAMS

# Left for commands and pages when every stream is taken.
SPARE_THREADS = 8
MOST_CONNECTIONS = 500
IDLE_SECONDS = 30
# Up to this much is read, so that the sender is still listening when it is refused.
LARGEST_UPLOAD = 16 * 1024 * 1024


class Server:
    def __init__(self, app: Flask, listener: socket.socket) -> None:
        self._app = app
        # Waitress warns whenever a request waits for a thread, however briefly.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            # Frees the thread of a phone that left without a word. Connections inherit it.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, IDLE_SECONDS * 1000)
        server: Any = create_server(
            app,
            sockets=[listener],
            threads=MOST_STREAMS + SPARE_THREADS,
            connection_limit=MOST_CONNECTIONS,
            channel_timeout=IDLE_SECONDS,
            cleanup_interval=5,
            channel_request_lookahead=1,
            max_request_body_size=LARGEST_UPLOAD,
            max_request_header_size=32 * 1024,
            outbuf_high_watermark=512 * 1024,
            asyncore_use_poll=True,
            log_socket_errors=False,
            ident="pandemic-companion",
        )
        server.channel_class = _Channel
        self._server = server
        self._thread = threading.Thread(target=self._server.run, name="http", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        """Stops listening and drops every connection, without waiting for clients."""
        self._app.extensions["streams"].close()
        self._server.task_dispatcher.set_thread_count(0)
        self._server.trigger.pull_trigger(
            lambda: self._server.asyncore.close_all(self._server._map)
        )
        self._thread.join(timeout=2)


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
