"""What the players should do now, in words."""

from typing import Literal

from msgspec import Struct

from companion import rules
from companion.rules import CITY_LIMIT, Card, Placement, Prompt, State
from companion.rules.state import ACTIONS_A_TURN
from companion.text.full_story import blocked_text
from companion.text.names import city_list, city_name, colour_name, cubes_text, join, seat_name
from companion.text.story import outcome_text
from companion.text.words import Words

InstructionKind = Literal["setup", "card", "epidemic", "outbreak", "question", "pause", "ending"]


class Instruction(Struct, frozen=True, kw_only=True):
    kind: InstructionKind
    # Where in the game this is, such as "Card 2 of 3".
    heading: str
    # The city, or what stands in its place.
    title: str
    city: str | None = None
    colour: str | None = None
    # Things to do, in order.
    steps: tuple[str, ...] = ()
    caveat: str = ""
    # Comes after the steps, since it is about the board once they are done.
    question: str = ""
    if_yes: str = ""
    if_no: str = ""


def instruction(words: Words, state: State) -> Instruction:
    waiting, card = rules.prompt(state), state.card
    if state.outcome:
        heading = words.say("Game over")
        title = outcome_text(words, state, state.outcome)
        return Instruction(kind="ending", heading=heading, title=title, steps=_cause(words, state))
    if waiting.type == "forecast":
        order = words.say("Put the top cards back in any order")
        return _pause(words, state, words.say("Forecast"), order)
    if waiting.type == "setup" and card is None:
        return _pause(words, state, words.say("Set the table"), *setup_steps(words, state))
    if waiting.type in ("take", "epidemic", "discard") or (
        waiting.type == "turn" and _has_acted(state)
    ):
        return _without_card(words, state, waiting)
    if card is None or (card.kind == "epidemic" and card.resolved and waiting.type != "intensify"):
        return _without_card(words, state, waiting)
    return _card_instruction(words, state, card, waiting)


def between_turns(words: Words, state: State) -> Instruction | None:
    """What a step's last card gives way to."""
    waiting = rules.prompt(state)
    return _without_card(words, state, waiting) if waiting.type == "turn" else None


def setup_steps(words: Words, state: State) -> tuple[str, ...]:
    if state.table.player_deck == "dealt":
        return (words.say("The box deals the player cards"), _pawns_step(words, state))
    hand, piles = state.box.hands[len(state.players)], rules.piles_before_epidemics(state)
    steps = [words.count("Deal {n} player card each", "Deal {n} player cards each", hand)]
    if piles:
        steps += [
            words.say("Split the rest into piles of {sizes}", sizes=join(words, map(str, piles))),
            words.say("Shuffle an epidemic into each, and stack them with the first on top"),
        ]
    return (*steps, _pawns_step(words, state)) if state.is_full else tuple(steps)


def _pawns_step(words: Words, state: State) -> str:
    city = city_name(words, state.box, state.box.start)
    return words.say("Put a station and every pawn in {city}", city=city)


def caveat_text(words: Words, state: State, colour: str) -> str:
    """Such as "unless shielded"; empty if nothing unseen can stop the cubes."""
    return {
        (): "",
        ("shielded",): words.say("unless shielded"),
        ("none-left",): words.say("unless none are left"),
        ("shielded", "none-left"): words.say("unless shielded or none are left"),
    }[rules.caveats(state, colour)]


def intensify_text(words: Words, state: State) -> str:
    if state.table.infection_deck == "real":
        return words.say("Shuffle the discards and put them on top")
    return words.say("The discards go back on top")


def card_heading(words: Words, card: Card) -> str:
    place = {"number": card.number, "of": card.of}
    return {
        "setup": words.say("Set-up {number} of {of}", **place),
        "infect": words.say("Card {number} of {of}", **place),
        "epidemic": words.say("Epidemic {number} of {of}", **place),
        "bottom": words.say("Bottom card"),
    }[card.kind]


def _pause(words: Words, state: State, title: str, *steps: str) -> Instruction:
    in_setup = state.phase == "setup"
    heading = words.say("New game") if in_setup else words.say("Turn {turn}", turn=state.turn)
    return Instruction(kind="pause", heading=heading, title=title, steps=steps)


def _has_acted(state: State) -> bool:
    return state.is_full and state.actions_left < ACTIONS_A_TURN


def _turn_step(words: Words, state: State) -> str:
    if not state.is_full:
        return words.say("Act, then take two player cards")
    if state.actions_left == 0:
        return words.say("Draw two player cards")
    return words.count("{n} action left", "{n} actions left", state.actions_left)


