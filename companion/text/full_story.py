"""What happened to pawns, hands and stations, in words."""

from companion.rules import Command, Effect, State, commands, effects
from companion.rules.full.hands import HIDDEN
from companion.text.names import card_name, city_name, cubes_text, join, role_name, seat_name
from companion.text.words import Words


def full_effect_text(words: Words, state: State, effect: Effect) -> str:
    def city(card: str) -> str:
        return card_name(words, state.box, card)

    def name(seat: int) -> str:
        return seat_name(words, state, seat)

    match effect:
        case effects.GoesFirst(seat):
            return words.say("{name} starts", name=name(seat))
        case effects.Received(seat, cards):
            named = [city(card) for card in cards if card != HIDDEN]
            if unseen := cards.count(HIDDEN):
                named.insert(0, words.count("{n} card", "{n} cards", unseen))
            return words.say("{name} drew {cards}", name=name(seat), cards=join(words, named))
        case effects.Discarded(seat, card):
            return words.say("{name} discarded {card}", name=name(seat), card=city(card))
        case effects.Moved():
            return _move_text(words, state, effect)
        case effects.Built(where, None):
            return words.say("A station in {city}", city=city(where))
        case effects.Built(where, str(old)):
            return words.say(
                "The station in {origin} moved to {city}", origin=city(old), city=city(where)
            )
        case effects.Treated(seat, where, colour, count):
            cubes = cubes_text(words, count, colour)
            return words.say(
                "{name} took {cubes} off {city}", name=name(seat), cubes=cubes, city=city(where)
            )
        case effects.Shared(giver, receiver, card):
            return words.say(
                "{name} gave {card} to {other}",
                name=name(giver),
                card=city(card),
                other=name(receiver),
            )
        case effects.Stored(seat, card):
            return words.say("{name} stored {card}", name=name(seat), card=city(card))
        case effects.Passed(seat):
            return words.say("{name} passed", name=name(seat))
        case effects.Blocked(where, _, seat):
            return blocked_text(words, state, where, seat)
    raise AssertionError(f"{effect} has no sentence")


def blocked_text(words: Words, state: State, card: str, seat: int) -> str:
    city, role = city_name(words, state.box, card), role_name(words, state.players[seat].role or "")
    return words.say("{city}: no cube, thanks to the {role}", city=city, role=role)


def full_correction_text(words: Words, state: State, correction: Command) -> str:
    match correction:
        case commands.SetPawn(seat, card):
            name, city = seat_name(words, state, seat), city_name(words, state.box, card)
            return words.say("{name} is in {city}", name=name, city=city)
        case commands.SetStation(card, True):
            return words.say("A station in {city}", city=city_name(words, state.box, card))
        case commands.SetStation(card):
            return words.say("No station in {city}", city=city_name(words, state.box, card))
        case commands.SetActions(count):
            return words.say("Actions left set to {count}", count=count)
        case commands.MoveCard(seat, card, to):
            values = {
                "name": seat_name(words, state, seat),
                "card": card_name(words, state.box, card),
            }
            return {
                "hand": words.say("{name} took {card} back from the discards", **values),
                "discard": words.say("{name} discarded {card}", **values),
                "unnamed": words.say("{name} had named {card} by mistake", **values),
            }[to]
        case commands.SetTracking():
            return words.say("From here on, only cubes are tracked")
    raise AssertionError(f"{correction} is not a correction")


def _move_text(words: Words, state: State, move: effects.Moved) -> str:
    values = {
        "name": seat_name(words, state, move.pawn),
        "city": city_name(words, state.box, move.city),
        "card": city_name(words, state.box, move.card or ""),
    }
    if move.card:
        return words.say("{name} flew to {city} with the {card} card", **values)
    if move.way == "drive":
        return words.say("{name} drove to {city}", **values)
    if move.way == "shuttle-flight":
        return words.say("{name} took the shuttle to {city}", **values)
    return words.say("{name} was sent to {city}", **values)
