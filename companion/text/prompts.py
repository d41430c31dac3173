"""What the game waits for, as a whole instruction."""

from functools import partial
from typing import assert_never

from companion import rules
from companion.narration import CardPlace
from companion.rules import CITY_LIMIT, Prompt, State
from companion.rules.model.steps import NameStrain, Pick, PickCube, PickDrawn, PickSeen
from companion.rules.offers.acting import dispute
from companion.text.beats import (
    conditions_text,
)
from companion.text.conditions import on_condition
from companion.text.instructions import Instruction, card_heading
from companion.text.names import (
    city_name,
    colour_name,
    cubes_text,
    event_name,
    seat_name,
    source_name,
    worded,
)
from companion.text.setting_up import setup_steps
from companion.text.story import outcome_text
from companion.text.words import Words


def prompt_instruction(words: Words, state: State, *, epidemic_due: bool = False) -> Instruction:
    """What the game waits for, once every scene is done."""
    waiting = rules.prompt(state)
    seat = state.active if waiting.seat is None else waiting.seat
    name = seat_name(words, state, seat)
    cards, say = waiting.cards or 0, words.say
    pause = partial(_pause, words, state)
    match (
        "epidemic"
        if epidemic_due and waiting.type in ("turn", "intensify", "infect")
        else waiting.type
    ):
        case "over":
            title = outcome_text(words, state, state.outcome or "won")
            return Instruction(
                kind="ending", heading=say("Game over"), title=title, steps=_cause(words, state)
            )
        case "outbreak" | "supply":
            return _question(words, state, waiting)
        case "forecast":
            step = say("Put the top cards back in any order")
            if state.hides_hands and state.ordered_by is not None:
                step = say(
                    "{name} orders the top cards, on a phone",
                    name=seat_name(words, state, state.ordered_by),
                )
            return pause(say("Forecast"), step)
        case "setup":
            return pause(say("Set the table"), *setup_steps(words, state))
        case "take":
            step = words.plural("Name {n} player card", "Name {n} player cards", cards)
            return pause(name, step, *filter(None, [worded(words, state, dispute(state, seat))]))
        case "discard":
            step = words.plural(
                "Discard {n} card, or play an event", "Discard {n} cards, or play events", cards
            )
            return pause(name, step)
        case "epidemic":
            return pause(say("Epidemic"), bottom_card_text(words, state))
        case "drawn":
            return pause(source_name(words, waiting.about or ""), say("Draw resolves it"))
        case "bottom":
            title = source_name(words, waiting.about) if waiting.about else say("Bottom card")
            return pause(title, say("Turn the bottom infection card"))
        case "look":
            step = say("Name card {number} from the top", number=waiting.number)
            return pause(say("Look at the top cards"), step)
        case "choice":
            return pause(*choice_text(words, state))
        case "turn":
            return pause(name, _turn_step(words, state))
        case "intensify" | "infect":
            if skipping := rules.in_force(state).skipped_by:
                return pause(words.render(skipping.name), say("Nothing is infected"))
            left = state.step_size - state.step_drawn
            return pause(
                say("Infect"),
                words.plural("Draw {n} infection card", "Draw {n} infection cards", left),
            )
        case unworded:
            assert_never(unworded)


def bottom_card_text(words: Words, state: State) -> str:
    if state.table.infection_deck == "dealt":
        return words.say("Draw turns the bottom infection card")
    return words.say("Turn the bottom infection card")


def choice_text(words: Words, state: State) -> tuple[str, str]:
    """What the open choice is about, and its question."""
    step = state.next_step
    assert isinstance(step, Pick)
    match step:
        case NameStrain() if state.is_full:
            return words.say("The strain"), words.say("A tie: pick one at random")
        case NameStrain():
            return words.say("The strain"), words.say("Which has most cubes out?")
        case PickDrawn(cards):
            asks = words.say("Which comes first?") if cards[1:] else words.say("Now the other card")
            return words.say("Player cards"), asks
        case PickSeen():
            return words.say("Infection deck"), words.say("Discard which card?")
        case PickCube(source, _, cubes):
            return event_name(words, source), words.say("Which cube? {count} to go", count=cubes)
    assert_never(step)


