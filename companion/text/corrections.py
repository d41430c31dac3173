"""Each correction as a sentence."""

from typing import assert_never

from companion.rules import State, commands
from companion.text.names import (
    assistance_name,
    cubes_text,
    saying,
)
from companion.text.words import Words


def correction_text(words: Words, state: State, correction: commands.AnyCorrection) -> str:
    say = saying(words, state)
    if isinstance(correction, commands.SetLasting):
        effect = correction.definition.id
        if correction.pending:
            return say("In force: {effect}", effect=effect)
        return say("Called off: {effect}", effect=effect)
    match correction:
        case commands.SetCubes(card, colour, count):
            return say("{city} has {cubes}", city=card, cubes=cubes_text(words, count, colour))
        case commands.CheckBoard(threes) if threes:
            cities = dict.fromkeys(it.city for it in threes)
            return say("Board checked. Full: {cities}", cities=cities)
        case commands.CheckBoard():
            return say("Board checked. No city is full")
        case commands.SetSupply(colour, count):
            return say("Supply set to {cubes}", cubes=cubes_text(words, count, colour))
        case commands.SetOutbreaks(count):
            return say("Outbreaks set to {count}", count=count)
        case commands.SetEpidemics(count):
            return say("Epidemics set to {count}", count=count)
        case commands.SetCure(colour, status, counts) if counts:
            return say(
                "Set {colour} to {status}, with its old counts", colour=colour, status=status
            )
        case commands.SetCure(colour, status):
            return say("Set {colour} to {status}", colour=colour, status=status)
        case commands.SetDrawn(count):
            return say("Player cards drawn set to {count}", count=count)
        case commands.SetActive(seat):
            return say("Turn given to {name}", name=seat)
        case commands.SetStrain(colour):
            return say("The strain is {colour}", colour=colour)
        case commands.SetOutcome(None):
            return say("Game taken up again")
        case commands.SetOutcome():
            return say("Game ended by hand")
        case commands.SetAssistance(level):
            return say("Odds: {level}", level=assistance_name(words, level))
        case commands.UseRealDeck():
            return say("Going on with the real infection cards")
        case commands.AddCard(card):
            return say("Card added: {city}", city=card)
        case commands.NewCard(_, name, _, copies):
            # Once it is undone, the box no longer has its name.
            name = correction.names.get(words.language, name)
            return words.plural(
                "New: {card}, {n} card", "New: {card}, {n} cards", copies, card=name
            )
        case commands.RemoveCard(card, destroy=True):
            return say("Card destroyed: {city}", city=card)
        case commands.RemoveCard(card):
            return say("Card removed: {city}", city=card)
        case commands.SetRate(None):
            return say("The rate follows its track again")
        case commands.SetRate(rate, None):
            return say("Rate {rate} from now on", rate=rate)
        case commands.SetRate(rate, turns):
            return words.plural(
                "Rate {rate} for {n} turn", "Rate {rate} for {n} turns", turns or 0, rate=rate
            )
        case commands.SetPlayerDeck(left, epidemics):
            return say(
                "Player cards left: {left}. Epidemics among them: {epidemics}",
                left=left,
                epidemics=epidemics,
            )
        case commands.SetTracking("decks"):
            return say("From here on, only the decks are tracked")
        case commands.SkipTurn():
            return say("A missed turn was counted")
        case commands.SetPawn(seat, card):
            return say("{name} is in {city}", name=seat, city=card)
        case commands.SetStation(card, True):
            return say("A station in {city}", city=card)
        case commands.SetStation(card):
            return say("No station in {city}", city=card)
        case commands.SetActions(count):
            return say("Actions left set to {count}", count=count)
        case commands.MoveCard(seat, card, to):
            return {
                "hand": say("{name} took {card} back from the discards", name=seat, card=card),
                "discard": say("{name} discarded {card}", name=seat, card=card),
                "unnamed": say("{name} had named {card} by mistake", name=seat, card=card),
            }[to]
        case commands.SetTracking():
            return say("From here on, only cubes are tracked")
    assert_never(correction)
