"""The installer's trial of a new version, before it replaces the old. It touches no pin.

Given a settings file, it prints the bus that the display needs: i2c, spi or none.
"""

import sys
from importlib import import_module
from pathlib import Path

from companion.app.doctor.panel_test import framed
from companion.app.settings import fitted_board, load_settings
from companion.errors import CompanionError
from companion.text import Words
from hardware.boards import I2c

# Loaded late by the daemon, so a broken one would otherwise show only after the switch.
LATE_IMPORTS = ("companion.app.cli", "hardware.panel", "web.app", "web.server")


def main(file: Path) -> int:
    words = Words()
    try:
        board = fitted_board(load_settings(file), words)
    except CompanionError as error:
        print(words.explain(error), file=sys.stderr)
        return 1
    for module in LATE_IMPORTS:
        import_module(module)
    framed(board.name)  # Some builds of Pillow cannot read the font.
    print("none" if board.oled is None else "i2c" if isinstance(board.oled.bus, I2c) else "spi")
    return 0


if __name__ == "__main__":
    raise SystemExit(main(Path(sys.argv[1])))
