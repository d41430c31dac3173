"""Text to strips of pixels: measuring, wrapping, and fitting a name at double size."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from hardware.screens.icons import SIGNS, SMALL_LETTERS, bitmap

FONTS = Path(__file__).parent.parent / "fonts"
SMALL, LARGE = 10, 12
ASCENT, DESCENT = 12, 3
SMALL_CAPITAL = 7

# The fonts' own spaces and stops are as wide as a letter, which this screen cannot afford.
SPACE = {SMALL: 3, LARGE: 4}
NARROW = ".,:;!'’‘“”()"
NO_BREAK = "\N{NO-BREAK SPACE}"
JOINER = "\N{WORD JOINER}"
NO_SUCH_LETTER = "\U0010ffff"

# A line may break at a space, or between Chinese characters unless punctuation follows.
# Joined characters stay together, as does a short run.
_HAN = r"\u3400-\u9fff"
_WORD = re.compile(
    rf" *（?(?:[{_HAN}](?:{JOINER}[{_HAN}])+|(?<![{_HAN}])[{_HAN}]{{1,7}}(?![{_HAN}{JOINER}])"
    rf"|[{_HAN}]|[^ （{_HAN}]+|（)[,:，。、：；？！）]*"
)
_LATIN = re.compile(r"LATIN (CAPITAL|SMALL) LETTER (?:DOTLESS |OPEN )?([A-Z])\b")


class Strip(NamedTuple):
    """One line of text, drawn."""

    text: str
    image: Image.Image
    baseline: int

    @property
    def width(self) -> int:
        return self.image.width


@lru_cache(maxsize=1024)
def width(text: str, size: int = SMALL) -> int:
    # The last letter's gap is not ink.
    return max(0, sum(_glyph(letter, size).width for letter in text) - 1)


@lru_cache(maxsize=256)
def strip(text: str, size: int = SMALL) -> Strip:
    image = Image.new("1", (width(text, size), ASCENT + DESCENT))
    x = 0
    for letter in text:
        glyph = _glyph(letter, size)
        image.paste(glyph, (x, 0))
        x += glyph.width
    return Strip(text, image, ASCENT)


@lru_cache(maxsize=128)
def doubled(text: str, room: int, size: int = LARGE) -> Strip:
    """Text at twice the height, narrowed as little as it takes to fit the room.

    Narrowing shortens the runs of identical columns, so strokes keep their weight and a long
    name stays on one line. If even that is too wide, so is the strip returned.
    """
    for face in range(size, SMALL - 1, SMALL - LARGE):
        runs = _column_runs(strip(text, face).image)
        for longest, gap in ((99, 2), (5, 2), (4, 2), (4, 1), (3, 1), (2, 1)):
            if longest == 2 and face != SMALL:
                break
            columns = [
                column
                for column, count in runs
                for _ in range(_run_width(column, count, longest, gap))
            ]
            if len(columns) <= room:
                return _from_columns(text, columns)
    return _from_columns(text, columns)


def squat(name: Strip) -> Strip:
    """A doubled small strip with its accents and tails back at single height."""
    capitals = range(name.baseline - 2 * SMALL_CAPITAL, name.baseline)
    rows = [y for y in range(name.image.height) if y in capitals or y % 2 == 0]
    image = Image.new("1", (name.width, len(rows)))
    for at, y in enumerate(rows):
        image.paste(name.image.crop((0, y, name.width, y + 1)), (0, at))
    return Strip(name.text, image, rows.index(name.baseline))


def wrap(text: str, room: int, size: int = SMALL, *, split_words: bool = False) -> list[str]:
    """The text as lines that fit the room. With `split_words`, an overlong word is broken too."""
    lines: list[str] = []
    words = _WORD.findall(text)
    if split_words:
        words = [it for word in words for it in _parts(word, room, size)]
    for word in words:
        if lines and width(lines[-1] + word, size) <= room:
            lines[-1] += word
        else:
            lines.append(word.lstrip(" "))
    return lines


def _parts(word: str, room: int, size: int) -> list[str]:
    if width(word.lstrip(" "), size) <= room:
        return [word]
    if NO_BREAK in word:
        loose = _WORD.findall(word.replace(NO_BREAK, " "))
        return [part for each in loose for part in _parts(each, room, size)]
    return list(word)


def pieces(text: str, room: int) -> list[str]:
    """Wraps an address after a dot or before its port, and anything longer wherever it must."""
    lines: list[str] = []
    for part in re.findall(r"[^ ][^.: ]*\.?| +", text):
        for piece in [part] if width(part) <= room else part:
            if lines and width(lines[-1] + piece) <= room:
                lines[-1] += piece
            else:
                lines.append(piece)
    return [line.strip() for line in lines if line.strip()]


def shorten(text: str, room: int, size: int = SMALL) -> str:
    if width(text, size) <= room:
        return text
    while text and width(text + "…", size) > room:
        text = text[:-1].rstrip()
    return text + "…"


def abridge(text: str, room: int) -> str:
    """The text cut to the room by leaving out its middle, since names differ at their ends."""
    if width(text) <= room:
        return text
    tail = shorten(text[::-1], room // 2)[:-1][::-1]
    return shorten(text, room - width(tail) - 1) + tail


def unbroken(text: str) -> str:
    """The text, kept on one line if any line can hold it."""
    joined = re.sub(f"(?<=[{_HAN}])(?=[{_HAN}])", JOINER, text.replace(" ", NO_BREAK))
    return joined if width(text) < 120 else text


def has_chinese(text: str) -> bool:
    return re.search(f"[{_HAN}]", text) is not None


@lru_cache(maxsize=256)
def missing(text: str) -> str:
    """The letters that neither font has, even without their accents."""
    from_fonts = (letter for letter in text if letter not in SIGNS and letter != NO_BREAK)
    return "".join(letter for letter in from_fonts if _lacks(_stand_in(letter) or " ", LARGE))


@lru_cache(maxsize=4096)
def _stand_in(letter: str) -> str:
    """A name reads better without an accent than with a box in it."""
    if letter != JOINER and not _lacks(letter, LARGE):
        return letter
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return ""
    # Letters such as ł have no decomposition, but their names say what they are made of.
    if made_of := _LATIN.match(unicodedata.name(letter, "")):
        return made_of[2] if made_of[1] == "CAPITAL" else made_of[2].lower()
    return unicodedata.normalize("NFKD", letter)[0]


def _column_runs(image: Image.Image) -> list[tuple[bytes, int]]:
    pixels = image.convert("L").transpose(Image.Transpose.TRANSPOSE).tobytes()
    columns = (pixels[at : at + image.height] for at in range(0, len(pixels), image.height))
    return [(column, len(list(run))) for column, run in groupby(columns)]


def _run_width(column: bytes, count: int, longest: int, gap: int) -> int:
    if any(column):
        return min(2 * count, longest)
    between_words = count > 2
    return min(2 * count, longest + 3) if between_words else min(2 * count, gap * count)


def _from_columns(text: str, columns: list[bytes]) -> Strip:
    height = ASCENT + DESCENT
    if not columns:
        return strip("")
    image = Image.frombytes("L", (height, len(columns)), b"".join(columns))
    image = image.transpose(Image.Transpose.TRANSPOSE).convert("1")
    return Strip(text, image.resize((len(columns), 2 * height)), 2 * ASCENT)


@lru_cache(maxsize=4096)
def _glyph(letter: str, size: int) -> Image.Image:
    """A letter and the gap after it."""
    if letter in (" ", NO_BREAK):
        return Image.new("1", (SPACE[size], ASCENT + DESCENT))
    if letter in SIGNS:
        return _drawn(SIGNS[letter], ASCENT)
    if size == SMALL and letter in SMALL_LETTERS:
        return _drawn(SMALL_LETTERS[letter], ASCENT + 1)
    if not (letter := _stand_in(letter)):
        return Image.new("1", (0, ASCENT + DESCENT))
    glyph = _typeset(letter, LARGE if _lacks(letter, size) else size)
    if letter in NARROW and (ink := glyph.getbbox()):
        return glyph.crop((ink[0], 0, ink[2] + 1, glyph.height))
    return glyph


def _drawn(art: str, bottom: int) -> Image.Image:
    picture = bitmap(art)
    glyph = Image.new("1", (picture.width + 1, ASCENT + DESCENT))
    glyph.paste(picture, (0, bottom - picture.height))
    return glyph


@lru_cache(maxsize=4096)
def _lacks(letter: str, size: int) -> bool:
    return _typeset(letter, size).tobytes() == _typeset(NO_SUCH_LETTER, size).tobytes()


def _typeset(letter: str, size: int) -> Image.Image:
    font = _font(size)
    image = Image.new("1", (max(1, round(font.getlength(letter))), ASCENT + DESCENT))
    ImageDraw.Draw(image).text((0, ASCENT), letter, font=font, fill=255, anchor="ls")
    return image


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    path = FONTS / f"fusion-pixel-{size}px-proportional-sc-latin-400-normal.woff2"
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
