"""What cannot be true of a game entered under way. It starts all the same, so screens ask first."""

from collections.abc import Iterator

from companion.rules.flow import cubes
from companion.rules.model.box import CARDS_A_TURN
from companion.rules.model.refusal import Refusal
from companion.rules.model.state import State
from companion.values import replace


def doubts(state: State) -> Iterator[Refusal]:
    """A refusal for each thing that cannot be true of a game's first state."""
    deck, seen = replace(state.player_deck, ends=state.player_deck.as_built), state.epidemics
    if deck.drawn % CARDS_A_TURN:
        yield Refusal("odd-cards-drawn", count=deck.drawn)
    if deck.overdue(seen):
        yield Refusal("epidemic-overdue", number=seen + 1)
    elif seen and deck.drawn <= (0, *deck.ends)[seen - 1]:
        yield Refusal("pile-not-reached", number=seen)
    if state.outbreaks and not deck.drawn:
        yield Refusal("outbreak-before-a-turn")
    if lacks_discards(state):
        yield Refusal("too-few-discards", turn=state.turn)
    for colour in state.box.colours:
        if (count := cubes.on_board(state, colour)) > (most := state.box.cubes[colour]):
            yield Refusal("too-many-cubes", colour=colour, count=count, most=most)


def lacks_discards(state: State) -> bool:
    """Whether cards that must have been turned were left in the unseen part of the deck.

    Dealing from that deck would turn cards which lie in the real discard pile.
    """
    if state.phase == "setup":
        return False
    deck, box, turns = state.infection, state.box, state.turn - 1
    # One step may have been skipped, for One Quiet Night.
    steps = max(turns - 1, 0) * box.rate_after(0)
    least = len(box.discarded_cards) + len(box.setup_draw) + (state.epidemics or steps)
    seen = len(deck.cards) - len(deck.at("bottom"))
    return seen < least < len(deck.cards)
