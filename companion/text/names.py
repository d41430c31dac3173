"""The names of cities, colours, seats, roles and events, and how figures are written."""

from collections.abc import Iterable
from fractions import Fraction

from companion import rules
from companion.rules import Box, State
from companion.rules.full.hands import EPIDEMIC, HIDDEN
from companion.text.words import Words


def city_name(words: Words, box: Box, card: str) -> str:
    city = box.cities.get(card)
    names = city.names if city else box.other_cards.get(card, {"en": card})
    return names.get(words.language) or names["en"]


def box_name(words: Words, box: Box) -> str:
    shipped = {
        "First edition": words.say("First edition"),
        "Second edition": words.say("Second edition"),
        "Legendary": words.say("Legendary"),
        "Five players": words.say("Five players"),
        "Example: torn cards": words.say("Example: torn cards"),
        "Example: nine cities": words.say("Example: nine cities"),
    }
    return shipped.get(box.name, box.name)


def card_name(words: Words, box: Box, card: str) -> str:
    """Any player card, seen or not."""
    others = {EPIDEMIC: words.say("an epidemic"), HIDDEN: words.say("a card")}
    return others.get(card) or event_name(words, city_name(words, box, card))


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
    }
    return names.get(colour, colour)


def cubes_text(words: Words, count: int, colour: str) -> str:
    """Such as "2 black". Each colour has its own message, since adjectives may need a plural."""
    texts = {
        "blue": words.count("{n} blue", "{n} blue", count),
        "yellow": words.count("{n} yellow", "{n} yellow", count),
        "black": words.count("{n} black", "{n} black", count),
        "red": words.count("{n} red", "{n} red", count),
    }
    return texts.get(colour, f"{count} {colour}")


def seat_name(words: Words, state: State, seat: int) -> str:
    return state.players[seat].name or words.say("Player {number}", number=seat + 1)


def role_name(words: Words, role: str) -> str:
    names = {
        "contingency-planner": words.say("Contingency Planner"),
        "dispatcher": words.say("Dispatcher"),
        "medic": words.say("Medic"),
        "operations-expert": words.say("Operations Expert"),
        "quarantine-specialist": words.say("Quarantine Specialist"),
        "researcher": words.say("Researcher"),
        "scientist": words.say("Scientist"),
    }
    return names.get(role, role)


def event_name(words: Words, event: str) -> str:
    names = {
        "airlift": words.say("Airlift"),
        "government-grant": words.say("Government Grant"),
        "forecast": words.say("Forecast"),
        "one-quiet-night": words.say("One Quiet Night"),
        "resilient-population": words.say("Resilient Population"),
    }
    return names.get(event, event)


def cure_status(words: Words, status: str) -> str:
    return {
        "none": words.say("not cured"),
        "cured": words.say("cured"),
        "eradicated": words.say("eradicated"),
    }[status]


def assistance_name(words: Words, level: str) -> str:
    return {
        "off": words.say("counters only"),
        "cards": words.say("card chances"),
        "all": words.say("all odds"),
    }[level]


def turns_left_text(words: Words, state: State) -> str:
    """With no draw left there is still one round of actions."""
    if turns := rules.turns_left(state):
        return words.count("{n} turn left", "{n} turns left", turns)
    return words.say("Last turn") if state.phase == "turn" else words.say("Last turn next")


def percent(chance: float | Fraction) -> str:
    """Never 0% or 100% for something uncertain."""
    rounded = round(chance * 100)
    if rounded == 0 and chance > 0:
        return "<1%"
    if rounded == 100 and chance < 1:
        return ">99%"
    return f"{rounded}%"
