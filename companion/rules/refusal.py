"""Why a command was not accepted. `companion.text` has a sentence for every code."""

from typing import Literal

from companion.errors import CompanionError

RefusalCode = Literal[
    "already-broke-out",
    "already-cured",
    "already-eradicated",
    "answer-contradicts-count",
    "card-named-twice",
    "card-needed",
    "deck-is-dealt",
    "deck-is-empty",
    "ending-stands",
    "epidemic-mid-step",
    "epidemic-overdue",
    "epidemic-too-early",
    "forecast-cards-differ",
    "forecast-count",
    "forecast-open",
    "game-in-play",
    "game-over",
    "in-setup",
    "no-card-shown",
    "no-epidemics-left",
    "no-forecast",
    "no-question",
    "no-second-epidemic",
    "not-at-bottom",
    "not-between-turns",
    "not-cured",
    "not-in-discard",
    "not-on-top",
    "not-one-of",
    "nothing-to-intensify",
    "nothing-to-redo",
    "nothing-to-undo",
    "out-of-range",
    "question-open",
    "quiet-night-pending",
    "role-twice",
    "supply-too-low",
    "third-epidemic",
    "unknown-city",
    "unknown-colour",
    "unused-field",
]


class Refusal(CompanionError):
    """A forceable refusal is a contradiction that the players may overrule with `force`."""

    def __init__(self, code: RefusalCode, *, forceable: bool = False, **values: object) -> None:
        super().__init__(f"{code}: {values}" if values else code)
        self.code = code
        self.forceable = forceable
        self.values = values
