"""The real server, live game and simulated panel, inside the test's own process."""

import socket
import threading
from contextlib import ExitStack, closing, contextmanager

from companion.app.table_code import StoredCode
from companion.live import LiveGame
from companion.text import Words
from hardware.assembly import open_panel
from hardware.boards import BOARDS
from tests.support.client import CODE, Client
from web.app import create_app
from web.server import Server
from web.services import Services


@contextmanager
def serving(folder, port=0, *, fixed_code=True):
    with ExitStack() as parts:
        live = parts.enter_context(LiveGame(folder))
        panel = parts.enter_context(closing(open_panel(live, BOARDS["simulated"], Words())))
        loop = threading.Thread(target=panel.run, daemon=True)
        loop.start()
        parts.callback(loop.join)
        parts.callback(panel.stop)
        listener = parts.enter_context(socket.create_server(("127.0.0.1", port)))
        code = StoredCode(folder, CODE if fixed_code else None)
        app = create_app(Services(live, panel, code))
        parts.enter_context(closing(Server(app, listener))).start()
        client = Client(listener.getsockname()[1])
        client.live, client.panel, client.app = live, panel, app
        yield client
