"""What to tell the table, worked out once for every screen. Pure, and in values, never words."""

from companion.narration.beats import Beat, CardPlace, Change, Narration, Scene
from companion.narration.cues import Cue, cue_for
from companion.narration.habits import Habits
from companion.narration.hints import Hint, hints
from companion.narration.keys import Ask, Key, Option
from companion.narration.pacing import gone_back, gone_on
from companion.narration.plays import logged, tell_play
from companion.narration.revisions import narrate
from companion.narration.show import Show, on_show
from companion.narration.suspects import Suspect
from companion.narration.undoing import UNDO_HEADING, undo_list
