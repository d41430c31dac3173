"""The stack of modes, its one timer, and the guards against a stray press."""

import math
from dataclasses import replace

from companion import narration, rules
from companion.errors import CompanionError
from companion.live import Snapshot, StaleRevision, privacy
from companion.rules.commands import Answer, CheckBoard, Draw, Undo
from companion.rules.offers import turning
from companion.text import Words
from hardware.boards import Board
from hardware.controller.core import (
    Context,
    Go,
    ListMode,
    Lookups,
    Mode,
    PowerOff,
    Request,
    Response,
    notices,
    put_in_order,
)
from hardware.controller.game.game_mode import GameMode, turn_card
from hardware.controller.menus.machine import Settings
from hardware.controller.menus.menu import menu
from hardware.controller.menus.new_game import NewGameForm
from hardware.controller.pages.pager import Pages
from hardware.controller.scenes import echoes, instruction
from hardware.controller.scenes.instruction import Told
from hardware.keys import Key
from hardware.screens import Screen

# After the keys have come to mean something else. A double tap is over by then.
SETTLE_SECONDS = 0.4
# A rhythm of Draws is slower, and must not answer a question or outrun a screen's timing out.
DRAW_GUARD_SECONDS = 0.5
# Holding and tilting are never the second half of a double tap.
UNGUARDED: tuple[Key, ...] = ("up", "down", "menu")


