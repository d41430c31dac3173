"""The modes that most screens are made of: a list, a dial, a yes or no, and pages to read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from hardware.controller.core.mode import Context, Go, Mode, Response
from hardware.keys import Key
from hardware.screens import Choices, Dial, Hint, Message, Row, Screen, fits, lines_of

# Without a stick, Epidemic and Draw are up and down.
DOWNWARD: dict[Key, int] = {"up": -1, "epidemic": -1, "down": 1, "draw": 1}
# Past this, trying a whole list on one screen only wastes time.
MOST_ON_A_SCREEN = 30

T = TypeVar("T")


@dataclass(frozen=True)
class Option:
    id: str
    text: str
    choose: Callable[[], Response]
    detail: str = ""
    # The detail is the row's setting, and not a comment that may be left out.
    is_value: bool = False
    # Under the list, while this row is chosen.
    note: str = ""


class ListMode(Mode):
    def __init__(
        self, context: Context, title: str, options: Sequence[Option], note: str = ""
    ) -> None:
        self.context = context
        self.title = title
        self.options = options
        self.note = note
        # With none, Select does nothing until a row is moved to.
        self.selected: int | None = 0

    def hints(self) -> tuple[Hint, ...]:
        context, words = self.context, self.context.words
        select = context.hint("outbreak", words.say("Select"), words.say("OK"))
        if self.selected is None:
            return (
                *context.stick_hint(words.say("Choose")),
                *context.move_hints(),
                context.back_hint(),
            )
        if len(self.options) == 1:
            return select, context.back_hint()
        return (
            select,
            *context.move_hints(),
            context.back_hint(),
            *context.stick_hint(words.say("Move")),
        )

    def screen(self) -> Screen:
        rows = tuple(Row(option.text, option.detail, option.is_value) for option in self.options)
        own = "" if self.selected is None else self.options[self.selected].note
        body = Choices(rows, self.selected, own or self.note)
        return Screen(body, self.title, hints=self.hints())

    def press(self, key: Key) -> Response:
        if key == "outbreak":
            return None if self.selected is None else self.options[self.selected].choose()
        if key == "undo":
            return Go.BACK
        if self.selected is None:
            self.selected = 0 if DOWNWARD[key] > 0 else len(self.options) - 1
        else:
            self.selected = (self.selected + DOWNWARD[key]) % len(self.options)
        return None


class Question(ListMode):
    """A list about what is on show. It closes when any screen goes on."""


class Form(ListMode):
    """A row changes when it is selected, and the list stays open to show the result."""

    def __init__(self, context: Context, title: str, rows: Callable[[], Sequence[Option]]) -> None:
        super().__init__(context, title, rows())
        self._rows = rows

    def screen(self) -> Screen:
        self.options = self._rows()
        return super().screen()


class DialMode(Mode):
    def __init__(
        self,
        context: Context,
        caption: str,
        value: int,
        most: int,
        choose: Callable[[int], Response],
        title: str,
    ) -> None:
        self.context = context
        self.title = title
        self.caption = caption
        self.value = value
        self.most = most
        self.choose = choose

    def screen(self) -> Screen:
        context, words = self.context, self.context.words
        hints = context.hint("outbreak", words.say("OK")), *context.move_hints()
        body = Dial(self.value, (self.caption,))
        return Screen(body, self.title, hints=(*hints, context.back_hint()))

    def press(self, key: Key) -> Response:
        if key == "outbreak":
            return self.choose(self.value)
        if key == "undo":
            return Go.BACK
        self.value = (self.value - DOWNWARD[key]) % (self.most + 1)
        return None


class YesNo(Mode):
    def __init__(self, context: Context, screen: Screen, yes: Response, no: Response) -> None:
        self._screen = replace(screen, hints=(*context.answer_hints(), context.back_hint()))
        self._steps: dict[Key, Response] = {"outbreak": yes, "draw": no, "undo": Go.BACK}

    def screen(self) -> Screen:
        return self._screen

    def press(self, key: Key) -> Response:
        return self._steps.get(key)


class Notice(Mode):
    """A message, over as many screens as it needs. Its keys act from the last one."""

    def __init__(self, context: Context, screen: Screen, steps: dict[Key, Response]) -> None:
        *earlier, last = spread_message(screen)
        more = (context.hint("draw", context.words.say("More")), context.back_hint())
        self._screens = [*(replace(each, hints=more) for each in earlier), last]
        self._steps = steps

    @property
    def face(self) -> object:
        return self, len(self._screens)

    def screen(self) -> Screen:
        return self._screens[0]

    def press(self, key: Key) -> Response:
        if len(self._screens) > 1 and key != "undo":
            del self._screens[0]
            return None
        return self._steps.get(key, Go.BACK)


def spread(items: Sequence[T], make: Callable[[tuple[T, ...]], Screen]) -> list[Screen]:
    """The fewest screens that show every item whole, in order."""
    return [make(some) for some in _batches(items, make)]


def spread_counted(
    items: Sequence[T], make: Callable[[tuple[T, ...]], Screen]
) -> list[tuple[Screen, int]]:
    """Like `spread`, with the number of items that each screen completes. One may need several."""
    counted = []
    for some in _batches(items, make):
        *earlier, last = spread_message(make(some))
        counted += [*((screen, 0) for screen in earlier), (last, len(some))]
    return counted


def _batches(items: Sequence[T], make: Callable[[tuple[T, ...]], Screen]) -> list[tuple[T, ...]]:
    batches: list[tuple[T, ...]] = []
    rest = tuple(items)
    while rest or not batches:
        count = len(rest)
        if count > MOST_ON_A_SCREEN or not fits(make(rest)):
            count = 1
            while count < len(rest) and fits(make(rest[: count + 1])):
                count += 1
        batches.append(rest[:count])
        rest = rest[count:]
    return batches


def spread_message(screen: Screen) -> list[Screen]:
    body = screen.body
    if not isinstance(body, Message) or fits(screen):
        return [screen]

    def page(some: tuple[str, ...]) -> Screen:
        return replace(screen, body=Message(text=some, small=True))

    # A sentence stays whole if it can, or its condition could be left for the next page.
    paragraphs = filter(None, (body.headline, *body.text))
    parts = ([it] if fits(page((it,))) else lines_of(it) for it in paragraphs)
    return spread([part for some in parts for part in some], page)
