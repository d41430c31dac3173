"""The names of cities, colours, seats, roles and events, and how figures are written."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from companion import rules
from companion.errors import Phrase
from companion.rules import Box, State
from companion.rules.content import DRAWN, EVENTS, INFECTION_CARDS, LASTING, ROLE_ACTIONS, ROLES
from companion.rules.flow.hands import EPIDEMIC, HIDDEN
from companion.text.own_words import own_words
from companion.text.words import Words

Namers = Mapping[str, Callable[[Any], str]]


def city_name(words: Words, box: Box, card: str) -> str:
    if box.is_challenge_card(card):
        return words.render(INFECTION_CARDS[card].name)
    city = box.cities.get(card)
    if city is None and card in DRAWN and card not in box.other_cards:
        return words.render(DRAWN[card].name)
    names = city.names if city else box.other_cards.get(card, {"en": card})
    return words.name("city", names.get(words.language) or names["en"])


def box_name(words: Words, box: Box) -> str:
    shipped = {
        "First edition": words.say("First edition"),
        "Second edition": words.say("Second edition"),
        "Legendary": words.say("Legendary"),
        "Five players": words.say("Five players"),
        "Legacy Season 1": words.say("Legacy Season 1"),
        "Legacy Season 2": words.say("Legacy Season 2"),
        "Example: torn cards": words.say("Example: torn cards"),
        "Example: nine cities": words.say("Example: nine cities"),
    }
    return shipped.get(box.name, box.name)


def unconfirmed(words: Words, box_id: str) -> str:
    doubts = {
        "legacy_season_1": words.say(
            "Unconfirmed, so check them against your box: the rate track, the outbreak limit and "
            "the map."
        ),
        "legacy_season_2": words.say(
            "Unconfirmed, so check them against your box: the rate track, the cities' colours and "
            "the hands dealt."
        ),
    }
    return doubts.get(box_id, "")


def card_name(words: Words, box: Box, card: str) -> str:
    """The name of any player card, a hidden one included."""
    if card in (EPIDEMIC, HIDDEN):
        return words.say("an epidemic") if card == EPIDEMIC else words.say("a card")
    return event_name(words, city_name(words, box, card))


def city_list(words: Words, box: Box, cards: Iterable[str]) -> str:
    return join(words, (city_name(words, box, card) for card in cards))


def join(words: Words, items: Iterable[str]) -> str:
    return words.say_as("between the items of a list", ", ").join(items)


def colour_name(words: Words, colour: str) -> str:
    names = {
        "blue": words.say("blue"),
        "yellow": words.say("yellow"),
        "black": words.say("black"),
        "red": words.say("red"),
        "purple": words.say("purple"),
    }
    return names.get(colour) or words.name("colour", colour)


def cubes_text(words: Words, count: int, colour: str) -> str:
    """Cubes in words, such as "2 black". Each colour has its own message, for its plural."""
    texts = {
        "blue": words.plural("{n} blue", "{n} blue", count),
        "yellow": words.plural("{n} yellow", "{n} yellow", count),
        "black": words.plural("{n} black", "{n} black", count),
        "red": words.plural("{n} red", "{n} red", count),
        "purple": words.plural("{n} purple", "{n} purple", count),
    }
    return texts.get(colour) or f"{count} {colour_name(words, colour)}"


def seat_name(words: Words, state: State, seat: int) -> str:
    name = state.players[seat].name or words.say("Player {number}", number=seat + 1)
    return words.name("player", name)


def role_name(words: Words, role: str) -> str:
    return words.render(ROLES[role].name) if role in ROLES else role


def event_name(words: Words, event: str) -> str:
    """The name of an event, a role's own action, or a card that acts as it is drawn."""
    known = EVENTS.get(event) or ROLE_ACTIONS.get(event) or DRAWN.get(event)
    return words.render(known.name) if known else event


def id_namers(words: Words, box: Box) -> Namers:
    """For each name of a phrase's value, the function that turns such an id into words."""
    card = partial(card_name, words, box)
    return {
        **dict.fromkeys(("city", "origin", "card"), card),
        **dict.fromkeys(("hand", "cities"), lambda cards: join(words, map(card, cards))),
        "colour": partial(colour_name, words),
        "marker": lambda _: own_words(words, box, "outbreak") or words.say("Outbreaks"),
        "role": partial(role_name, words),
        "action": partial(event_name, words),
        "effect": lambda effect: words.render(LASTING[effect].name),
        "status": partial(cure_status, words),
        "level": partial(level_name, words),
    }


def worded(words: Words, state: State, phrase: Phrase | None) -> str:
    """The phrase translated, with its ids and seats replaced by their names."""
    if phrase is None or not phrase.values:
        return words.render(phrase or "")
    seats: Namers = dict.fromkeys(
        ("seat", "name", "other", "giver", "receiver"), partial(seat_name, words, state)
    )
    return words.render(phrase, {**id_namers(words, state.box), **seats})


def saying(words: Words, state: State) -> Callable[..., str]:
    """A function like `words.say`, whose values are ids and seats to be named."""
    return lambda message, **ids: worded(words, state, Phrase(message, **ids))


def cure_status(words: Words, status: str) -> str:
    return {
        "none": words.say("not cured"),
        "cured": words.say("cured"),
        "eradicated": words.say("eradicated"),
    }[status]


def source_name(words: Words, card: str) -> str:
    """The name of a challenge's card, of either deck."""
    return words.render((INFECTION_CARDS.get(card) or DRAWN.get(card) or EVENTS[card]).name)


def level_name(words: Words, level: str) -> str:
    names = {"decks": words.say("decks only"), "cubes": words.say("cubes")}
    return (names | {"full": words.say("everything")}).get(level, level)


def assistance_name(words: Words, level: str) -> str:
    return {
        "off": words.say("counters only"),
        "cards": words.say("card chances"),
        "all": words.say("all odds"),
    }[level]


def turns_left_text(words: Words, state: State) -> str:
    """The turns left, in words. With no draw left there is still one round of actions."""
    if turns := rules.turns_left(state):
        return words.plural("{n} turn left", "{n} turns left", turns)
    return words.say("Last turn") if state.phase == "turn" else words.say("Last turn next")


def percent(chance: float | Fraction) -> str:
    """A chance as a percentage, which is never 0% or 100% for something uncertain."""
    rounded = round(chance * 100)
    if rounded == 0 and chance > 0:
        return "<1%"
    if rounded == 100 and chance < 1:
        return ">99%"
    return f"{rounded}%"
