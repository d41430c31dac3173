"""What a turn's two player cards are, where the companion deals those that act."""

from companion.rules import effects
from companion.rules.content import DRAWN
from companion.rules.flow.hands import EPIDEMIC, is_epidemic
from companion.text.words import Words


def take_text(words: Words, draw: effects.DrawAnnounced) -> str:
    if not draw.take:
        return words.say("Take no card")
    return words.plural("Take {n} card", "Take {n} cards", draw.take)


def coming_texts(words: Words, draw: effects.DrawAnnounced) -> list[str]:
    """A line for each announced card, in the order that they are resolved."""
    if draw.cards == (EPIDEMIC, EPIDEMIC):
        return [words.say("Two epidemics")]
    return [_coming(words, it) for it in draw.cards]


def announced_text(words: Words, draw: effects.DrawAnnounced) -> str:
    take, coming = take_text(words, draw), coming_texts(words, draw)
    return words.say_as("between sentences", ". ").join((take, *coming))


def _coming(words: Words, card: str) -> str:
    if card == EPIDEMIC:
        return words.say("Epidemic")
    name = words.render(DRAWN[card].name)
    return words.say("Epidemic: {card}", card=name) if is_epidemic(card) else name
