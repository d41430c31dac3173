"""Measurements for whoever words a screen, so that text can be chosen to fit."""

from collections.abc import Callable

from hardware.screens import lettering
from hardware.screens.canvas import WIDTH

TITLE_ROOM = WIDTH - 4
BEFORE_CORNER = 4
NAME_ROOM = WIDTH // 2


def fits_title(title: str) -> bool:
    return lettering.width(title) <= TITLE_ROOM


def title_naming(name: str, phrase: Callable[[str], str] = str, beside: str = "") -> str:
    """The phrase with as much of the name as fits a title, leaving room for a corner."""
    corner = lettering.width(beside) + BEFORE_CORNER if beside else 0
    others = lettering.width(phrase(name)) - lettering.width(name)
    return phrase(lettering.shorten(name, TITLE_ROOM - corner - others))


def short_name(name: str) -> str:
    """A player's name, short enough for a headline or a place in a sentence."""
    return lettering.shorten(name, NAME_ROOM)


def lines_of(paragraph: str) -> list[str]:
    return lettering.wrap(paragraph, WIDTH)


def in_pieces(exact: str) -> list[str]:
    """Lines for an address or a code, which has no spaces to break at."""
    return lettering.pieces(exact, WIDTH)
