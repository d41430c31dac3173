"""What a mend would change, in words."""

from collections import Counter
from collections.abc import Iterator

from companion.live.mend import Mend
from companion.rules import State
from companion.text.names import city_name, colour_name, saying
from companion.text.own_words import own_words
from companion.text.story import outcome_text
from companion.text.words import Words


def mend_changes(words: Words, mend: Mend) -> list[str]:
    return [*_counters(words, mend.before, mend.after), *_cubes(words, mend), *_cards(words, mend)]


def _counters(words: Words, before: State, after: State) -> Iterator[str]:
    counters = {
        words.say("Turn"): (before.turn, after.turn),
        own_words(words, after.box, "outbreak") or words.say("Outbreaks"): (
            before.outbreaks,
            after.outbreaks,
        ),
        words.say("Epidemics"): (before.epidemics, after.epidemics),
        words.say("Player cards left"): (before.player_deck.left, after.player_deck.left),
    }
    for name, (old, new) in counters.items():
        if old != new:
            yield words.say("{what}: {old} becomes {new}", what=name, old=old, new=new)
    say = saying(words, after)
    if after.strain and after.strain != before.strain:
        yield say("The strain is {colour}", colour=after.strain)
    for it in (it for it in before.lasting if it not in after.lasting):
        yield say("Called off: {effect}", effect=it.id)
    for it in (it for it in after.lasting if it not in before.lasting):
        yield say("In force: {effect}", effect=it.id)
    if after.outcome != before.outcome:
        yield (
            outcome_text(words, after, after.outcome)
            if after.outcome
            else words.say("The game goes on")
        )


def _cubes(words: Words, mend: Mend) -> Iterator[str]:
    before, after = mend.before, mend.after
    for colour in before.box.colours:
        for card in sorted({*before.cubes[colour], *after.cubes[colour]}):
            old, new = before.count(card, colour), after.count(card, colour)
            if old != new:
                what = f"{city_name(words, before.box, card)} ({colour_name(words, colour)})"
                yield words.say("{what}: {old} becomes {new}", what=what, old=old, new=new)


def _cards(words: Words, mend: Mend) -> Iterator[str]:
    say, decks = saying(words, mend.before), (mend.before.infection, mend.after.infection)
    old, new = (Counter(deck.discard) for deck in decks)
    if new - old:
        yield say("Now in the discards: {cities}", cities=new - old)
    if old - new:
        yield say("No longer in the discards: {cities}", cities=old - new)
    old, new = (Counter(it for group in deck.groups[:-1] for it in group.cards) for deck in decks)
    if new - old:
        yield say("Now among the top cards: {cities}", cities=new - old)
    if old - new:
        yield say("No longer among the top cards: {cities}", cities=old - new)
