"""The new-game form. One press starts the last game's choices again; each other row cycles."""

from collections.abc import Sequence
from functools import partial
from typing import Any, get_args

from companion import rules, text
from companion.live import habits
from companion.narration import Habits
from companion.rules import Box, NewGame
from companion.rules.content import shielding_roles
from companion.rules.model.state import DeckKind
from companion.rules.setup import expansions
from companion.values import replace
from hardware.controller.core import Context, Go, ListMode, Mode, Option, Response, Start
from hardware.controller.menus import machine
from hardware.controller.menus.expansions import events_row, expansion_rows, role_rows
from hardware.controller.menus.habits import habit_rows
from hardware.controller.menus.resume import under_way
from hardware.controller.pages.odds import assistance_levels
from hardware.screens import Hint, distinct_names

# In pixels: a box's name in the list of boxes, and beside the word "Box".
BOX_ROOM, CHOSEN_BOX_ROOM = 120, 92


class NewGameForm(ListMode):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "new-game", context.words.say("New game"), [])
        self._last = rules.same_again(context.state) if context.last else None
        self._boxes = {box.id: box for box in context.lookups.boxes()}
        self._box = next(iter(self._boxes.values()))
        if context.last:
            # Its file may have gone, or the game may have been imported.
            again = context.lookups.box_again() or context.state.box.plain
            self._box = self._boxes.setdefault(again.id, again)
        self._campaign = self._box.id if context.last and self._box.campaign else None
        self._choices = rules.fitted(self._last or NewGame(), self._box)
        self._doubtful = context.lookups.doubtful_boxes()
        self._habits: dict[str, Any] = {}
        self._in_full = False
        self._refresh()

    def reworded(self, context: Context) -> Mode:
        self.context, self.title = context, context.words.say("New game")
        self._refresh()
        return self

    def hints(self) -> tuple[Hint, ...]:
        select, *rest = super().hints()
        if self.options[self.selected].detail not in ("", machine.LANGUAGE_SIGN):
            words = self.context.words
            select = self.context.hint("outbreak", words.say("Change"), select.short)
        if self.context.last is None:
            return (
                select,
                *self.context.move_hints(),
                *self.context.stick_hint(self.context.words.say("Move")),
            )
        return select, *rest

    def _refresh(self) -> None:
        words, choices = self.context.words, self._choices
        same = choices == self._last
        begin = words.say("Same as last game") if same else words.say("Start the game")
        if self._box.id == self._campaign:
            begin = words.say("Campaign's next game")
        more = [Option("more", words.say("More choices…"), self._open_out)]
        self.options = [
            Option("start", begin, self._start),
            *self._first_choices(),
            *(self._other_choices() if self._in_full else more),
        ]
        if self.context.last is None:
            # Nobody has been shown the way to the menu yet.
            self.options += [option for item in machine.ITEMS if (option := item(self.context))]
        if self._box.id in self._doubtful:
            self.note = words.say("This box has a slip: see a phone")
        elif self.context.last and under_way(self.context.state):
            self.note = words.say("This game can be resumed")
        else:
            self.note = ""

    @property
    def _wanted(self) -> Habits:
        return habits.changed(self.context.lookups.habits(), self._habits)

    def _start(self) -> Response:
        return Start(replace(self._choices, questions=self._wanted.questions), self._habits)

    def _open_out(self) -> Response:
        self._in_full = True
        self._refresh()
        return None

    def _change_habits(self, changes: dict[str, Any]) -> Response:
        wanted = habits.changed(self._wanted, changes)
        self._habits = {it: getattr(wanted, it) for it in ("questions", "pace", "hints")}
        self._refresh()
        return None

    def _first_choices(self) -> list[Option]:
        words, box = self.context.words, self._box
        players, epidemics = self._choices.player_count, self._choices.epidemics
        return [
            self._cycle(
                "players", words.say("Players"), str(players), players, sorted(box.all_hands)
            ),
            self._cycle(
                "epidemics", words.say("Epidemics"), str(epidemics), epidemics, box.all_epidemics
            ),
            # A campaign's funding changes from game to game.
            *[events_row(self.context, box, self._choices, self._choose)] * box.campaign,
        ]

    def _other_choices(self) -> list[Option]:
        words, choices, box = self.context.words, self._choices, self._box
        (name,) = distinct_names((text.box_name(words, box),), CHOSEN_BOX_ROOM)
        full = choices.tracking == "full"
        levels = [it for it in ("cubes", "full", "decks") if it in expansions.levels(box, choices)]
        shields = [self._shield(role) for role in shielding_roles() if role in box.roles]
        return [
            Option("box", words.say("Box"), self._list_boxes, name, is_value=True),
            *expansion_rows(self.context, box, choices, self._choose),
            *[events_row(self.context, box, choices, self._choose)] * (not box.campaign),
            self._deck("infection_deck", words.say("Infection deck"), choices.infection_deck),
            *[self._deck("epidemic_cards", words.say("Epidemic cards"), choices.epidemic_cards)]
            * (choices.player_deck == "real"),
            self._cycle(
                "tracking",
                words.say("Tracking"),
                text.level_name(words, choices.tracking),
                choices.tracking,
                levels,
            ),
            *(self._player_cards() if full else shields),
            *(() if full else role_rows(self.context, choices, self._choose)),
            self._cycle(
                "assistance",
                words.say("Assistance"),
                text.assistance_name(words, choices.assistance),
                choices.assistance,
                assistance_levels(choices.tracking, choices.assistance),
            ),
            *habit_rows(self.context, self._wanted, self._change_habits),
        ]

    def _choose(self, choices: NewGame) -> Response:
        self._choices = choices
        self._refresh()
        return self

    def _list_boxes(self) -> Mode:
        words, boxes = self.context.words, list(self._boxes.values())
        names = distinct_names(tuple(text.box_name(words, it) for it in boxes), BOX_ROOM)
        options = [
            Option(box.id, name, partial(self._use, box), "✓" if box is self._box else "")
            for box, name in zip(boxes, names, strict=True)
        ]
        listed = ListMode(self.context, "boxes", words.say("Which box?"), options)
        listed.selected = list(self._boxes).index(self._box.id)
        return listed

    def _use(self, box: Box) -> Response:
        choices = self._choices
        if len(self._box.levels) == 1 and box is not self._box:
            # Nobody chose that level.
            choices = replace(choices, tracking=rules.usual_choices(box).tracking)
        self._box, self._choices = box, rules.fitted(choices, box)
        self._refresh()
        return Go.BACK

    def _player_cards(self) -> list[Option]:
        words, choices = self.context.words, self._choices
        hands = {
            None: words.say("by the rules"),
            "open": words.say("open"),
            "private": words.say("private"),
        }
        return [
            self._deck("player_deck", words.say("Player deck"), choices.player_deck),
            self._cycle(
                "hands", words.say("Hands"), hands[choices.hands], choices.hands, list(hands)
            ),
        ]

    def _deck(self, field: str, name: str, now: DeckKind) -> Option:
        words = self.context.words
        shown = words.say("real cards") if now == "real" else words.say("dealt")
        return self._cycle(field, name, shown, now, get_args(DeckKind))

    def _cycle(
        self, field: str, name: str, shown: str, now: object, values: Sequence[object]
    ) -> Option:
        following = values[(values.index(now) + 1) % len(values)] if now in values else values[0]
        return Option(field, name, partial(self._set, field, following), shown, is_value=True)

    def _shield(self, role: str) -> Option:
        words, shields = self.context.words, self._choices.shields
        toggled = tuple(it for it in shielding_roles() if (it in shields) != (it == role))
        shown = words.say("yes") if role in shields else words.say("no")
        return Option(
            role,
            text.role_name(words, role),
            partial(self._set, "shields", toggled),
            shown,
            is_value=True,
        )

    def _set(self, field: str, value: Any) -> Response:
        choices = replace(self._choices, **{field: value})
        if field == "tracking":
            # Only a game that tracks everything has these, so going back to it restores them.
            like = self._last if self._last and self._last.tracking == value else NewGame()
            choices = replace(choices, player_deck=like.player_deck, hands=like.hands)
        self._choices = rules.fitted(choices, self._box)
        self._refresh()
        return None
