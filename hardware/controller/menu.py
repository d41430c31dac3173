"""The menu. An item is a function that gives its option, or None when it has no use."""

from collections.abc import Callable
from functools import partial

from companion import narration, rules
from companion.rules.commands import Draw, Redo
from hardware.controller import (
    cures,
    events,
    games,
    instruction,
    machine,
    odds,
    outbreaks,
    refereed,
)
from hardware.controller.board_check import board_check
from hardware.controller.counts import true_counts
from hardware.controller.mode import Context, Mode
from hardware.controller.new_game import NewGameForm
from hardware.controller.pages import Pages
from hardware.controller.table import Recalled, turn_card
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


def _one_card(context: Context) -> Option | None:
    if not narration.offers_one_card(context.snapshot.narration, context.state):
        return None
    name = context.words.say("A card at a time")
    return Option("one-card", name, partial(turn_card, context, Draw()))


def _pages(context: Context) -> Option:
    return Option("pages", context.words.say("Odds and other pages"), partial(Pages, context))


def _new_game(context: Context) -> Option:
    return Option("new-game", context.words.say("New game"), partial(NewGameForm, context))


ITEMS: tuple[Callable[[Context], Option | None], ...] = (
    cures.eradicate,
    outbreaks.ran_out,
    _one_card,
    _recall,
    _redo,
    events.forecast,
    events.quiet_night,
    events.resilient_population,
    _true_count,
    board_check,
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
    late = [it for it in [outbreaks.late_outbreak(context)] if it] if context.last else []
    curable = cures.cures(context) if context.last else []
    options = sorted([*late, *curable, *options], key=lambda option: option.id != lead)
    listed = ListMode(context, "menu", context.words.say("Menu"), options)
    if curable and options[0].id != lead:
        # From the middle of the cures, none is more than two rows away.
        listed.selected = len(late) + (len(curable) - 1) // 2
    return listed
