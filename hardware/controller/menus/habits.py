"""The rows for a table's habits, in the settings and the new-game form."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.narration import Habits
from hardware.controller.core import Context, Option, Response

Change = Callable[[dict[str, Any]], Response]


def habit_rows(context: Context, habits: Habits, change: Change) -> list[Option]:
    say = context.words.say
    on_off = {True: say("on"), False: say("off")}
    by_card = habits.pace == "card"
    rows: list[tuple[str, str, object, str]] = [
        ("hints", say("Hints"), not habits.hints, on_off[habits.hints]),
        (
            "pace",
            say("One press"),
            "step" if by_card else "card",
            say("a card") if by_card else say("a step"),
        ),
        ("questions", say("Questions"), not habits.questions, on_off[habits.questions]),
    ]
    return [
        Option(field, name, partial(change, {field: following}), shown, is_value=True)
        for field, name, following, shown in rows
    ]


def voice_row(context: Context, habits: Habits, change: Change) -> Option:
    """A phone makes itself the caller. Here it can only be relieved."""
    words, why_mute = context.words, context.lookups.why_mute()
    shown = {
        "off": words.say("off"),
        "caller": words.say("a phone"),
        "companion": words.render(why_mute) if why_mute else words.say("on"),
    }[habits.voice]
    following = {"voice": "off" if habits.voice == "companion" else "companion"}
    return Option("voice", words.say("Voice"), partial(change, following), shown, is_value=True)
