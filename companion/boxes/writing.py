"""Writes a box as a complete file, which extends no other."""

from collections import Counter
from typing import Any

import msgspec
import tomli_w

from companion.boxes.colours import spare_colours
from companion.boxes.reading import FORMAT
from companion.rules import Box

# Left out of a file where they say nothing.
OPTIONAL_KEYS = ("campaign", "city_cards", "up_to_city_cards", "wording", "reshuffle_raises_rate")


def box_to_table(box: Box) -> dict[str, Any]:
    table: dict[str, Any] = msgspec.to_builtins(box.plain, str_keys=True)
    copies, discarded = Counter(table.pop("infection_cards")), Counter(table.pop("discarded_cards"))
    del table["added"], table["free_cards"]
    cities, others = table.pop("cities"), table.pop("other_cards")
    for key in OPTIONAL_KEYS:
        if table[key] is False or table[key] in (None, (), [], {}):
            del table[key]
    if spare := spare_colours(box.plain):
        table["spare_colours"] = spare
    return {
        "format": FORMAT,
        **table,
        "players": sorted(box.hands),
        "copies": {card: copies[card] for card in cities if copies[card] != 1},
        "cards": {
            card: {
                "names": names,
                "copies": copies[card],
                "discarded": min(discarded[card], copies[card]),
                **({"counts": False} if card in box.free_cards else {}),
            }
            for card, names in others.items()
        },
        "cities": {
            card: {key: value for key, value in city.items() if value not in (None, (), [])}
            for card, city in cities.items()
        },
    }


def box_to_toml(box: Box) -> str:
    table = box_to_table(box)
    # A file's id comes from its name, so that renaming a copy makes a new box.
    del table["id"]
    return tomli_w.dumps(table)