def _without_card(words: Words, state: State, waiting: Prompt) -> Instruction:
    name = seat_name(words, state, state.active if waiting.seat is None else waiting.seat)
    if waiting.type == "take":
        step = words.count("Name {n} player card", "Name {n} player cards", waiting.cards or 0)
        return _pause(words, state, name, step)
    if waiting.type == "discard":
        step = words.count(
            "Discard {n} card, or play an event",
            "Discard {n} cards, or play events",
            waiting.cards or 0,
        )
        return _pause(words, state, name, step)
    if waiting.type == "epidemic":
        return _pause(
            words, state, words.say("Epidemic"), words.say("Turn the bottom infection card")
        )
    if waiting.type == "turn":
        return _pause(words, state, name, _turn_step(words, state))
    if rules.night_is_quiet(state):
        return _pause(words, state, words.say("One Quiet Night"), words.say("Nothing is infected"))
    cards = words.count("Draw {n} infection card", "Draw {n} infection cards", state.rate)
    return _pause(words, state, words.say("Infect"), cards)


def _card_instruction(words: Words, state: State, card: Card, waiting: Prompt) -> Instruction:
    city, kind = card.city, _kind(card, waiting)
    steps = _steps(words, state, card)
    question = if_yes = if_no = ""
    if waiting.city and card.colour:
        city = waiting.city
        question, if_yes, if_no = _outbreak_question(words, state, waiting, card.colour)
    elif waiting.type == "supply" and card.colour:
        colour = colour_name(words, card.colour)
        question = words.say("Did you run short of {colour} cubes?", colour=colour)
        if_yes, if_no = words.say("The game is lost"), words.say("Play on")
    elif card.reply and card.reply.yes:
        city = card.reply.question.city
    if waiting.type == "intensify":
        steps += (words.say("The rate is {rate}", rate=state.rate), intensify_text(words, state))
    blockable = card.kind != "setup" and (card.place or waiting.city)
    return Instruction(
        kind=kind,
        heading=card_heading(words, card),
        title=city_name(words, state.box, city),
        city=city,
        colour=card.colour,
        steps=steps,
        caveat=caveat_text(words, state, card.colour) if blockable and card.colour else "",
        question=question,
        if_yes=if_yes,
        if_no=if_no,
    )


def _kind(card: Card, waiting: Prompt) -> InstructionKind:
    if waiting.is_question:
        return "question"
    if (card.reply and card.reply.yes) or (card.reply is None and card.outbreaks):
        return "outbreak"
    return card.kind if card.kind == "setup" or card.kind == "epidemic" else "card"


def _steps(words: Words, state: State, card: Card) -> tuple[str, ...]:
    if card.eradicated and card.colour:
        colour = colour_name(words, card.colour)
        return (words.say("No cube: {colour} is eradicated", colour=colour),)
    if card.colour is None:
        return (words.say("Do what the card says"),)
    if not state.tracks_cubes and card.kind != "setup" and card.place:
        return _untracked_steps(words, card.place[0])
    blocked = tuple(blocked_text(words, state, *pair) for pair in card.blocked)
    if card.reply is None and card.outbreaks:
        cities = city_list(words, state.box, card.outbreaks)
        chain = words.count(
            "Outbreak in {cities}", "Outbreaks in {cities}", len(card.outbreaks), cities=cities
        )
        return (chain, *(_placement(words, state, it) for it in card.place), *blocked)
    if card.reply is None:
        added = (cubes_text(words, it.cubes, it.colour) for it in card.place)
        return (*(words.say("Add {cubes}", cubes=cubes) for cubes in added), *blocked)
    city = city_name(words, state.box, card.reply.question.city)
    if not card.reply.yes:
        return (words.say("{city}: no outbreak", city=city),)
    outbreak = words.say("Outbreak {number} in {city}", number=state.outbreaks, city=city)
    return (outbreak, *(_placement(words, state, it) for it in card.place))


def _untracked_steps(words: Words, placement: Placement) -> tuple[str, ...]:
    cubes = cubes_text(words, placement.cubes, placement.colour)
    if placement.cubes == CITY_LIMIT:
        return words.say("Fill to {cubes}", cubes=cubes), words.say("If it had any: outbreak")
    return words.say("Add {cubes}", cubes=cubes), words.say("If it is full: outbreak")


def _placement(words: Words, state: State, placement: Placement) -> str:
    city = city_name(words, state.box, placement.city)
    cubes = cubes_text(words, placement.cubes, placement.colour)
    return words.say("{city} +{cubes}", city=city, cubes=cubes)


def _outbreak_question(
    words: Words, state: State, waiting: Prompt, colour: str
) -> tuple[str, str, str]:
    assert waiting.city is not None
    city, full = city_name(words, state.box, waiting.city), cubes_text(words, CITY_LIMIT, colour)
    if waiting.epidemic:
        return (
            words.say(
                "Any {colour} in {city} already?", colour=colour_name(words, colour), city=city
            ),
            words.say("Outbreak, and fill to {cubes}", cubes=full),
            words.say("Fill to {cubes}", cubes=full),
        )
    return (
        words.say("Already {cubes} in {city}?", cubes=full, city=city),
        words.say("Outbreak"),
        words.say("Add {cubes}", cubes=cubes_text(words, 1, colour)),
    )


def _cause(words: Words, state: State) -> tuple[str, ...]:
    when = words.say("Turn {turn}", turn=state.turn)
    if state.lost_to is None:
        return (when,)
    city = city_name(words, state.box, state.lost_to)
    return (words.say("The card was {city}", city=city), when)
