"""Turning infection cards, and answering for them."""

from collections.abc import Iterator

from companion.errors import Phrase
from companion.rules import commands as c
from companion.rules.engine import accepts, apply
from companion.rules.flow import cubes
from companion.rules.flow.next_card import forecast_size, intensified_deck
from companion.rules.flow.prompts import prompt
from companion.rules.model.box import CITY_LIMIT
from companion.rules.model.refusal import Refusal
from companion.rules.model.state import State
from companion.rules.offers.offer import Offer, Param, among, count, named, tried
from companion.rules.standing import possible_cards, step_goes_on
from companion.values import replace


def cards(state: State) -> Iterator[Offer]:
    yield from filter(None, (card(state, c.Draw), card(state, c.Epidemic)))
    yield from order(state)
    yield from reshuffle(state)
    yield from tried(state, "intensify", Phrase("Intensify"), c.Intensify())
    if not state.tracks_cubes:
        yield from tried(state, "count-outbreak", Phrase("Count an outbreak"), c.Outbreak())


def card(state: State, kind: type[c.Draw | c.Epidemic]) -> Offer | None:
    """None if it is refused whatever the card, in which case nobody should look for one."""
    likely, doubts = possible_cards(state, kind()), []
    try:
        apply(state, kind(likely[0] if likely else None))
    except Refusal as refusal:
        if not refusal.forceable:
            return None
        doubts = [it.code for it in (refusal, *refusal.others)]
    waiting = prompt(state)
    label, asks = Phrase("Draw"), Phrase("Which bottom card?")
    if kind is c.Epidemic:
        label, asks = Phrase("Epidemic"), Phrase("Epidemic: bottom card?")
    elif waiting.type != "bottom":
        number, of = waiting.number or 1, waiting.of or state.rate
        asks = Phrase("Card {number} of {of} is…", number=number, of=of)
    params = naming(state, asks, likely)
    first = "reshuffle" if "deck-is-empty" in doubts and reshuffle(state) else None
    return Offer(kind.__name__.lower(), label, (kind(),), params, expected=not doubts, first=first)


def reshuffle(state: State) -> list[Offer]:
    ways = (
        tried(state, "reshuffle", Phrase("Reshuffle"), c.Reshuffle()),
        tried(state, "raise", Phrase("Reshuffle, raise rate"), c.Reshuffle(True)),
    )
    label, asks = Phrase("Reshuffle the discards"), Phrase("No infection cards left")
    how = Phrase("The discards become the deck")
    if state.table.infection_deck == "real":
        how = Phrase("First shuffle the real discards")
    return among("reshuffle", label, ways, asks=asks, detail=how)


def order(state: State) -> Iterator[Offer]:
    if prompt(state).type == "forecast":
        yield Offer("order", Phrase("Reorder"), (c.ForecastOrder(()),), (top_cards(state),))


def top_cards(state: State) -> Param:
    """The cards to put in order. With `others`, they are real ones that have yet to be named."""
    size, shown = forecast_size(state), state.forecast
    likely = shown or intensified_deck(state).within_top(size)
    others = () if shown else state.infection.cards
    return Param("cities", "order", Phrase("Forecast"), likely, others, size)


def answers(state: State) -> Iterator[Offer]:
    if prompt(state).is_question:
        yield Offer("yes", Phrase("Yes"), (c.Answer(True),))
        yield _no(state, "no", Phrase("No"))


def true_count(state: State) -> Iterator[Offer]:
    """Answering with a count, of which the engine knows whether it means yes."""
    waiting = prompt(state)
    if waiting.type == "supply" and (colour := waiting.colour):
        no = _no(state, f"left {colour}", Phrase("No, and count what is left"))
        yield replace(no, params=(supply_count(state, colour),))
    elif waiting.type == "outbreak":
        counts = (
            tried(state, str(n), named(count=n), c.Answer(accepts(state, c.Answer(True, n)), n))
            for n in range(CITY_LIMIT + 1)
        )
        asks = Phrase("How many {colour} there, before you add any?", colour=waiting.colour)
        yield from among("found", Phrase("Or it had"), counts, asks=asks)


def supply_count(state: State, colour: str) -> Param:
    asks = Phrase("How many {colour} are left in the supply now?", colour=colour)
    return count("cubes", asks, cubes.supply(state, colour), state.box.cubes[colour])


def _no(state: State, id_: str, label: Phrase) -> Offer:
    """One that leaves nothing to place or reshuffle saves a press by going on to the next card."""
    after, no = apply(state, c.Answer(False)).state, Offer(id_, label, (c.Answer(False),))
    if not (step_goes_on(after) and after.infection.groups):
        return no
    if state.table.infection_deck == "real":
        return replace(no, then="draw")
    return replace(no, commands=(*no.commands, c.Draw()))


def naming(state: State, asks: Phrase, likely: tuple[str, ...]) -> tuple[Param, ...]:
    """What to ask about a card that is turned: nothing, unless the players hold the deck."""
    if not likely or state.table.infection_deck == "dealt":
        return ()
    return (
        Param("city", "card", asks, likely, tuple(sorted({*state.infection.cards} - {*likely}))),
    )
