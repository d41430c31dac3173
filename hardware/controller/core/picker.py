"""Naming a card: the likely ones first, and the rest by colour."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby

from hardware.controller.core.mode import Context, Mode, Response
from hardware.controller.core.widgets import DOWNWARD, ListMode, Option
from hardware.keys import Key
from hardware.screens import Hint

# Past this many, stepping through with two keys takes longer than choosing a colour first.
LONGEST_PLAIN_LIST = 12
Choose = Callable[[str], Response]


def pick(
    context: Context,
    title: str,
    likely: Iterable[str],
    choose: Choose,
    *,
    others: Iterable[str] = (),
    note: str = "",
) -> Mode:
    """A list for naming one of the `likely` cards. Its last row opens the unexpected `others`."""
    cards = _in_order(context, likely)
    rest = _in_order(context, set(others) - set(cards))
    another = partial(_by_colour, context, title, rest, choose, [])
    extra = [Option("other", context.words.say("Another card…"), another)] if rest else []
    if len(cards) > LONGEST_PLAIN_LIST and not context.board.has_stick:
        return _by_colour(context, title, cards, choose, extra, note)
    return Cards(context, title, cards, choose, extra, note)


class Cards(ListMode):
    """The stick moves by one card, which frees Draw and Epidemic to move by a colour."""

    def __init__(
        self,
        context: Context,
        title: str,
        cards: list[str],
        choose: Choose,
        extra: list[Option],
        note: str = "",
    ) -> None:
        options = [
            Option(card, context.city(card), partial(choose, card), _colour_name(context, card))
            for card in cards
        ]
        super().__init__(context, title, options + extra, note)
        colours = [context.state.box.colour_of(card) for card in cards]
        self.starts = [at for at, it in enumerate(colours) if at == 0 or it != colours[at - 1]]
        self.jumps = context.board.has_stick and len(self.starts) > 1

    def hints(self) -> tuple[Hint, ...]:
        first, *rest = super().hints()
        if not self.jumps:
            return first, *rest
        return first, self.context.hint("draw", self.context.words.say("Colour")), *rest

    def press(self, key: Key) -> Response:
        if not self.jumps or key not in ("draw", "epidemic"):
            return super().press(key)
        group = sum(start <= (self.selected or 0) for start in self.starts) - 1
        self.selected = self.starts[(group + DOWNWARD[key]) % len(self.starts)]
        return None


def _by_colour(
    context: Context,
    title: str,
    cards: list[str],
    choose: Choose,
    extra: list[Option],
    note: str = "",
) -> Mode:
    options = []
    for colour, group in groupby(cards, context.state.box.colour_of):
        members = list(group)
        name = _colour_name(context, members[0]) or context.words.say("Not cities")
        opened = partial(Cards, context, title, members, choose, [])
        options.append(Option(colour or "", name, opened, str(len(members))))
    return ListMode(context, title, options + extra, note)


def _in_order(context: Context, cards: Iterable[str]) -> list[str]:
    box = context.state.box
    colours = [*box.colours, None]
    return sorted(
        set(cards), key=lambda it: (colours.index(box.colour_of(it)), context.city(it), it)
    )


def _colour_name(context: Context, card: str) -> str:
    colour = context.state.box.colour_of(card)
    return context.colour(colour) if colour else ""
