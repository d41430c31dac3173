"""True counts: telling the companion what is really on the table."""

from functools import partial

from hardware.controller.core import Context, ListMode, Mode, Option, offers, pick
from hardware.controller.game.dials import city_dial, shown_dial


def true_counts(context: Context) -> Mode:
    words, behind = context.words, context.behind
    options = [*filter(None, [_any_city(context)]), *offers.rows(context, "counters")]
    if behind and (dial := shown_dial(context, behind)):
        asked = behind.question
        city = asked.city if asked else behind.city
        name = context.city(city) if city else words.say("Supply, as asked")
        options.insert(0, Option("shown", name, lambda: dial))
    return ListMode(context, "counts", words.say("Corrections"), options)


def _any_city(context: Context) -> Option | None:
    state, words = context.state, context.words
    if not state.tracks_cubes:
        return None

    def colours(city: str) -> Mode:
        own = state.box.colour_of(city)
        options = [
            Option(colour, context.colour(colour), partial(city_dial, context, city, colour))
            for colour in sorted(state.box.colours, key=lambda colour: colour != own)
        ]
        return ListMode(context, "options", context.city(city), options)

    which = partial(pick, context, words.say("Which city?"), state.box.cities, colours)
    return Option("city", words.say("Cubes in a city"), which)
