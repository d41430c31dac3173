"""What happened, in words: for the log, and for naming a play."""

from collections.abc import Iterable

from companion.rules import CITY_LIMIT, Command, Effect, State, caveats, commands, effects
from companion.rules.state import Outcome
from companion.text.full_story import full_correction_text, full_effect_text
from companion.text.names import (
    assistance_name,
    city_list,
    city_name,
    colour_name,
    cubes_text,
    cure_status,
    event_name,
    seat_name,
)
from companion.text.words import Words

# Effects that only follow from another, and so never name a press.
CONSEQUENCES = (
    effects.PlayerCardsTaken,
    effects.Placed,
    effects.Spared,
    effects.TurnEnded,
    effects.Overruled,
)


def effect_text(words: Words, state: State, effect: Effect) -> str:
    def city(card: str) -> str:
        return city_name(words, state.box, card)

    match effect:
        case effects.PlayerCardsTaken(turn, seat):
            name = seat_name(words, state, seat)
            return words.say("Turn {turn}: {name} took two player cards", turn=turn, name=name)
        case effects.CardDrawn(card, number, of):
            return words.say("{city}, card {number} of {of}", city=city(card), number=number, of=of)
        case effects.EpidemicStruck(card):
            return (
                words.say("Epidemic in {city}", city=city(card)) if card else words.say("Epidemic")
            )
        case effects.Placed(card, _, count, True) if count == CITY_LIMIT:
            return words.say("Fill {city} to {count}", city=city(card), count=count)
        case effects.Placed(card, colour, count):
            return words.say(
                "{city} +{cubes}", city=city(card), cubes=cubes_text(words, count, colour)
            )
        case effects.Spared(card, colour):
            name = colour_name(words, colour)
            return words.say(
                "{city}: no cube, {colour} is eradicated", city=city(card), colour=name
            )
        case effects.NoOutbreak(card):
            return words.say("{city}: no outbreak", city=city(card))
        case effects.BrokeOut(card, _, number):
            return words.say("Outbreak {number} in {city}", number=number, city=city(card))
        case effects.OutbreakCounted(number):
            return words.say("Outbreak {number}", number=number)
        case effects.BottomDrawn(card):
            return words.say("{city}, from the bottom", city=city(card))
        case effects.Mended():
            return words.say("An earlier entry was mended")
        case effects.SupplyHeld(colour):
            return words.say("The {colour} cubes held out", colour=colour_name(words, colour))
        case effects.Intensified(cards):
            return words.count("{n} discard back on top", "{n} discards back on top", cards)
        case effects.Reshuffled():
            return words.say("The discards became the deck")
        case effects.NightWasQuiet():
            return words.say("A quiet night: nothing is infected")
        case effects.TurnEnded(turn):
            return words.say("End of turn {turn}", turn=turn)
        case effects.Cured(colour):
            return words.say("Cured {colour}", colour=colour_name(words, colour))
        case effects.Eradicated(colour):
            return words.say("Eradicated {colour}", colour=colour_name(words, colour))
        case effects.EventPlayed(event, card, holder):
            name = event_name(words, event)
            if holder is not None:
                name = words.say(
                    "{name} played {event}", name=seat_name(words, state, holder), event=name
                )
            return words.say("{event}: {city}", event=name, city=city(card)) if card else name
        case effects.ForecastOrdered(cities):
            return words.say("Forecast order: {cities}", cities=city_list(words, state.box, cities))
        case effects.Corrected(correction):
            return _correction_text(words, state, correction)
        case effects.Overruled():
            return words.say("Accepted against the box's count")
        case effects.Ended(outcome):
            return outcome_text(words, state, outcome)
    return full_effect_text(words, state, effect)


def logged_text(words: Words, state: State, effect: Effect) -> str:
    """The log says what went on the board, and not what was asked."""
    match effect:
        case effects.NoOutbreak(city, colour, epidemic):
            placed = effects.Placed(city, colour, CITY_LIMIT if epidemic else 1, epidemic)
            cube = effect_text(words, state, placed)
            shielded = "shielded" in caveats(state, colour)
            return words.say("{cube}, unless shielded", cube=cube) if shielded else cube
        case effects.Placed(cubes=1, may_overflow=True):
            return words.say("{cube}, unless full", cube=effect_text(words, state, effect))
    return effect_text(words, state, effect)


