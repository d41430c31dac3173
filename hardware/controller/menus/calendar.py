"""The new-game form's row for a Legacy campaign's month."""

from functools import partial
from typing import Literal

from companion.rules import NewGame
from companion.rules.setup.calendar import CHOICES
from companion.text.choices import date_name
from companion.values import replace
from hardware.controller.core import Context, Go, ListMode, Mode, Option, Response
from hardware.controller.menus.expansions import Change


def month_row(context: Context, choices: NewGame, change: Change) -> Option:
    words, month, asks = context.words, choices.month, context.words.say("Which month?")

    def choose(month: int, attempt: Literal[1, 2]) -> Response:
        change(replace(choices, month=month, attempt=attempt))
        return Go.BACK

    def listed() -> Mode:
        rows = [
            Option(f"{it[0]} {it[1]}", date_name(words, *it), partial(choose, *it))
            for it in CHOICES
        ]
        dates = ListMode(context, asks, rows)
        dates.selected = CHOICES.index((month, choices.attempt or 1)) if month else 1
        return dates

    return Option(
        "month", asks if month is None else date_name(words, month, choices.attempt), listed
    )
