"""Finding a cure, and what it costs."""

from typing import NamedTuple

from companion.rules.commands import Cure, ReturnSample
from companion.rules.effects import Discarded
from companion.rules.flow import cures, hands
from companion.rules.flow.draft import Draft, handles
from companion.rules.flow.hands import city_of
from companion.rules.model.checks import check_colour
from companion.rules.model.refusal import Refusal
from companion.rules.model.rule_values import for_colour, in_force
from companion.rules.model.state import State
from companion.values import replace

# So many samples stand for so many cards.
SAMPLES, SAMPLES_SAVE = 3, 2


class CureCost(NamedTuple):
    """So many of the fitting cards in a hand, `naming` of them from among the `named`."""

    cards: int
    fitting: tuple[str, ...]
    naming: int = 0
    named: tuple[str, ...] = ()

    @property
    def short(self) -> int:
        return max(self.cards - len(self.fitting), self.naming - len(self.named), 0)


def cure_cost(state: State, seat: int, colour: str, *, samples: bool = False) -> CureCost:
    hand, fifth, more = state.players[seat].hand, state.table.fifth, for_colour(state, colour)
    cards = in_force(state, seat).cards_to_cure + more.more_to_cure - SAMPLES_SAVE * samples
    if fifth is None or colour != fifth.colour:
        return CureCost(cards, tuple(it for it in hand if state.box.colour_of(it) == colour))
    # The strain's extra card must name such a city too.
    extra = sum(max(it.changes.more_to_cure, 0) for it in state.lasting if colour == state.strain)
    cities = tuple(it for it in hand if it in state.box.cities)
    named = tuple(it for it in cities if state.count(it, colour))
    return CureCost(cards, cities, min(fifth.cards_naming_it + extra, cards), named)


def has_samples(state: State, seat: int, colour: str) -> bool:
    return state.players[seat].samples.count(colour) >= SAMPLES


@handles()
def cure(draft: Draft, command: Cure) -> None:
    check_colour(draft.state.box, command.colour)
    if draft.state.cures[command.colour] != "none":
        raise Refusal("already-cured", colour=command.colour)
    if draft.state.is_full:
        _pay(draft, command)
    cures.discover(draft, command.colour)
    cures.eradicate_if_gone(draft, command.colour)
    cures.win_if_all_cured(draft)


def _pay(draft: Draft, command: Cure) -> None:
    state, seat, colour = draft.state, draft.state.active, command.colour
    if city_of(state, seat) not in state.stations:
        raise Refusal("cure-needs-station")
    if hands.HIDDEN in state.players[seat].hand:
        raise Refusal("hand-is-private")
    if command.samples:
        if not has_samples(state, seat, colour):
            raise Refusal("cure-needs-samples", cubes=SAMPLES, colour=colour)
        hands.return_samples(draft, seat, colour, SAMPLES)
    cost = cure_cost(state, seat, colour, samples=command.samples)
    cards = command.cards or cost.fitting
    is_enough = len(cards) == cost.cards == len({*cards} & {*cost.fitting})
    if cost.naming and not (is_enough and len({*cards} & {*cost.named}) >= cost.naming):
        raise Refusal("cure-needs-fifth", cards=cost.cards, naming=cost.naming, colour=colour)
    if not is_enough:
        raise Refusal("cure-needs-cards", cards=cost.cards, colour=colour)
    for card in cards:
        hands.discard(draft, seat, card)
        draft.tell(Discarded(seat, card))
    if state.table.expansions:
        draft.state = replace(draft.state, just_cured=colour)


@handles("full")
def return_sample(draft: Draft, command: ReturnSample) -> None:
    seats = (n for n, it in enumerate(draft.state.players) if command.colour in it.samples)
    if (seat := next(seats, None)) is None:
        check_colour(draft.state.box, command.colour)
        raise Refusal("no-sample", colour=command.colour)
    hands.return_samples(draft, seat, command.colour, 1)
