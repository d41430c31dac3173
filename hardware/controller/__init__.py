"""Keys and snapshots in, requests and screen descriptions out. No I/O, clock or threads."""

from hardware.controller.controller import Controller
from hardware.controller.core import (
    ChangeHabits,
    GoBack,
    GoOn,
    Keep,
    Lookups,
    Play,
    PlayAgain,
    PowerOff,
    Request,
    Resume,
    Rewind,
    Start,
    SwitchHotspot,
)
