"""The picker for an order of cards, which is Forecast's."""

from functools import partial

from companion.rules import Command
from companion.rules.commands import ForecastOrder
from companion.rules.model.infection_deck import without
from companion.rules.offers.offer import Param
from hardware.controller.core.mode import Context, Mode, Response
from hardware.controller.core.picker import pick
from hardware.controller.core.widgets import ListMode, Option


def put_in_order(context: Context, param: Param, before: tuple[Command, ...] = ()) -> Mode:
    """The commands `before` go with the order, once real cards have been named."""
    if param.others and param.count:
        return _name_next(context, param, before, ())
    return _order_next(context, before, (), param.choices)


def _order_next(
    context: Context, before: tuple[Command, ...], chosen: tuple[str, ...], rest: tuple[str, ...]
) -> Mode:
    words, box = context.words, context.state.box

    def put_next(card: str) -> Response:
        order, left = (*chosen, card), without(rest, card)
        if len(left) > 1:
            return _order_next(context, before, order, left)
        return context.play(*before, ForecastOrder(order + left))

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
    options.append(
        Option("keep", keep, partial(context.play, *before, ForecastOrder(chosen + rest)))
    )
    return ListMode(context, "forecast", _position_title(context, len(chosen)), options)


def _name_next(
    context: Context, param: Param, before: tuple[Command, ...], named: tuple[str, ...]
) -> Mode:
    def put_next(card: str) -> Response:
        order = (*named, card)
        if len(order) < param.count:
            return _name_next(context, param, before, order)
        return context.play(*before, ForecastOrder(order))

    likely, others = param.choices, param.others
    for card in named:
        likely, others = without(likely, card), without(others, card)
    note = "" if named else context.words.say("Reorder, then name them")
    title = _position_title(context, len(named))
    return pick(context, title, likely, put_next, others=others, note=note)


def _position_title(context: Context, above: int) -> str:
    if above == 0:
        return context.words.say("Forecast: top card?")
    return context.words.say("Forecast: card {number}?", number=above + 1)
