"""The page of recent instructions, for players who wonder whether they placed something."""

from itertools import takewhile

from companion import text
from companion.live import Entry
from companion.rules import effects
from hardware.controller.mode import Context
from hardware.controller.widgets import spread_message
from hardware.screens import Message, Screen, unbroken

PLAYS_SEARCHED = 30
INSTRUCTIONS_SHOWN = 8
TOLD_AS_THEY_ARE = (
    effects.EpidemicStruck,
    effects.BottomDrawn,
    effects.OutbreakCounted,
    effects.Reshuffled,
    effects.NoOutbreak,
    effects.Spared,
    effects.Blocked,
    effects.NightWasQuiet,
)


def recent_screens(context: Context) -> list[Screen]:
    told = [it for play in context.outside.plays(PLAYS_SEARCHED) for it in _told(context, play)]
    if not told:
        return []
    body = Message(text=tuple(reversed(told[-INSTRUCTIONS_SHOWN:])), small=True)
    title = context.words.say("Recent, newest first")
    return spread_message(Screen("recent", body, title, hints=context.page_hints()))


def _told(context: Context, play: Entry) -> list[str]:
    words, state = context.words, context.state
    told, spreading = [], False
    for effect in play.effects:
        if isinstance(effect, effects.BrokeOut):
            spreading = True
            told.append(_outbreak(context, effect, play))
        elif (
            isinstance(effect, TOLD_AS_THEY_ARE)
            or (isinstance(effect, effects.Placed) and not spreading)
            or (isinstance(effect, effects.CardDrawn) and effect.city in state.box.other_cards)
        ):
            told.append(text.effect_text(words, state, effect))
    return told


def _outbreak(context: Context, outbreak: effects.BrokeOut, play: Entry) -> str:
    words = context.words
    said = text.effect_text(words, context.state, outbreak)
    later = play.effects[play.effects.index(outbreak) + 1 :]
    own = takewhile(lambda it: not isinstance(it, effects.BrokeOut), later)
    gained = [context.city(it.city) for it in own if isinstance(it, effects.Placed)]
    if not gained:
        return said
    return words.say(
        "{outbreak}: {cubes} to {cities}",
        outbreak=said,
        cubes=context.cubes(1, outbreak.colour),
        cities=text.join(words, map(unbroken, gained)),
    )
