"""Why a command was not accepted. `companion.text` has a sentence for every code."""

from collections.abc import Iterable
from typing import Literal

from companion.errors import CompanionError
from companion.rules.content.base import QUIET_NIGHT
from companion.rules.content.kinds import LastingDef

RefusalCode = Literal[
    "actions-are-over",
    "already-broke-out",
    "already-cured",
    "already-eradicated",
    "already-in-force",
    "already-there",
    "bottom-card-first",
    "box-exists",
    "box-has-its-own",
    "box-is-extended",
    "box-has-changed",
    "card-exists",
    "already-imported",
    "not-in-a-campaign",
    "box-sees-that",
    "build-needs-card",
    "cannot-fly-so",
    "cannot-leave",
    "cannot-mend",
    "cannot-move-others",
    "cannot-store",
    "card-is-elsewhere",
    "card-named-twice",
    "card-needed",
    "card-was-discarded",
    "challenges-clash",
    "charter-needs-card",
    "choice-open",
    "comes-before-epidemic",
    "cure-needs-cards",
    "cure-needs-fifth",
    "cure-needs-samples",
    "cure-needs-station",
    "deck-is-dealt",
    "deck-is-empty",
    "deck-not-exhausted",
    "direct-needs-card",
    "drawn-already",
    "ending-stands",
    "epidemic-mid-step",
    "epidemic-needs-card",
    "epidemic-overdue",
    "epidemic-too-early",
    "epidemic-waiting",
    "epidemics-are-dealt",
    "drawn-card-waiting",
    "blank-deal",
    "deal-or-seed",
    "no-deal",
    "odd-cards-drawn",
    "pile-not-reached",
    "outbreak-before-a-turn",
    "too-few-discards",
    "too-many-cubes",
    "epidemics-misplaced",
    "event-not-held",
    "events-are-not-shared",
    "field-needed",
    "flight-needs-station-and-city",
    "flight-once-a-turn",
    "forecast-cards-differ",
    "forecast-count",
    "forecast-open",
    "game-in-play",
    "game-over",
    "hand-is-private",
    "hands-are-private",
    "history-is-lost",
    "in-setup",
    "look-first",
    "name-cards-first",
    "needs-its-card",
    "needs-lower-tracking",
    "no-actions-left",
    "no-card-shown",
    "no-choice",
    "no-cure-yet",
    "no-epidemics-left",
    "no-forecast",
    "no-pawn-there",
    "no-question",
    "no-sample",
    "no-second-epidemic",
    "no-step-to-rewind",
    "no-such-card",
    "no-such-play",
    "not-a-city-card",
    "not-a-recent-card",
    "not-at-bottom",
    "not-before-draw",
    "not-between-cards",
    "not-between-turns",
    "not-cured",
    "not-discarded-yet",
    "not-in-discard",
    "not-in-hand",
    "not-in-player-deck",
    "not-in-player-discard",
    "not-in-that-pile",
    "not-in-this-game",
    "not-linked",
    "not-offered",
    "not-on-top",
    "not-one-of",
    "not-this-role",
    "not-tracked",
    "not-won-so",
    "nothing-to-intensify",
    "nothing-to-name",
    "nothing-to-redo",
    "nothing-to-treat",
    "nothing-to-undo",
    "once-a-turn",
    "one-stored-event",
    "opens-the-turn",
    "out-of-range",
    "over-hand-limit",
    "player-deck-is-dealt",
    "quiet-night-pending",
    "relocate-a-station",
    "role-needs-challenge",
    "role-twice",
    "seat-is-taken",
    "share-needs-active",
    "share-needs-same-city",
    "share-needs-this-card",
    "shuttle-needs-stations",
    "station-already",
    "stations-to-spare",
    "store-needs-discarded-event",
    "supply-too-low",
    "third-card",
    "third-epidemic",
    "treat-takes-longer",
    "unknown-card",
    "unknown-city",
    "unknown-colour",
    "unused-field",
    "within-hand-limit",
]


class Refusal(CompanionError):
    """A forceable refusal is a contradiction that the players may overrule with `force`."""

    def __init__(self, code: RefusalCode, *, forceable: bool = False, **values: object) -> None:
        super().__init__(f"{code}: {values}" if values else code)
        self.code = code
        self.forceable = forceable
        self.values = values
        # The further contradictions that the same `force` would accept.
        self.others: tuple[Refusal, ...] = ()

    @staticmethod
    def listing(contradictions: "Iterable[Refusal]") -> "Refusal":
        first, *others = {str(it): it for it in contradictions}.values()
        first.others = tuple(others)
        return first


def already_in_force(effect: LastingDef) -> Refusal:
    code: RefusalCode = "quiet-night-pending" if effect is QUIET_NIGHT else "already-in-force"
    return Refusal(code, effect=effect.id)
