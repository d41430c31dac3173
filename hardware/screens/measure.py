"""Measurements for whoever words a screen, so that text can be chosen to fit."""

from collections.abc import Callable
from functools import lru_cache

from hardware.screens import lettering
from hardware.screens.canvas import WIDTH

TITLE_ROOM = WIDTH - 4
BEFORE_CORNER = 4
NAME_ROOM = WIDTH // 2


def fits_title(title: str, beside: str = "") -> bool:
    corner = lettering.width(beside) + BEFORE_CORNER if beside else 0
    return lettering.width(title) + corner <= TITLE_ROOM


def title_naming(name: str, phrase: Callable[[str], str] = str, beside: str = "") -> str:
    """The phrase with as much of the name as fits a title, leaving room for a corner."""
    corner = lettering.width(beside) + BEFORE_CORNER if beside else 0
    others = lettering.width(phrase(name)) - lettering.width(name)
    return phrase(lettering.shorten(name, TITLE_ROOM - corner - others))


def row_text(text: str) -> str:
    """The text, shortened to fit a row of a list that scrolls."""
    return lettering.shorten(text, WIDTH - 6)


def short_name(name: str) -> str:
    """A player's name, short enough for a headline or a place in a sentence."""
    return lettering.shorten(name, NAME_ROOM)


@lru_cache(maxsize=16)
def distinct_names(names: tuple[str, ...], room: int) -> tuple[str, ...]:
    """Each name abridged to the room. Those that would then look alike show where they differ."""
    short = [lettering.abridge(name, room) for name in names]
    distinct = []
    for name, own in zip(names, short, strict=True):
        alike = [it for it, its in zip(names, short, strict=True) if its == own and it != name]
        if not alike:
            distinct.append(own)
            continue
        same = max(_alike_for(name, other) for other in alike)
        distinct.append(lettering.shorten(f"{name[:2]}…{name[max(0, same - 2) :]}", room))
    return tuple(distinct)


def _alike_for(one: str, other: str) -> int:
    return next((at for at, it in enumerate(one) if it != other[at : at + 1]), len(one))


def lines_of(paragraph: str) -> list[str]:
    return lettering.wrap(paragraph, WIDTH, split_words=True)


def first_lines(paragraph: str, most: int) -> list[str]:
    """At most so many lines of a paragraph, cut between words and marked if there is more."""
    if len(lines := lines_of(paragraph)) <= most:
        return lines
    lines = lettering.wrap(paragraph, WIDTH - lettering.width(" …"), split_words=True)[:most]
    return [*lines[:-1], *(f"{last} …" for last in lines[-1:])]


def in_pieces(exact: str) -> list[str]:
    """Lines for an address or a code, which has no spaces to break at."""
    return lettering.pieces(exact, WIDTH)
