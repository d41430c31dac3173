"""How to go on from this moment with cardboard alone. A page keeps it, in case the power fails."""

from collections.abc import Iterator

from companion import rules
from companion.rules import State, effects
from companion.text.instructions import prompt_instruction
from companion.text.names import join, saying, seat_name
from companion.text.story import effect_text
from companion.text.words import Words


def playing_on(words: Words, state: State) -> Iterator[str]:
    say, waiting = saying(words, state), rules.prompt(state)
    yield say(
        "Infection rate {rate}. Outbreaks so far: {outbreaks}. Epidemics so far: {epidemics}.",
        rate=state.rate,
        outbreaks=state.outbreaks,
        epidemics=state.epidemics,
    )
    if card := state.card:
        yield (
            say("The last card was {city} ({colour}).", city=card.city, colour=card.colour)
            if card.colour
            else say("The last card was {city}.", city=card.city)
        )
    if state.place:
        placed = (effects.Placed(it.city, it.colour, it.cubes) for it in state.place)
        cubes = join(words, (effect_text(words, state, it) for it in placed))
        yield say("Its cubes, if they are not on the board yet: {cubes}", cubes=cubes)
    if waiting.is_question:
        it = prompt_instruction(words, state)
        yield say(
            "{question} Yes: {yes}. No: {no}.", question=it.question, yes=it.if_yes, no=it.if_no
        )
        yield say("Then finish any chain of outbreaks by the rulebook.")
    if state.queue:
        yield say("Finish what the last card played says.")
    if state.phase == "intensify":
        yield say("Finish the epidemic: shuffle the discard pile and put it on top of the deck.")
    if waiting.type == "forecast":
        yield say("Finish the Forecast: put the top {n} cards in the order you want.", n=waiting.of)
    yield from (words.render(it.summary) for it in state.lasting)
    yield _rest_of_the_turn(words, state)


def _rest_of_the_turn(words: Words, state: State) -> str:
    name = seat_name(words, state, state.active)
    if state.outcome:
        return words.say("The game is over.")
    if state.phase == "setup" and len(state.step) < len(state.box.setup_draw):
        number, of = len(state.step) + 1, len(state.box.setup_draw)
        return words.say("Finish the set-up, from card {number} of {of}.", number=number, of=of)
    if state.phase in ("setup", "turn"):
        return words.say("It is {name}'s turn, and its player cards are not drawn yet.", name=name)
    if (left := rules.in_force(state).infection_cards - len(state.step)) <= 0:
        return words.say("That ends {name}'s turn.", name=name)
    return words.plural(
        "Draw {n} more infection card to end {name}'s turn.",
        "Draw {n} more infection cards to end {name}'s turn.",
        left,
        name=name,
    )
