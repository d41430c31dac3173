"""Turning infection cards, and the choices that they leave."""

from collections.abc import Iterator

from companion.errors import Phrase
from companion.rules import commands as c
from companion.rules.engine import accepts, apply
from companion.rules.flow.choices import options
from companion.rules.flow.next_card import card_wanted, forecast_size, intensified_deck, may_run_out
from companion.rules.flow.player_cards import epidemics_to_come, to_come
from companion.rules.flow.prompts import prompt
from companion.rules.model.refusal import Refusal
from companion.rules.model.state import State
from companion.rules.model.steps import Pick
from companion.rules.offers.offer import Offer, Param, among, named, tried
from companion.rules.queries import possible_cards
from companion.values import replace


def cards(state: State) -> Iterator[Offer]:
    yield from filter(None, (_turn(state, c.Draw()), _epidemic(state)))
    yield from _order(state)
    yield from _reshuffle(state)
    if state.phase == "intensify":
        yield from tried(state, "intensify", Phrase("Intensify"), c.Intensify())
    if not state.tracks_cubes:
        yield from tried(state, "count-outbreak", Phrase("Count an outbreak"), c.Outbreak())
    counts = (tried(state, it, named(colour=it), c.CountOutbreak(it)) for it in state.box.colours)
    if any(it.has_spaces for it in state.table.challenge_defs):
        label, asks = Phrase("A Hinterlands outbreak"), Phrase("Which colour?")
        yield from among("cardless-outbreak", label, counts, asks=asks)


def _epidemic(state: State) -> Offer | None:
    names = [] if state.table.deals_epidemics else epidemics_to_come(state)
    epidemic, drawn = _turn(state, c.Epidemic(card=names[0].id if names else None)), _drawn(state)
    if not (drawn or (names and epidemic)):
        return epidemic
    options = [epidemic] if epidemic and not names else []
    for it in names if epidemic else ():
        assert epidemic is not None
        own = (c.Epidemic(card=it.id),)
        options.append(replace(epidemic, id=it.id, label=it.name, commands=own))
    # Those that can have come lead.
    options = sorted((*options, *drawn), key=lambda it: not it.expected)
    return Offer(
        "epidemic",
        Phrase("Epidemic"),
        (),
        options=tuple(options),
        asks=Phrase("Which card came?"),
        detail=Phrase("Enter an epidemic last") if drawn else None,
        expected=options[0].expected,
    )


def _turn(state: State, command: c.Draw | c.Epidemic) -> Offer | None:
    """None if it is refused whatever the card, in which case nobody should look for one."""
    likely, doubts = possible_cards(state, command), []
    try:
        apply(state, replace(command, city=likely[0] if likely else None))
    except Refusal as refusal:
        if not refusal.forceable:
            return None
        doubts = [each.code for each in (refusal, *refusal.others)]
    waiting = prompt(state)
    label, asks = Phrase("Draw"), Phrase("Which bottom card?")
    if isinstance(command, c.Epidemic):
        label, asks = Phrase("Epidemic"), Phrase("Epidemic: bottom card?")
    elif card_wanted(state, command) != "bottom":
        number, of = waiting.number or 1, waiting.of or state.step_size
        asks = Phrase("Card {number} of {of} is…", number=number, of=of)
    params = naming(state, asks, likely)
    # Real discards must be shuffled before one of them can be named.
    runs_out = params and may_run_out(state) and not state.infection.groups
    first = "reshuffle" if ("deck-is-empty" in doubts or runs_out) and _reshuffle(state) else None
    id_ = str(command.__struct_config__.tag)
    doubt = doubts[0] if doubts else None
    return Offer(id_, label, (command,), params, expected=not doubts, doubt=doubt, first=first)


def _drawn(state: State) -> list[Offer]:
    """The other cards that act as they are drawn. In `full` they are named like any card."""
    cards = [] if state.is_full else to_come(state)
    if not (cards and accepts(state, c.Event(cards[0].id, force=True))):
        return []
    expected = accepts(state, c.Event(cards[0].id))
    return [Offer(it.id, it.name, (c.Event(it.id),), expected=expected) for it in cards]


def choices(state: State) -> Iterator[Offer]:
    step = state.next_step
    if prompt(state).type == "choice" and isinstance(step, Pick):
        for it in options(state, step):
            id_ = " ".join(filter(None, ("choose", it.card, it.city, it.colour)))
            yield Offer(id_, _choice_label(state, it), (it,))


def _choice_label(state: State, it: c.Choose) -> Phrase:
    if it.city and it.colour:
        count = state.count(it.city, it.colour)
        return Phrase("{city}: {colour} ({count})", city=it.city, colour=it.colour, count=count)
    if it.card or it.colour:
        return named(card=it.card) if it.card else named(colour=it.colour)
    return Phrase("No more")


def _reshuffle(state: State) -> list[Offer]:
    if state.infection.groups:
        return []
    ways = (
        tried(state, "reshuffle", Phrase("Reshuffle"), c.Reshuffle()),
        tried(state, "raise", Phrase("Reshuffle, raise rate"), c.Reshuffle(True)),
    )
    # Nobody is asked what the box's rules settle.
    chosen = ways[1:] if state.box.reshuffle_raises_rate else ways
    label, asks = Phrase("Reshuffle the discards"), Phrase("No infection cards left")
    how = Phrase("The discards become the deck")
    if state.table.infection_deck == "real":
        how = Phrase("First shuffle the real discards")
    return among("reshuffle", label, chosen, asks=asks, detail=how)


def _order(state: State) -> Iterator[Offer]:
    if prompt(state).type == "forecast":
        yield Offer("order", Phrase("Reorder"), (c.ForecastOrder(()),), (top_cards(state),))


def top_cards(state: State) -> Param:
    """The param for ordering the top cards. With `others`, they are real and yet to be named."""
    size, shown = forecast_size(state), state.forecast
    likely = shown or intensified_deck(state).within_top(size)
    others = () if shown else state.infection.cards
    return Param("cities", "order", Phrase("Forecast"), likely, others, size)


def naming(state: State, asks: Phrase, likely: tuple[str, ...]) -> tuple[Param, ...]:
    """The param that names a turned card, if the players hold the deck; otherwise none."""
    if not likely or state.table.infection_deck == "dealt":
        return ()
    return (
        Param("city", "card", asks, likely, tuple(sorted({*state.infection.cards} - {*likely}))),
    )
