"""The page of recent instructions, for players who wonder whether they placed something."""

from companion import narration, text
from companion.live import Entry
from hardware.controller.core import Context, spread_message
from hardware.screens import Message, Screen

PLAYS_SEARCHED = 30
INSTRUCTIONS_SHOWN = 8


def recent_screens(context: Context) -> list[Screen]:
    told = [it for play in context.lookups.plays(PLAYS_SEARCHED) for it in _told(context, play)]
    if not told:
        return []
    body = Message(text=tuple(reversed(told[-INSTRUCTIONS_SHOWN:])), small=True)
    title = context.words.say("Recent, newest first")
    return spread_message(Screen(body, title, hints=context.page_hints()))


def _told(context: Context, play: Entry) -> list[str]:
    scenes, _ = narration.tell_play(play.state, play.commands, play.effects)
    return [text.scene_summary(context.narrow, play.state, scene) for scene in scenes]
