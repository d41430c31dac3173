"""A finished game's recap. Its deal and the cards to come are shown only when asked for."""

from collections.abc import Sequence
from dataclasses import replace

from companion.text.recap import Topic, recap_topics, set_up_text, to_come_topics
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
    if (coming := context.lookups.to_come()) is None:
        return []
    topics = to_come_topics(context.narrow, context.state, coming)
    return _screens(context, topics)


def deal_screens(context: Context) -> list[Screen]:
    words = context.words
    deal = Topic(words.say("The deal"), context.lookups.deal() or "")
    alike = Topic(words.say("For the same deal, choose"), set_up_text(words, context.state))
    return _screens(context, (deal, alike))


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
