"""Builds the parts, joins them and runs until told to stop."""

import gc
import logging
import signal
import socket
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from companion.app import network
from companion.app.host import BoxHost
from companion.app.hotspot.switch import Switch, find_hotspot
from companion.app.power import find_power_off
from companion.app.settings import Settings, fitted_board
from companion.app.table_code import StoredCode
from companion.app.watchdog import Watchdog
from companion.clock import CLOCK
from companion.live import LiveGame
from companion.text import Words
from companion.text.storage import recovery_lines
from hardware import pi
from hardware.assembly import open_panel
from hardware.speech import Speech
from hardware.voice import Voice

if TYPE_CHECKING:
    from hardware.panel import Panel
    from web.server import Server

log = logging.getLogger(__name__)

RETRY_DISK_SECONDS = 5.0


def run(
    settings: Settings,
    words: Words,
    started: Callable[["Panel", Switch | None], None] = lambda _panel, _hotspot: None,
) -> None:
    board, watchdog = fitted_board(settings, words), Watchdog()
    # Nobody watches a Pi's terminal at the table, so it must stay up and use its screen.
    unattended = not board.simulated
    CLOCK.may_be_behind = pi.is_pi()
    # Until the panel can take it, a request to stop unwinds like Ctrl+C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as parts:
        live = parts.enter_context(LiveGame(settings.data_dir, patient=unattended))
        listener = network.listen(settings.host, settings.port, words, early=unattended)
        port = parts.enter_context(listener).getsockname()[1]
        table_code = StoredCode(settings.data_dir, settings.code)
        hotspot = find_hotspot(settings.data_dir, settings.host)
        host = BoxHost(
            settings.data_dir,
            settings.host,
            port,
            table_code,
            find_power_off(),
            language=settings.language,
            hotspot=hotspot,
        )
        voice = Voice(Speech(settings.speech, volume=lambda: host.preferences.volume))
        panel = parts.enter_context(closing(open_panel(live, board, words, host, voice=voice)))
        for stop_signal in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop_signal, lambda *_: panel.stop())
        if recovery := live.recovery:
            log.warning("%s", " ".join(recovery_lines(words, recovery)))
        if live.trouble:
            log.warning("%s", words.explain(live.trouble))
            parts.callback(_keep_trying_disk(live).set)

        parts.enter_context(closing(_serve(settings, live, panel, table_code, listener, voice)))
        from companion.app.welcome import print_welcome

        print_welcome(words, settings.host, port, table_code.code, simulated=board.simulated)
        started(panel, hotspot)
        # A full collection would otherwise walk every module, and stall a press.
        gc.freeze()
        watchdog.ready()
        parts.callback(watchdog.stopping)
        if watchdog.every:
            panel.run(watchdog.pulse, watchdog.every)
        else:
            panel.run()


def _serve(
    settings: Settings,
    live: LiveGame,
    panel: "Panel",
    table_code: StoredCode,
    listener: socket.socket,
    voice: Voice,
) -> "Server":
    # Loading Flask is the slowest part of starting, so the first frame goes out before it.
    from web.app import create_app
    from web.server import Server
    from web.services import Services

    services = Services(
        live, panel, table_code, settings.language, settings.host_names, voice.why_mute
    )
    server = Server(create_app(services), listener)
    server.start()
    return server


def _keep_trying_disk(live: LiveGame) -> threading.Event:
    """Returns the event that ends the tries."""
    stop = threading.Event()

    def keep_trying() -> None:
        while not stop.wait(RETRY_DISK_SECONDS) and not live.reconnect():
            pass

    threading.Thread(target=keep_trying, name="disk", daemon=True).start()
    return stop
