"""The stack of modes, its one timer, and the guards against a stray press."""

import math
from dataclasses import replace

from companion import rules
from companion.errors import CompanionError
from companion.live import Snapshot, StaleRevision
from companion.rules.commands import Answer, Draw, Undo
from companion.text import Words
from hardware.boards import Board
from hardware.controller import notices
from hardware.controller.events import open_forecast
from hardware.controller.machine import Settings
from hardware.controller.menu import menu
from hardware.controller.mode import Context, Mode, Move, Step
from hardware.controller.new_game import NewGameForm
from hardware.controller.outside import Outside
from hardware.controller.requests import PowerOff, Request
from hardware.controller.table import Table, turn_card
from hardware.controller.widgets import ListMode
from hardware.keys import Key
from hardware.screens import Screen

GUARD_SECONDS = 0.5


class Controller:
    """Every `now` is monotonic seconds. The game is at the bottom of the stack, menus above."""

    def __init__(
        self,
        board: Board,
        words: Words,
        snapshot: Snapshot | None,
        now: float,
        outside: Outside | None = None,
    ) -> None:
        outside = outside or Outside()
        chosen = outside.host.preferences.language
        self._context = Context(board, Words(chosen) if chosen else words, snapshot, outside)
        self._left_at: Table | None = None  # Outlives a Forecast, which takes the game's place.
        self._stack = [self._resume() if snapshot else NewGameForm(self._context)]
        self._draw_from = -math.inf
        self._keys_from = -math.inf
        self._shown(now, before=None)

    @property
    def deadline(self) -> float | None:
        """When `tick` is next due."""
        return self._deadline

    @property
    def words(self) -> Words:
        """In the language chosen in the settings, if one was."""
        return self._context.words

    def screen(self) -> Screen:
        return self._screen

    def press(self, key: Key, now: float, *, at_pins: bool) -> Request | None:
        """`now` is when the key closed. Only presses at the pins are ever ignored for timing."""
        if at_pins and (now < self._keys_from or (key == "draw" and now < self._draw_from)):
            return None
        request = self._follow(Move.MENU if key == "menu" else self._stack[-1].press(key), key)
        if request is None:
            self._shown(now, self._screen)
        return request

    def changed(self, snapshot: Snapshot, now: float) -> None:
        """Call after every change, from either source. It closes every menu and timer."""
        previous = self._context.last
        context = self._context = replace(self._context, last=snapshot)
        another_game = previous is None or previous.game != snapshot.game
        lasting = [mode for mode in self._stack if mode.outlasts_changes]
        if isinstance(self._stack[0], Table):
            self._left_at = self._stack[0]
        if snapshot.undone is not None:
            self._left_at = None
            self._stack = [self._game(placed=True), notices.undone(context, snapshot.undone)]
        elif snapshot.kind == "resume" or (another_game and snapshot.latest.kind != "start"):
            self._left_at = None
            by_phone = snapshot.source == "phone"
            say = context.words.say
            self._stack = [self._resume(say("From a phone") if by_phone else say("Game resumed"))]
        elif notices.is_mend(snapshot.latest):
            self._left_at = None
            self._stack = [self._game(placed=True), notices.mended(context)]
        elif notices.instructs(snapshot.latest):
            self._stack = self._new_instruction()
        else:
            self._stack = [self._same_instruction()]
        self._stack += lasting
        if snapshot.source == "phone":
            self._keys_from = now
        self._shown(now, before=None)

    def refused(self, request: Request, error: CompanionError, now: float) -> None:
        # A stale press was aimed at a screen that `changed` is about to replace.
        if not isinstance(error, StaleRevision):
            if isinstance(request, PowerOff):
                del self._stack[1:]
            elif self._screen.kind == "refusal":
                self._stack.pop()
            self._stack.append(notices.refusal(self._context, request, error))
            self._shown(now, before=None)

    def announce(self, title: str, message: str, now: float) -> None:
        self._stack.append(notices.announcement(self._context, title, message))
        self._shown(now, before=None)
        self._draw_from = now + GUARD_SECONDS

    def refresh(self, now: float) -> None:
        """Call when something outside has changed, such as a preference."""
        chosen = self._context.outside.host.preferences.language
        if chosen and chosen != self.words.language:
            self._speak(Words(chosen))
        self._shown(now, self._screen)

    def tick(self, now: float) -> Request | None:
        if self._deadline is None or now < self._deadline:
            return None
        before = self._screen
        request = self._follow(self._stack[-1].expire())
        self._shown(now, before=None)
        if self._screen.kind != before.kind:
            self._draw_from = now + GUARD_SECONDS
        return request

    def _speak(self, words: Words) -> None:
        """Modes hold their text, so those under the settings are made again."""
        context = self._context = replace(self._context, words=words)
        old, *above = self._stack
        game = old.reworded(context) if isinstance(old, NewGameForm) else self._carry_on(old)
        self._stack = [game]
        if len(above) > 1:
            self._stack.append(menu(replace(context, behind=game.screen())))
        self._stack.append(Settings(context))

    def _carry_on(self, old: Mode) -> Mode:
        if not isinstance(old, Table):
            return self._game()
        game = self._game(placed=True, unseen=old.unseen)
        if isinstance(game, Table) and old.still_reading(()):
            game.at = 0
        return game

    def _follow(self, step: Step, key: Key | None = None) -> Request | None:
        match step:
            case Mode():
                self._stack.append(step)
            case Move.BACK if len(self._stack) > 1:
                self._stack.pop()
            case Move.BACK:
                return self._context.play(Undo()) if self._context.last else None
            case Move.CLOSE:
                del self._stack[1:]
            case Move.PASS if key:
                del self._stack[1:]
                return self._follow(self._stack[0].press(key), key)
            case Move.MENU:
                game = self._stack[0]
                self._stack = [game, menu(replace(self._context, behind=game.screen()))]
            case Move.RECALL if isinstance(game := self._stack[0], Table) and game.unseen:
                self._stack = [table := Table(self._context, placed=True, unseen=game.unseen)]
                table.at = 0
            case Move.RECALL:
                self._stack = [self._recall()]
            case Move():
                pass
            case _:
                return step
        return None

    def _shown(self, now: float, before: Screen | None) -> None:
        top = self._stack[-1]
        self._screen = top.screen()
        if self._screen == before:
            return
        self._deadline = None if top.patience is None else now + top.patience
        self._draw_from = now + GUARD_SECONDS if top.asks else -math.inf

    def _game(
        self, echo: str = "", *, placed: bool = False, unseen: frozenset[str] = frozenset()
    ) -> Mode:
        if rules.prompt(self._context.state).type != "forecast":
            return Table(self._context, echo, placed=placed, unseen=unseen)
        forecast = open_forecast(self._context)
        if isinstance(forecast, ListMode) and echo and self._context.snapshot.source == "phone":
            forecast.note = self._context.words.say("From a phone")
        return forecast

    def _recall(self, echo: str = "") -> Mode:
        """The instruction in full. Its cubes may or may not be down, so it says so."""
        game = self._game(echo)
        if not isinstance(game, Table) or not game.screen().place:
            return game
        return Table(self._context, self._context.words.say("Shown before"), repeated=True)

    def _resume(self, echo: str = "") -> Mode:
        game = self._recall(echo)
        moved_on = game.patience is not None or not notices.instructs(self._context.snapshot.latest)
        return self._game(echo, placed=True) if moved_on else game

    def _new_instruction(self) -> list[Mode]:
        context, snapshot = self._context, self._context.snapshot
        echo = notices.echo(context)
        game = self._game(echo)
        if isinstance(game, Table) and snapshot.source == "panel" and snapshot.kind == "play":
            said_no = any(isinstance(it, Answer) and not it.yes for it in snapshot.latest.commands)
            if said_no and context.real_deck and rules.step_goes_on(context.state):
                picker = turn_card(context, Draw(), echo)
                return [game, picker] if isinstance(picker, Mode) else [game]
            if game.screens[0].kind == "no-outbreak":
                game.echo = ""
        return [game]

    def _same_instruction(self) -> Mode:
        """A cure, an event or a correction leaves the players where they were."""
        old, context = self._left_at, self._context
        unseen = old.unseen if old else frozenset()
        game = self._game(notices.echo(context), placed=True, unseen=unseen)
        if isinstance(game, Table) and old and old.still_reading(context.snapshot.latest.commands):
            game.at = 0
        if isinstance(game, Table) and context.state.is_full and game.screen().kind == "turn":
            game.echo = ""  # That screen has a line for it, and keeps whose turn it is.
        return game
