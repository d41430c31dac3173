"""A screen's English words under the expansions, read as a player would."""

import re
from typing import NamedTuple

from tests.support.obedient.reading import BY_NAME, CITY

COLOUR = "(?:blue|yellow|black|red|purple)"
# Each names the colour that it depends on. A bare "any" or "none" would be read as no condition.
CONDITIONS = {
    rf"if it had any purple \(2 if no {COLOUR}\)": "if-had-purple-two",
    rf"or 2 if it has no {COLOUR}": "two-if-none",
    "if it has any purple": "if-any",
    "if it had any purple": "if-had-purple",
    rf"if no {COLOUR} was on the board": "if-gone",
}
WHEN = f"(?:{'|'.join(CONDITIONS)})"
CITIES = rf"{CITY}(?: \+\d)?(?:,? {CITY}(?: \+\d)?)*"
TOKENS = re.compile(
    rf"Add 1 (?P<topped>{COLOUR}) to each city with exactly (?P<has>\d)"
    rf"|Put (?P<lost>\d) (?P<lost_colour>{COLOUR}) from the supply"
    rf"|No longer eradicated: (?P<back>{COLOUR})"
    rf"|Add (?:(?P<each>\d) )?(?P<listed>{COLOUR}) (?:around {CITY}|to): (?P<cities>{CITIES})"
    rf"(?:,? (?P<all_if>{WHEN}))?"
    rf"|Fill (?P<filled>{CITY}) to 3"
    rf"|(?:Add |\+|Fill to )(?P<n>\d) (?P<colour>{COLOUR})"
    rf"(?P<marks>[*°^]*)(?:(?: Superbug)?,? (?P<after>{WHEN}))?"
    r"|no cube(?P<spared>[*°^]+)"
    rf"|(?P<city>{CITY})"
)


class Task(NamedTuple):
    do: str
    city: str | None
    colour: str | None
    count: int = 0
    when: str | None = None


def condition(words):
    return next((it for sign, it in CONDITIONS.items() if re.search(sign, words or "")), None)


def tasks(words):
    words, *footnotes = re.split(r" (?=[*°^] )", words)
    words = words.replace("Has purple? Add 1 more", "Add 1 purple, if it has any purple")
    notes, found, city = {it[0]: it[2:] for it in footnotes}, [], None
    for it in TOKENS.finditer(words):
        if it["city"]:
            city = BY_NAME[it["city"]]
        elif it["topped"]:
            found.append(Task("top-up", None, it["topped"], int(it["has"])))
        elif it["lost"]:
            found.append(Task("lose", None, it["lost_colour"], int(it["lost"])))
        elif it["back"]:
            found.append(Task("revive", None, it["back"]))
        elif it["listed"]:
            for name, own in re.findall(rf"({CITY})(?: \+(\d))?", it["cities"]):
                count = int(own or it["each"] or 1)
                found.append(
                    Task("add", BY_NAME[name], it["listed"], count, condition(it["all_if"]))
                )
        elif (it["colour"] or it["spared"]) and city:
            marked = [notes[mark] for mark in it["spared"] or it["marks"]]
            own = next((note for note in marked if not note.startswith("+")), None)
            when = condition(it["after"] or own)
            found += [Task("add", city, it["colour"], int(it["n"]), when)] if it["n"] else []
            for note in (note for note in marked if note.startswith("+")):
                count, colour = re.match(rf"\+(\d) ({COLOUR})", note).groups()
                found.append(Task("add", city, colour, int(count), condition(note)))
    return found
