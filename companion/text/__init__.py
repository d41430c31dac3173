"""Turns the engine's and the narration's values into each language, for both front ends."""

from companion.text.beats import (
    beat_text,
    beat_texts,
    caveat_text,
    conditions_text,
    redone_text,
    room_text,
)
from companion.text.instructions import (
    Instruction,
    card_heading,
    missed_event_text,
    prompt_instruction,
    scene_instruction,
    scene_summary,
    scene_title,
)
from companion.text.keys import ask_title, draw_label, epidemic_label, option_label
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
    turns_left_text,
)
from companion.text.refusals import error_text
from companion.text.spoken import speech
from companion.text.story import effect_text, outcome_text, play_text
from companion.text.taking_back import undo_text
from companion.text.words import LANGUAGES, Words

__all__ = [
    "LANGUAGES",
    "Instruction",
    "Words",
    "ask_title",
    "assistance_name",
    "beat_text",
    "beat_texts",
    "box_name",
    "card_heading",
    "card_name",
    "caveat_text",
    "city_list",
    "city_name",
    "colour_name",
    "conditions_text",
    "cubes_text",
    "cure_status",
    "draw_label",
    "effect_text",
    "epidemic_label",
    "error_text",
    "event_name",
    "join",
    "missed_event_text",
    "option_label",
    "outcome_text",
    "percent",
    "play_text",
    "prompt_instruction",
    "redone_text",
    "role_name",
    "room_text",
    "scene_instruction",
    "scene_summary",
    "scene_title",
    "seat_name",
    "speech",
    "turns_left_text",
    "undo_text",
]
