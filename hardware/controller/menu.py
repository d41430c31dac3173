"""The menu. An item is a function that gives its option, or None when it has no use."""

from collections.abc import Callable
from functools import partial

from companion import narration, rules
from companion.rules.commands import Outbreak, Redo
from hardware.controller import cures, decks, events, games, instruction, machine, odds, refereed
from hardware.controller.counts import true_counts
from hardware.controller.mode import Context, Mode
from hardware.controller.new_game import NewGameForm
from hardware.controller.pages import Pages
from hardware.controller.picker import pick
from hardware.controller.table import Recalled
from hardware.controller.widgets import ListMode, Option


def _recall(context: Context) -> Option | None:
    scenes = narration.last_instruction(context.snapshot.narration, context.state)
    if not scenes:
        return None
    name = context.words.say("Last instruction")
    return Option("recall", name, lambda: Recalled(context, instruction.again(context, scenes)))


def _redo(context: Context) -> Option | None:
    if not context.snapshot.can_redo:
        return None
    return Option("redo", context.words.say("Redo"), partial(context.play, Redo()))


def _true_count(context: Context) -> Option:
    return Option("count", context.words.say("Corrections"), partial(true_counts, context))


def _unasked_outbreak(context: Context) -> Option | None:
    """For a neighbour that was told to gain a cube, and turns out to be full."""
    card, words = context.state.card, context.words
    spread = card and card.outbreaks and context.state.tracks_cubes
    cities = narration.outbreak_cities(context.state) if spread else ()
    if not cities:
        return None
    which = words.say("Which breaks out?")
    choose = partial(pick, context, which, cities, lambda city: context.play(Outbreak(city)))
    return Option("outbreak", words.say("Another outbreak"), choose)


def _pages(context: Context) -> Option:
    return Option("pages", context.words.say("Odds and other pages"), partial(Pages, context))


def _new_game(context: Context) -> Option:
    return Option("new-game", context.words.say("New game"), partial(NewGameForm, context))


ITEMS: tuple[Callable[[Context], Option | None], ...] = (
    cures.cure,
    decks.count_outbreak,
    cures.eradicate,
    _recall,
    _redo,
    events.forecast,
    events.quiet_night,
    events.resilient_population,
    _true_count,
    _unasked_outbreak,
    games.missed_turn,
    _pages,
    odds.assistance,
    refereed.only_cubes,
    _new_game,
    games.resume,
    games.end_game,
    games.play_on,
    *machine.ITEMS,
)

# The item that leads the menu while the game waits at each prompt.
LEADS = {"intensify": "resilient-population", "over": "new-game"}


def menu(context: Context) -> Mode:
    lead = LEADS.get(rules.prompt(context.state).type) if context.last else None
    items = ITEMS if context.last else machine.ITEMS
    options = [option for item in items if (option := item(context))]
    options.sort(key=lambda option: option.id != lead)
    return ListMode(context, "menu", context.words.say("Menu"), options)
