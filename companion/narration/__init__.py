"""What to tell the table, worked out once for every screen. Pure, and in values, never words."""

from companion.narration.beats import Beat, CardPlace, Change, Narration, Scene
from companion.narration.cues import Cue, cue_for
from companion.narration.habits import Habits
from companion.narration.hints import Hint, hints, may_have_run_out
from companion.narration.keys import Ask, Key, Keys, Option, keys, offers_one_card, outbreak_cities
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
from companion.narration.steps import face_up
from companion.narration.suspects import Suspect
from companion.narration.undoing import UNDO_HEADING, undo_list
