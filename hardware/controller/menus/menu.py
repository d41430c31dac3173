"""The menu. An item is a function that gives whatever rows it has a use for."""

from collections.abc import Callable
from functools import partial

from companion import narration, rules
from companion.rules import State
from companion.rules.commands import Draw, Redo
from companion.rules.offers.abilities import before_intensify, is_left_to_the_table, openers
from hardware.controller.core import Context, ListMode, Mode, Option, PlayAgain, offers
from hardware.controller.game import outbreaks
from hardware.controller.game.game_mode import Recalled, turn_card
from hardware.controller.menus import machine
from hardware.controller.menus.corrections import true_counts
from hardware.controller.menus.new_game import NewGameForm
from hardware.controller.menus.resume import resume
from hardware.controller.pages import odds
from hardware.controller.pages.board_check import board_check
from hardware.controller.pages.pager import Pages
from hardware.controller.pages.recap import deal_screens, to_come_screens
from hardware.controller.scenes import instruction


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


def _deck_changes(context: Context) -> Option | None:
    """For whatever an expansion's card says that the companion does not know."""
    if not context.state.table.expansions:
        return None
    name = context.words.say("Change the decks")
    return Option(
        "decks", name, lambda: ListMode(context, "options", name, offers.rows(context, "decks"))
    )


def _one_card(context: Context) -> Option | None:
    if not narration.offers_one_card(context.snapshot.narration, context.state):
        return None
    name = context.words.say("A card at a time")
    return Option("one-card", name, partial(turn_card, context, Draw()))


def _pages(context: Context) -> Option:
    return Option("pages", context.words.say("Odds and other pages"), partial(Pages, context))


def _the_deal(context: Context) -> list[Option]:
    if not (context.state.outcome and context.state.table.deals_cards and context.lookups.deal()):
        return []
    say = context.words.say
    shown = (
        ("to-come", say("What would have come"), to_come_screens),
        ("deal", say("Show the deal"), deal_screens),
    )
    again = Option("again", say("Play this deal again"), partial(PlayAgain, context.snapshot.game))
    pages = (
        Option(it, name, partial(Pages, context, pages=[page]))
        for it, name, page in shown
        if page(context)
    )
    return [again, *pages]


def _new_game(context: Context) -> Option:
    return Option("new-game", context.words.say("New game"), partial(NewGameForm, context))


Item = Callable[[Context], Option | list[Option] | None]
ITEMS: tuple[Item, ...] = (
    outbreaks.late_outbreak,
    lambda context: offers.rows(context, "cards", "cardless-outbreak"),
    partial(offers.rows, group="cures"),
    outbreaks.ran_out,
    _one_card,
    _recall,
    _redo,
    partial(offers.rows, group="events"),
    partial(offers.rows, group="role"),
    _true_count,
    _deck_changes,
    board_check,
    lambda context: offers.rows(context, "game", "missed-turn"),
    _pages,
    odds.assistance,
    lambda context: offers.rows(context, "game", "only-cubes"),
    _new_game,
    _the_deal,
    resume,
    lambda context: offers.rows(context, "game", "end-game", "play-on"),
    *machine.ITEMS,
)


def menu(context: Context) -> Mode:
    made = (item(context) for item in (ITEMS if context.last else machine.ITEMS))
    options = [row for it in made if it for row in (it if isinstance(it, list) else [it])]
    leads = _leads(context.state) if context.last else []
    options.sort(key=lambda option: option.id not in leads)
    listed = ListMode(context, "menu", context.words.say("Menu"), options)
    cures = [at for at, it in enumerate(options) if it.id.startswith("cure ")]
    if cures and options[0].id not in leads:
        # From the middle of the cures, none is more than two rows away.
        listed.selected = cures[(len(cures) - 1) // 2]
    return listed


def _leads(state: State) -> list[str]:
    if rules.prompt(state).type == "intensify":
        return [it.id for it in before_intensify(state)]
    if is_left_to_the_table(state):
        return ["count", "decks"]
    return (
        ["new-game", "again", "to-come", "deal"]
        if state.outcome
        else [it.id for it in openers(state)]
    )
