"""A QR code as tall as the display, with a column of text beside it."""

from functools import lru_cache

from PIL import Image

from hardware.screens import lettering
from hardware.screens.canvas import HEIGHT, WIDTH, Canvas
from hardware.screens.descriptions import Scan
from hardware.screens.lettering import LARGE

# Version 3 has 29 modules: the most that fit at two pixels each and leave a lit margin.
VERSION, MOST_BYTES, SCALE = 3, 53, 2
COLUMN_LEFT = HEIGHT + 2
COLUMN = WIDTH - COLUMN_LEFT
PITCH = 10


def scannable(url: str) -> bool:
    return len(url.encode()) <= MOST_BYTES


def draw_scan(canvas: Canvas, body: Scan, bottom: int) -> None:
    canvas.stamp(_symbol(body.url), 0, 0)
    lines = [line for each in body.text for line in lettering.pieces(each, COLUMN)]
    height = PITCH * len(lines) + (LARGE if body.code else 0)
    if height > bottom:
        canvas.cut.append(f"no room for: {lines[-1]}")
    y = max(0, (bottom - height) // 2)
    for line in lines:
        canvas.text(line, y + 8, "centre", left=COLUMN_LEFT)
        y += PITCH
    canvas.text(body.code, y + 10, "centre", size=LARGE, left=COLUMN_LEFT)


@lru_cache(maxsize=2)
def _symbol(url: str) -> Image.Image:
    """Dark on light, since not every phone reads the reverse."""
    import segno  # Slow to load, and the first frame never needs it.

    matrix = segno.make_qr(url, version=VERSION, error="L", encoding="utf-8").matrix
    side = len(matrix)
    modules = Image.new("1", (side, side))
    modules.putdata([0 if dark else 255 for row in matrix for dark in row])
    symbol = Image.new("1", (HEIGHT, HEIGHT), 255)
    margin = (HEIGHT - side * SCALE) // 2
    symbol.paste(modules.resize((side * SCALE, side * SCALE)), (margin, margin))
    return symbol
