"""The menu items that concern no game, and so work before the first one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion import values
from companion.text import LANGUAGES
from hardware.controller.core import (
    ChangeHabits,
    Context,
    Go,
    Keep,
    ListMode,
    Mode,
    Notice,
    Option,
    PowerOff,
    Response,
    YesNo,
)
from hardware.controller.menus.habits import habit_rows, voice_row
from hardware.controller.pages.joining import join_screens
from hardware.controller.pages.own_wifi import OwnWifi
from hardware.controller.pages.pager import Pages
from hardware.host import BRIGHTEST
from hardware.keys import Key
from hardware.screens import Hint, Message, Screen

# Stopping blanks the display, so the last words get this long before the machine is told.
GOODBYE_SECONDS = 4.0
UNPLUG_AFTER_SECONDS = 20
# The same in every language, so that it leads a stranger to their own.
LANGUAGE_SIGN = "A/文"


def _language(context: Context) -> Option:
    codes, now = list(LANGUAGES), context.words.language
    following = codes[(codes.index(now) + 1) % len(codes)]
    keep = partial(Keep, replace(context.lookups.host.preferences, language=following))
    name = LANGUAGE_SIGN + " " + context.words.say("Language")
    return Option("language", name, keep, LANGUAGES[now], is_value=True)


def _brightness(context: Context) -> Option:
    now = context.lookups.host.preferences
    following = replace(now, brightness=(now.brightness - 2) % BRIGHTEST + 1)
    name = context.words.say("Brightness")
    return Option(
        "brightness", name, partial(Keep, following), f"{now.brightness}/{BRIGHTEST}", is_value=True
    )


def _sound(context: Context) -> Option:
    words, now = context.words, context.lookups.host.preferences
    name = words.say("Sound")
    if context.board.buzzer_pin is None:
        how = words.say("Wire a buzzer to a spare pin, and name the pin in the settings file.")
        hints = (context.hint("outbreak", words.say("OK")),)
        screen = Screen("notice", Message(text=(how,)), name, hints=hints, alert=True)
        notice = partial(Notice, context, screen, {}, None)
        return Option("sound", name, notice, words.say("no buzzer"), is_value=True)
    shown = words.say("on") if now.sound else words.say("off")
    return Option(
        "sound", name, partial(Keep, replace(now, sound=not now.sound)), shown, is_value=True
    )


SETTINGS: tuple[Callable[[Context], Option], ...] = (_language, _brightness, _sound)


class Settings(ListMode):
    """A row changes at once when selected, and the list stays open to show the result."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, "settings", context.words.say("Settings"), [])

    def hints(self) -> tuple[Hint, ...]:
        select, *rest = super().hints()
        return replace(select, text=self.context.words.say("Change")), *rest

    def screen(self) -> Screen:
        context, habits = self.context, self.context.lookups.habits()
        if context.last and not context.state.outcome:
            # A program or an undo may have given this game another choice.
            asks = context.state.table.questions
            habits = values.replace(habits, questions=asks, pace="card" if asks else habits.pace)
        self.options = [
            *(setting(context) for setting in SETTINGS),
            voice_row(context, habits, ChangeHabits),
            *habit_rows(context, habits, ChangeHabits),
        ]
        return super().screen()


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
        return Screen("goodbye", body, words.say("Shutting down"), alert=True)

    def press(self, key: Key) -> Response:
        return Go.CLOSE if key == "undo" else None


def _when_to_unplug(context: Context) -> str:
    return context.words.say(
        "Safe to unplug {seconds} seconds after the screen goes dark", seconds=UNPLUG_AFTER_SECONDS
    )


def _join(context: Context) -> Option:
    pages = partial(Pages, context, pages=(join_screens,))
    return Option("join", context.words.say("Join by phone"), pages)


def _own_wifi(context: Context) -> Option | None:
    if (hotspot := context.lookups.host.hotspot) is None:
        return None
    words, running = context.words, hotspot.status().running
    state = (
        "" if running is None else words.say("on") if running.password else words.say("no password")
    )
    return Option("wifi", words.say("Own Wi-Fi"), partial(OwnWifi, context), state)


def _settings(context: Context) -> Option:
    return Option(
        "settings", context.words.say("Settings"), partial(Settings, context), LANGUAGE_SIGN
    )


def _shut_down(context: Context) -> Option | None:
    if not context.lookups.host.can_power_off:
        return None
    words = context.words
    body = Message(words.say("Shut down?"), (words.say("Every game is kept"),))
    screen = Screen("shut-down", body)
    confirm = partial(YesNo, context, screen, Goodbye(context), Go.BACK)
    return Option("shut-down", words.say("Shut down"), confirm)


ITEMS: tuple[Callable[[Context], Option | None], ...] = (_join, _own_wifi, _settings, _shut_down)
