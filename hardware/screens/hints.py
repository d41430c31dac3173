"""The bottom row: each key's label on a key cap, then what it does."""

from functools import cache

from PIL import Image, ImageChops

from hardware.screens import lettering
from hardware.screens.canvas import HEIGHT, WIDTH, Canvas
from hardware.screens.descriptions import Hint
from hardware.screens.icons import KEY_CAPS, KEY_LETTERS, SIGNS, bitmap

HINTS_TOP = 54
BASELINE = HEIGHT - 2
CAP_HEIGHT = 9
AFTER_CAP = 2
LEAST_GAP = 3


def draw_hints(canvas: Canvas, hints: tuple[Hint, ...], left: int = 0) -> None:
    shown = _choose(hints, WIDTH - left)
    spare = WIDTH - left - _width(shown)
    gap = max(LEAST_GAP, spare // max(1, len(shown) - 1))
    x = left
    for label, text in shown:
        cap = key_cap(label)
        canvas.stamp(cap, x, HINTS_TOP, label)
        canvas.note(label, x, BASELINE)
        x += cap.width + AFTER_CAP
        canvas.strip(lettering.strip(text), BASELINE, "left", left=x)
        x += lettering.width(text) + gap


def draw_done(canvas: Canvas, done: str, first: Hint) -> None:
    """Draws what was just entered, lit, at the right. Only an optional first hint gives way."""
    taken = _width([(first.label, first.text)]) + LEAST_GAP
    if first.optional and lettering.width(done) + 4 > WIDTH - taken:
        taken = 0
    else:
        draw_hints(canvas, (first,))
    shown = lettering.shorten(done, WIDTH - taken - 4)
    canvas.text(shown, BASELINE, "centre", left=taken)
    canvas.light(taken, HINTS_TOP, WIDTH, HEIGHT)


def _choose(hints: tuple[Hint, ...], room: int) -> list[tuple[str, str]]:
    """As many hints as fit, shortening from the least important before dropping any."""
    kept = list(hints)
    while True:
        for in_full in range(len(kept), -1, -1):
            shown = [
                (hint.label, hint.text if at < in_full else hint.short or hint.text)
                for at, hint in enumerate(kept)
            ]
            if _width(shown) + LEAST_GAP * (len(shown) - 1) <= room:
                return shown
        optional = [hint for hint in kept if hint.optional]
        if not optional:
            return shown
        kept.remove(optional[-1])


def _width(shown: list[tuple[str, str]]) -> int:
    return sum(key_cap(label).width + AFTER_CAP + lettering.width(text) for label, text in shown)


@cache
def key_cap(label: str) -> Image.Image:
    """The picture of a key: a stick move's own sign, or dark lettering on a lit cap."""
    if label in SIGNS:
        sign = bitmap(SIGNS[label])
        cap = Image.new("1", (sign.width, CAP_HEIGHT))
        cap.paste(sign, (0, CAP_HEIGHT - 1 - sign.height))
        return cap
    if label in KEY_LETTERS:
        letters, margin = bitmap(KEY_LETTERS[label]), 2
    elif len(label) > 1 and set(label) <= set(KEY_CAPS):
        letters = Image.new("1", (4 * len(label) - 1, 7))
        for at, letter in enumerate(label):
            art = bitmap(KEY_CAPS[letter])
            letters.paste(art, (4 * at, (letters.height - art.height) // 2))
        margin = 1
    else:
        letters = lettering.strip(label).image
        letters = letters.crop(letters.getbbox())
        margin = 2
    cap = Image.new("1", (letters.width + 2 * margin, CAP_HEIGHT))
    cap.paste(letters, (margin, (CAP_HEIGHT - letters.height) // 2))
    for x in (0, cap.width - 1):
        for y in (0, CAP_HEIGHT - 1):
            cap.putpixel((x, y), 255)
    return ImageChops.logical_xor(cap, Image.new("1", cap.size, 255))
