"""Builds the parts, joins them and runs until told to stop."""

import signal
from contextlib import ExitStack, closing

from companion.app import network
from companion.app.settings import Settings
from companion.app.table_code import StoredCode
from companion.live import LiveGame
from companion.text import Words
from hardware.assembly import choose_board, open_panel


def run(settings: Settings) -> None:
    words = Words(settings.language)
    board = choose_board(settings.hardware, words)
    # The pin library may change the working directory.
    folder = settings.data_dir.expanduser().resolve()
    with ExitStack() as parts:
        live = parts.enter_context(LiveGame(folder))
        listener = parts.enter_context(network.listen(settings.host, settings.port, words))
        table_code = StoredCode(folder, settings.code)
        panel = parts.enter_context(closing(open_panel(live, board, words)))
        for stop_signal in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop_signal, lambda *_: panel.stop())

        # Loading Flask is the slowest part of starting, so the first frame goes out before it.
        from companion.app.welcome import print_welcome
        from web.app import create_app
        from web.server import Server
        from web.services import Services

        app = create_app(Services(live, panel, table_code, settings.language))
        parts.enter_context(closing(Server(app, listener))).start()
        port = listener.getsockname()[1]
        print_welcome(words, settings.host, port, table_code.code, simulated=board.simulated)
        panel.run()
