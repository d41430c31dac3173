"""The menu. Every row opens something more, so no one press here changes the game."""

from functools import partial

from companion.rules.commands import Draw
from hardware.controller.core import Context, ListMode, Option, PlayAgain, offers
from hardware.controller.game.game_mode import turn_card
from hardware.controller.menus import machine
from hardware.controller.menus.corrections import corrections
from hardware.controller.menus.new_game import FirstScreen
from hardware.controller.pages.pager import Pages
from hardware.controller.pages.recap import deal_screens, to_come_screens


class Menu(ListMode):
    def __init__(self, context: Context) -> None:
        rows = [*(_game_rows(context) if context.last else ()), *machine.rows(context)]
        super().__init__(context, context.words.say("Menu"), rows)
        if context.last and context.show.lapsing:
            self.selected = next((at for at, row in enumerate(rows) if row.id == "event"), 0)


def _game_rows(context: Context) -> list[Option]:
    say = context.words.say
    events = [*offers.rows(context, "events"), *offers.rows(context, "role"), *_one_card(context)]
    new_game = [Option("new-game", say("New game"), partial(FirstScreen, context))]
    rows = [
        *_opening(context, "cure", say("Cure"), offers.rows(context, "cures")),
        *_opening(context, "event", say("Event"), events),
        *_opening(context, "deal", say("The deal"), _the_deal(context)),
        Option("corrections", say("Corrections"), partial(corrections, context)),
        Option("pages", say("Decks and odds"), partial(Pages, context)),
    ]
    return new_game + rows if context.state.outcome else rows + new_game


def _opening(context: Context, id_: str, name: str, rows: list[Option]) -> list[Option]:
    """A row that opens these, if there are any."""
    return [Option(id_, name, partial(ListMode, context, name, rows))] if rows else []


def _one_card(context: Context) -> list[Option]:
    """At a step a press, for an event between two cards."""
    name = context.words.say("A card at a time")
    return [
        Option("one-card", name, partial(turn_card, context, Draw()))
    ] * context.show.keys.one_card


def _the_deal(context: Context) -> list[Option]:
    if not (
        context.state.outcome and context.state.table.deals_cards and context.lookups.has_deal()
    ):
        return []
    say = context.words.say
    shown = (
        ("to-come", say("What would have come"), to_come_screens),
        ("show-deal", say("Show the deal"), deal_screens),
    )
    again = Option("again", say("Play this deal again"), partial(PlayAgain, context.snapshot.game))
    pages = (Option(it, name, partial(Pages, context, pages=[page])) for it, name, page in shown)
    return [again, *pages]
