"""The real command line, with a breadboard's pins and display replaced by stand-ins."""

import sys

import pytest
from gpiozero.pins.mock import MockFactory

from companion.app.cli import main
from hardware import pi
from hardware.boards import BOARDS
from tests.support.fake_bus import attach

if __name__ == "__main__":
    pins, patch = MockFactory(), pytest.MonkeyPatch()
    patch.setattr(pi, "open_pin_factory", lambda *_: pins)
    oled = attach(BOARDS["breadboard"].oled, pins, patch)
    status = main(["--hardware", "breadboard", *sys.argv[1:]])
    print(f"frames sent: {oled.data_bytes > 1024}, lit: {oled.lit}")
    sys.exit(status)
