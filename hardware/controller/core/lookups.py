"""What modes may look up beyond the snapshot. They change none of it: that takes a request."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from companion.boxes import edition_box
from companion.errors import CompanionError, Phrase
from companion.live import Entry, GameSummary, Snapshot
from companion.live.recap import Recap
from companion.live.secrets import ShownDeal
from companion.narration import Habits
from companion.odds import Odds, card_odds
from companion.rules import Box, NewGame, Refusal
from companion.rules.setup.calendar import GameDate
from hardware.host import Host, NoHost
from hardware.speech import NO_SOUND_CARD


@dataclass(frozen=True)
class Lookups:
    host: Host = field(default_factory=NoHost)
    # Each takes a limit. Games come newest first, and plays oldest first.
    games: Callable[[int], Sequence[GameSummary]] = lambda _limit: ()
    plays: Callable[[int], Sequence[Entry]] = lambda _limit: ()
    # A revision's odds, or None while they are being worked out elsewhere.
    odds: Callable[[int], Odds | None] = lambda _revision: None
    card_odds: Callable[[Snapshot], Odds] = lambda snapshot: card_odds(snapshot.state)
    # The boxes that a new game can use.
    boxes: Callable[[], Sequence[Box]] = lambda: (edition_box(2), edition_box(1))
    habits: Callable[[], Habits] = Habits
    # Why the companion cannot speak by itself, or nothing if it can.
    why_mute: Callable[[], Phrase | None] = lambda: NO_SOUND_CARD
    has_volume: Callable[[], bool] = lambda: False
    # The choices and the box to offer for a new game.
    next_game: Callable[[], tuple[NewGame, Box]] = lambda: (NewGame(), edition_box(2))
    # The date of a Legacy campaign's next game.
    due: Callable[[Box], GameDate | None] = lambda _box: None
    # The ids of the boxes whose files have slips.
    doubtful_boxes: Callable[[], Collection[str]] = tuple
    # Of the game in play. Looking at its deal marks it as shown.
    recap: Callable[[], Recap | None] = lambda: None
    has_deal: Callable[[], bool | None] = lambda: False
    deal: Callable[[], ShownDeal | CompanionError] = lambda: Refusal("no-deal")
