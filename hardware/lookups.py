"""What the controller may look up in the live game. A press waits on each of these reads."""

import contextlib
import logging
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from companion.boxes.included import UNLISTED
from companion.errors import CompanionError
from companion.live import LiveGame, StorageError
from companion.live.history import Reading
from companion.live.secrets import ShownDeal
from companion.rules import Box, NewGame
from hardware.controller import Lookups
from hardware.host import Host
from hardware.voice import Voice

log = logging.getLogger(__name__)

T = TypeVar("T")


def lookups_for(live: LiveGame, host: Host, voice: Voice) -> Lookups:
    return Lookups(
        host,
        partial(_if_readable, live, live.games),
        partial(_if_readable, live, live.timeline),
        live.odds.ready,
        live.odds.card_odds_at,
        partial(_listed_boxes, live),
        lambda: live.habits,
        voice.why_mute,
        voice.has_volume,
        partial(_next_game, live),
        live.boxes.due,
        lambda: [box for box, slips in live.shelf.warnings().items() if slips],
        partial(_of_the_game, live, Reading.recap),
        partial(_of_the_game, live, lambda it: it.log.has_deal),
        partial(_shown_deal, live),
    )


def _of_the_game(live: LiveGame, read: Callable[[Reading], T]) -> T | None:
    with contextlib.suppress(CompanionError), live.at_once():
        return live.history.read(read)
    return None


def _shown_deal(live: LiveGame) -> ShownDeal | CompanionError:
    """Whoever is at the panel can read the table code there."""
    try:
        with live.at_once():
            return live.secrets.deal()
    except CompanionError as error:
        return error


def _listed_boxes(live: LiveGame) -> list[Box]:
    boxes = (box for box in live.boxes.all().values() if isinstance(box, Box))
    return [box for box in boxes if box.id not in UNLISTED]


def _next_game(live: LiveGame) -> tuple[NewGame, Box]:
    with live.at_once():
        return live.next_game()


def _if_readable(live: LiveGame, read: Callable[[int], list[T]], limit: int) -> list[T]:
    """A disk in trouble must not take the menu with it."""
    try:
        with live.at_once():
            return read(limit)
    except StorageError as error:
        log.warning("%s", error)
        return []
