"""The true count of what a screen shows."""

from companion.rules import CITY_LIMIT, commands
from hardware.controller.core import Context, DialMode, Response
from hardware.controller.core.offers import take
from hardware.screens import Screen


def shown_dial(context: Context, screen: Screen) -> Response:
    """The count of what a screen shows. It opens unmoved, since a stick is easily knocked."""
    if screen.question:
        (offer,), asked = context.offers("count"), screen.question
        if asked.city is None:
            return take(context, offer)
        return DialMode(
            context,
            context.worded(offer.asks),
            context.state.count(asked.city, asked.colour),
            len(offer.options) - 1,
            lambda count: take(context, offer.options[count]),
            context.city(asked.city),
        )
    card = context.state.card
    if (
        screen.city in context.state.box.cities
        and screen.city
        and card
        and card.colour
        and context.state.tracks_cubes
    ):
        return city_dial(context, screen.city, card.colour)
    return None


def city_dial(context: Context, city: str, colour: str) -> DialMode:
    caption = context.words.say(
        "How many {colour} there now, with any just added?", colour=context.colour(colour)
    )
    return DialMode(
        context,
        caption,
        context.state.count(city, colour),
        CITY_LIMIT,
        lambda cubes: context.play(commands.SetCubes(city, colour, cubes)),
        context.city(city),
    )
