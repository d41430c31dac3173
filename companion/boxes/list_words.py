"""What a cell of a pasted list or a spreadsheet says: a heading, a count, a colour or a name."""

import re
from typing import Literal, NamedTuple

from companion.boxes.included import known_city
from companion.boxes.spellings import colour_called
from companion.typed_files import plain

Column = Literal["name", "copies", "colour", "kind", "counts", "latitude", "longitude"]
HEADINGS: dict[Column, str] = {
    "name": "city cities cityname name card cardname location place town infectioncard citta nome "
    "carta stadt karte ville nom ciudad nombre "
    "城市 城市名 城市名称 城市名稱 名称 名稱 名字 卡牌 地点",
    "copies": "copies copy count cards qty quantity number no n num amount total x howmany indeck "
    "cardcount numberofcards numberofcopies noofcards ofcards ofcopies infectioncards copie numero "
    "quantita qta carte anzahl cantidad copias 数量 數量 张数 張數 份数 份數",
    "colour": "colour colours coloure disease farbe couleur malattia 颜色 顏色 疾病",
    "kind": "type kind tipo 类型 類型",
    "counts": "counts countsagainstrate conta",
    "latitude": "lat latitude latitudine 纬度 緯度",
    "longitude": "lon lng long longitude longitudine 经度 經度",
}
# Beside a surer heading, these number the rows or sum them.
WEAK_HEADINGS = ("no", "n", "num", "number", "numero", "total", "x", "card", "cards", "carta", "")
_COLUMNS = {word: column for column, words in HEADINGS.items() for word in words.split()}
SPECIAL = ("special", "specialcard", "other", "none", "speciale", "nessuno", "特殊", "特殊牌")
FREE = ("free", "extra", "doesnotcount", "nonconta", "不计", "不計")
NO = ("no", "false", "0", "n", "falso", "否")
PILES = (
    "deck",
    "infectiondeck",
    "drawpile",
    "discard",
    "discards",
    "discardpile",
    "mazzo",
    "scarti",
)
TOTALS = ("total", "totals", "totalcards", "sum", "totale", "合计", "合計", "总计", "總計")
# What these words head is some other deck, or no deck.
_OF_PLAYERS = re.compile(r"(?i)player|giocator|玩家")
_OUT_OF_THE_DECK = re.compile(
    r"(?i)(?:removed|destroyed|torn|set aside|out of|box ?\d|rimoss|distrutt|已?[移销銷撕]).*"
)
_IN_A_TITLE = re.compile(
    r"(?i)\b(?:season|games?|deck|month|cards|cities|campaign|pandemic|legacy|list|infections?"
    r"|january|february|march|april|may|june|july|august|september|october|november|december"
    r"|stagione|partita|mazzo|mese|carte|campagna|pandemia|(?:19|20)\d\d)\b|[牌季月]|瘟疫"
)

_UNIT = r"(?: ?(?:cards?|copies|copy|cart[ae]|copi[ae]|张|張))"
_COUNT = rf"(?:[x×*] ?(\d+)|(\d+)(?:[.,]0+)?(?: ?[x×*]|{_UNIT})?)"
_BULLET = re.compile(r"^(?:[-–—*•·▪◦]+ ?|\d+[.)] +|\d+[.)](?=[^\W\d]))")
_BEFORE = re.compile(r"(?i)(?:[x×] ?(\d+) |(\d+)(?: ?[×*] ?| ?x |x(?=(?-i:[A-Z]))| |张|張))(.+)")
_AFTER = re.compile(rf"(?i)(.+?)(?:[ :=–—-]++|(?=[×*(])|(?<=[^\0-\x7f]))\(?{_COUNT}\)?")


class Said(NamedTuple):
    """All that one cell gives."""

    name: str = ""
    copies: int | None = None
    # A colour, or "special", or "free".
    sort: str | None = None


def column(heading: str) -> Column | None:
    if heading == "#":
        return "copies"
    if is_of_players(heading):
        return None
    return _COLUMNS.get(plain(heading)) or _COLUMNS.get(plain(heading.partition("(")[0]))


def is_weak(heading: str) -> bool:
    return plain(heading) in WEAK_HEADINGS


def is_of_players(heading: str) -> bool:
    return bool(_OF_PLAYERS.search(heading))


def leaves_the_deck(heading: str) -> bool:
    return bool(_OUT_OF_THE_DECK.fullmatch(heading) or _OF_PLAYERS.match(heading))


def is_like_a_title(text: str) -> bool:
    return bool(_IN_A_TITLE.search(text))


def count(cell: str) -> int | None:
    found = re.fullmatch(rf"(?i)\(?{_COUNT}\)?", cell)
    return int(found[1] or found[2]) if found else None


def sort_of(cell: str) -> str | None:
    word = plain(cell)
    return "special" if word in SPECIAL else "free" if word in FREE else colour_called(cell)


def said(cell: str, *, may_count: bool = True) -> Said:
    """Such as "Lagos x2", "2 Lagos" and "Oslo (blue)"."""
    if (copies := count(cell)) is not None:
        return Said(copies=copies)
    name, sort = _BULLET.sub("", cell).strip(" :"), None
    for _part in range(3):
        if known_city(name) or not name:
            break
        first, _, last = re.sub("[(:]", " ", name).rpartition(" ")
        if sort is None and _is_apart(name, first, last) and (sort := sort_of(last)):
            name = name[: len(first)].strip(" (:-–—")
        elif may_count and copies is None and (found := _AFTER.fullmatch(name)):
            name, copies = found[1].strip(), int(found[2] or found[3])
        elif may_count and copies is None and (found := _BEFORE.fullmatch(name)):
            name, copies = found[3].strip(" :-–—"), int(found[1] or found[2])
    if sort is None and copies is not None and (sort := sort_of(name)):
        # A heading with its total: "Blue (9)".
        return Said(sort=sort)
    return Said(name, copies, sort)


def _is_apart(name: str, first: str, last: str) -> bool:
    """Whether a last word is no part of the name, as it is in Baton Rouge and Cape Verde."""
    return bool(
        not last.istitle()
        or last.strip(")") in ("Blue", "Yellow", "Black", "Red", "Special", "Free")
        or not first.strip()
        or re.search(r"[\d(:)–—-] ?$", name[: len(first) + 1])
        or known_city(first)
    )
