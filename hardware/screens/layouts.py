"""One drawing function for each kind of body. Each tries roomy type first, then tighter."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, assert_never

from PIL import Image

from hardware.screens import lettering
from hardware.screens.canvas import WIDTH, Align, Canvas
from hardware.screens.descriptions import (
    Body,
    Choices,
    CubeList,
    Dial,
    Entry,
    Fact,
    Message,
    Rows,
    Scan,
    Spotlight,
    Status,
)
from hardware.screens.icons import PICTURES, bitmap
from hardware.screens.lettering import LARGE, SMALL, Strip, doubled, squat, strip, width, wrap
from hardware.screens.qr import draw_scan

COLUMN_GAP = 6
ROW_GAP = 4


class Space(NamedTuple):
    top: int
    bottom: int

    @property
    def height(self) -> int:
        return self.bottom - self.top


class Line(NamedTuple):
    """Strips side by side, and the rows they need above and below the baseline."""

    strips: tuple[Strip, ...]
    rise: int
    drop: int
    align: Align = "centre"


def draw_body(canvas: Canvas, body: Body, space: Space) -> None:
    match body:
        case Spotlight():
            _spotlight(canvas, body, space)
        case CubeList():
            _stack(canvas, space, _cube_list(body))
        case Rows():
            _stack(canvas, space, _rows(body))
        case Message():
            # A large headline must stay clear of a lit title.
            _stack(canvas, Space(space.top + 2 * body.large, space.bottom), _message(body))
        case Status():
            _stack(canvas, space, [[*_columns(body.facts), *_prose([body.note])]])
        case Choices():
            _choices(canvas, body, space)
        case Dial():
            _dial(canvas, body, space)
        case Scan():
            draw_scan(canvas, body, space.bottom)
        case _:
            assert_never(body)


def _spotlight(canvas: Canvas, body: Spotlight, space: Space) -> None:
    attempts = []
    for lines in _name_and_text(body):
        attempts.append(lines)
        if _spare(space, lines) > len(lines):
            break
    if _spare(space, attempts[-1]) < 0:
        # The instruction matters more than the name's size, but this is still a fault.
        canvas.cut.append(f"not at double size: {body.name}")
        attempts = [_prose([body.name, body.lead, *body.text])]
    elif lettering.has_chinese(body.name):
        # These characters fill their line, so they merge with a lit title unless rows are spare.
        clear = [lines for lines in attempts if _spare(space, lines) > len(lines)]
        attempts = clear or attempts
    _stack(canvas, space, attempts)


def _name_and_text(body: Spotlight) -> Iterable[list[Line]]:
    large, small = doubled(body.name, WIDTH, LARGE), doubled(body.name, WIDTH, SMALL)
    if small.width > WIDTH:
        # Too long for double size: whole if there is room, and else its two ends.
        brief = body.brief or lettering.abridge(body.name, WIDTH)
        for text, size in ((body.name, LARGE), (body.name, SMALL), (brief, LARGE), (brief, SMALL)):
            yield [*_prose([text], size), *_lead(body, SMALL), *_prose(body.text)]
        return
    for name, lead in ((large, LARGE), (small, LARGE), (small, SMALL)):
        yield [_line(name), *_lead(body, lead), *_prose(body.text)]
    yield [_line(squat(small)), *_lead(body, SMALL), *_prose(body.text)]


def _lead(body: Spotlight, size: int) -> list[Line]:
    if size == LARGE and body.lead:
        with_cubes = _beside([PICTURES["cube"]] * body.cubes, strip(body.lead, size))
        if with_cubes.width <= WIDTH:
            return [_line(with_cubes)]
    return _prose([body.lead], size)


def _cube_list(body: CubeList) -> Iterable[list[Line]]:
    first, lead, text = _prose(body.first), _prose([body.lead]), _prose(body.text)
    yield first + lead + _prose([_listed(body.entries)], LARGE) + text
    yield first + lead + _prose([_listed(body.entries)]) + text
    yield first + _prose([f"{body.lead} {_listed(body.entries)}"]) + text


def _rows(body: Rows) -> Iterable[list[Line]]:
    """The largest type that leaves every name whole."""
    text = _prose(body.text)
    for tall, size in ((LARGE, LARGE), (LARGE, SMALL), (SMALL, SMALL), (0, LARGE)):
        rows = [_row(entry, tall, size) for entry in body.entries]
        if all(map(_is_narrow, rows)):
            yield [*rows, *text]
    yield [*(line for entry in body.entries for line in _small_row(entry)), *text]


def _is_narrow(row: Line) -> bool:
    return sum(each.width for each in row.strips) + ROW_GAP <= WIDTH


def _small_row(entry: Entry) -> list[Line]:
    if _is_narrow(row := _row(entry, 0, SMALL)):
        return [row]
    name = strip(lettering.abridge(entry.name, WIDTH))
    return [_line(name, align="left"), _line(strip(entry.does), align="right")]


def _row(entry: Entry, tall: int, size: int) -> Line:
    """With `tall`, the name is in that type at double size."""
    does = strip(entry.does, size)
    room = WIDTH - does.width - ROW_GAP
    name = doubled(entry.name, room, tall) if tall else strip(entry.name, size)
    return _line(name, does, align="left", least=size - 3)


def _listed(entries: Iterable[str]) -> str:
    names = [lettering.unbroken(entry) for entry in entries]
    return ("、" if any(map(lettering.has_chinese, names)) else ", ").join(names)


def _message(body: Message) -> Iterable[list[Line]]:
    if body.headline:
        icons = [PICTURES[body.icon]] if body.icon else []
        room = WIDTH - sum(bitmap(icon).width + 5 for icon in icons)
        for size in (LARGE, SMALL):
            headline = doubled(body.headline, room, size)
            if headline.width <= room or (body.large and size == SMALL):
                yield [_line(_beside(icons, headline)), *_prose(body.text)]
        if body.large:
            return
    elif not body.small:
        yield _prose(body.text, LARGE)
    for size in (LARGE, SMALL):
        yield _prose([body.headline], size) + _prose(body.text)


def _columns(facts: Iterable[Fact]) -> list[Line]:
    rows: list[list[str]] = []
    for fact in facts:
        text = fact.text
        joins = bool(rows) and not fact.starts_row
        if joins and sum(width(cell) + COLUMN_GAP for cell in rows[-1]) + width(text) <= WIDTH:
            rows[-1].append(text)
        else:
            rows.append([text])
    return [_line(*map(strip, row), align="left") for row in rows]


def _choices(canvas: Canvas, body: Choices, space: Space) -> None:
    note = _prose([body.note])
    pitch = 11
    shown = max(1, (space.height - 10 * len(note)) // pitch)
    selected = body.selected or 0
    above = (shown - 1) // 2 if selected >= shown - 1 else shown
    first = max(0, min(selected - above, len(body.rows) - shown))
    scrolls = len(body.rows) > shown
    right = WIDTH - 3 * scrolls
    for at, row in enumerate(body.rows[first : first + shown]):
        top = space.top + at * pitch
        room = right - width(row.detail) - 8
        label = lettering.shorten(row.text, room) if row.is_value else row.text
        canvas.text(label, top + 8, left=2, right=right - 1)
        # Any other detail is a comment on the row, so it gives way to a long one.
        if row.is_value or width(label) <= room:
            canvas.text(row.detail, top + 8, "right", right=right - 2)
        if first + at == body.selected:
            canvas.light(0, top, right, top + pitch - 1)
    if scrolls:
        track = shown * pitch - 2
        thumb = max(3, track * shown // len(body.rows))
        top = space.top + 1 + (track - thumb) * selected // (len(body.rows) - 1)
        canvas.bar(WIDTH - 1, top, WIDTH, top + thumb)
    if note:
        _stack(canvas, Space(space.top + pitch * min(shown, len(body.rows)), space.bottom), [note])


def _dial(canvas: Canvas, body: Dial, space: Space) -> None:
    figure = doubled(f"▼ {body.value} ▲", WIDTH)
    _stack(canvas, space, [[*_prose(body.text), _line(figure)]])


def _prose(paragraphs: Iterable[str], size: int = SMALL, align: Align = "centre") -> list[Line]:
    return [
        _line(strip(line, size), align=align, least=size - 3)
        for paragraph in paragraphs
        for line in wrap(paragraph, WIDTH, size, split_words=True)
    ]


def _line(*strips: Strip, align: Align = "centre", least: int = 7) -> Line:
    rise, drop = least, 1
    for each in strips:
        if ink := each.image.getbbox():
            rise, drop = max(rise, each.baseline - ink[1]), max(drop, ink[3] - each.baseline)
    return Line(strips, rise, drop, align)


def _beside(pictures: Sequence[str], text: Strip) -> Strip:
    """Pictures standing on the text's baseline, at its left."""
    arts = [bitmap(picture) for picture in pictures]
    if not arts:
        return text
    indent = sum(art.width + 2 for art in arts) + 3
    image = Image.new("1", (indent + text.width, text.image.height))
    for at, art in enumerate(arts):
        image.paste(art, (at * (art.width + 2), text.baseline - art.height + 1))
    image.paste(text.image, (indent, 0))
    return Strip(text.text, image, text.baseline)


