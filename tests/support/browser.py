"""Chromium, reaching a loopback server by a plain-HTTP host name, as a phone would."""

import os
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support.client import CODE
from tests.support.tools import need

# 127.0.0.1 counts as secure, which would hide the features that a phone on the LAN lacks.
HOST = "pandemic.local"
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]


@contextmanager
def launched():
    program = need(
        os.environ.get("CHROMIUM"),
        "chromium-headless-shell",  # Twice as quick as the whole browser.
        "google-chrome",
        "chromium-browser",
        "chromium",
        how="install it (sudo apt install chromium) or set CHROMIUM to a browser's path",
    )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield browser
        browser.close()


class Visitor:
    def __init__(self, browser, port):
        self.browser, self.port = browser, port
        self.contexts, self.faults = [], []

    def open(
        self, path="/", *, code=CODE, width=390, height=844, clock=False, script=None, **options
    ):
        context = self.browser.new_context(viewport={"width": width, "height": height}, **options)
        context.set_default_timeout(15_000)
        self.contexts.append(context)
        if clock:
            context.clock.install()
        if script:
            context.add_init_script(script)
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._note_blocked_content)
        page.goto(f"http://{HOST}:{self.port}{path}" + (f"?code={code}" if code else ""))
        return page

    def close(self):
        for context in self.contexts:
            context.close()

    def _note_blocked_content(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)
