"""A screen's English words, read as a player would. It knows nothing of how they were made."""

import re
from typing import NamedTuple

from tests.support.rulebook import CITIES, COLOUR, COLOURS

BY_NAME = {row["name"]: city for city, row in CITIES.items()}
CITY = "(?:{})".format("|".join(map(re.escape, sorted(BY_NAME, key=len, reverse=True))))
PARTS = {
    "city": f"(?P<cities>{CITY})",
    # A city with a count of its own begins the next line.
    "cities": rf"(?P<cities>{CITY}(?:,? {CITY}(?! -\d))*)",
    "counted": rf"(?P<cities>{CITY} \+\d(?:,? {CITY} \+\d)*)",
    "colour": f"(?P<colour>{'|'.join(COLOURS)})",
    "n": r"(?P<n>\d+)",
    "name": "(?P<name>Ana|Ben)",
}
FORWARD = [
    ("add", "{city}:? Add {n} {colour}(?! to| around|:)"),
    ("add", "Add {n} {colour} (?:to|around [^:]+): {cities}"),
    ("add", "Add {colour} (?:to|around [^:]+): {counted}"),
    ("add", r"{city} \+{n} {colour}"),
    ("fill", "{city}:? Fill to 3 {colour}"),
    ("fill", "Fill {city} to 3"),
    ("remove", "Take {n} {colour} off {cities}"),
    ("shuffle", "[Ss]huffle the discards"),
]
REDONE = [
    ("discard", "{city} goes to the discards again"),
    ("set-aside", "Resilient Population: {city}"),
    ("pawn", "{name} goes to {city}"),
]
BACK = [
    ("remove-added", "{city} -{n} {colour}, (?:if you added one|or as many as you added)"),
    ("remove", "{city} -{n} {colour}(?!,)"),
    ("remove-added", "If added, take {n} {colour} off {cities}"),
    ("remove", "Take {n} {colour} off {cities}"),
    ("restore", "{city} back to what it had"),
    ("put-back-taken", "Put {n} {colour} back on {city}, if taken off"),
    ("put-back", "Put {n} {colour} back on {city}(?!,)"),
    ("pawn", "{name} goes back to {city}"),
    ("to-top", "Put {city} back on top"),
    ("to-bottom", "Put {city} back at the bottom"),
    ("unshuffle-if", "If you shuffled, move the top (?:{n} )?cards? back"),
    ("unshuffle", "Move the top (?:{n} )?cards? back"),
    ("to-discards", "Put {city} back (?:in|among) the discards"),
]
KINDS = [
    ("^If not yet placed", "rest"),
    (r"^(In this order|Set-up|Next:|Cards? \d).*\+\d", "step"),
    ("^Outbreaks? (marker|in)", "outbreak"),
]


class Task(NamedTuple):
    do: str
    city: str | None
    colour: str | None
    count: int
    name: str | None = None


class Reading(NamedTuple):
    tasks: list[Task]
    # What it says that it is: a "card", a "step", the "rest" of one, or an "outbreak".
    kind: str


def read(block):
    words = " ".join(block.split())
    new = words.partition("Shown before")[0]
    if words.startswith("Taken back"):
        grammar = BACK
    elif words.startswith("Redone"):
        grammar = FORWARD + REDONE
    else:
        grammar = FORWARD
    kind = next((kind for sign, kind in KINDS if re.search(sign, words)), "card")
    return Reading(_found(grammar, new), kind)


def _found(grammar, words):
    matches = [(it, do) for do, form in grammar for it in re.finditer(form.format(**PARTS), words)]
    tasks = []
    for match, do in sorted(matches, key=lambda it: it[0].start()):
        parts = match.groupdict()
        for name, own_count in re.findall(rf"({CITY})(?: \+(\d))?", parts.get("cities") or "") or [
            (None, "")
        ]:
            city = BY_NAME.get(name)
            colour = parts.get("colour") or COLOUR.get(city)
            count = int(own_count or parts.get("n") or 1)
            tasks.append(Task(do, city, colour, count, parts.get("name")))
    return tasks
