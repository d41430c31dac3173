"""Turns the engine's codes and values into each language, for both front ends."""

from companion.text.instructions import (
    Instruction,
    between_turns,
    card_heading,
    caveat_text,
    instruction,
    intensify_text,
)
from companion.text.names import (
    assistance_name,
    box_name,
    card_name,
    city_list,
    city_name,
    colour_name,
    cubes_text,
    cure_status,
    event_name,
    join,
    percent,
    role_name,
    seat_name,
)
from companion.text.refusals import error_text
from companion.text.story import (
    effect_text,
    outcome_text,
    play_text,
    put_back_texts,
    take_back_texts,
    undo_text,
)
from companion.text.words import LANGUAGES, Words

__all__ = [
    "LANGUAGES",
    "Instruction",
    "Words",
    "assistance_name",
    "between_turns",
    "box_name",
    "card_heading",
    "card_name",
    "caveat_text",
    "city_list",
    "city_name",
    "colour_name",
    "cubes_text",
    "cure_status",
    "effect_text",
    "error_text",
    "event_name",
    "instruction",
    "intensify_text",
    "join",
    "outcome_text",
    "percent",
    "play_text",
    "put_back_texts",
    "role_name",
    "seat_name",
    "take_back_texts",
    "undo_text",
]
