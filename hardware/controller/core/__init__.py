"""What every mode is made of."""

from hardware.controller.core.lookups import Lookups
from hardware.controller.core.mode import Context, Go, Mode, Response
from hardware.controller.core.ordering import put_in_order
from hardware.controller.core.picker import pick
from hardware.controller.core.requests import (
    ChangeHabits,
    GoBack,
    GoOn,
    Keep,
    Play,
    PlayAgain,
    PowerOff,
    Request,
    Resume,
    Rewind,
    Start,
    SwitchHotspot,
)
from hardware.controller.core.widgets import (
    DOWNWARD,
    DialMode,
    Form,
    ListMode,
    Notice,
    Option,
    Question,
    YesNo,
    spread,
    spread_counted,
    spread_message,
)