def _stack(canvas: Canvas, space: Space, attempts: Iterable[list[Line]]) -> None:
    """Draws the first attempt that fits, with the spare rows shared out between its lines."""
    for lines in attempts:
        spare = _spare(space, lines)
        too_wide = any(each.width > WIDTH for line in lines for each in line.strips)
        if spare >= len(lines) - 1 and not too_wide:
            break
    gap = max(0, min(3, spare // (len(lines) + 1)))
    if gap == 0 and spare >= len(lines) - 1:
        gap = 1
    y = space.top + max(0, (spare - gap * (len(lines) - 1) + 1) // 2)
    for line in lines:
        baseline = y + line.rise
        if baseline + line.drop > space.bottom:
            canvas.cut.append(f"no room for: {line.strips[0].text}")
            return
        _draw_line(canvas, line, baseline)
        y = baseline + line.drop + gap


def _spare(space: Space, lines: list[Line]) -> int:
    return space.height - sum(line.rise + line.drop for line in lines)


def _draw_line(canvas: Canvas, line: Line, baseline: int) -> None:
    if len(line.strips) == 1:
        canvas.strip(line.strips[0], baseline, line.align)
        return
    spare = WIDTH - sum(each.width for each in line.strips)
    used = 0
    for at, each in enumerate(line.strips):
        canvas.strip(each, baseline, "left", left=used + spare * at // (len(line.strips) - 1))
        used += each.width
