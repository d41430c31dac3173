"""A frame being drawn, which notes whatever is cut, overlapped or has no glyph."""

from itertools import groupby
from typing import Literal

from PIL import Image, ImageChops, ImageDraw

from hardware.screens import lettering
from hardware.screens.lettering import SMALL, Strip

WIDTH, HEIGHT = 128, 64
Align = Literal["left", "centre", "right"]


class Canvas:
    def __init__(self) -> None:
        self.image = Image.new("1", (WIDTH, HEIGHT))
        self.cut: list[str] = []
        self.missing = ""
        self._written: list[tuple[int, int, str]] = []

    def copy(self) -> "Canvas":
        other = Canvas()
        other.image, other.missing = self.image.copy(), self.missing
        other.cut, other._written = [*self.cut], [*self._written]
        return other

    @property
    def lines(self) -> list[str]:
        """The words that were drawn, row by row."""
        rows = groupby(sorted(self._written), key=lambda it: it[0])
        lines = (" ".join(text for _, _, text in row) for _, row in rows)
        return [
            line.replace(lettering.NO_BREAK, " ").replace(lettering.JOINER, "") for line in lines
        ]

    def note(self, text: str, x: int, baseline: int) -> None:
        """Records words that have been drawn, for `lines`."""
        if text.strip():
            self._written.append((baseline, x, text))

    def text(
        self,
        text: str,
        baseline: int,
        align: Align = "left",
        *,
        size: int = SMALL,
        left: int = 0,
        right: int = WIDTH,
    ) -> None:
        shown = lettering.shorten(text, right - left, size)
        if shown != text:
            self.cut.append(f"too wide: {text}")
        self.strip(lettering.strip(shown, size), baseline, align, left=left, right=right)

    def strip(
        self, strip: Strip, baseline: int, align: Align, *, left: int = 0, right: int = WIDTH
    ) -> None:
        spare = right - left - strip.width
        x = left + {"left": 0, "centre": max(0, spare // 2), "right": spare}[align]
        self.note(strip.text, x, baseline)
        self.missing += lettering.missing(strip.text)
        self.stamp(strip.image, x, baseline - strip.baseline, strip.text)

    def stamp(self, art: Image.Image, x: int, y: int, name: str = "a picture") -> None:
        ink = art.getbbox()
        if ink is None:
            return
        if x + ink[0] < 0 or y + ink[1] < 0 or x + ink[2] > WIDTH or y + ink[3] > HEIGHT:
            self.cut.append(f"off the screen: {name}")
        under = self.image.crop((x, y, x + art.width, y + art.height))
        if ImageChops.logical_and(under, art).getbbox():
            self.cut.append(f"overlaps: {name}")
        self.image.paste(255, (x, y), art)

    def light(self, left: int, top: int, right: int, bottom: int) -> None:
        """Inverts a rectangle with clipped corners, so that what is in it reads dark on light."""
        box = Image.new("1", self.image.size)
        draw = ImageDraw.Draw(box)
        draw.rectangle((left, top, right - 1, bottom - 1), fill=255)
        draw.point([(x, y) for x in (left, right - 1) for y in (top, bottom - 1)], fill=0)
        self.image = ImageChops.logical_xor(self.image, box)

    def bar(self, left: int, top: int, right: int, bottom: int) -> None:
        self.image.paste(255, (left, top, right, bottom))