def outcome_text(words: Words, state: State, outcome: Outcome) -> str:
    if outcome == "won" and "none" in state.cures.values():
        # By hand, as a campaign's objectives are.
        return words.say("The game is won")
    return {
        "won": words.say("Won: every cure is found"),
        "outbreaks": words.say("Lost: too many outbreaks"),
        "cubes": words.say("Lost: the cubes ran out"),
        "cards": words.say("Lost: the player cards ran out"),
    }[outcome]


def play_text(words: Words, state: State, happened: Iterable[Effect], most: int = 0) -> str:
    """A few words that name one press, for "Undo: …". Past `most` things, it names the first."""
    happened = tuple(happened)
    main: list[Effect] = [it for it in happened if not isinstance(it, CONSEQUENCES)]
    # In `full`, a draw may do no more than take two real cards.
    main = main or [it for it in happened if isinstance(it, effects.PlayerCardsTaken)]
    if len(main) > 1:
        main = [it for it in main if not isinstance(it, effects.Intensified | effects.Ended)]
    drawn = [it.city for it in main if isinstance(it, effects.CardDrawn)]
    if len(main) == len(drawn) > 1 and not state.table.questions:
        return city_list(words, state.box, drawn)
    if most and len(main) > most:
        first = next((it for it in main if not isinstance(it, effects.Discarded)), main[0])
        return words.say("{play}, and what followed", play=effect_text(words, state, first))
    return words.say_as("between clauses", "; ").join(effect_text(words, state, it) for it in main)


def _correction_text(words: Words, state: State, correction: Command) -> str:
    match correction:
        case commands.SetCubes(card, colour, count):
            city, cubes = city_name(words, state.box, card), cubes_text(words, count, colour)
            return words.say("{city} has {cubes}", city=city, cubes=cubes)
        case commands.CheckBoard(threes) if threes:
            cities = city_list(words, state.box, dict.fromkeys(it.city for it in threes))
            return words.say("Board checked. Full: {cities}", cities=cities)
        case commands.CheckBoard():
            return words.say("Board checked. No city is full")
        case commands.SetQuestions(True):
            return words.say("Questions on")
        case commands.SetQuestions():
            return words.say("Questions off")
        case commands.SetSupply(colour, count):
            return words.say("Supply set to {cubes}", cubes=cubes_text(words, count, colour))
        case commands.SetOutbreaks(count):
            return words.say("Outbreaks set to {count}", count=count)
        case commands.SetEpidemics(count):
            return words.say("Epidemics set to {count}", count=count)
        case commands.SetCure(colour, status, counts) if counts:
            name, status_name = colour_name(words, colour), cure_status(words, status)
            return words.say(
                "Set {colour} to {status}, with its old counts", colour=name, status=status_name
            )
        case commands.SetCure(colour, status):
            name, status_name = colour_name(words, colour), cure_status(words, status)
            return words.say("Set {colour} to {status}", colour=name, status=status_name)
        case commands.SetDrawn(count):
            return words.say("Player cards drawn set to {count}", count=count)
        case commands.SetActive(seat):
            return words.say("Turn given to {name}", name=seat_name(words, state, seat))
        case commands.SetQuietNight(True):
            return words.say("One Quiet Night set waiting")
        case commands.SetQuietNight():
            return words.say("One Quiet Night called off")
        case commands.SetOutcome(None):
            return words.say("Game taken up again")
        case commands.SetOutcome():
            return words.say("Game ended by hand")
        case commands.SetAssistance(level):
            return words.say("Assistance: {level}", level=assistance_name(words, level))
        case commands.UseRealDeck():
            return words.say("Going on with the real infection cards")
        case commands.AddCard(card):
            return words.say("Card added: {city}", city=city_name(words, state.box, card))
        case commands.RemoveCard(card, destroy=True):
            return words.say("Card destroyed: {city}", city=city_name(words, state.box, card))
        case commands.RemoveCard(card):
            return words.say("Card removed: {city}", city=city_name(words, state.box, card))
        case commands.SetRate(None):
            return words.say("The rate follows its track again")
        case commands.SetRate(rate, None):
            return words.say("Rate {rate} from now on", rate=rate)
        case commands.SetRate(rate, int(turns)):
            return words.count(
                "Rate {rate} for {n} turn", "Rate {rate} for {n} turns", turns, rate=rate
            )
        case commands.SetPlayerDeck(left, epidemics):
            return words.say(
                "Player cards left: {left}. Epidemics among them: {epidemics}",
                left=left,
                epidemics=epidemics,
            )
        case commands.SetTracking("decks"):
            return words.say("From here on, only the decks are tracked")
        case commands.SkipTurn():
            return words.say("A missed turn was counted")
    return full_correction_text(words, state, correction)
