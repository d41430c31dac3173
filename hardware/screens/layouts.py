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
            _stack(canvas, _under_banner(canvas, body.banner, space), _cube_list(body))
        case Rows():
            _stack(canvas, space, _rows(body))
        case Message():
            _stack(canvas, space, _message(body))
        case Status():
            _status(canvas, body, space)
        case Choices():
            _choices(canvas, body, space)
        case Dial():
            _dial(canvas, body, space)
        case Scan():
            draw_scan(canvas, body, space.bottom)
        case _:
            assert_never(body)


def _spotlight(canvas: Canvas, body: Spotlight, space: Space) -> None:
    first = [line for paragraph in body.first for line in wrap(paragraph, WIDTH - 2)]
    for at, line in enumerate(first):
        canvas.text(line, space.top + 8 + 10 * at, "centre")
    top = space.top + 10 * len(first)
    if first:
        canvas.light(0, space.top, WIDTH, top)
    below = Space(top + bool(first), space.bottom)
    attempts = list(_name_and_text(body))
    if _spare(below, attempts[-1]) < 0:
        # The instruction matters more than the name's size, but this is still a fault.
        canvas.cut.append(f"not at double size: {body.name}")
        attempts = [_prose([body.name, body.lead, *body.text])]
    elif lettering.has_chinese(body.name):
        # These characters fill their line, so they merge with a lit title unless rows are spare.
        clear = [lines for lines in attempts[:-1] if _spare(below, lines) > len(lines)]
        attempts = clear or attempts
    _stack(canvas, below, attempts)


def _name_and_text(body: Spotlight) -> Iterable[list[Line]]:
    large, small = doubled(body.name, WIDTH, LARGE), doubled(body.name, WIDTH, SMALL)
    if small.width > WIDTH:
        # Too long for double size: whole if there is room, and else its two ends.
        brief = body.brief or lettering.abridge(body.name, WIDTH)
        for text, size in ((body.name, LARGE), (body.name, SMALL), (brief, LARGE), (brief, SMALL)):
            yield [*_prose([text], size), *_lead(body, SMALL), *_prose(body.text)]
        return
    for name, lead in ((large, LARGE), (small, LARGE), (small, SMALL), (squat(small), SMALL)):
        yield [_line(name), *_lead(body, lead), *_prose(body.text)]


def _lead(body: Spotlight, size: int) -> list[Line]:
    if size == LARGE and body.lead:
        with_cubes = _beside([PICTURES["cube"]] * body.cubes, strip(body.lead, size))
        if with_cubes.width <= WIDTH:
            return [_line(with_cubes)]
    return _prose([body.lead], size)


def _cube_list(body: CubeList) -> Iterable[list[Line]]:
    first, lead, text = _prose(body.first), _prose([body.lead]), _prose(body.text)
    large = _prose([_listed(body.entries)], LARGE)
    if len(first + lead + large + text) <= 3:
        yield first + lead + large + text
    yield first + lead + _prose([_listed(body.entries)]) + text
    yield first + _prose([f"{body.lead} {_listed(body.entries)}"]) + text


def _under_banner(canvas: Canvas, banner: str, space: Space) -> Space:
    if not banner:
        return space
    canvas.text(banner, space.top + 8, left=2, right=WIDTH - 2)
    canvas.light(0, space.top, WIDTH, space.top + 10)
    return Space(space.top + 10, space.bottom)


def _rows(body: Rows) -> Iterable[list[Line]]:
    """The larger type only where it leaves every name whole."""
    text = _prose(body.text)
    if all(_room_for_name(it, LARGE) >= width(it.name, LARGE) for it in body.entries):
        yield [*(_row(it, LARGE) for it in body.entries), *text]
    yield [*(_row(it, SMALL) for it in body.entries), *text]


def _row(entry: Entry, size: int) -> Line:
    if _room_for_name(entry, size) < width(entry.name, size) and entry.hint:
        entry = Entry(entry.name, entry.does, "?")
    name = (
        lettering.abridge(entry.name, _room_for_name(entry, size)) if size == SMALL else entry.name
    )
    does = f"{entry.hint}  {entry.does}".strip()
    return _line(strip(name, size), strip(does, size), align="left", least=size - 3)


def _room_for_name(entry: Entry, size: int) -> int:
    return WIDTH - width(f"{entry.hint}  {entry.does}".strip(), size) - 3


def _listed(entries: Iterable[str]) -> str:
    names = [lettering.unbroken(entry) for entry in entries]
    return ("、" if any(map(lettering.has_chinese, names)) else ", ").join(names)


def _message(body: Message) -> Iterable[list[Line]]:
    if body.headline:
        icons = [PICTURES[body.icon]] if body.icon else []
        room = WIDTH - sum(bitmap(icon).width + 5 for icon in icons)
        for size in (LARGE, SMALL):
            headline = doubled(body.headline, room, size)
            if headline.width <= room:
                yield [_line(_beside(icons, headline)), *_prose(body.text)]
    elif not body.small:
        yield _prose(body.text, LARGE)
    for size in (LARGE, SMALL):
        yield _prose([body.headline], size) + _prose(body.text)


def _status(canvas: Canvas, body: Status, space: Space) -> None:
    rows = space.height // 10
    for short in (False, True):
        facts = _columns(body.facts, short=short)
        foot = wrap(_listed(body.cards) if body.cards else body.note, WIDTH)
        if len(facts) + len(foot) <= rows:
            break
    if body.cards:
        foot = _abridged(body.cards, max(1, rows - len(facts)))
    split = min(space.top + 1 + 10 * len(facts), space.bottom)
    _stack(canvas, Space(space.top + 1, split), [facts])
    if foot:
        canvas.dots(split + 1)
        _stack(canvas, Space(split + 2, space.bottom), [_prose(foot)])


def _abridged(names: Sequence[str], rows: int) -> list[str]:
    """Trims the longest names until all are there: a reminder needs no more than their starts."""
    for room in range(WIDTH, 16, -4):
        lines = wrap(_listed(lettering.shorten(name, room) for name in names), WIDTH)
        if len(lines) <= rows:
            return lines
    for kept in range(len(names) - 1, 0, -1):
        last = (lettering.shorten(name, 32) for name in names[-kept:])
        lines = wrap(f"+{len(names) - kept}, {_listed(last)}", WIDTH)
        if len(lines) <= rows:
            break
    return lines


def _columns(facts: Iterable[Fact], *, short: bool) -> list[Line]:
    rows: list[list[str]] = []
    for fact in facts:
        text = (fact.short or fact.text) if short or width(fact.text) > WIDTH else fact.text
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
    above = (shown - 1) // 2 if body.selected >= shown - 1 else shown
    first = max(0, min(body.selected - above, len(body.rows) - shown))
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
        top = space.top + 1 + (track - thumb) * body.selected // (len(body.rows) - 1)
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
