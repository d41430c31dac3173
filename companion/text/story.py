"""What happened, in words: for the log, and for naming a play."""

from collections.abc import Iterable
from typing import assert_never

from companion.rules import CITY_LIMIT, Effect, State, effects
from companion.rules.content import LASTING
from companion.rules.flow.cures import only_the_fifth_is_left
from companion.rules.flow.hands import HIDDEN
from companion.rules.model.state import Outcome
from companion.text.announcing import announced_text
from companion.text.conditions import on_condition
from companion.text.corrections import correction_text
from companion.text.names import (
    card_name,
    city_list,
    colour_name,
    cubes_text,
    event_name,
    join,
    saying,
    source_name,
)
from companion.text.own_words import counter_text, worded_parts
from companion.text.words import Words

# Effects that only follow from another, and so never name a press.
CONSEQUENCES = (
    effects.PlayerCardsTaken,
    effects.Placed,
    effects.Worded,
    effects.Spared,
    effects.TurnEnded,
    effects.SecondColour,
    effects.Reminded,
    effects.HeldCardActs,
    effects.ToppedUp,
    effects.CubesLost,
    effects.Overruled,
    effects.ShuffledAnew,
)


def effect_text(words: Words, state: State, effect: Effect) -> str:
    say = saying(words, state)
    match effect:
        case effects.PlayerCardsTaken(turn, seat):
            return say("Turn {turn}: {name} took two player cards", turn=turn, name=seat)
        case effects.DrawAnnounced():
            return announced_text(words, effect)
        case effects.CardDrawn(card) if card in state.box.free_cards:
            return say("{city}, an extra card", city=card)
        case effects.CardDrawn(card, number, of):
            return say("{city}, card {number} of {of}", city=card, number=number, of=of)
        case effects.EpidemicStruck(card):
            return say("Epidemic in {city}", city=card) if card else say("Epidemic")
        case effects.Placed(card, _, count, True) if count == CITY_LIMIT:
            return say("Fill {city} to {count}", city=card, count=count)
        case effects.Placed(card, colour, count, _, when):
            said = say("{city} +{cubes}", city=card, cubes=cubes_text(words, count, colour))
            return on_condition(words, state, said, when, colour)
        case effects.Worded(card):
            return say("{city}: {what}", city=card, what=worded_parts(words, state.box, effect)[0])
        case effects.Spared(card, colour):
            return say(
                "{city}: no cube, {colour} is eradicated",
                city=card,
                colour=colour,
            )
        case effects.BrokeOut(card, _, number):
            return say("Outbreak {number} in {city}", number=number, city=card)
        case effects.OutbreakCounted(number):
            return counter_text(words, state.box, number) or say("Outbreak {number}", number=number)
        case effects.BottomDrawn(card):
            return say("{city}, from the bottom", city=card)
        case effects.Mended():
            return say("An earlier entry was mended")
        case effects.ShuffledAnew():
            return say("The unseen cards are shuffled anew")
        case effects.Rewound():
            return say("Infections taken back, for an epidemic")
        case effects.Intensified(cards):
            return words.plural("{n} discard back on top", "{n} discards back on top", cards)
        case effects.Reshuffled():
            return say("The discards became the deck")
        case effects.StepSkipped(by):
            return say("{effect}: nothing is infected", effect=by)
        case effects.TurnEnded(turn):
            return say("End of turn {turn}", turn=turn)
        case effects.Cured(colour):
            return say("Cured {colour}", colour=colour)
        case effects.Eradicated(colour):
            return say("Eradicated {colour}", colour=colour)
        case effects.EventPlayed(event, card, holder):
            said = event_name(words, event)
            if holder is not None:
                said = say("{name} played {event}", name=holder, event=said)
            return say("{event}: {city}", event=said, city=card) if card else said
        case effects.ForecastOrdered(cities):
            return say("Forecast order: {cities}", cities=cities)
        case effects.Corrected(correction):
            return correction_text(words, state, correction)
        case effects.Overruled():
            return say("Accepted against the companion's count")
        case effects.Ended(outcome):
            return outcome_text(words, state, outcome)
        case effects.GoesFirst(seat):
            return say("{name} starts", name=seat)
        case effects.Received(seat, cards):
            named = [card_name(words, state.box, card) for card in cards if card != HIDDEN]
            if unseen := cards.count(HIDDEN):
                named.insert(0, words.plural("{n} card", "{n} cards", unseen))
            return say("{name} drew {cards}", name=seat, cards=join(words, named))
        case effects.Discarded(seat, card):
            return say("{name} discarded {card}", name=seat, card=card)
        case effects.Moved():
            return _move_text(words, state, effect)
        case effects.Built(where, None):
            return say("A station in {city}", city=where)
        case effects.Built(where, old):
            return say("The station in {origin} moved to {city}", origin=old or "", city=where)
        case effects.Treated(seat, where, colour, count):
            cubes = cubes_text(words, count, colour)
            return say("{name} took {cubes} off {city}", name=seat, cubes=cubes, city=where)
        case effects.Shared(giver, receiver, card):
            return say(
                "{name} gave {card} to {other}",
                name=giver,
                card=card,
                other=receiver,
            )
        case effects.Stored(seat, card):
            return say("{name} stored {card}", name=seat, card=card)
        case effects.Passed(seat):
            return say("{name} passed", name=seat)
        case effects.Blocked(where, _, seat):
            role = state.players[seat].role or ""
            return say("{city}: no cube, thanks to the {role}", city=where, role=role)
        case effects.SecondColour(card, colour):
            return say("{city}: now {colour}", city=card, colour=colour)
        case effects.HeldCardActs(card, source):
            return say("{event}: {city}", event=source_name(words, source), city=card)
        case effects.InfectionCardMoved(card, way):
            return {
                "bottom-aside": say("{city}, from the bottom, is set aside", city=card),
                "aside-discard": say("{city} goes to the discards", city=card),
                "seen-discard": say("{city} goes to the discards", city=card),
                "aside-top": say("{city} goes on top of the deck", city=card),
                "discard-out": say("{city} leaves the game", city=card),
            }[way]
        case effects.Looked(card, number):
            return say("Seen on top, card {number}: {city}", number=number, city=card)
        case effects.Reminded(lasting):
            return words.render(LASTING[lasting].reminder)
        case effects.CardResolved(card, idle):
            return say("{card}: nothing happens", card=card) if idle else event_name(words, card)
        case effects.StrainNamed(colour):
            return say("The strain is {colour}", colour=colour)
        case effects.ToppedUp(colour, has):
            had, one = cubes_text(words, has, colour), cubes_text(words, 1, colour)
            return say("Add {cubes} to each city with exactly {had}", cubes=one, had=had)
        case effects.CubesLost(colour, count):
            lost = cubes_text(words, count, colour)
            if state.is_full:
                return say("Put {cubes} from the supply back in the box", cubes=lost)
            return say("Put {cubes} from the supply back in the box, or all it has", cubes=lost)
        case effects.Resurfaced(colour):
            return say("No longer eradicated: {colour}", colour=colour)
        case effects.EpidemicsPlaced(cards, ()):
            return say("No epidemic is among the top {count}", count=cards)
        case effects.EpidemicsPlaced(_, places):
            return say("Epidemics from the top: {places}", places=join(words, map(str, places)))
        case effects.SamplesChanged(seat, colour, count):
            cubes = cubes_text(words, abs(count), colour)
            if count > 0:
                return say("{name} keeps {cubes} as a sample", name=seat, cubes=cubes)
            return say("{name} returns {cubes} to the supply", name=seat, cubes=cubes)
        case effects.Recovered(seat, card):
            return say("{name} took {card} back from the discards", name=seat, card=card)
        case effects.RoleChanged(seat, role):
            return say("{name} is now the {role}", name=seat, role=role)
    assert_never(effect)