def _pause(words: Words, state: State, title: str, *steps: str) -> Instruction:
    in_setup = state.phase == "setup"
    heading = words.say("New game") if in_setup else words.say("Turn {turn}", turn=state.turn)
    return Instruction(kind="pause", heading=heading, title=title, steps=steps)


def _turn_step(words: Words, state: State) -> str:
    if state.table.announces_draws and not state.is_full:
        return words.say("Act, then Draw says how many cards to take")
    if state.table.announces_draws and state.actions_left == 0:
        return words.say("Draw says how many cards to take")
    if not state.is_full:
        return words.say("Act, then take two player cards")
    if state.actions_left == 0:
        return words.say("Draw two player cards")
    return words.plural("{n} action left", "{n} actions left", state.actions_left)


def _question(words: Words, state: State, waiting: Prompt) -> Instruction:
    card, say = state.card, words.say
    assert card is not None and card.colour is not None
    city = city_name(words, state.box, waiting.city or card.city)
    colour, full = colour_name(words, card.colour), cubes_text(words, CITY_LIMIT, card.colour)
    if waiting.type == "supply":
        question = say("Did you run short of {colour} cubes?", colour=colour)
        if_yes, if_no = say("The game is lost"), say("Play on")
    elif waiting.epidemic:
        question = say("Any {colour} in {city} already?", colour=colour, city=city)
        if_yes, if_no = (
            say("Outbreak, and fill to {cubes}", cubes=full),
            say("Fill to {cubes}", cubes=full),
        )
    elif (offered := card.questions[0].offered) > 1:
        least = cubes_text(words, CITY_LIMIT + 1 - offered, card.colour)
        question = say("{cubes} or more in {city}?", cubes=least, city=city)
        if_yes = say("Outbreak, and fill to {cubes}", cubes=full)
        if_no = say("Add {cubes}", cubes=cubes_text(words, offered, card.colour))
    else:
        question = say("Already {cubes} in {city}?", cubes=full, city=city)
        if_yes, if_no = say("Outbreak"), say("Add {cubes}", cubes=cubes_text(words, 1, card.colour))
        if_no = on_condition(words, state, if_no, card.questions[0].when, card.colour)
    return Instruction(
        kind="question",
        heading=card_heading(words, CardPlace.of_card(card)),
        title=city,
        city=waiting.city or card.city,
        colour=card.colour,
        caveat=conditions_text(words, rules.caveats(state, card.colour) if waiting.city else ()),
        question=question,
        if_yes=if_yes,
        if_no=if_no,
    )


def brief_question(words: Words, state: State, colour: str) -> tuple[str, str]:
    """Under its city's name: the open question, and what a no means. `colour` may be cut short."""
    assert state.card is not None
    say, question = words.say, state.card.questions[0]
    caveat = conditions_text(words, rules.caveats(state, state.card.colour or ""))
    least = cubes_text(words, CITY_LIMIT + 1 - question.offered, colour)
    if question.epidemic:
        ask = say("Any {colour}? Outbreak.", colour=colour_name(words, colour))
        otherwise = say("Either way, fill to {count}", count=CITY_LIMIT)
    elif question.cubes > 1:
        ask = say("{cubes} or more? Outbreak.", cubes=least)
        otherwise = say("Else add {count}", count=question.cubes)
        if not caveat:
            otherwise = say("If so, fill it. Else add {count}", count=question.cubes)
    else:
        ask = say("Already {cubes}? Outbreak.", cubes=least)
        is_long = caveat or question.when
        otherwise = say("Else add {count}", count=1) if is_long else say("Otherwise add 1")
        otherwise = on_condition(words, state, otherwise, question.when, colour)
    if caveat:
        otherwise = say("{instruction}, {caveat}", instruction=otherwise, caveat=caveat)
    return ask, otherwise


def _cause(words: Words, state: State) -> tuple[str, ...]:
    when = words.say("Turn {turn}", turn=state.turn)
    if state.lost_to is None:
        return (when,)
    city = city_name(words, state.box, state.lost_to)
    return (words.say("The card was {city}", city=city), when)
