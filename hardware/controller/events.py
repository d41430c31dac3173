"""The three events that touch the infection deck."""

from functools import partial

from companion import rules, text
from companion.rules.commands import Event, ForecastOrder
from companion.rules.infection_deck import without
from hardware.controller.mode import Context, Mode, Step
from hardware.controller.picker import pick
from hardware.controller.widgets import ListMode, Option


def quiet_night(context: Context) -> Option | None:
    event = Event("one-quiet-night")
    if not context.accepts(event):
        return None
    return Option(
        event.card, text.event_name(context.words, event.card), lambda: context.play(event)
    )


def resilient_population(context: Context) -> Option | None:
    state, words = context.state, context.words
    event = partial(Event, "resilient-population")
    discards = [card for card in set(state.infection.discard) if context.accepts(event(card))]
    if not discards:
        return None
    choose = partial(
        pick,
        context,
        words.say("Remove which card?"),
        discards,
        lambda card: context.play(event(card)),
        others=state.infection.cards if context.real_deck else (),
    )
    return Option("resilient-population", text.event_name(words, "resilient-population"), choose)


def forecast(context: Context) -> Option | None:
    event = Event("forecast")
    if not context.accepts(event) or not rules.forecast_size(context.state):
        return None
    # Real cards are put in order by hand, so the event can wait and go with their names.
    # A shuffle that it brings on must be told first, though.
    can_wait = context.real_deck and context.state.phase != "intensify"
    choose = partial(_name_next, context, ()) if can_wait else partial(context.play, event)
    return Option(event.card, text.event_name(context.words, event.card), choose)


def open_forecast(context: Context) -> Mode:
    """The mode for a Forecast that has been played and waits for its order."""
    shown = context.state.forecast or ()
    return (
        _order_next(context, (), shown)
        if shown or not rules.forecast_size(context.state)
        else _name_next(context, ())
    )


def _order_next(context: Context, chosen: tuple[str, ...], rest: tuple[str, ...]) -> Mode:
    words, box = context.words, context.state.box

    def put_next(card: str) -> Step:
        order, left = (*chosen, card), without(rest, card)
        if len(left) > 1:
            return _order_next(context, order, left)
        return context.play(ForecastOrder(order + left))

    options = [
        Option(
            card,
            context.city(card),
            partial(put_next, card),
            context.colour(box.colour_of(card) or ""),
        )
        for card in rest
    ]
    keep = words.say("The rest as listed") if chosen else words.say("Keep this order")
    options.append(Option("keep", keep, partial(context.play, ForecastOrder(chosen + rest))))
    return ListMode(context, "forecast", _position_title(context, len(chosen)), options)


def _name_next(context: Context, named: tuple[str, ...]) -> Mode:
    state = context.state
    size = rules.forecast_size(state)

    def put_next(card: str) -> Step:
        order = (*named, card)
        if len(order) < size:
            return _name_next(context, order)
        event = (Event("forecast"),) if state.forecast is None else ()
        return context.play(*event, ForecastOrder(order))

    likely, others = rules.forecast_deck(state).within_top(size), state.infection.cards
    for card in named:
        likely, others = without(likely, card), without(others, card)
    note = "" if named else context.words.say("Reorder, then name them")
    title = _position_title(context, len(named))
    return pick(context, title, likely, put_next, others=others, note=note)


def _position_title(context: Context, above: int) -> str:
    if above == 0:
        return context.words.say("Forecast: top card?")
    return context.words.say("Forecast: card {number}?", number=above + 1)
