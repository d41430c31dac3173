"""Keys and snapshots in, requests and screen descriptions out. No I/O, clock or threads.

To add a menu item, see ITEMS in menu.py; a page between turns, PAGES in pages.py; a value that
players can correct, COUNTS in counts.py; a setting, SETTINGS in machine.py. What a page
needs beyond the snapshot comes through outside.py. Lists, dials and notices are in widgets.py.
"""

from hardware.controller.controller import Controller
from hardware.controller.outside import Outside
from hardware.controller.requests import (
    ChangeHabits,
    GoOn,
    Keep,
    Play,
    PowerOff,
    Request,
    Resume,
    Rewind,
    Start,
)

__all__ = [
    "ChangeHabits",
    "Controller",
    "GoOn",
    "Keep",
    "Outside",
    "Play",
    "PowerOff",
    "Request",
    "Resume",
    "Rewind",
    "Start",
]
