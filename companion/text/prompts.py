"""What the game waits for, as a whole instruction."""

from collections import Counter
from functools import partial
from typing import assert_never

from companion import rules
from companion.rules import State
from companion.rules.flow.hands import dispute
from companion.rules.flow.next_card import out_of_player_cards
from companion.rules.model.steps import NameStrain, Pick, PickCube, PickDrawn, PickSeen
from companion.rules.queries import known_on_top
from companion.text.instructions import Instruction, epidemic_outlook
from companion.text.names import (
    city_name,
    event_name,
    join,
    seat_name,
    source_name,
    turns_left_text,
    worded,
)
from companion.text.setting_up import setup_steps
from companion.text.story import outcome_text
from companion.text.words import Words
from companion.values import replace

FEW_TURNS = 3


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
            title = say("You win!") if state.outcome == "won" else say("Game over")
            return Instruction(
                kind="ending", heading="", title=title, steps=ending_lines(words, state)
            )
        case "forecast":
            step = say("Put the top cards back in any order")
            if state.hides_hands and state.ordered_by is not None:
                step = say(
                    "{name} orders the top cards, on a phone",
                    name=seat_name(words, state, state.ordered_by),
                )
            return pause(say("Forecast"), step)
        case "setup":
            return replace(pause(say("Set the table"), *setup_steps(words, state)), kind="list")
        case "take":
            step = words.plural("Name {n} card on a phone", "Name {n} cards on a phone", cards)
            return pause(name, step, *filter(None, [worded(words, state, dispute(state, seat))]))
        case "discard":
            step = words.plural(
                "Discard {n} card, or play an event", "Discard {n} cards, or play events", cards
            )
            return pause(name, step)
        case "epidemic":
            told = pause(say("Epidemic"), _bottom_card_text(words, state))
            return replace(told, kind="epidemic", heading=name)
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
            return Instruction(
                kind="turn",
                heading=epidemic_outlook(words, state),
                aside=turns_left_text(words, state) * (rules.turns_left(state) <= FEW_TURNS),
                title=name,
                steps=(_turn_step(words, state),),
                notes=tuple(filter(None, [on_top_text(words, state, this_turn=True)])),
            )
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


def _bottom_card_text(words: Words, state: State) -> str:
    if state.table.infection_deck == "dealt":
        return words.say("Draw turns the bottom infection card")
    return words.say("Turn the bottom infection card")


def shown_on_top(state: State, *, this_turn: bool) -> list[tuple[str, ...]]:
    return known_on_top(state, this_turn=this_turn) if state.table.assistance != "off" else []


def on_top_text(words: Words, state: State, *, this_turn: bool = False) -> str:
    """The cards known to come next. Between two “then”s, they come in any order."""
    groups = shown_on_top(state, this_turn=this_turn)
    names = [
        join(words, (city_name(words, state.box, card) + f" ×{n}" * (n > 1) for card, n in copies))
        for copies in (Counter(group).items() for group in groups)
    ]
    cities = words.say_as("between the groups of a deck", ", then ").join(names)
    return words.say("On top: {cities}", cities=cities) if names else ""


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
    if out_of_player_cards(state) and not (state.is_full and state.actions_left):
        return words.say("Win now, or the draw loses")
    if state.table.announces_draws and not state.is_full:
        return words.say("Act, then Draw says how many cards to take")
    if state.table.announces_draws and state.actions_left == 0:
        return words.say("Draw says how many cards to take")
    if not state.is_full:
        return words.say("Act, then take 2 cards")
    if state.actions_left == 0:
        return words.say("Draw two player cards")
    return words.plural("{n} action left", "{n} actions left", state.actions_left)


def ending_lines(words: Words, state: State) -> tuple[str, ...]:
    outcome = outcome_text(words, state, state.outcome or "won")
    if state.lost_to is None:
        return outcome, words.say("Turn {turn}", turn=state.turn)
    city = city_name(words, state.box, state.lost_to)
    return outcome, words.say("Turn {turn}: {city}", turn=state.turn, city=city)
