"""The stack of modes, its one timer, and the guards against a stray press."""

import math
from dataclasses import replace

from companion.errors import CompanionError
from companion.live import Snapshot, StaleRevision, privacy
from companion.rules.commands import CheckBoard, Undo
from companion.rules.offers.offer import find
from companion.text import Words
from hardware.boards import Board
from hardware.controller.core import (
    Context,
    Go,
    ListMode,
    Lookups,
    Mode,
    PowerOff,
    Question,
    Request,
    Response,
    notices,
    put_in_order,
)
from hardware.controller.game.game_mode import GameMode
from hardware.controller.menus.menu import Menu
from hardware.controller.menus.new_game import FirstScreen
from hardware.controller.menus.settings import settings
from hardware.controller.pages.odds import risks
from hardware.controller.pages.pager import Pages
from hardware.controller.scenes import paging
from hardware.controller.scenes.paging import Told
from hardware.keys import Key
from hardware.screens import Screen

# After the keys have come to mean something else. A double tap is over by then.
SETTLE_SECONDS = 0.4
# After a phone has done so, and whoever was reaching for a key has had time to see it.
RACE_SECONDS = 1.5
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
        offers = privacy.offers_for(snapshot) if snapshot else lambda _group: []
        self._context = Context(
            board, Words(chosen) if chosen else words, snapshot, lookups, offers
        )
        # The beats that this panel has shown, which alone it may call shown before.
        # Not a set: a beat can hold a command, and a command a table of counts.
        self._drawn: list[Told] = paging.drawn_earlier(self._context) if snapshot else []
        self._stack = [self._game() if snapshot else FirstScreen(self._context)]
        if snapshot and self._context.show.scenes:
            self._say(self.words.say("Restarted"))
        self._face: object = None
        # A phone's play began this moment, so a key that comes too soon was meant for the last.
        self._is_raced = False
        self.moment = 0  # Rises whenever the keys come to mean something else.
        # A phone has closed a list or a message, and the next key may still be meant for that.
        self._is_interrupted = False
        self._shown(now, before=None)
        # No tap came before the first screen.
        self._keys_from = -math.inf

    @property
    def deadline(self) -> float | None:
        """When `tick` is next due."""
        return self._deadline

    @property
    def guard(self) -> float:
        """For how many seconds keys are ignored as this moment begins."""
        return RACE_SECONDS if self._is_raced else SETTLE_SECONDS

    @property
    def words(self) -> Words:
        """In the language chosen in the settings, if one was."""
        return self._context.words

    def screen(self) -> Screen:
        return self._screen

    def press(self, key: Key, now: float, *, closed_at: float | None) -> Request | None:
        """`closed_at` is for a key at the pins. No other is ever ignored for its timing."""
        is_early = closed_at is not None and closed_at < self._keys_from
        if is_early and key not in UNGUARDED and not self._is_raced:
            return None
        is_late = (is_early or self._is_interrupted) and key not in UNGUARDED
        self._is_interrupted = False
        if is_late:
            self._say(self.words.say("Too late: a phone played"))
        elif key == "menu":
            self._stack[1:] = [Menu(self._context)]
        elif request := self._follow(self._stack[-1].press(key), key):
            return request
        self._shown(now, self._screen)
        return None

    def changed(self, snapshot: Snapshot, now: float) -> None:
        """Call after every change, from either source. It closes every menu and timer."""
        previous = self._context.last
        self._context = replace(self._context, last=snapshot, offers=privacy.offers_for(snapshot))
        lasting = [mode for mode in self._stack if mode.outlasts_changes]
        if snapshot.source == "phone" and not lasting:
            self._is_interrupted |= len(self._stack) > 1 and self._stack[-1].is_dialogue
        pending = [(it.told, beat) for it in snapshot.narration.scenes for beat in it.beats]
        self._drawn = [it for it in self._drawn if it in pending]
        self._stack = [self._game(), *self._risk(), *lasting]
        another_game = previous is None or previous.game != snapshot.game
        if snapshot.source == "panel" and (
            snapshot.kind == "resume" or (another_game and snapshot.can_undo)
        ):
            self._say(self.words.say("Game resumed"))
        self._shown(now, before=None, by_phone=snapshot.source == "phone")

    def went_on(self, snapshot: Snapshot, now: float, *, by_phone: bool) -> None:
        """Call when any screen has gone on. A menu stays open over the game."""
        has_moved = snapshot.narration.moves != self._context.snapshot.narration.moves
        self._context = replace(self._context, last=snapshot)
        if has_moved and isinstance(self._stack[-1], Question):
            del self._stack[1:]
            self._is_interrupted = True
        self._stack[0] = self._game()
        self._shown(now, self._screen, by_phone=by_phone)

    def refused(self, request: Request, error: CompanionError, now: float) -> None:
        # A stale press was aimed at a screen that `changed` is about to replace.
        if not isinstance(error, StaleRevision):
            if isinstance(request, PowerOff):
                del self._stack[1:]
            elif isinstance(self._stack[-1], notices.Refused):
                self._stack.pop()
            self._stack.append(notices.refusal(self._context, request, error))
            self._shown(now, before=None)

    def announce(self, title: str, message: str, now: float) -> None:
        self._stack.append(notices.announcement(self._context, title, message))
        self._shown(now, before=None)

    def refresh(self, now: float) -> None:
        """Call when something outside has changed, such as a preference."""
        chosen = self._context.lookups.host.preferences.language
        if chosen and chosen != self.words.language:
            self._speak(Words(chosen))
        self._shown(now, self._screen)

    def tick(self, now: float) -> Request | None:
        if self._deadline is None or now < self._deadline:
            return None
        request = self._follow(self._stack[-1].expire())
        self._shown(now, before=None)
        return request

    def _speak(self, words: Words) -> None:
        """Modes hold their text, so those under the settings are made again."""
        context = self._context = replace(self._context, words=words)
        bottom = self._stack[0]
        if isinstance(bottom, FirstScreen):
            bottom.context = context
        self._stack = [bottom if isinstance(bottom, FirstScreen) else self._game(), Menu(context)]
        self._stack.append(settings(context))

    def _say(self, done: str) -> None:
        """Under the game's screen, which stays as it is."""
        if isinstance(game := self._stack[0], GameMode):
            game.done = done

    def _follow(self, step: Response, key: Key | None = None) -> Request | None:
        match step:
            case Mode() if step in self._stack:
                del self._stack[self._stack.index(step) + 1 :]
            case Mode():
                # Otherwise the Select that opened it would, pressed again, cure or play an event.
                in_menu = any(isinstance(mode, Menu) for mode in self._stack)
                if in_menu and isinstance(step, ListMode):
                    step.selected = None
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
            case Go():
                pass
            case _:
                return step
        return None

    def _shown(self, now: float, before: Screen | None, *, by_phone: bool = False) -> None:
        top = self._stack[-1]
        self._screen = top.screen()
        if isinstance(top, GameMode):
            self._drawn += [it for it in top.page.shows if it not in self._drawn]
        if top.face != self._face:
            self._face, self.moment = top.face, self.moment + 1
            self._is_raced = by_phone and self._screen != before
            self._keys_from = now + self.guard
        if self._screen != before:
            self._deadline = None if top.patience is None else now + top.patience

    def _game(self) -> Mode:
        order = find(self._context.offers("cards"), "order")
        if order and not self._reads_before_ordering():
            return put_in_order(self._context, order.params[0])
        return GameMode(self._context, tuple(self._drawn))

    def _reads_before_ordering(self) -> bool:
        """Whoever plays it here knows that the instruction will come back, if they have read it."""
        snapshot = self._context.snapshot
        scenes = self._context.show.scenes
        unread = any((it.told, beat) not in self._drawn for it in scenes for beat in it.beats)
        return unread or (bool(scenes) and (snapshot.source, snapshot.kind) != ("panel", "play"))

    def _risk(self) -> list[Mode]:
        """Whoever checks the board here wants to see what comes of it."""
        context, snapshot = self._context, self._context.snapshot
        checked = any(isinstance(it, CheckBoard) for it in snapshot.latest.commands)
        if not (checked and snapshot.kind == "play" and snapshot.source == "panel"):
            return []
        return [Pages(context, pages=[risks])] if risks(context) else []
