"""An undo's list, in words."""

from companion.narration import Beat, Scene
from companion.rules import Effect, State, effects
from companion.text.names import (
    card_name,
    city_name,
    colour_name,
    cubes_text,
    join,
    saying,
)
from companion.text.own_words import counter_text
from companion.text.story import effect_text, play_text
from companion.text.words import Words


def undo_text(words: Words, state: State, scene: Scene) -> str:
    """What is taken back, and everything that goes back with it, as one paragraph."""
    said = play_text(words, state, scene.undone)
    tasks = [take_back_text(words, state, scene, beat) for beat in scene.beats[1:]]
    return words.say_as("between sentences", ". ").join([said, *tasks])


def take_back_text(words: Words, state: State, scene: Scene, beat: Beat) -> str:
    say = saying(words, state)
    if beat.moves_cubes:
        return _cubes(words, state, beat)
    if beat.cards:
        cards = join(words, (card_name(words, state.box, card) for card in beat.cards))
        return say("From the player discards, take back {cards}", cards=cards)
    if beat.about is None:
        play = play_text(words, state, scene.undone, most=2)
        return say("“{play}”", play=play) if play else say("Nothing changes")
    if beat.do == "marker":
        return _marker(words, state, beat)
    if beat.do == "card":
        return _card(words, state, beat, beat.about)
    match beat.about:
        case effects.Moved(pawn, origin):
            return say("{name} goes back to {city}", name=pawn, city=origin)
        case effects.Built(city, origin):
            if beat.total:
                return say("Put a station back in {city}", city=city)
            if origin is None:
                return say("Take the station off {city}", city=city)
            return say("The station in {city} goes back to {origin}", city=city, origin=origin)
        case effects.Worded(city):
            return say("{city} back to what it had", city=city)
        case effects.OutbreakCounted():
            return say("Take off any cubes it spread")
        case effects.Intensified():
            return say("Shuffled cards stay on top")
        case effects.Mended():
            return say("Check the board against the log")
    return say("Enter again: {what}", what=effect_text(words, state, beat.about))


def _cubes(words: Words, state: State, beat: Beat) -> str:
    assert beat.city is not None and beat.colour is not None
    city, cubes = city_name(words, state.box, beat.city), cubes_text(words, beat.cubes, beat.colour)
    if beat.total is not None:
        held = cubes_text(words, beat.total, beat.colour)
        return words.say("{city} should have {cubes}", city=city, cubes=held)
    if beat.about is not None:
        return words.say("{city} back to what it had", city=city)
    if beat.do == "add":
        if beat.conditions:
            return words.say("Put {cubes} back on {city}, if taken off", cubes=cubes, city=city)
        return words.say("Put {cubes} back on {city}", cubes=cubes, city=city)
    if beat.conditions:
        return words.plural(
            "{city} -{cubes}, if you added one",
            "{city} -{cubes}, or as many as you added",
            beat.cubes,
            city=city,
            cubes=cubes,
        )
    return words.say("{city} -{cubes}", city=city, cubes=cubes)


def _marker(words: Words, state: State, beat: Beat) -> str:
    say = saying(words, state)
    match beat.about:
        case effects.ToppedUp(colour, has):
            had, one = cubes_text(words, has, colour), cubes_text(words, 1, colour)
            return say("If added, take {cubes} off each city that had {had}", cubes=one, had=had)
        case effects.CubesLost(colour):
            return say("The {colour} put in the box goes back to the supply", colour=colour)
        case effects.Resurfaced(colour):
            return say("Eradicated {colour}", colour=colour)
        case effects.SamplesChanged(seat, colour, count):
            cubes = cubes_text(words, abs(count), colour)
            if count > 0:
                return say("That cube comes off {name}'s role card", name=seat)
            return say("{name} takes {cubes} back as samples", name=seat, cubes=cubes)
        case effects.RoleChanged(seat):
            return say("{name} takes the old role back", name=seat)
        case effects.EpidemicsPlaced():
            return say("Put the player cards back in their old order")
        case effects.EpidemicStruck() | effects.Reshuffled():
            return words.plural("Rate marker back {n}", "Rate marker back {n}", beat.total or 0)
        case effects.Cured(colour):
            return words.say("No cure for {colour}", colour=colour_name(words, colour))
        case effects.Eradicated(colour):
            return words.say("Not eradicated: {colour}", colour=colour_name(words, colour))
    own = counter_text(words, state.box, beat.total)
    return own or words.say("Outbreak marker to {count}", count=beat.total)


def _card(words: Words, state: State, beat: Beat, about: Effect) -> str:
    say, city = saying(words, state), beat.city
    match about:
        case effects.CardDrawn():
            return say("Put {city} back on top", city=city)
        case effects.BottomDrawn() | effects.EpidemicStruck():
            return say("Put {city} back at the bottom of the deck", city=city)
        case effects.Intensified(cards) if beat.conditions:
            return words.plural(
                "If you shuffled, move the top card back to the discards",
                "If you shuffled, move the top {n} cards back to the discards",
                cards,
            )
        case effects.Intensified(cards) | effects.Reshuffled(cards):
            return words.plural(
                "Move the top card back to the discards",
                "Move the top {n} cards back to the discards",
                cards,
            )
        case effects.EventPlayed() if beat.conditions:
            return say("Put {city} back among the discards, shuffled or not", city=city)
        case effects.EventPlayed():
            return say("Put {city} back in the discards", city=city)
        case effects.InfectionCardMoved(_, way):
            return {
                "bottom-aside": say("Put {city} back at the bottom of the deck", city=city),
                "aside-discard": say("Set {city} aside again", city=city),
                "aside-top": say("Set {city} aside again", city=city),
                "seen-discard": say("Put {city} back where it lay on top", city=city),
                "discard-out": say("Put {city} back in the discards", city=city),
            }[way]
        case effects.ForecastOrdered():
            return say("Put those cards back in their old order")
        case effects.Shared(giver, receiver):
            return say("{name} gives the card back to {other}", name=receiver, other=giver)
        case effects.Stored(_, card) | effects.Recovered(_, card):
            return say("Put {card} back in the player discards", card=card)
    return say("Any player cards drawn go back on top")
