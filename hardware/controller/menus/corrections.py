"""Telling the companion what really happened, or what is really on the table."""

from functools import partial

from companion import text
from companion.rules import CITY_LIMIT
from companion.rules.commands import Redo, SetCubes
from hardware.controller.core import (
    Context,
    DialMode,
    ListMode,
    Mode,
    Option,
    Question,
    Rewind,
    offers,
    pick,
)
from hardware.controller.game.outbreaks import suspects
from hardware.controller.pages.board_check import board_check


def corrections(context: Context) -> Mode:
    say, snapshot, keys = context.words.say, context.snapshot, context.show.keys
    rows = []
    if snapshot.can_redo:
        rows.append(Option("redo", say("Redo"), partial(context.play, Redo())))
    if keys.outbreak.suspects:
        rows.append(Option("outbreak", say("An outbreak we missed"), partial(suspects, context)))
    if keys.late_epidemic:
        label, detail = text.option_label(context.narrow, context.state, keys.late_epidemic)
        late = [Option("this-turn", label, partial(Rewind, snapshot.revision), note=detail)]
        whose = partial(Question, context, say("Whose epidemic?"), late)
        rows.append(Option("late-epidemic", say("An epidemic we missed"), whose))
    if context.state.tracks_cubes:
        cities = context.state.box.cities
        which = partial(pick, context, say("Which city?"), cities, partial(_colours, context))
        rows.append(Option("city", say("Cubes in a city"), which))
    rows += [*filter(None, [board_check(context)]), *offers.rows(context, "counters")]
    # For whatever an expansion's card says that the companion does not know.
    if context.state.table.expansions:
        rows.append(Option("decks", say("Change the decks"), partial(_deck_changes, context)))
    rows += offers.rows(context, "game", "missed-turn", "only-cubes", "end-game", "play-on")
    return ListMode(context, say("Corrections"), rows)


def _deck_changes(context: Context) -> Mode:
    name = context.words.say("Change the decks")
    return ListMode(context, name, offers.rows(context, "decks"))


def _colours(context: Context, city: str) -> Mode:
    own = context.state.box.colour_of(city)
    options = [
        Option(colour, context.colour(colour), partial(_cubes, context, city, colour))
        for colour in sorted(context.state.box.colours, key=lambda colour: colour != own)
    ]
    return ListMode(context, context.city(city), options)


def _cubes(context: Context, city: str, colour: str) -> Mode:
    caption = context.words.say(
        "How many {colour} there now, with any just added?", colour=context.colour(colour)
    )
    return DialMode(
        context,
        caption,
        context.state.count(city, colour),
        CITY_LIMIT,
        lambda cubes: context.play(SetCubes(city, colour, cubes)),
        context.city(city),
    )
