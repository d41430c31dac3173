"""The game itself: the narration's screens, and the keys that play on."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from companion import narration, rules, text, values
from companion.rules import Command
from companion.rules.commands import Draw, Epidemic, Undo
from companion.rules.offers import turning
from companion.rules.offers.offer import named
from hardware.controller.core import (
    Context,
    Go,
    GoOn,
    ListMode,
    Mode,
    Option,
    Play,
    Response,
    Rewind,
)
from hardware.controller.core.offers import take
from hardware.controller.game import outbreaks
from hardware.controller.game.dials import shown_dial
from hardware.controller.pages.pager import Pages
from hardware.controller.pages.recap import recap_screens
from hardware.controller.scenes import instruction, refereed
from hardware.controller.scenes.instruction import Page, Told
from hardware.keys import Key
from hardware.screens import Screen
from hardware.screens.measure import row_text

ECHO_SECONDS = 5.0
# These wait for the players, under a title that an echo must give back.
RESTING = ("turn", "face-up", "hands", "drawn", "epidemic-drawn")
CHORES = ("undo", "chores")


class GameMode(Mode):
    """Draw goes on through the screens, and only on the last one does it play.

    `echo` takes the title's place, to say what has just happened. An `unattended` one never
    gives way by itself, since nobody may be looking.
    """

    def __init__(self, context: Context, drawn: Collection[Told], echo: str = "") -> None:
        self.context = context
        self.echo = echo
        self.unattended = False
        self.pages: list[Page] = instruction.pages(context, drawn)
        self.at = 0

    @property
    def page(self) -> Page:
        return self.pages[self.at]

    @property
    def on_last(self) -> bool:
        return self.at == len(self.pages) - 1

    @property
    def face(self) -> object:
        return self, self.at

    @property
    def asks(self) -> bool:
        return self.page.screen.question is not None

    @property
    def patience(self) -> float | None:
        if self.page.screen.kind in RESTING:
            return ECHO_SECONDS if self.echo else None
        waits = narration.gives_way(self.context.snapshot.narration, self.context.state)
        return (
            narration.LAST_CARD_SECONDS if waits and self.on_last and not self.unattended else None
        )

    def expire(self) -> Response:
        return self._go_on()

    def _must_read_on(self) -> bool:
        """An outbreak's whole list comes before the next link of its chain."""
        kind = self.page.screen.kind
        return (kind in CHORES and not self.on_last) or (kind == "chain" and self.page.continues)

    def screen(self) -> Screen:
        screen = self.page.screen
        more = self.context.hint("draw", self.context.words.say("More"))
        if self._must_read_on():
            screen = replace(screen, hints=(more, self.context.undo_hint()))
        elif self.page.continues and screen.kind == "step":
            screen = replace(screen, hints=(more, *screen.hints[1:]))
        if not self.echo or self.page.keeps_title:
            return screen
        card = self.context.state.card
        numbered = (
            card is not None and card.kind in ("setup", "infect") and screen.city == card.city
        )
        corner = f"{card.number}/{card.of}" if card and numbered else screen.corner
        return replace(screen, title=self.echo, corner=corner)

    def press(self, key: Key) -> Response:
        context, screen = self.context, self.page.screen
        if key == "undo":
            return context.play(Undo())
        if key in ("up", "down"):
            if screen.kind in (*RESTING, "ending"):
                return Pages(context, from_end=key == "up")
            return shown_dial(context, screen)
        if screen.question and key != "epidemic":
            yes, no = context.offers("answers")
            return take(context, yes if key == "outbreak" else no)
        if key == "outbreak":
            # A yes may be given before its question is shown.
            asked = self.pages[-1].screen.question
            reading = asked or screen.kind == "undo" or self._must_read_on()
            return self._go_on() if reading else outbreaks.pressed(context, screen)
        if screen.kind == "ending":
            return Pages(context, pages=[recap_screens], by_draw=True) if key == "draw" else None
        if not self.on_last:
            return self._go_on()
        keys = narration.keys(context.snapshot.narration, context.state)
        return self._use(keys.draw if key == "draw" else keys.epidemic)

    def _go_on(self) -> Response:
        if self.page.ends_at:
            return GoOn(self.context.snapshot.revision, self.page.ends_at)
        self.at, self.echo = min(self.at + 1, len(self.pages) - 1), ""
        return None

    def _use(self, key: narration.Key) -> Response:
        context, state = self.context, self.context.state
        if key.ask:
            return _asking(context, key.ask, key.whole_step)
        if key.command is None:
            return self._go_on()
        step = _send(context, key.command, key.whole_step)
        if not (state.is_full and rules.prompt(state).type == "turn" and state.actions_left):
            return step
        refused = isinstance(key.command, Epidemic) and state.table.deals_epidemics
        return step if refused else refereed.ask_first(context, step)


class Recalled(Mode):
    """The last instruction once more, on this panel alone."""

    def __init__(self, context: Context, screens: Sequence[Screen]) -> None:
        self._context = context
        self._screens = list(screens)

    @property
    def face(self) -> object:
        return self, len(self._screens)

    def screen(self) -> Screen:
        context, screen = self._context, self._screens[0]
        outbreak = [it for it in screen.hints if it.key == "outbreak" and screen.kind != "undo"]
        return replace(screen, hints=(context.next_hint(), *outbreak, context.back_hint()))

    def press(self, key: Key) -> Response:
        if key == "outbreak":
            return outbreaks.pressed(self._context, self._screens[0], recalled=True)
        if key == "undo" or len(self._screens) == 1:
            return Go.CLOSE
        del self._screens[0]
        return None


def _asking(context: Context, ask: narration.Ask, whole_step: bool) -> Mode:
    """One of the screens' own questions."""
    words, state, options = context.words, context.with_short_names, []
    for it in ask.options:
        label, detail = text.option_label(words, state, it)
        send = partial(_send, context, it.command, whole_step)
        options.append(Option(it.id, row_text(label), send, note=detail))
    return ListMode(context, "asking", text.ask_title(words, state, ask), options)


def _send(context: Context, command: Command | None, whole_step: bool) -> Response:
    if command is None:
        return Rewind(context.snapshot.revision)
    if not isinstance(command, Draw | Epidemic):
        return context.play(command)
    step = turn_card(context, command)
    return replace(step, whole_step=whole_step) if isinstance(step, Play) else step


def turn_card(context: Context, command: Draw | Epidemic, title: str = "") -> Response:
    """Plays a draw or an epidemic, first asking for the card if the players hold the deck."""
    offer = turning.card(context.state, type(command))
    if offer is None:
        return context.play(command)
    note = context.words.say("Discards on top first") if context.state.phase == "intensify" else ""
    if offer.options:
        return take(context, offer, note)
    if title and offer.params:
        note = context.worded(offer.params[0].asks)
        offer = values.replace(
            offer, params=(values.replace(offer.params[0], asks=named(text=title)),)
        )
    return take(context, values.replace(offer, commands=(command,)), note)
