"""The menu items that concern no game, and so work before the first one."""

from functools import partial

from hardware.controller.core import (
    Context,
    Go,
    Mode,
    Option,
    PowerOff,
    Response,
    YesNo,
)
from hardware.controller.menus.settings import LANGUAGE_SIGN, settings
from hardware.controller.pages.joining import join_screens
from hardware.controller.pages.pager import Pages
from hardware.keys import Key
from hardware.screens import Message, Screen

# Stopping blanks the display, so the last words get this long before the machine is told.
GOODBYE_SECONDS = 4.0
UNPLUG_AFTER_SECONDS = 20


def rows(context: Context) -> list[Option]:
    say = context.words.say
    return [
        Option("join", say("Join by phone"), partial(Pages, context, pages=(join_screens,))),
        Option("settings", say("Settings"), partial(settings, context), LANGUAGE_SIGN),
        *filter(None, [_shut_down(context)]),
    ]


class Goodbye(Mode):
    def __init__(self, context: Context) -> None:
        self._context = context
        self._asked = False

    @property
    def outlasts_changes(self) -> bool:
        return True

    @property
    def patience(self) -> float | None:
        return None if self._asked else GOODBYE_SECONDS

    def expire(self) -> Response:
        self._asked = True
        return PowerOff()

    def screen(self) -> Screen:
        words = self._context.words
        body = Message(words.say("Goodbye"), (_when_to_unplug(self._context),), "moon")
        return Screen(body, words.say("Shutting down"), alert=True)

    def press(self, key: Key) -> Response:
        return Go.CLOSE if key == "undo" else None


def _when_to_unplug(context: Context) -> str:
    return context.words.say(
        "Safe to unplug {seconds} seconds after the screen goes dark", seconds=UNPLUG_AFTER_SECONDS
    )


def _shut_down(context: Context) -> Option | None:
    if not context.lookups.host.can_power_off:
        return None
    words = context.words
    body = Message(words.say("Shut down?"), (words.say("Every game is kept"),))
    screen = Screen(body)
    confirm = partial(YesNo, context, screen, Goodbye(context), Go.BACK)
    return Option("shut-down", words.say("Shut down"), confirm)