class Controller:
    """Every `now` is monotonic seconds. The game is at the bottom of the stack, menus above."""

    def __init__(
        self,
        board: Board,
        words: Words,
        snapshot: Snapshot | None,
        now: float,
        lookups: Lookups | None = None,
    ) -> None:
        lookups = lookups or Lookups()
        chosen = lookups.host.preferences.language
        self._context = Context(board, Words(chosen) if chosen else words, snapshot, lookups)
        # The beats that this panel has shown, which alone it may call shown before.
        # Not a set: a beat can hold a command, and a command a table of counts.
        self._drawn: list[Told] = []
        self._stack = [self._after_restart() if snapshot else NewGameForm(self._context)]
        self._face: object = None
        self.moment = 0  # Rises whenever the keys come to mean something else.
        self._draw_from = -math.inf
        self._shown(now, before=None)
        # No tap came before the first screen.
        self._keys_from = self._draw_from = -math.inf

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

    @property
    def draw_guard(self) -> float:
        """For how long Draw is ignored once this screen has appeared."""
        return DRAW_GUARD_SECONDS if self._stack[-1].asks else SETTLE_SECONDS

    def press(self, key: Key, now: float, *, closed_at: float | None) -> Request | None:
        """`closed_at` is for a key at the pins. No other is ever ignored for its timing."""
        heard_from = max(self._keys_from, self._draw_from) if key == "draw" else self._keys_from
        if closed_at is not None and closed_at < heard_from and key not in UNGUARDED:
            return None
        request = self._follow(Go.MENU if key == "menu" else self._stack[-1].press(key), key)
        if request is None:
            self._shown(now, self._screen)
        return request

    def changed(self, snapshot: Snapshot, now: float) -> None:
        """Call after every change, from either source. It closes every menu and timer."""
        previous = self._context.last
        context = self._context = replace(self._context, last=snapshot)
        lasting = [mode for mode in self._stack if mode.outlasts_changes]
        another_game = previous is None or previous.game != snapshot.game
        echo = echoes.echo(context)
        if snapshot.source == "panel" and (
            snapshot.kind == "resume" or (another_game and snapshot.can_undo)
        ):
            echo = context.words.say("Game resumed")
        standing = [(it.told, beat) for it in snapshot.narration.scenes for beat in it.beats]
        self._drawn = [it for it in self._drawn if it in standing]
        self._stack = [self._game(echo), *self._next_real_card(), *self._risk(), *lasting]
        self._shown(now, before=None)

    def went_on(self, snapshot: Snapshot, now: float) -> None:
        """Call when any screen has gone on. A menu stays open over the game."""
        game, earlier = self._stack[0], self._context.snapshot
        # A new habit leaves the screen where it was, and with it the word on what has changed.
        stays = earlier.narration.at == snapshot.narration.at
        echo = game.echo if stays and isinstance(game, GameMode) else ""
        self._context = replace(self._context, last=snapshot)
        if self._screen.kind == "asking":
            self._stack.pop()
        self._stack[0] = self._game(echo)
        self._shown(now, self._screen)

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
        self._draw_from = now + DRAW_GUARD_SECONDS

    def refresh(self, now: float) -> None:
        """Call when something outside has changed, such as a preference."""
        chosen = self._context.lookups.host.preferences.language
        if chosen and chosen != self.words.language:
            self._speak(Words(chosen))
        self._shown(now, self._screen)

    def tick(self, now: float) -> Request | None:
        if self._deadline is None or now < self._deadline:
            return None
        before = self._screen
        request = self._follow(self._stack[-1].expire())
        self._shown(now, before=None)
        if request or self._screen.kind != before.kind:
            self._draw_from = now + DRAW_GUARD_SECONDS
        return request

    def _speak(self, words: Words) -> None:
        """Modes hold their text, so those under the settings are made again."""
        context = self._context = replace(self._context, words=words)
        old, *above = self._stack
        game = old.reworded(context) if isinstance(old, NewGameForm) else self._game()
        self._stack = [game]
        if len(above) > 1:
            self._stack.append(menu(replace(context, behind=game.screen())))
        self._stack.append(Settings(context))

    def _follow(self, step: Response, key: Key | None = None) -> Request | None:
        match step:
            case Mode() if step in self._stack:
                del self._stack[self._stack.index(step) + 1 :]
            case Mode():
                self._stack.append(step)
            case Go.BACK if len(self._stack) > 1:
                self._stack.pop()
            case Go.BACK:
                return self._context.play(Undo()) if self._context.last else None
            case Go.CLOSE:
                del self._stack[1:]
            case Go.PASS if key:
                del self._stack[1:]
                return self._follow(self._stack[0].press(key), key)
            case Go.MENU:
                game = self._stack[0]
                self._stack = [game, menu(replace(self._context, behind=game.screen()))]
            case Go():
                pass
            case _:
                return step
        return None

    def _shown(self, now: float, before: Screen | None) -> None:
        top = self._stack[-1]
        self._screen = top.screen()
        if isinstance(top, GameMode):
            self._drawn += [it for it in top.page.shows if it not in self._drawn]
        if top.face != self._face:
            self._face, self.moment = top.face, self.moment + 1
            self._keys_from = now + SETTLE_SECONDS
            self._draw_from = max(self._draw_from, now + self.draw_guard)
        if self._screen != before:
            self._deadline = None if top.patience is None else now + top.patience

    def _game(self, echo: str = "") -> Mode:
        context, snapshot = self._context, self._context.snapshot
        order = privacy.offers_for(snapshot, turning.order)
        if order and not self._reads_before_ordering():
            picker = put_in_order(context, order[0].params[0])
            if isinstance(picker, ListMode) and echo and snapshot.source == "phone":
                picker.note = context.words.say("From a phone")
            return picker
        game = GameMode(context, tuple(self._drawn), echo)
        if context.state.is_full and game.page.screen.kind == "turn":
            game.echo = ""  # That screen has a line for it, and keeps whose turn it is.
        return game

    def _reads_before_ordering(self) -> bool:
        """Whoever plays it here knows that the instruction will come back, if they have read it."""
        snapshot = self._context.snapshot
        scenes = narration.showing(snapshot.narration, snapshot.state)
        unread = any((it.told, beat) not in self._drawn for it in scenes for beat in it.beats)
        return unread or (bool(scenes) and (snapshot.source, snapshot.kind) != ("panel", "play"))

    def _after_restart(self) -> Mode:
        self._drawn = instruction.drawn_earlier(self._context)
        game = self._game()
        if isinstance(game, GameMode):
            game.unattended = True
            if game.page.shows and not game.asks:
                game.echo = self._context.words.say("Restarted, as you left it")
        return game

    def _risk(self) -> list[Mode]:
        """Whoever checks the board here wants to see what comes of it."""
        context, snapshot = self._context, self._context.snapshot
        checked = any(isinstance(it, CheckBoard) for it in snapshot.latest.commands)
        if not (checked and snapshot.kind == "play" and snapshot.source == "panel"):
            return []
        return [Pages(context)] if context.state.table.assistance != "off" else []

    def _next_real_card(self) -> list[Mode]:
        """A plain no goes straight on to naming the next card, as it draws a dealt one."""
        context, snapshot = self._context, self._context.snapshot
        said_no = snapshot.latest.commands == (Answer(False),) and snapshot.kind == "play"
        if not (said_no and snapshot.source == "panel" and rules.step_goes_on(context.state)):
            return []
        title = echoes.answered(context, snapshot.latest.effects[0])
        picker = turn_card(context, Draw(), title) if context.real_deck else None
        return [picker] if isinstance(picker, Mode) else []
