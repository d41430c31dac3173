"""A Legacy campaign's year: each game's month, its attempt, and the events that fund it."""

from typing import Literal

from msgspec import Struct

from companion.rules.model.box import Box
from companion.rules.model.new_game import MONTHS, NewGame
from companion.values import replace

PRACTICE = 0
FUNDING_STEP, MOST_FUNDING = 2, 10


class GameDate(Struct, frozen=True):
    month: int = 1
    attempt: Literal[1, 2] = 1
    events: int = 4

    def after(self, *, won: bool) -> "GameDate":
        """Once the year is over, games are for practice."""
        events = self.events + (-FUNDING_STEP if won else FUNDING_STEP)
        events = max(0, min(events, MOST_FUNDING))
        if self.attempt == 1 and not won:
            return GameDate(self.month, 2, events)
        return GameDate(self.month + 1 if self.month < MONTHS else PRACTICE, 1, events)


# Each month and attempt that players can choose.
CHOICES: tuple[tuple[int, Literal[1, 2]], ...] = (
    (PRACTICE, 1),
    *((month, attempt) for month in range(1, MONTHS + 1) for attempt in (1, 2)),
)


def date_of(choices: NewGame) -> GameDate | None:
    if choices.month is None:
        return None
    events = GameDate().events if choices.events is None else choices.events
    return GameDate(choices.month, choices.attempt or 1, events)


def dated(choices: NewGame, due: GameDate | None) -> NewGame:
    """With whatever the players have not overruled taken from the date that is due."""
    if due is None and choices.month is None:
        return choices
    due = due or GameDate()
    month = due.month if choices.month is None else choices.month
    return replace(
        choices,
        month=month,
        attempt=choices.attempt or (due.attempt if month == due.month else 1),
        events=due.events if choices.events is None else choices.events,
    )


def redated(choices: NewGame, box: Box, due: GameDate | None) -> NewGame:
    """Another game's choices for this box. A date and its funding are one game's only."""
    events = None if box.is_legacy or choices.month is not None else choices.events
    return dated(replace(choices, month=None, attempt=None, events=events), due)
