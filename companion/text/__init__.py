"""Turns the engine's and the narration's values into each language, for both front ends."""

from companion.text.beats import beat_text
from companion.text.hints import hint_lines
from companion.text.in_force import in_force_lines
from companion.text.instructions import Instruction, scene_instruction, scene_summary
from companion.text.keys import ask_title, draw_label, option_label, suspect_label
from companion.text.names import (
    assistance_name,
    box_name,
    city_name,
    colour_name,
    cubes_text,
    cure_status,
    join,
    percent,
    seat_name,
    worded,
)
from companion.text.prompts import prompt_instruction
from companion.text.refusals import error_text
from companion.text.setting_up import rebuilding_notes
from companion.text.spoken import speech
from companion.text.story import done_in_brief, done_lines, effect_text, play_text
from companion.text.taking_back import undo_text
from companion.text.words import LANGUAGES, Words
