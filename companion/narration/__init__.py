"""What to tell the table, worked out once for every screen. Pure, and in values, never words."""

from companion.narration.beats import Beat, CardPlace, Change, Narration, Scene
from companion.narration.keys import Ask, Key, Keys, Option, keys, outbreak_cities
from companion.narration.pacing import (
    LAST_CARD_SECONDS,
    gives_way,
    gone_on,
    holds,
    lingers,
    showing,
)
from companion.narration.plays import logged, tell_play
from companion.narration.reminders import last_instruction, reminders
from companion.narration.revisions import narrate
from companion.narration.undoing import UNDO_HEADING, undo_list

__all__ = [
    "LAST_CARD_SECONDS",
    "UNDO_HEADING",
    "Ask",
    "Beat",
    "CardPlace",
    "Change",
    "Key",
    "Keys",
    "Narration",
    "Option",
    "Scene",
    "gives_way",
    "gone_on",
    "holds",
    "keys",
    "last_instruction",
    "lingers",
    "logged",
    "narrate",
    "outbreak_cities",
    "reminders",
    "showing",
    "tell_play",
    "undo_list",
]
