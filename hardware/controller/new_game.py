"""The new-game form. One press starts the last game's choices again; each other row cycles."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

from msgspec.structs import replace

from companion import rules, text
from companion.boxes import edition_box
from companion.rules import NewGame
from companion.rules.state import Assistance, DeckKind, Hands, Shield
from hardware.controller import machine
from hardware.controller.games import under_way
from hardware.controller.mode import Context, Step
from hardware.controller.requests import Start
from hardware.controller.widgets import ListMode, Option
from hardware.screens import Hint


class NewGameForm(ListMode):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "new-game", context.words.say("New game"), [])
        self._last = rules.same_again(context.state) if context.last else None
        self._choices = self._last or NewGame()
        self._refresh()

    def hints(self) -> tuple[Hint, ...]:
        select, *rest = super().hints()
        if self.options[self.selected].detail:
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
        self.options = [Option("start", begin, partial(Start, choices)), *self._settings()]
        if self.context.last is None:
            # Nobody has been shown the way to the menu yet.
            self.options += [option for item in machine.ITEMS if (option := item(self.context))]
        elif under_way(self.context.state):
            self.note = words.say("This game can be resumed")

    def _settings(self) -> list[Option]:
        words, choices = self.context.words, self._choices
        box = edition_box(choices.edition)
        players = choices.players if isinstance(choices.players, int) else len(choices.players)
        edition = words.say("first") if choices.edition == 1 else words.say("second")
        full = choices.tracking == "full"
        tracked = words.say("everything") if full else words.say("cubes")
        shields = [self._shield(role) for role in get_args(Shield) if role in box.roles]
        return [
            self._cycle("edition", words.say("Edition"), edition, choices.edition, (1, 2)),
            self._cycle("players", words.say("Players"), str(players), players, sorted(box.hands)),
            self._cycle(
                "epidemics",
                words.say("Epidemics"),
                str(choices.epidemics),
                choices.epidemics,
                box.epidemics,
            ),
            self._deck("infection_deck", words.say("Infection deck"), choices.infection_deck),
            self._cycle(
                "tracking", words.say("Tracking"), tracked, choices.tracking, ("cubes", "full")
            ),
            *(self._player_cards() if full else shields),
            self._cycle(
                "assistance",
                words.say("Assistance"),
                text.assistance_name(words, choices.assistance),
                choices.assistance,
                get_args(Assistance),
            ),
        ]

    def _player_cards(self) -> list[Option]:
        words, choices = self.context.words, self._choices
        hands = choices.hands or rules.start(edition_box(choices.edition), choices).table.hands
        shown = words.say("open") if hands == "open" else words.say("private")
        return [
            self._deck("player_deck", words.say("Player deck"), choices.player_deck),
            self._cycle("hands", words.say("Hands"), shown, hands, get_args(Hands)),
        ]

    def _deck(self, field: str, name: str, now: DeckKind) -> Option:
        words = self.context.words
        shown = words.say("real cards") if now == "real" else words.say("box deals")
        return self._cycle(field, name, shown, now, get_args(DeckKind))

    def _cycle(
        self, field: str, name: str, shown: str, now: object, values: Sequence[object]
    ) -> Option:
        following = values[(values.index(now) + 1) % len(values)] if now in values else values[0]
        return Option(field, name, partial(self._set, field, following), shown)

    def _shield(self, role: Shield) -> Option:
        words, shields = self.context.words, self._choices.shields
        toggled = tuple(it for it in get_args(Shield) if (it in shields) != (it == role))
        shown = words.say("yes") if role in shields else words.say("no")
        return Option(
            role, text.role_name(words, role), partial(self._set, "shields", toggled), shown
        )

    def _set(self, field: str, value: object) -> Step:
        choices = replace(self._choices, **{field: value})
        if field == "tracking":
            # Only a game that tracks everything has these, so going back to it restores them.
            like = self._last if self._last and self._last.tracking == value else NewGame()
            choices = replace(choices, player_deck=like.player_deck, hands=like.hands)
        roles = edition_box(choices.edition).roles
        self._choices = replace(choices, shields=tuple(it for it in choices.shields if it in roles))
        self._refresh()
        return None
