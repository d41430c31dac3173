"""The words that a list may use, and the card that a line of it names."""

import re
import unicodedata
from typing import NamedTuple

from companion.boxes.included import known_city
from companion.boxes.lists.questions import Unclear
from companion.boxes.spellings import COLOUR_NAMES, colour_called
from companion.errors import Phrase
from companion.rules.model.box import LONGEST_NAME
from companion.typed_files import plain

SEPARATORS = "\t;|,"
LONGEST_LINE = 500
# "No." and "Total" are missing on purpose: they as often number the rows, or sum them.
_HEADINGS = {
    "name": "city cities cityname name card cardname location place town infectioncard citta nome "
    "carta stadt karte ville nom ciudad nombre "
    "城市 城市名 城市名称 城市名稱 名称 名稱 名字 卡牌 地点",
    "copies": "copies count cards qty quantity amount howmany indeck cardcount numberofcards "
    "numberofcopies noofcards ofcards ofcopies infectioncards copie numerodicarte quantita qta "
    "carte anzahl cantidad copias 数量 數量 张数 張數 份数 份數",
    "colour": "colour colours coloure disease farbe couleur malattia 颜色 顏色 疾病",
    "latitude": "lat latitude latitudine 纬度 緯度",
    "longitude": "lon lng long longitude longitudine 经度 經度",
}
_COLUMNS = {word: column for column, words in _HEADINGS.items() for word in words.split()}
_SPECIAL = ("special", "specialcard", "speciale", "特殊", "特殊牌")
_FREE = ("free", "doesnotcount", "nonconta", "不计", "不計")
_TOTAL = re.compile("totals?|totalcards|grandtotal|sum|totale|[合总總][计計]")
# Headings of sections: cards that are in the deck, that have left it, and that may have.
PILE = re.compile(r"(infection)?(deck|drawpile|discards?(pile)?)|mazzo|scarti|[弃棄]?牌[库庫堆]")
GONE = re.compile(r"(removed|destroyed|torn(up)?)(cards)?|(carte)?(rimoss|distrutt)[aei]|已?移除")
ASIDE = re.compile(f"{GONE.pattern}|inocul|forsaken|setaside|outof|box[0-9]|player|giocator|玩家")
# What a heading may say and a city's name does not.
NO_CITY = re.compile(
    r"(?i)\b(?:(?:decks?|cards?|cities|piles?|box\d*|out|not|notes?|added|mazzo|carte|città"
    r"|fuori|non)\b|discard|scart|remov|destroy|torn\b|inocul|forsaken|aside"
    r"|player|elimina|rimoss|distrutt|giocator|epidemi|hollow)|[牌移销銷撕]|城市|玩家"
)
_COLOUR_HEADING = re.compile(r"(?i)\b(?:cards|cities|carte|città)\b|城市|牌")

_UNIT = r"(?:cards?|copies|copy|cart[ae]|copi[ae]|张|張)"
_COUNT = re.compile(rf"(?i)[x×*] ?([0-9]+)|([0-9]+)(?:[.,]0+)? ?(?:[x×*]|{_UNIT})?")
_MARKED_COUNT = (
    r"(?:(?<![a-z0-9])x|[×*]) ?[0-9]+(?![\w.])"
    rf"|(?<![a-z0-9.+−–—-])[0-9]+ ?(?:[x×*](?! ?[0-9])|{_UNIT})(?![a-z])"
)
_BETWEEN_PARTS = re.compile(rf"(?i)[{SEPARATORS}:=\"]| [-–—] |\(([^()]*)\)|({_MARKED_COUNT})")
_BULLET = re.compile(r"^(?:[-–—*] |[•·▪◦]|-(?=[^\W\d])|\d+[.)](?!\d))")


class Entry(NamedTuple):
    name: str
    copies: int = 1
    # A colour, or "special", or "free".
    sort: str | None = None
    position: tuple[float, float] | None = None


def column(heading: str) -> str | None:
    return _COLUMNS.get(plain(heading))


def count(text: str) -> int | None:
    found = _COUNT.fullmatch(text)
    return int(found[1] or found[2]) if found else None


def is_total(name: str) -> bool:
    return bool(_TOTAL.fullmatch(plain(name)))


def sort_of(text: str) -> str | None:
    word = plain(text)
    return "special" if word in _SPECIAL else "free" if word in _FREE else colour_called(text)


def colour_headed(heading: str) -> str | None:
    return sort_of(_COLOUR_HEADING.sub("", heading))


def parts(line: str) -> list[str]:
    """ "Oslo x2 (blue)" is a name, a count and a colour."""
    pieces = _BETWEEN_PARTS.split(_BULLET.sub("", line.strip()))
    return [part for it in pieces if it and it.strip() for part in _peeled(it.strip())]


def entries(line: str) -> list[Entry]:
    """One card, or several if each is a known city."""
    cells = [it for it in re.split(f"[{SEPARATORS}]", line) if it.strip()]
    if len(cells) > 1 and all(any(map(known_city, parts(it))) for it in cells):
        if sum(any(count(part) is not None for part in parts(it)) for it in cells) == 1:
            raise Unclear(Phrase("it has one number for several cities"))
        return [entry(parts(it)) for it in cells]
    if re.fullmatch(r"[^|]+\|+ *", line):
        raise Unclear(Phrase("write the tally as a number, as “Lagos x2”"))
    return [entry(parts(line))]


def entry(given: list[str]) -> Entry:
    counts = [copies for it in given if (copies := count(it)) is not None]
    sorts = [sort for it in given if (sort := sort_of(it))]
    names = [it for it in given if count(it) is None and not sort_of(it)]
    if not names:
        raise Unclear(Phrase("it names no card"))
    if len(names) > 1:
        raise Unclear(Phrase("“{text}” is neither a count nor a colour", text=names[1][:60]))
    if len(counts) > 1 or len(sorts) > 1:
        raise Unclear(Phrase("it has two numbers, or two colours"))
    if not counts and re.search(r"\d", names[0]):
        raise Unclear(
            Phrase(
                "the number in “{text}” is unclear. Give the copies with an x, as “Lagos x2”",
                text=names[0][:60],
            )
        )
    return Entry(checked_name(names[0]), counts[0] if counts else 1, sorts[0] if sorts else None)


def checked_name(name: str) -> str:
    """A sign beside a name, such as a tick or a question mark, means something to its writer."""
    if not plain(name) or len(name) > LONGEST_NAME:
        raise Unclear(Phrase("a name has 1 to {most} letters", most=LONGEST_NAME))
    for it in name:
        if unicodedata.category(it)[0] not in "LMN" and it not in " .'’&·-":
            raise Unclear(Phrase("“{sign}” in “{name}” is not understood", sign=it, name=name))
    return name


def _peeled(text: str) -> list[str]:
    """Splits off a bare colour or number, unless it may be the name's, as in Baton Rouge."""
    if known_city(text) or count(text) is not None or sort_of(text):
        return [text]
    rest, _, last = text.rpartition(" ")
    if rest and sort_of(last) and (known_city(rest) or last in (*COLOUR_NAMES, "special", "free")):
        return [*_peeled(rest), last]
    if (found := re.fullmatch(r"(.*[^\W\d]) ?([0-9]+)", text)) and (
        known_city(found[1]) or is_total(found[1])
    ):
        return [found[1], found[2]]
    first, _, rest = text.partition(" ")
    return [first, rest] if rest and count(first) is not None else [text]
