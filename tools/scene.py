"""One screen of the gallery, and the steps that many take to reach theirs."""

from collections.abc import Callable
from typing import NamedTuple

from companion.rules import NewGame
from companion.rules.commands import SkipTurn


class Scene(NamedTuple):
    """A step is a key, ">row" to choose from a list, or a function of the rig."""

    name: str
    caption: str
    game: NewGame | None
    steps: tuple[str | Callable, ...] = ()
    board: str = "waveshare-hat"


def in_menu(*rows):
    return "menu", *(f">{row}" for row in rows)


def page(kind):
    return lambda panel: panel.turn_to(kind)


def phone(*commands):
    return lambda panel: panel.phone(*commands)


def by_step(panel):
    panel.habits(pace="step")


def drifted(panel):
    """A turn goes by, so that the counts are only bounds."""
    panel.phone(SkipTurn())
