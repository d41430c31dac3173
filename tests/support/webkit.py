"""WebKit, which is Safari's engine, on a screen that nobody sees."""

import os
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

from tests.support.tools import need

HOW = "sudo apt install webkit2gtk-driver xvfb"


@contextmanager
def webkit(home):
    driver, xvfb = need("WebKitWebDriver", how=HOW), need("Xvfb", how=HOW)
    found = map(str, Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
    options = WebKitGTKOptions()
    options.binary_location = need(*found, "MiniBrowser", how=HOW)
    options.add_argument("--automation")
    with ExitStack() as stack:
        command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "600x1000x24"]
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "DISPLAY": f":{screen.stdout.readline().strip()}",
            # It needs no session bus, sound or graphics card, and must not look for them.
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        browser = WebKitGTK(options, WebKitGTKService(driver, env=environment))
        stack.callback(browser.quit)
        yield browser
