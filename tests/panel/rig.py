"""A controller on a real live game, with a fake clock and no pins."""

from dataclasses import astuple

from msgspec.structs import replace

from companion.boxes import edition_box
from companion.errors import CompanionError
from companion.rules import Box, NewGame, Position, Seat
from companion.rules.forms import InfectionPosition, PlayerDeckPosition
from companion.text import Words
from hardware.boards import BOARDS
from hardware.controller import (
    ChangeHabits,
    Controller,
    GoOn,
    Keep,
    Outside,
    Play,
    Resume,
    Rewind,
    Start,
)
from hardware.screens import Choices, faults
from tests.support.panel_host import FakeHost

PHONE = "the-phone"


def position(top=(), cubes=None, *, bottom=None, discard=(), drawn=0, **fields):
    """A game between turns whose next cards are `top`, in that order."""
    game = {
        key: fields.pop(key)
        for key in ("infection_deck", "shields", "players", "assistance", "tracking", "questions")
        if key in fields
    }
    groups = [(city,) if isinstance(city, str) else tuple(city) for city in top]
    if bottom:
        named = {bottom, *discard, *(city for group in groups for city in group)}
        groups += [tuple(set(edition_box(2).cities) - named), (bottom,)]
    infection = InfectionPosition(groups=tuple(groups), discard=tuple(discard))
    deck = PlayerDeckPosition(drawn=drawn)
    where = Position(cubes=cubes or {}, infection=infection, player_deck=deck, **fields)
    return NewGame(seed=1, position=where, **game)


def refereed(*args, ana=None, ben=None, game=None, **fields):
    """The same with everything tracked. `ana` and `ben` change a seat, and `game` the choices."""
    seats = (
        Seat(**{"name": "Ana", "role": "scientist", "hand": ("lagos", "osaka"), **(ana or {})}),
        Seat(**{"name": "Ben", "role": "researcher", "hand": ("manila",), **(ben or {})}),
    )
    plain = position(*args, **fields)
    where = replace(plain.position, players=seats)
    choices = {"tracking": "full", "player_deck": "dealt", "hands": "open", **(game or {})}
    return replace(plain, players=2, position=where, **choices)


def words_on(screen):
    """All of a screen's text, as one string."""

    def strings(value):
        if isinstance(value, str):
            yield value
        elif isinstance(value, tuple):
            for each in value:
                yield from strings(each)

    parts = (screen.title, screen.corner, *strings(astuple(screen.body)))
    return " | ".join(filter(None, parts)).replace("\N{NO-BREAK SPACE}", " ")


class Rig:
    def __init__(self, live, game=None, board="waveshare-hat", words=None):
        self.live, self.board, self.words = live, BOARDS[board], words or Words()
        self.now = 100.0
        self.presses = 0
        self.host = FakeHost()
        self.odds = lambda: live.odds.odds()[1]
        self.seen = {}  # In order, each once.
        if game:
            live.start(game, "panel")
        self.restart()

    def boxes(self):
        return [it for it in self.live.shelf.boxes().values() if isinstance(it, Box)]

    def restart(self):
        outside = Outside(
            self.host,
            self.live.games,
            self.live.timeline,
            lambda _: self.odds(),
            self.boxes,
            lambda: self.live.habits,
        )
        self.controller = Controller(self.board, self.words, self.live.snapshot, self.now, outside)

    @property
    def screen(self):
        screen = self.controller.screen()
        self.seen[screen] = None
        return screen

    @property
    def state(self):
        return self.live.snapshot.state

    def wait(self, seconds):
        until = self.now + seconds
        while (due := self.controller.deadline) is not None and due <= until:
            self.now = max(self.now, due)
            self._serve(self.controller.tick(due))
        self.now = until

    def press(self, key, after=1.0, at_pins=True):
        self.wait(after)
        self.presses += 1
        self._serve(self.controller.press(key, self.now, closed_at=self.now if at_pins else None))
        return self.screen

    def _serve(self, request):
        try:
            if isinstance(request, Start):
                self.controller.changed(self.live.start(request.new_game, "panel"), self.now)
                self.habits(**request.habits)
            elif isinstance(request, ChangeHabits):
                self.habits(**request.changes)
            elif isinstance(request, Resume):
                self.controller.changed(self.live.resume(request.game, "panel"), self.now)
            elif isinstance(request, GoOn):
                snapshot = self.live.go_on("panel", request.revision, request.to)
                self.controller.went_on(snapshot, self.now)
            elif isinstance(request, Rewind):
                snapshot = self.live.rewind_for_epidemic("panel", request.revision)
                self.controller.changed(snapshot, self.now)
            elif isinstance(request, Keep):
                self.host.keep(request.preferences)
                self.controller.refresh(self.now)
            elif isinstance(request, Play):
                snapshot = self.live.play(
                    request.commands, "panel", request.revision, whole_step=request.whole_step
                )
                self.controller.changed(snapshot, self.now)
        except CompanionError as error:
            self.controller.refused(request, error, self.now)

    def habits(self, **changes):
        before = self.live.snapshot
        self.live.change_habits(changes, "panel")
        if (now := self.live.snapshot) and now.moment != before.moment:
            hear = (
                self.controller.went_on
                if now.revision == before.revision
                else self.controller.changed
            )
            hear(now, self.now)
        self.controller.refresh(self.now)

    def phone(self, *commands):
        """The panel hears of it as a subscriber does, without the phone's private cards."""
        self.live.play(commands, "phone", token=PHONE)
        self.controller.changed(self.live.snapshot, self.now)

    def claim_seats(self):
        for seat in range(len(self.state.players)):
            self.live.claim(seat, PHONE)

    def rows(self):
        assert isinstance(self.screen.body, Choices), words_on(self.screen)
        return [row.id for row in self.screen.body.rows]

    def choose(self, row):
        """Moves to a row with keys that the board has, and selects it."""
        if row not in self.rows() and "more" in self.rows():
            self.choose("more")
        target = self.rows().index(row)
        while self.screen.body.selected != target:
            self.press("down" if self.board.has_stick else "draw")
        self.press("outbreak")

    def turn_to(self, kind):
        """Turns the pages as far as one of this kind."""
        for _ in range(20):
            if self.press("down" if self.board.has_stick else "draw").kind == kind:
                return
        raise AssertionError(f"no {kind} page")

    def follow(self, *steps):
        """Each step is (action, the screen's kind, then text that it must show).

        An action is a key, ">row" to choose from a list, or seconds to wait.
        """
        for number, (action, kind, *texts) in enumerate(steps, 1):
            if not isinstance(action, str):
                self.wait(action)
            elif action.startswith(">"):
                self.choose(action[1:])
            else:
                self.press(action)
            shown = words_on(self.screen)
            where = f"step {number} ({action}) shows {self.screen.kind}: {shown}"
            assert self.screen.kind == kind, where
            assert [text for text in texts if text not in shown] == [], where
            assert faults(self.screen) == [], where
