"""Starting a game. The first screen names the choices, and one press starts with them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, get_args

from companion import text
from companion.rules import Box, NewGame
from companion.rules.model.state import DeckKind
from companion.rules.setup import expansions
from companion.rules.setup.calendar import redated
from companion.rules.setup.defaults import on_a_screen
from companion.text.choices import choices_lines, difficulty_name
from companion.values import replace
from hardware.controller.core import (
    Context,
    Form,
    Go,
    ListMode,
    Mode,
    Option,
    Response,
    Start,
    spread_message,
)
from hardware.controller.menus import machine
from hardware.controller.menus.calendar import month_row
from hardware.controller.menus.expansions import events_row, expansion_rows, role_rows
from hardware.controller.menus.resume import resume
from hardware.keys import Key
from hardware.screens import Message, Screen, distinct_names, fits

# In pixels: a box's name in the list of boxes, and beside the word "Box".
BOX_ROOM, CHOSEN_BOX_ROOM = 120, 92


class FirstScreen(Mode):
    """Draw starts the game, so no repeat of the Select that opened this can."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self._choices, self._box = context.lookups.next_game()
        self._campaign = self._box.id if context.last and self._box.campaign else None
        self._at = 0

    @property
    def face(self) -> object:
        return self, self._at

    @property
    def is_dialogue(self) -> bool:
        return False

    def screen(self) -> Screen:
        return self._screens()[self._at]

    def press(self, key: Key) -> Response:
        if key == "draw" and self._at + 1 < len(self._screens()):
            self._at += 1
            return None
        self._at = 0
        if key == "draw":
            return self._start()
        if key == "undo":
            return Go.BACK
        return self._form(self.context.words.say("Change"), self._first_rows)

    def _start(self) -> Response:
        """A campaign that does not know its month and its funding is asked for them first."""
        context, box, choices = self.context, self._box, self._choices
        if box.is_legacy and choices.month is None:
            return month_row(context, choices, self._choose).choose()
        if box.is_legacy and choices.events is None:
            return events_row(context, box, choices, self._choose).choose()
        return Start(choices)

    def _screens(self) -> list[Screen]:
        context, say = self.context, self.context.words.say
        name = say("Campaign's next game") if self._box.id == self._campaign else say("New game")
        lines = choices_lines(context.words, self._choices, self._box)
        if self._box.id in context.lookups.doubtful_boxes():
            lines.append(say("This box has a slip: see a phone"))
        others = context.hint("outbreak", say("Change")), context.menu_hint()
        hints = context.hint("draw", say("Start")), *others
        screen = Screen(Message(name, tuple(lines)), hints=hints)
        if fits(screen):
            return [screen]
        body = Message(text=(" · ".join(lines),))
        *earlier, last = spread_message(Screen(body, name, hints=hints, alert=True))
        more = context.hint("draw", say("More")), *others
        return [*(Screen(it.body, name, hints=more, alert=True) for it in earlier), last]

    def _form(self, title: str, rows: Callable[[], list[Option]]) -> Mode:
        return Form(self.context, title, rows)

    def _first_rows(self) -> list[Option]:
        context, say, box, choices = self.context, self.context.words.say, self._box, self._choices
        count, difficulty = (
            choices.player_count,
            difficulty_name(context.words, box, choices.epidemics),
        )
        rows = [
            self._cycle("players", say("Players"), str(count), count, sorted(box.all_hands)),
            self._cycle(
                "epidemics", say("Difficulty"), difficulty, choices.epidemics, box.all_epidemics
            ),
        ]
        if choices.player_deck == "real":
            rows.append(self._deck("epidemic_cards", say("Epidemic cards")))
        rows += [month_row(context, choices, self._choose)] * box.is_legacy
        # A campaign's funding changes from game to game.
        rows += [events_row(context, box, choices, self._choose)] * box.campaign
        rows.append(Option("more", say("More"), partial(self._form, say("More"), self._more_rows)))
        if "full" in expansions.levels(box, choices):
            opened = partial(self._form, say("The referee"), self._referee_rows)
            rows.append(Option("referee", say("The referee"), opened))
        # Before the first game, nobody has been shown the way to the menu.
        rows += filter(None, [resume(context)]) if context.last else machine.rows(context)
        return [*rows, Option("start", say("Start"), self._start)]

    def _more_rows(self) -> list[Option]:
        context, say, box, choices = self.context, self.context.words.say, self._box, self._choices
        (name,) = distinct_names((text.box_name(context.words, box),), CHOSEN_BOX_ROOM)
        return [
            Option("box", say("Box"), self._list_boxes, name, is_value=True),
            self._deck("infection_deck", say("Infection deck")),
            *expansion_rows(context, choices, self._choose),
            *[events_row(context, box, choices, self._choose)] * (not box.campaign),
            *(() if choices.tracking == "full" else role_rows(context, choices, self._choose)),
        ]

    def _referee_rows(self) -> list[Option]:
        say, choices = self.context.words.say, self._choices
        if choices.tracking != "full":
            begin = partial(self._choose, replace(choices, tracking="full"))
            return [Option("tracking", say("The referee"), begin, say("off"), is_value=True)]
        without = replace(choices, tracking="cubes", player_deck="real", hands=None)
        hands = {None: say("by the rules"), "open": say("open"), "private": say("private")}
        return [
            Option("tracking", say("The referee"), partial(self._choose, without), say("on"), True),
            self._deck("player_deck", say("Player deck")),
            self._cycle("hands", say("Hands"), hands[choices.hands], choices.hands, list(hands)),
        ]

    def _list_boxes(self) -> Mode:
        words = self.context.words
        # The last game's file may have gone, or that game may have been imported.
        _, last = self.context.lookups.next_game()
        boxes = {box.id: box for box in (*self.context.lookups.boxes(), last)}.values()
        names = distinct_names(tuple(text.box_name(words, it) for it in boxes), BOX_ROOM)
        options = [
            Option(box.id, name, partial(self._use, box), "✓" * (box.id == self._box.id))
            for box, name in zip(boxes, names, strict=True)
        ]
        return ListMode(self.context, words.say("Which box?"), options)

    def _use(self, box: Box) -> Response:
        self._box = box
        self._choose(redated(self._choices, box, self.context.lookups.due(box)))
        return Go.BACK

    def _deck(self, field: str, name: str) -> Option:
        say, now = self.context.words.say, getattr(self._choices, field)
        shown = say("real cards") if now == "real" else say("dealt")
        return self._cycle(field, name, shown, now, get_args(DeckKind))

    def _cycle(
        self, field: str, name: str, shown: str, now: object, values: Sequence[Any]
    ) -> Option:
        following = replace(self._choices, **{field: values[(values.index(now) + 1) % len(values)]})
        return Option(field, name, partial(self._choose, following), shown, is_value=True)

    def _choose(self, choices: NewGame) -> None:
        self._choices = on_a_screen(choices, self._box)
