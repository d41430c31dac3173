"""The settings: the table's habits, and the companion's own."""

from dataclasses import replace
from functools import partial
from typing import get_args

from companion import text
from companion.rules.commands import SetAssistance
from companion.rules.model.state import Assistance
from companion.text import LANGUAGES
from hardware.controller.core import (
    ChangeHabits,
    Context,
    Form,
    Keep,
    ListMode,
    Mode,
    Notice,
    Option,
)
from hardware.controller.pages.own_wifi import OwnWifi
from hardware.host import BRIGHTEST, LOUDEST
from hardware.screens import Message, Screen

# The same in every language, so that it leads a stranger to their own.
LANGUAGE_SIGN = "A/文"


def settings(context: Context) -> Mode:
    def rows() -> list[Option]:
        own = (
            _volume(context),
            _odds(context),
            _brightness(context),
            _sound(context),
            _own_wifi(context),
        )
        return [_language(context), *_habits(context), *filter(None, own)]

    return Form(context, context.words.say("Settings"), rows)


def _habits(context: Context) -> list[Option]:
    """A phone makes itself the caller. Here it can only be relieved."""
    words, habits, why_mute = context.words, context.lookups.habits(), context.lookups.why_mute()
    say, by_card = words.say, habits.pace == "card"
    voices = {
        "off": say("off"),
        "caller": say("a phone"),
        "companion": words.render(why_mute) if why_mute else say("on"),
    }
    rows = (
        (
            "pace",
            say("Pace"),
            "step" if by_card else "card",
            say("By card") if by_card else say("By step"),
        ),
        ("hints", say("Hints"), not habits.hints, say("on") if habits.hints else say("off")),
        (
            "voice",
            say("Voice"),
            "off" if habits.voice == "companion" else "companion",
            voices[habits.voice],
        ),
    )
    return [
        Option(field, name, partial(ChangeHabits, {field: following}), shown, is_value=True)
        for field, name, following, shown in rows
    ]


def _volume(context: Context) -> Option | None:
    if not context.lookups.has_volume() or context.lookups.habits().voice != "companion":
        return None
    now = context.lookups.host.preferences
    louder = partial(Keep, replace(now, volume=now.volume % LOUDEST + 1))
    return Option("volume", context.words.say("Volume"), louder, f"{now.volume}/{LOUDEST}", True)


def _odds(context: Context) -> Option | None:
    if context.last is None:
        return None
    words, now = context.words, context.state.table.assistance
    levels = [
        Option(
            it,
            text.assistance_name(words, it),
            partial(context.play, SetAssistance(it)),
            "✓" * (it == now),
        )
        for it in get_args(Assistance)
        # Without cubes, there are no odds beyond the cards'.
        if it in ("off", "cards", now) or context.state.tracks_cubes
    ]
    choose = partial(ListMode, context, words.say("Odds"), levels)
    return Option(
        "odds", words.say("Odds"), choose, text.assistance_name(words, now), is_value=True
    )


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
        screen = Screen(Message(text=(how,)), name, hints=hints, alert=True)
        notice = partial(Notice, context, screen, {})
        return Option("sound", name, notice, words.say("no buzzer"), is_value=True)
    shown = words.say("on") if now.sound else words.say("off")
    return Option(
        "sound", name, partial(Keep, replace(now, sound=not now.sound)), shown, is_value=True
    )


def _own_wifi(context: Context) -> Option | None:
    if (hotspot := context.lookups.host.hotspot) is None:
        return None
    words, running = context.words, hotspot.status().running
    state = (
        "" if running is None else words.say("on") if running.password else words.say("no password")
    )
    return Option("wifi", words.say("Own Wi-Fi"), partial(OwnWifi, context), state)
