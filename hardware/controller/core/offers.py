"""Any offer of the engine as a row, and a picker for each thing that it asks."""

from functools import partial

from companion.rules.offers.offer import Offer, OfferGroup, Param, filled, find
from companion.rules.offers.turning import top_cards
from companion.values import replace
from hardware.controller.core.mode import Context, Go, Mode, Response
from hardware.controller.core.ordering import put_in_order
from hardware.controller.core.picker import pick
from hardware.controller.core.widgets import DialMode, ListMode, Option, YesNo
from hardware.screens import Message, Screen, fits_title
from hardware.screens.measure import row_text


def rows(context: Context, group: OfferGroup, *ids: str) -> list[Option]:
    """A row for each of a group's offers, or only for those with these ids."""
    return [
        row(context, offer)
        for offer in context.offers(group)
        if not ids or offer.id in ids
        if offer.then != "order" or top_cards(context.state).count
    ]


def row(context: Context, offer: Offer) -> Option:
    label, value = row_text(context.worded(offer.label)), context.worded(offer.value)
    return Option(offer.id, label, partial(take, context, offer), value, is_value=bool(value))


def take(context: Context, offer: Offer, note: str = "") -> Response:
    """Opens a picker for whatever the offer still asks, or plays it if nothing is left."""
    if offer.first and (first := find(context.offers("cards"), offer.first)):
        return take(context, first, context.worded(first.detail))
    if offer.options:
        title = context.worded(offer.asks or offer.label)
        note = note or context.worded(offer.asks and offer.detail)
        note = note if fits_title(note) else ""
        return ListMode(context, title, [row(context, it) for it in offer.options], note)
    if offer.params:
        return _ask(context, offer, offer.params[0], note)
    if offer.warning:
        body = Message(text=tuple(map(context.worded, offer.warning)), small=True)
        screen = Screen(body, context.worded(offer.label), alert=True)
        return YesNo(context, screen, context.play(*offer.commands), Go.BACK)
    # Real cards are put in order by hand, so the event can wait and go with their names.
    # A shuffle that it brings on must be told first, though.
    if offer.then == "order" and context.real_deck and context.state.phase != "intensify":
        return put_in_order(context, top_cards(context.state), offer.commands)
    return context.play(*offer.commands)


def _ask(context: Context, offer: Offer, param: Param, note: str) -> Mode:
    asks = context.worded(param.asks)

    def enter(value: object) -> Response:
        commands = list(offer.commands)
        commands[offer.fills] = filled(commands[offer.fills], {param.field: value})
        return take(context, replace(offer, commands=tuple(commands), params=offer.params[1:]))

    assert param.kind != "cards", "only an action spends several cards, and takes a phone"
    match param.kind:
        case "count":
            first, last = param.choices
            return DialMode(
                context,
                asks,
                param.count,
                max(first, last),
                lambda n: enter(first - n if first > last else n),
                context.words.say("Corrections"),
            )
        case "city" | "card":
            return pick(context, asks, param.choices, enter, others=param.others, note=note)
        case "order":
            return put_in_order(context, param)
