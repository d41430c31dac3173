"""How to finish the game with cardboard alone. A page keeps this, in case the power fails."""

from collections.abc import Iterator

from companion import rules
from companion.narration import Show
from companion.rules import State, effects
from companion.rules.flow.hands import EPIDEMIC
from companion.rules.model.box import CARDS_A_TURN
from companion.rules.model.steps import (
    Infect,
    NameStrain,
    PickCube,
    PickDrawn,
    Resolve,
    Step,
    TurnBottom,
)
from companion.text.in_force import in_force_lines
from companion.text.instructions import scene_summary
from companion.text.names import cubes_text, saying, seat_name
from companion.text.setting_up import stacking_notes
from companion.text.story import effect_text
from companion.text.words import Words
from companion.values import replace


def manual_play_steps(words: Words, state: State, show: Show) -> Iterator[str]:
    say, waiting = saying(words, state), rules.prompt(state)
    yield say(
        "Infection rate {rate}. Outbreaks so far: {outbreaks}. Epidemics so far: {epidemics}.",
        rate=state.rate,
        outbreaks=state.outbreaks,
        epidemics=state.epidemics,
    )
    yield from _player_cards(words, state)
    if card := state.card:
        yield (
            say("The last card was {city} ({colour}).", city=card.city, colour=card.colour)
            if card.colour
            else say("The last card was {city}.", city=card.city)
        )
    for scene in (it for it in show.scenes if it.kind not in ("shuffle", "take", "quiet")):
        what = scene_summary(words, state, replace(scene, seen=False))
        yield say("If not done yet. {what}", what=what)
    yield from filter(None, (_step_text(words, state, it) for it in state.queue))
    for epidemic in state.dealt_epidemics or [EPIDEMIC] * state.epidemics_waiting:
        yield say("Still to resolve: {card}.", card=epidemic)
    if state.phase == "intensify":
        yield say("Finish the epidemic: shuffle the discard pile and put it on top of the deck.")
    if waiting.type == "forecast":
        yield say("Finish the Forecast: put the top {n} cards in the order you want.", n=waiting.of)
    yield from (it.summary for it in in_force_lines(words, state))
    for colour, count in state.cubes_lost.items():
        yield say("Out of the game: {cubes}.", cubes=cubes_text(words, count, colour))
    yield _rest_of_the_turn(words, state)


def _player_cards(words: Words, state: State) -> Iterator[str]:
    if state.table.announces_draws and state.phase == "infect" and not state.step:
        dealt = state.epidemics_this_turn + state.epidemics_waiting + len(state.drawn_this_turn)
        if take := CARDS_A_TURN - dealt:
            yield words.plural(
                "If you have not yet, take this turn's {n} player card.",
                "If you have not yet, take this turn's {n} player cards.",
                take,
            )
    yield from stacking_notes(words, state)


def _step_text(words: Words, state: State, step: Step) -> str:
    say = saying(words, state)
    match step:
        case Infect(card, cubes):
            placed = effects.Placed(card.city, card.colour or "", cubes, when=card.when)
            return say("Then: {what}.", what=effect_text(words, state, placed))
        case TurnBottom(cubes, colour, held_for=None):
            what = cubes_text(words, cubes, colour) if colour else str(cubes)
            return say("Turn the bottom card. Cubes for its city: {cubes}.", cubes=what)
        case Resolve(card) | TurnBottom(source=str(card)) | PickCube(card):
            return say("Still to resolve: {card}.", card=card)
        case PickDrawn(cards):
            return say("Still to resolve: {hand}.", hand=cards)
        case NameStrain() if state.strain is None:
            return say("The colour with most cubes on the board becomes the strain.")
    return ""


def _rest_of_the_turn(words: Words, state: State) -> str:
    name = seat_name(words, state, state.active)
    if state.outcome:
        return words.say("The game is over.")
    if state.phase == "setup" and state.setup_drawn < len(state.box.setup_draw):
        number, of = state.setup_drawn + 1, len(state.box.setup_draw)
        return words.say("Finish the set-up, from card {number} of {of}.", number=number, of=of)
    if state.phase in ("setup", "turn"):
        return words.say("It is {name}'s turn, and its player cards are not drawn yet.", name=name)
    if (left := rules.in_force(state).infection_cards - state.step_drawn) <= 0:
        return words.say("That ends {name}'s turn.", name=name)
    return words.plural(
        "Draw {n} more infection card to end {name}'s turn.",
        "Draw {n} more infection cards to end {name}'s turn.",
        left,
        name=name,
    )
