"""Something that the players can do now, described well enough for any screen to ask for it."""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, product
from typing import Any, Literal

from msgspec import Struct

from companion.errors import Phrase
from companion.rules.commands import Command
from companion.rules.engine import accepts
from companion.rules.model.refusal import RefusalCode
from companion.rules.model.state import State
from companion.values import replace

OfferGroup = Literal[
    "cards", "choices", "events", "cures", "hands", "moves", "actions", "role",
    "counters", "pieces", "decks", "game",
]  # fmt: skip


class Param(Struct, frozen=True):
    """A field of an offer's command, which the players fill in."""

    field: str
    kind: Literal["city", "card", "cards", "order", "count"]
    asks: Phrase
    # All are accepted. A count has the ends of its range instead: the larger comes first if what
    # is entered is to be taken from it.
    choices: tuple[Any, ...]
    # Cards that are not expected, but that the players may hold all the same.
    others: tuple[str, ...] = ()
    # How many cards it takes; for a count, what is tracked now.
    count: int = 0
    # Of its cards, at least so many must come from the first `among` choices.
    least: int = 0
    among: int = 0


class Offer(Struct, omit_defaults=True):
    """Either commands to fill in, or options: a seat or a colour decides what is asked next.

    The values of its phrases are ids, and their names say what they are: see `worded` in the text.
    """

    id: str
    label: Phrase
    # One undo step. The params belong to the one at `fills`.
    commands: tuple[Command, ...]
    params: tuple[Param, ...] = ()
    fills: int = 0
    options: tuple["Offer", ...] = ()
    # Over the options, if the label will not do.
    asks: Phrase | None = None
    # What it costs or does; what it corrects, as that stands; what to agree to first.
    detail: Phrase | None = None
    value: Phrase | None = None
    warning: tuple[Phrase, ...] = ()
    # False if it would have to be forced.
    expected: bool = True
    # For turning a card, the code of the refusal that would have to be forced.
    doubt: RefusalCode | None = None
    # The ids of the offers to take before and after it.
    first: str | None = None
    then: str | None = None
    # A command that the players may add to the same undo step.
    also: Command | None = None
    # The ids in its label, for a screen to picture.
    about: dict[str, Any] = {}

    def __post_init__(self) -> None:
        self.about = self.label.values

    def plays(self) -> Iterator[Command]:
        """Every command that this offer can become. One order of cards stands for all."""
        for option in self.options:
            if option.expected or not self.expected:
                yield from option.plays()
        fields = [it.field for it in self.params]
        for values in product(*map(_values, self.params)) if self.commands else ():
            yield filled(self.commands[self.fills], dict(zip(fields, values, strict=True)))


# Gives one group of the offers for a state.
Offers = Callable[[OfferGroup], list[Offer]]


def find(offers: Iterable[Offer], id_: str) -> Offer | None:
    return next((offer for offer in offers if offer.id == id_), None)


def filled(command: Command, fields: dict[str, Any]) -> Command:
    return replace(command, **fields)


def named(**value: object) -> Phrase:
    """A label that is no more than a name or a number."""
    template = f"{{{next(iter(value))}}}"
    return Phrase(template, **value)


def tried(
    state: State, id_: str, label: Phrase, command: Command, *params: Param, **more: Any
) -> list[Offer]:
    """A list of this one offer, or an empty one if the engine refuses its first choices.

    The caller vouches for the other choices.
    """
    if not all(it.choices for it in params):
        return []
    command = filled(command, {it.field: next(iter(_values(it)), ()) for it in params})
    return [Offer(id_, label, (command,), params, **more)] if accepts(state, command) else []


def among(id_: str, label: Phrase, options: Iterable[list[Offer]], **more: Any) -> list[Offer]:
    found = tuple(offer for some in options for offer in some)
    return [Offer(id_, label, (), options=found, **more)] if found else []


def city(choices: Iterable[str]) -> Param:
    return Param("city", "city", Phrase("Which city?"), tuple(choices))


def count(field: str, asks: Phrase, now: int, most: int, least: int = 0) -> Param:
    return Param(field, "count", asks, (least, most), count=now)


def relocation(state: State) -> list[Param]:
    """The param for which station moves, once every station is out; until then, none."""
    moved = Param("relocate", "city", Phrase("Which station moves?"), state.stations)
    return [moved] * (len(state.stations) >= state.box.stations)


def elsewhere(state: State, pawn: int) -> list[str]:
    return [it for it in state.box.cities if it != state.players[pawn].city]


def _values(param: Param) -> Iterable[object]:
    if param.kind == "cards":
        first, ways = {*param.choices[: param.among]}, combinations(param.choices, param.count)
        return (it for it in ways if len(first.intersection(it)) >= param.least)
    return [param.choices[: param.count]] if param.kind == "order" else param.choices
