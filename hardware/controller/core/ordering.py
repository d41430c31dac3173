"""The picker for an order of cards, which is Forecast's."""

from functools import partial

from companion.rules import Command
from companion.rules.commands import ForecastOrder
from companion.rules.model.infection_deck import without
from companion.rules.offers.offer import Param
from hardware.controller.core.mode import Context, Mode, Response
from hardware.controller.core.picker import pick
from hardware.controller.core.widgets import ListMode, Option
from hardware.keys import Key
from hardware.screens import Hint


def put_in_order(context: Context, param: Param, before: tuple[Command, ...] = ()) -> Mode:
    """The mode that orders these cards. Real ones are named first, and sent after `before`."""
    if param.others and param.count:
        return _name_next(context, param, before, ())
    return _Ordering(context, param.choices)


class _Ordering(ListMode):
    """A press gives a card the highest free place or the lowest. The rest stay as they are."""

    def __init__(
        self,
        context: Context,
        rest: tuple[str, ...],
        top: tuple[str, ...] = (),
        bottom: tuple[str, ...] = (),
    ) -> None:
        self._rest, self._top, self._bottom = rest, top, bottom
        say, box = context.words.say, context.state.box
        rows = [
            Option(
                card,
                context.city(card),
                partial(self._place, at),
                context.colour(box.colour_of(card) or ""),
            )
            for at, card in enumerate(rest)
        ]
        # Without a stick, Draw is needed for moving.
        rows += [Option("keep", say("Done"), self._finish)] * (not context.board.has_stick)
        super().__init__(context, say("Forecast: place a card"), rows)

    def hints(self) -> tuple[Hint, ...]:
        context, say = self.context, self.context.words.say
        places: dict[Key, int] = {
            "outbreak": len(self._top) + 1,
            "epidemic": len(self._top) + len(self._rest),
        }
        hints = (
            context.hint(key, say("Card {number}", number=n), f"#{n}") for key, n in places.items()
        )
        return *hints, context.hint("draw", say("Done") if context.board.has_stick else "▼")

    def press(self, key: Key) -> Response:
        if key == "draw" and self.context.board.has_stick:
            return self._finish()
        if key == "epidemic":
            at = self.selected or 0
            return self._place(at, lowest=True) if at < len(self._rest) else None
        return super().press(key)

    def _place(self, at: int, *, lowest: bool = False) -> Response:
        card, rest = self._rest[at], self._rest[:at] + self._rest[at + 1 :]
        top = self._top if lowest else (*self._top, card)
        bottom = (card, *self._bottom) if lowest else self._bottom
        following = _Ordering(self.context, rest, top, bottom)
        if len(rest) <= 1:
            return following._finish()
        following.selected = at % len(rest)
        return following

    def _finish(self) -> Response:
        return self.context.play(ForecastOrder(self._top + self._rest + self._bottom))


def _name_next(
    context: Context, param: Param, before: tuple[Command, ...], named: tuple[str, ...]
) -> Mode:
    def put_next(card: str) -> Response:
        order = (*named, card)
        if len(order) < param.count:
            return _name_next(context, param, before, order)
        return context.play(*before, ForecastOrder(order))

    likely, others = param.choices, param.others
    for card in named:
        likely, others = without(likely, card), without(others, card)
    note = "" if named else context.words.say("Reorder, then name them")
    title = _position_title(context, len(named))
    return pick(context, title, likely, put_next, others=others, note=note)


def _position_title(context: Context, above: int) -> str:
    if above == 0:
        return context.words.say("Forecast: top card?")
    return context.words.say("Forecast: card {number}?", number=above + 1)