def done_lines(words: Words, state: State, done: Iterable[Effect]) -> list[str]:
    """A line for each effect just entered, or one for a cure that also eradicates."""
    match done := tuple(done):
        case (effects.Cured(colour), effects.Eradicated(gone)) if gone == colour:
            return [words.say("Cured, eradicated {colour}", colour=colour_name(words, colour))]
    return [effect_text(words, state, effect) for effect in done]


def done_in_brief(words: Words, state: State, done: Effect) -> str:
    """The shortest words for an effect just entered, for a line with no room for the whole."""
    say = saying(words, state)
    match done:
        case effects.EventPlayed(city=str(city)):
            return say("Removed: {city}", city=city)
        case effects.ForecastOrdered():
            return say("Forecast played")
    return effect_text(words, state, done)


def outcome_text(words: Words, state: State, outcome: Outcome) -> str:
    if outcome == "won" and (fifth := only_the_fifth_is_left(state)) and not state.cubes[fifth]:
        return words.say("Won: no {colour} is left", colour=colour_name(words, fifth))
    if outcome == "won" and "none" in state.cures.values():
        # By hand, as a campaign's objectives are.
        return words.say("The game is won")
    if outcome == "outbreaks" and (count := counter_text(words, state.box, state.outbreaks)):
        return words.say("Lost. {count}", count=count)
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
    # The cards of a look are in the log, a line each.
    if any(isinstance(it, effects.EventPlayed) for it in main):
        main = [it for it in main if not isinstance(it, effects.Looked)]
    drawn = [it.city for it in main if isinstance(it, effects.CardDrawn)]
    if len(main) == len(drawn) > 1:
        return city_list(words, state.box, drawn)
    if most and len(main) > most:
        first = next((it for it in main if not isinstance(it, effects.Discarded)), main[0])
        return words.say("{play}, and what followed", play=effect_text(words, state, first))
    return words.say_as("between clauses", "; ").join(effect_text(words, state, it) for it in main)


def _move_text(words: Words, state: State, move: effects.Moved) -> str:
    say = saying(words, state)
    values = {"name": move.pawn, "city": move.city, "card": move.card or ""}
    if move.card:
        return say("{name} flew to {city} with the {card} card", **values)
    if move.way == "direct-flight":
        return say("{name} flew to {city}, and kept its card", **values)
    if move.way == "drive":
        return say("{name} drove to {city}", **values)
    if move.way == "shuttle-flight":
        return say("{name} took the shuttle to {city}", **values)
    return say("{name} was sent to {city}", **values)
