"""The game itself: what is on show, and the keys that play on."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from companion import narration, text, values
from companion.rules import Command
from companion.rules.commands import Draw, Epidemic
from companion.rules.offers.offer import find
from companion.text.keys import drawing_question, epidemic_label, outbreak_label
from hardware.controller.core import (
    Context,
    Go,
    GoBack,
    GoOn,
    Mode,
    Option,
    Play,
    Question,
    Response,
    Rewind,
    YesNo,
    notices,
)
from hardware.controller.core.offers import take
from hardware.controller.game.outbreaks import suspects
from hardware.controller.pages.pager import Pages
from hardware.controller.pages.recap import recap_screens
from hardware.controller.scenes import paging
from hardware.controller.scenes.paging import Page, Told
from hardware.keys import Key
from hardware.screens import Hint, Message, Screen, fits_title, row_text


class GameMode(Mode):
    """Draw goes on through the screens, and only on the last one does it play."""

    def __init__(self, context: Context, drawn: Collection[Told]) -> None:
        self.context = context
        self.pages: list[Page] = paging.pages(context, drawn)
        self.at = 0
        # Under the instruction, until the next screen.
        self.done = _done(context)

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
    def is_dialogue(self) -> bool:
        return False

    def screen(self) -> Screen:
        return replace(self.page.screen, hints=self._hints(), done=self.done)

    def press(self, key: Key) -> Response:
        context, keys = self.context, self.context.show.keys
        match key:
            case "draw" if not self.on_last:
                return self._go_on()
            case "draw" if self.page.kind == "ending":
                return Pages(context, pages=[recap_screens], by_draw=True)
            case "draw":
                return self._use(keys.draw)
            case "epidemic":
                return self._use(keys.epidemic)
            case "outbreak":
                return self._use(keys.outbreak)
            case "undo" if self.at:
                self.at -= 1
                return None
            case "undo":
                return self._use(keys.undo)
        return Pages(context, from_end=key == "up")

    def _hints(self) -> tuple[Hint, ...]:
        """Draw's, and then those of the keys that are likeliest to be wanted here."""
        context, say, kind = self.context, self.context.words.say, self.page.kind
        state, keys = context.state, context.show.keys
        onward = say("More") if self.page.continues else say("Next")
        if self.on_last:
            onward = text.draw_label(context.words, state, keys.draw, ends_step=False).text
        onward = say("Recap") if kind == "ending" else onward
        more = []
        if kind in ("card", "step", "epidemic", "outbreak") and keys.outbreak.does != "nothing":
            more.append(context.hint("outbreak", say("Outbreak")))
        if kind in ("epidemic", "shuffle") and keys.epidemic.ask and not self.page.continues:
            more.append(context.hint("epidemic", say("Whose?")))
        # Only where there is more to read must Draw's stay in sight.
        yields = bool(self.done or more[1:]) and not self.page.continues
        draw = context.hint("draw", onward, optional=yields)
        if kind == "turn" and not state.table.deals_epidemics:
            return draw, context.hint("epidemic", say("Epidemic")), context.menu_hint()
        return draw, *more, context.menu_hint(), context.undo_hint()

    def _go_on(self) -> Response:
        if self.page.ends_at:
            return GoOn(self.context.snapshot.revision, self.page.ends_at)
        self.at, self.done = min(self.at + 1, len(self.pages) - 1), ""
        return None

    def _use(self, key: narration.Key) -> Response:
        context = self.context
        match key.does:
            case "go-on":
                return self._go_on()
            case "go-back":
                return GoBack(context.snapshot.revision)
            case "pick":
                return suspects(context)
            case "nothing":
                label = outbreak_label if key is context.show.keys.outbreak else epidemic_label
                return notices.announcement(context, *label(context.words, context.state, key))
            case _ if key.ask:
                return self._asking(key.ask, whole_step=key.whole_step)
        return self._send(key.command, whole_step=key.whole_step)

    def _asking(self, ask: narration.Ask, *, whole_step: bool) -> Mode:
        context, options = self.context, []
        for it in ask.options:
            label, detail = text.option_label(context.narrow, context.state, it)
            send = partial(self._send, it.command, whole_step=whole_step)
            options.append(Option(it.id, row_text(label), send, note=detail))
        return Question(context, text.ask_title(context.words, context.state, ask), options)

    def _send(self, command: Command | None, *, whole_step: bool) -> Response:
        context, state, say = self.context, self.context.state, self.context.words.say
        if command is None:
            return Rewind(context.snapshot.revision)
        if not isinstance(command, Draw | Epidemic):
            return context.play(command)
        # An epidemic takes the place of all that is on show, but tells the shuffle again.
        if any(page.kind not in ("shuffle", "turn") for page in self.pages[self.at + 1 :]):
            why = say("There is more to read first. Press Draw.")
            return notices.announcement(context, say("Not done"), why)
        step = turn_card(context, command)
        step = replace(step, whole_step=whole_step) if isinstance(step, Play) else step
        is_refused = isinstance(command, Epidemic) and state.table.deals_epidemics
        if is_refused or not (question := drawing_question(context.words, state)):
            return step
        name = text.seat_name(context.narrow, state, state.active)
        return YesNo(
            context, Screen(Message(question[0], question[1:]), name, alert=True), step, Go.BACK
        )


def turn_card(context: Context, command: Draw | Epidemic) -> Response:
    """Plays a draw or an epidemic, first asking for the card if the players hold the deck."""
    offer = find(context.offers("cards"), "draw" if isinstance(command, Draw) else "epidemic")
    if offer is None:
        return context.play(command)
    note = context.words.say("Discards on top first") if context.state.phase == "intensify" else ""
    return take(
        context, offer if offer.options else values.replace(offer, commands=(command,)), note
    )


def _done(context: Context) -> str:
    """All of it if that fits a line, and else the main thing."""
    said = text.done_lines(context.narrow, context.state, context.show.done)
    whole = text.join(context.words, said)
    if fits_title(whole):
        return whole
    brief = text.done_in_brief(context.narrow, context.state, context.show.done[0])
    return said[0] if fits_title(said[0]) else brief
