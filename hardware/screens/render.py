"""A screen description to a frame: the title, the body's layout, the hints."""

from functools import lru_cache

from PIL import Image

from hardware.screens import lettering
from hardware.screens.canvas import HEIGHT, WIDTH, Canvas
from hardware.screens.descriptions import Body, Scan, Screen
from hardware.screens.hints import HINTS_TOP, draw_done, draw_hints
from hardware.screens.layouts import Space, draw_body
from hardware.screens.measure import BEFORE_CORNER
from hardware.screens.qr import COLUMN_LEFT

TITLE_HEIGHT = 10


def render(screen: Screen) -> Image.Image:
    """The 128x64 frame, in mode "1"."""
    return _draw(screen).image


def lines(screen: Screen) -> list[str]:
    """The frame in words: only what is really drawn."""
    return _draw(screen).lines


def faults(screen: Screen) -> list[str]:
    """Whatever a reader would miss: text that is cut or overlapped, and absent glyphs."""
    canvas = _draw(screen)
    return canvas.cut + [f"no glyph: {letter}" for letter in canvas.missing]


def fits(screen: Screen) -> bool:
    """Whether the body is whole. If not, the controller spreads it over several screens."""
    return not _drawn_body(screen.body, _space(screen)).cut


# Laying out one screen asks several times, and then it is drawn.
@lru_cache(maxsize=16)
def _drawn_body(body: Body, space: Space) -> Canvas:
    canvas = Canvas()
    draw_body(canvas, body, space)
    return canvas


def _draw(screen: Screen) -> Canvas:
    canvas = _drawn_body(screen.body, _space(screen)).copy()
    if screen.title:
        _draw_title(canvas, screen)
    if screen.inverted:
        canvas.light(0, 0, WIDTH, HINTS_TOP - 1)
    if screen.done:
        draw_done(canvas, screen.done, screen.hints[0])
    else:
        draw_hints(canvas, screen.hints, COLUMN_LEFT + 2 if isinstance(screen.body, Scan) else 0)
    return canvas


def _space(screen: Screen) -> Space:
    return Space(TITLE_HEIGHT if screen.title else 0, HINTS_TOP if screen.hints else HEIGHT)


def _draw_title(canvas: Canvas, screen: Screen) -> None:
    used = lettering.width(screen.title)
    margin = min(2, max(0, WIDTH - used) // 2) if screen.alert else 0
    canvas.text(screen.title, 8, left=margin, right=WIDTH - margin)
    if used + lettering.width(screen.corner) + BEFORE_CORNER <= WIDTH - 2 * margin:
        canvas.text(screen.corner, 8, "right", right=WIDTH - margin)
    if screen.alert and not screen.inverted:
        canvas.light(0, 0, WIDTH, TITLE_HEIGHT)
