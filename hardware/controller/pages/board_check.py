"""The board check: which cities hold 3 cubes? Afterwards, which of those was treated?"""

from functools import partial

from companion import rules
from companion.rules import CITY_LIMIT
from companion.rules.commands import CheckBoard, Three
from companion.rules.flow.cubes import may_be_full
from hardware.controller.core import Context, ListMode, Mode, Option, Response, pick

Spot = tuple[str, str]


def board_check(context: Context) -> Option | None:
    state, words = context.state, context.words
    if state.outcome or state.phase == "setup" or not rules.accepts(state, CheckBoard(())):
        return None
    full = _in_order(context, may_be_full(state))
    if not (full and rules.is_checked(state)):
        return Option("check", words.say("Check the board"), partial(_Ticks, context))
    treated = [
        Option(
            " ".join(spot),
            context.city(spot[0]),
            partial(context.play, _check([it for it in full if it != spot])),
            context.colour(spot[1]),
        )
        for spot in full
    ]
    again = Option("check", words.say("Check the board"), partial(_Ticks, context))
    which = partial(ListMode, context, words.say("Which was treated?"), [*treated, again])
    return Option("treated", words.say("Treated a full city"), which)


class _Ticks(ListMode):
    """The first row ends it, since most checks need no tick."""

    def __init__(self, context: Context) -> None:
        title = context.words.say("Which hold {count} cubes?", count=CITY_LIMIT)
        super().__init__(context, title, [])
        state = context.state
        spots = _in_order(context, may_be_full(state))
        self._ticks = {spot: rules.is_exact(state, *spot) for spot in spots}
        self._refresh()

    def _refresh(self) -> None:
        context, words = self.context, self.context.words
        ticked = [spot for spot, is_full in self._ticks.items() if is_full]
        done = words.say("Done: {n} full", n=len(ticked)) if ticked else words.say("None of them")
        rows = [
            Option(" ".join(spot), self._name(spot), partial(self._tick, spot), "✓" * is_full, True)
            for spot, is_full in self._ticks.items()
        ]
        cities = context.state.box.cities
        another = partial(pick, context, self.title, cities, self._colours)
        self.options = [
            Option("done", done, partial(context.play, _check(ticked))),
            *rows,
            Option("other", words.say("Another city…"), another),
        ]

    def _name(self, spot: Spot) -> str:
        (city, colour), context = spot, self.context
        if colour == context.state.box.colour_of(city):
            return context.city(city)
        return f"{context.colour(colour)}: {context.city(city)}"

    def _tick(self, spot: Spot) -> Response:
        self._ticks[spot] = not self._ticks[spot]
        self._refresh()
        return None

    def _colours(self, city: str) -> Mode:
        context, own = self.context, self.context.state.box.colour_of(city)
        options = [
            Option(colour, context.colour(colour), partial(self._add, (city, colour)))
            for colour in sorted(context.state.box.colours, key=lambda it: it != own)
        ]
        return ListMode(context, context.city(city), options)

    def _add(self, spot: Spot) -> Response:
        self._ticks[spot], self.selected = True, 0
        self._refresh()
        return self


def _check(spots: list[Spot]) -> CheckBoard:
    return CheckBoard(tuple(Three(*spot) for spot in spots))


def _in_order(context: Context, spots: list[Spot]) -> list[Spot]:
    """By region, as the eye goes over the board."""
    box = context.state.box
    return sorted(
        spots, key=lambda it: (box.colours.index(box.cities[it[0]].colour), context.city(it[0]))
    )
