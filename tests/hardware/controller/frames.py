"""What a frame really shows, read from the words that are drawn on it."""

import re

from companion.boxes import edition_box
from companion.text import LANGUAGES
from hardware.screens import faults, lines

CITIES = edition_box(1).cities | edition_box(2).cities
BY_NAME = {it.names[language]: city for city, it in CITIES.items() for language in LANGUAGES}
NAMES = sorted(BY_NAME, key=len, reverse=True)
CITY = "(?:{})".format("|".join(map(re.escape, NAMES)))
COLOUR = "(blue|yellow|black|red)"
LISTED = rf"({CITY}(?: \+\d)?(?:, {CITY}(?: \+\d)?)*)"
# A line may end between a name's words, or within one.
BREAKABLE = re.compile(
    "|".join(r"\s*".join(map(re.escape, it.replace(" ", ""))) + "(?![a-z])" for it in NAMES)
)


def named(screen):
    """The cities, in any language, in the order in which they are drawn."""
    return [BY_NAME[it] for it in re.findall(CITY, " | ".join(lines(screen)))]


def placed(screen):
    """Each city, colour and count that an English frame asks for as new."""
    words = " ".join(lines(screen))
    if screen.kind == "undo" or "Shown before" in words:
        return []
    alone = rf"({CITY}) (?:Add |Fill to |\+)(\d) {COLOUR}(?! to| around)"
    return _cubes(words, alone, rf"Add (?:1 )?{COLOUR} (?:to|around {CITY}): {LISTED}")


def removed(screen):
    words = " ".join(lines(screen)).partition("Shown before")[0]
    return _cubes(words, rf"({CITY}) -(\d) {COLOUR}", rf"[Tt]ake 1 {COLOUR} off {LISTED}")


def _cubes(words, alone, together):
    return [(BY_NAME[name], colour, int(n)) for name, n, colour in re.findall(alone, words)] + [
        (BY_NAME[name], colour, int(n or 1))
        for colour, listed in re.findall(together, words)
        for name, n in re.findall(rf"({CITY})(?: \+(\d))?", listed)
    ]


def broken_names(rows):
    found = BREAKABLE.findall("\n".join(rows))
    return ["".join(it.split()) for it in found if "\n" in it]


def assert_whole(screens):
    """No text is cut or overlapped, and no city's name is broken across lines."""
    spoilt = [(rows := lines(it), faults(it) + broken_names(rows)) for it in screens]
    assert not (bad := [it for it in spoilt if it[1]]), bad
