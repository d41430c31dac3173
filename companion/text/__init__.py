"""Turns the engine's and the narration's values into each language, for both front ends."""

from companion.text.beats import (
    beat_text,
    beat_texts,
    caveat_text,
    conditions_text,
    full_text,
    marker_text,
    redone_text,
    room_text,
    step_text,
)
from companion.text.conditions import on_condition, when_text
from companion.text.hints import brief_hint, hint_text
from companion.text.in_force import in_force_lines
from companion.text.instructions import (
    Instruction,
    card_heading,
    missed_event_text,
    scene_instruction,
    scene_summary,
    scene_title,
)
from companion.text.keys import (
    ask_title,
    draw_label,
    epidemic_label,
    option_label,
    outbreak_label,
    suspect_label,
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
    level_name,
    percent,
    role_name,
    seat_name,
    source_name,
    turns_left_text,
    worded,
)
from companion.text.prompts import brief_question, prompt_instruction
from companion.text.refusals import error_text
from companion.text.setting_up import board_steps, deck_steps, rebuilding_notes
from companion.text.spoken import speech
from companion.text.story import effect_text, logged_text, outcome_text, play_text
from companion.text.taking_back import undo_text
from companion.text.words import LANGUAGES, Words
