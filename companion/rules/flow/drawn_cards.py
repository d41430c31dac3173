"""The abilities that need no choice, which are those of the cards that act as they are drawn."""

from typing import assert_never

from companion.rules import effects
from companion.rules.content import kinds
from companion.rules.content.kinds import EventDef, LastingDef
from companion.rules.flow import cubes, cures, infection, recent_cards
from companion.rules.flow.draft import Draft
from companion.rules.model.card import Card
from companion.rules.model.infection_deck import without
from companion.rules.model.state import State
from companion.rules.model.steps import TurnBottom
from companion.values import replace


def resolve(draft: Draft, card: EventDef) -> None:
    assert isinstance(card.does, kinds.Automatic)
    if card in draft.state.table.one_a_pile:
        for it in draft.state.lasting:
            if it.until == "next-emergency":
                end(draft, it)
    idle = _is_idle(draft.state, card.does)
    draft.tell(effects.CardResolved(card.id, idle))
    if not idle:
        carry_out(draft, card.id, card.does)


def carry_out(draft: Draft, source: str, ability: kinds.Automatic, seat: int | None = None) -> None:
    match ability:
        case kinds.Begin(lasting):
            draft.state = draft.state.with_lasting(lasting, on=True, seat=seat)
        case kinds.InfectBottom(counts, colour):
            steps = (
                TurnBottom(count, colour, number=number, of=len(counts), source=source)
                for number, count in enumerate(counts, 1)
            )
            draft.do_next(*steps)
        case kinds.HoldBottom(lasting):
            draft.do_next(TurnBottom(0, source=source, held_for=lasting.id))
        case kinds.TopUp(has):
            _top_up(draft, source, _colour(draft.state, ability), has)
        case kinds.LoseCubes(count):
            _lose_cubes(draft, _colour(draft.state, ability), count)
        case kinds.Resurface():
            _resurface(draft, source, _colour(draft.state, ability))
        case kinds.AtTheTable():
            pass
        case _:
            assert_never(ability)


def end(draft: Draft, lasting: LastingDef) -> None:
    """Ends a lasting effect, and discards any infection card that it held aside."""
    held = [it.card for it in draft.state.modifiers if it.id == lasting.id and it.card]
    draft.state = draft.state.with_lasting(lasting, on=False)
    for card in held:
        if card in (deck := draft.state.infection).removed:
            deck = replace(deck, removed=without(deck.removed, card), discard=(*deck.discard, card))
            draft.state = replace(draft.state, infection=deck)
            draft.tell(effects.InfectionCardMoved(card, "aside-discard"))


def _colour(state: State, ability: kinds.Ability) -> str:
    return getattr(ability, "colour", None) or state.strain or ""


def _is_idle(state: State, ability: kinds.Automatic) -> bool:
    colour = _colour(state, ability)
    match ability:
        case kinds.InfectBottom(_, str()):
            return state.cures[colour] == "eradicated"
        case kinds.TopUp(has):
            reached = _may_have(state, colour, has) or _may_spread(state, colour)
            return state.cures[colour] == "eradicated" or (state.tracks_cubes and not reached)
        case kinds.Resurface():
            # Short of `full`, a cured colour may be gone without the companion's knowing.
            may_be_gone = "none-left" in cubes.caveats(state, colour)
            gone = state.cures[colour] == "eradicated"
            return not ((gone or may_be_gone) and _discarded(state, colour))
        case kinds.Begin(lasting):
            return lasting not in state.with_lasting(lasting, on=True).lasting
    return False


def _may_have(state: State, colour: str, has: int) -> list[str]:
    return [
        city
        for city, count in sorted(state.cubes[colour].items())
        if count == has or (count > has and not cubes.is_exact(state, city, colour))
    ]


def _may_spread(state: State, colour: str) -> list[Card]:
    """This turn's cards whose outbreaks the players may yet enter."""
    own = (it for it in state.recent if it.turn == state.turn and it.colour == colour)
    return [it for it in own if any(offer.may_overflow for offer in it.offered)]


def _discarded(state: State, colour: str) -> list[str]:
    return sorted({it for it in state.infection.discard if state.box.colour_of(it) == colour})


def _take_in_hand(draft: Draft, source: str, colour: str) -> None:
    """The cubes need a card of their own, for the supply to run out on."""
    card = Card(kind="effect", city=source, colour=colour, number=1, of=1, is_extra=True)
    infection.take_in_hand(draft, card)
    if not draft.state.is_full:
        recent_cards.remember(draft, card)


def _top_up(draft: Draft, source: str, colour: str, has: int) -> None:
    cities, open_cards = _may_have(draft.state, colour, has), _may_spread(draft.state, colour)
    for card in open_cards:
        with recent_cards.in_hand(draft, card):
            draft.card = replace(draft.card, topped_up=has)
    _take_in_hand(draft, source, colour)
    if draft.state.is_full:
        for city in cities:
            if not draft.state.outcome:
                infection.add_what_fits(draft, city, 1)
        return
    for city in cities:
        known = cubes.is_exact(draft.state, city, colour) and not cubes.caveats(draft.state, colour)
        bound = max(draft.state.count(city, colour), has + 1)
        cubes.set_count(draft, city, colour, bound, confirmed=known)
    cubes.spend(draft, colour, len(cities))
    draft.tell(effects.ToppedUp(colour, has))


def _lose_cubes(draft: Draft, colour: str, count: int) -> None:
    state = draft.state
    if state.tracks_cubes and cubes.supply_is_exact(state, colour):
        count = min(count, cubes.supply(state, colour))
    lost = state.cubes_lost.get(colour, 0) + count
    draft.state = replace(state, cubes_lost={**state.cubes_lost, colour: lost})
    cubes.spend(draft, colour, min(count, max(state.counted_supply.get(colour, 0), 0)))
    draft.tell(effects.CubesLost(colour, count))


def _resurface(draft: Draft, source: str, colour: str) -> None:
    is_sure = draft.state.cures[colour] == "eradicated"
    if is_sure:
        cures.set_status(draft, colour, "cured")
        draft.tell(effects.Resurfaced(colour))
    _take_in_hand(draft, source, colour)
    for city in _discarded(draft.state, colour):
        if not draft.state.outcome:
            infection.add_what_fits(draft, city, 1, None if is_sure else "if-gone", is_empty=True)
    cures.eradicate_if_gone(draft, colour)
