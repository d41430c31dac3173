"""A finished game's recap. Its deal and the cards to come are shown only when asked for."""

from collections.abc import Sequence
from dataclasses import replace

from companion.errors import CompanionError
from companion.text import error_text
from companion.text.recap import Topic, recap_topics, set_up_to_share, to_come_topics
from hardware.controller.core import Context, spread
from hardware.screens import Message, Screen, fits, lines_of


def recap_screens(context: Context) -> list[Screen]:
    words, state = context.narrow, context.state
    if not state.outcome:
        return []
    recap = context.lookups.recap()
    topics = recap_topics(words, state, recap) if recap else []
    return _screens(context, topics or [Topic(words.say("Recap"), words.say("Too short to tell"))])


def to_come_screens(context: Context) -> list[Screen]:
    words, title = context.narrow, context.words.say("What would have come")
    if isinstance(shown := context.lookups.deal(), CompanionError):
        return _screens(context, [Topic(title, error_text(words, shown))])
    topics = to_come_topics(words, shown.last, shown.to_come)
    return _screens(context, topics or [Topic(title, words.say("Nothing was left to deal."))])


def deal_screens(context: Context) -> list[Screen]:
    words, title = context.words, context.words.say("The deal")
    if isinstance(shown := context.lookups.deal(), CompanionError):
        return _screens(context, [Topic(title, error_text(words, shown))])
    alike = Topic(words.say("For the same deal, choose"), set_up_to_share(words, shown.first))
    return _screens(context, (Topic(title, shown.code), alike))


def _screens(context: Context, topics: Sequence[Topic]) -> list[Screen]:
    screens = []
    for it in topics:
        frame = Screen(Message(), it.title, hints=context.page_hints())
        lines = (it.headline, *it.lines)
        bodies = (
            Message(it.headline, it.lines),
            Message(text=lines),
            Message(text=lines, small=True),
        )
        whole = next(filter(fits, (replace(frame, body=body) for body in bodies)), None)
        screens += [whole] if whole else _in_parts(frame, lines)
    return screens


def _in_parts(frame: Screen, lines: Sequence[str]) -> list[Screen]:
    """A long chain or long words go on over several pages."""
    pieces = [it for line in lines for it in lines_of(line)]
    return spread(pieces, lambda some: replace(frame, body=Message(text=some, small=True)))
