"""Keys and snapshots in, requests and screen descriptions out. No I/O, clock or threads.

To add a menu item, see ITEMS in menu.py; a page between turns, PAGES in pages.py; a value that
players can correct, COUNTS in counts.py. Lists, dials and notices are in widgets.py.
"""

from hardware.controller.controller import Controller
from hardware.controller.requests import Play, Request, Start

__all__ = ["Controller", "Play", "Request", "Start"]
